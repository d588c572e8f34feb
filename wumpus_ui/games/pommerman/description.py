"""Pommerman has a seat for each agent, in teams too. People play it in real time."""

from collections.abc import Mapping, Sequence
from typing import Self

from planners.harness.recording import Json, typed
from planners.pommerman import Pommerman, State, parse_state
from planners.pommerman.agents import AGENTS
from planners.pommerman.board import PASSAGE, POWER_UPS, SIZE, WOOD, grid_of, rows_of
from planners.pommerman.heuristics import POINTS
from planners.pommerman.state import DOWN, LAY, LEFT, LOSS, PLAYERS, RIGHT, TIE, UP, WIN
from planners.pommerman.tick import COLLAPSES, LAST_TICK
from wumpus_ui.games.pommerman.frames import BOARD, Frames
from wumpus_ui.games.pommerman.report import LEGEND, draw, status
from wumpus_ui.games.pommerman.sight import shared_view
from wumpus_ui.play.match.description import AnyMatch, Description, Key, Looks

KEYS = (
    Key(LEFT, ("ArrowLeft",), "←", "Go left"),
    Key(UP, ("ArrowUp",), "↑", "Go up"),
    Key(DOWN, ("ArrowDown",), "↓", "Go down"),
    Key(RIGHT, ("ArrowRight",), "→", "Go right"),
    Key(LAY, (" ",), "Bomb", "Lay a bomb"),
    Key(LEFT, ("a",), "A", "Second person: go left", person=1),
    Key(UP, ("w",), "W", "Second person: go up", person=1),
    Key(DOWN, ("s",), "S", "Second person: go down", person=1),
    Key(RIGHT, ("d",), "D", "Second person: go right", person=1),
    Key(LAY, ("ShiftRight", "e"), "Bomb", "Second person: lay a bomb", person=1),  # no terminal sees Shift
)
KEYS_HELP = "Arrows: move   Space: bomb   Second person: WASD, and E to bomb"


class PommermanDescription(Description):
    name, title, agents = "pommerman", "Pommerman", AGENTS
    seats = tuple(f"agent {agent}" for agent in PLAYERS)
    keys, keys_help, caption_rows = KEYS, KEYS_HELP, 5
    tick, fog = 0.2, True
    looks = Looks(draw, status, LEGEND, Frames, BOARD)
    game: Pommerman

    def __init__(self, game: Pommerman) -> None:
        self.game = game

    def to_data(self) -> Json:
        start = self.game.start()  # written out, so that no replay depends on how boards are generated
        return self.options() | {"board": rows_of(start.grid), "hidden": rows_of(start.hidden)}

    @classmethod
    def from_data(cls, data: Json) -> Self:
        mode, collapse = typed(data["mode"], str), typed(data["collapse"], bool)
        vision = None if data["vision"] is None else typed(data["vision"], int)
        game = Pommerman(mode=mode, vision=vision, collapse=collapse)
        game.board = _read_board(data)
        return cls(game)

    def for_seed(self, seed: int) -> Self:
        return type(self)(Pommerman(seed, **self.options()))

    def scores(self, match: AnyMatch) -> Sequence[float]:
        """A forfeit loses the game for its side, and wins it for the other, if only one other is alive."""
        scores = list(self.game.scores(match.state))
        if not match.halt or (culprit := match.halt.player) is None:
            return scores
        sides = self.game.sides
        others = {sides[agent] for agent in self.game.enemies(match.state, culprit)}
        for agent, side in enumerate(sides):
            if side == sides[culprit]:
                scores[agent] = POINTS[LOSS]
            elif others == {side}:
                scores[agent] = POINTS[WIN]
        return scores

    def winners(self, match: AnyMatch) -> Sequence[int]:
        return [agent for agent, score in enumerate(self.scores(match)) if score == POINTS[WIN]]

    def ending(self, match: AnyMatch) -> tuple[str, str]:
        state: State = match.state
        if winners := self.winners(match):
            return "win", f"{_agents(winners)} won"
        tied = _agents([agent for agent in PLAYERS if state.outcomes[agent] == TIE])
        return "tie", f"{tied} tied when {'time ran out' if state.living else 'the last died together'}"

    def options(self) -> Json:
        return {"mode": self.game.mode, "vision": self.game.vision, "collapse": self.game.collapse}

    def facts(self) -> Mapping[str, str]:
        mode = "teams (0 and 2 against 1 and 3)" if self.game.mode == "team" else "free for all"
        vision = "full vision" if self.game.vision is None else f"vision {self.game.vision}"
        return {"Rules": f"{mode}, {vision}, {'with' if self.game.collapse else 'no'} collapse"}

    def name_player(self, player: int) -> str:
        return f"@{player}"

    def view(self, state: State, people: Sequence[int]) -> State:
        return shared_view(self.game, state, people)

    def is_out(self, state: State, player: int) -> bool:
        return player not in state.living

    def scenery(self) -> Json:
        collapses = list(COLLAPSES) if self.game.collapse else []
        return self.options() | {"rules": self.facts()["Rules"], "collapses": collapses, "ticks": LAST_TICK}


def _agents(agents: Sequence[int]) -> str:
    *others, last = map(str, agents)
    return f"agents {', '.join(others)} and {last}" if others else f"agent {last}"


def _read_board(data: Json) -> State:
    start = parse_state(_rows(data, "board"), grid_of(_rows(data, "hidden")))
    if start.living != PLAYERS:
        raise ValueError("its board lacks an agent")
    for above, beneath in zip("".join(data["board"]), "".join(data["hidden"]), strict=True):
        if ord(beneath) != PASSAGE and not (ord(above) == WOOD and ord(beneath) in POWER_UPS):
            raise ValueError(f"{beneath!r} cannot be hidden under {above!r}")
    return start


def _rows(data: Json, key: str) -> list[str]:
    rows = [typed(row, str) for row in typed(data[key], list)]
    if [len(row) for row in rows] != [SIZE] * SIZE:
        raise ValueError(f"{key!r} does not have {SIZE} rows of {SIZE} tiles")
    return rows
