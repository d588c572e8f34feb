"""The next tick as one agent sees it: each of its actions against each reply of the agents near it.

The others reply one at a time while the rest stop, so the work grows with their number, not as its power.
"""

from collections.abc import Sequence
from typing import NamedTuple

from pathing.bitgrid import first_ring
from planners.pommerman.board import BITS, SOLID, Cell, showing
from planners.pommerman.forecast import Forecast, places
from planners.pommerman.habits import Habits, Kind
from planners.pommerman.peril import TRAPPED_RISK, hurry, peril
from planners.pommerman.rules import Pommerman
from planners.pommerman.state import LAY, MOVES, STEPS, STOP, State

NEAR = 4  # steps; an agent farther off is taken to stop


class Prospect(NamedTuple):
    """A state that may come next."""

    state: State
    forecast: Forecast
    risk: float  # the player's own peril


class Stakes(NamedTuple):
    """What an action puts at stake."""

    risk: float  # the player's peril after the worst reply, plus its expected peril
    threat: float  # the expected peril of its enemies, less that of its mate


class Encounter:
    def __init__(self, game: Pommerman, state: State, player: int, habits: Sequence[Habits]) -> None:
        self.game, self.state, self.player, self.habits = game, state, player, habits
        self._prospects: dict[State, Prospect] = {}
        self._rings = BITS.rings(1 << state.cells[player], ~showing(state.grid, *SOLID))
        self.others, self.near = self._within(len(self._rings)), self._within(NEAR)
        self.replies = {each: {a: self._kind(each, a) for a in self.options(each)} for each in self.near}

    def options(self, agent: int) -> list[str]:
        """List the actions that are not just another way to stop."""
        grid, cell = self.state.grid, self.state.cells[agent]
        moves = [move for move in MOVES if move == STOP or grid[cell + STEPS[move]] not in SOLID]
        return [*moves, LAY] if self.state.can_lay(agent) else moves

    def stakes(self, action: str) -> Stakes:
        quiet = self._prospect({self.player: action})
        worst, expected = quiet.risk, []
        threat = sum(self._threat(quiet, agent) for agent in self.others if agent not in self.near)
        for agent, replies in self.replies.items():
            chances = self.habits[agent].chances(replies).items()
            met = [(chance, self._prospect({self.player: action, agent: reply})) for reply, chance in chances]
            worst = max(worst, *(prospect.risk for _, prospect in met))
            expected.append(sum(chance * prospect.risk for chance, prospect in met))
            threat += sum(chance * self._threat(prospect, agent) for chance, prospect in met)
        return Stakes(worst + max(expected, default=worst), threat)

    def learn(self, action: str, outcome: State) -> None:
        """Work out what the others did while the player took an action, and teach it to their habits."""
        for agent, replies in self.replies.items():
            seen = _visible_effect(outcome, agent)
            results = {reply: self._prospect({self.player: action, agent: reply}).state for reply in replies}
            candidates = [reply for reply in replies if _visible_effect(results[reply], agent) == seen]
            self.habits[agent].learn(replies, candidates)

    def _prospect(self, actions: dict[int, str]) -> Prospect:
        state = self.game.suppose(self.state, actions)
        if state not in self._prospects:
            forecast = Forecast(state, self.game.collapse)
            risk = peril(state, forecast, self.player, self.others, reckless=True)
            if self.near and risk < TRAPPED_RISK:
                risk = min(risk + hurry(state, forecast, self.player), TRAPPED_RISK)
            self._prospects[state] = Prospect(state, forecast, risk)
        return self._prospects[state]

    def _threat(self, prospect: Prospect, agent: int) -> float:
        """An enemy's peril is a gain, as far as the player lives to enjoy it. A mate's is a loss."""
        danger = peril(prospect.state, prospect.forecast, agent, [self.player])
        if self.game.sides[agent] == self.game.sides[self.player]:
            return -danger
        return danger * (1 - prospect.risk)

    def _kind(self, agent: int, reply: str) -> Kind:
        state, forecast, _ = self._prospect({agent: reply})
        start, end = self.state.cells[agent], state.cells[agent]
        if agent not in state.living or not forecast.survives(end):
            safety = "fatal"
        else:
            safety = "daring" if forecast.doomed >> end & 1 else "safe"
        if not STEPS[reply]:
            return Kind(safety, reply)
        if any(bomb.cell == start + STEPS[reply] for bomb in self.state.bombs):
            return Kind(safety, "kick")
        nearer = self._distance(start + STEPS[reply]) < self._distance(start)
        return Kind(safety, "approach" if nearer else "retreat")

    def _within(self, steps: int) -> list[int]:
        """List the other agents in sight that are so near, going round walls but not round bombs."""
        region = sum(self._rings[: steps + 1])
        others = (agent for agent in self.state.living if agent != self.player)
        return [agent for agent in others if places(self.state, [agent]) & region]

    def _distance(self, cell: Cell) -> int:
        return first_ring(self._rings, 1 << cell, len(self._rings))


def _visible_effect(state: State, agent: int) -> tuple[Cell, bool]:
    """Give what can be seen of an agent's last action: where it is, and whether it stands on a bomb."""
    cell = state.cells[agent]
    return cell, any(bomb.cell == cell for bomb in state.bombs)
