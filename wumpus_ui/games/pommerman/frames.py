"""Pommerman as the page reads it. No frame holds the hidden power-ups."""

from collections.abc import Iterator
from pathlib import Path

from planners.harness.recording import Json
from planners.pommerman import Pommerman, State
from planners.pommerman.board import FLAME, point_of, rows_of
from planners.pommerman.state import PLAYERS, UNSEEN, Bomb
from planners.pommerman.tick import rays
from wumpus_ui.games.pommerman.deaths import DeathCauses
from wumpus_ui.games.pommerman.sight import UNKNOWN
from wumpus_ui.play.match.description import Step

BOARD = {"pommerman": Path(__file__).with_name("board")}


class Frames:
    """Unless a step is secret, the cards show actions and reasons. A frame's reason is the news."""

    def __init__(self, game: Pommerman, viewer: int | None) -> None:
        self.before: State | None = None  # as it was shown
        self.true_before = game.start()
        self.death_causes = DeathCauses()
        self.deaths: dict[int, Json] = {}

    def __call__(self, step: Step) -> Json:
        state: State = step.state
        news = " ".join(self._news(self.before, step)) if self.before else ""
        self.before, agents = state, [_agent(state, agent) for agent in PLAYERS]
        for agent, death in self.deaths.items():
            agents[agent]["death"] = death
        for movers, actions, reasons, _ in () if step.secret else step.moves:
            for mover, action, reason in zip(movers, actions, reasons, strict=True):
                agents[mover] |= {"action": action, "reason": reason}
        flames = {cell: state.life(fire) for fire in state.fires for cell in fire.cells}
        return {
            "tick": state.tick,
            "rows": rows_of(state.grid),
            "agents": agents,
            "bombs": [_bomb(state, bomb) for bomb in state.bombs],
            "flames": [[*point_of(cell), life] for cell, life in flames.items() if state.grid[cell] == FLAME],
            "reason": news,
        }

    def _news(self, before: State, step: Step) -> Iterator[str]:
        state, [move] = step.state, step.moves
        true_before, self.true_before = self.true_before, move.state
        self.death_causes.observe(true_before, move.state)
        for agent, action in zip(move.movers, move.actions, strict=True):
            is_known = before.ammo[agent] != UNKNOWN  # it is a person's, or there is no fog
            if agent not in state.living:
                at, cause = None, "lost in the fog"
                if is_known or state.cells[agent] != UNSEEN:
                    at = point_of(move.state.cells[agent])
                    cause = self.death_causes.cause(true_before, move.state, agent, action)
                self.deaths[agent] = {"at": at, "tick": state.tick, "cause": cause}
                yield f"Agent {agent} is out: {cause}."
            elif is_known and (prize := _prize(before, state, agent)):
                yield f"Agent {agent} gains {prize}."


def _bomb(state: State, bomb: Bomb) -> Json:
    reach = [point_of(cell) for cell in rays(state.grid, bomb.cell, bomb.blast)]
    return {"at": point_of(bomb.cell), "life": state.life(bomb), "reach": reach}


def _agent(state: State, agent: int) -> Json:
    alive, cell = agent in state.living, state.cells[agent]
    powers = {"ammo": state.ammo[agent], "blast": state.blast[agent], "kick": state.kicks[agent]}
    at = point_of(cell) if alive and cell != UNSEEN else None
    return {"alive": alive, "at": at, "powers": None if state.ammo[agent] == UNKNOWN else powers}


def _prize(before: State, state: State, agent: int) -> str | None:
    return {"A": "ammo", "R": "blast", "K": "the kick"}.get(chr(before.grid[state.cells[agent]]))
