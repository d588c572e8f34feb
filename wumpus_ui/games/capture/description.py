"""Capture the flag has two seats, each for a team of two players."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Self

from planners.harness.recording import Json, typed
from planners.harness.spec import resolve
from planners.pacman.capture.match import LIMITS, TEAMS, lead
from planners.pacman.capture.mazes import capture_maze
from planners.pacman.capture.rules import COLOURS, SIGHT, Capture, State
from wumpus_ui.games.capture.frames import BOARD, Frames
from wumpus_ui.games.capture.report import LEGEND, draw, status
from wumpus_ui.games.maze import KEYS, KEYS_HELP, describe_layout, layout_data, read_layout
from wumpus_ui.play.agents import HUMAN
from wumpus_ui.play.match.description import AnyMatch, Description, Looks
from wumpus_ui.play.match.players import Hand


class TeamByHand(Hand):
    """A person steers the team's first player. The second follows the team `mate`, which may be `human`."""

    def __init__(self, game: Capture, team: int, random: Random, *, mate: str = "astar") -> None:
        super().__init__(game, team, random)
        self.team = team
        self.mate = None if mate == HUMAN else resolve(mate, TEAMS)(game, team, random)

    def steers(self, player: int) -> bool:
        return player == self.team or self.mate is None

    def act(self, view: State) -> object:
        if self.mate is not None:
            action = self.mate.act(view)  # a team expects to be shown the views of both its players
            if not self.steers(view.turn):
                self.reason = getattr(self.mate, "reason", "")
                return action
        return self.action


class CaptureDescription(Description):
    name, agents, seats, limits = "capture", TEAMS, COLOURS, LIMITS
    hand, fog, pace = f"{__name__}:TeamByHand", True, 1 / 30
    keys, keys_help = KEYS, KEYS_HELP
    looks = Looks(draw, status, LEGEND, Frames, BOARD)
    game: Capture

    def __init__(self, game: Capture, *, random_mazes: bool = False) -> None:
        """With `random_mazes`, the game's own maze only stands in for that of each seed."""
        self.game, self.random_mazes, self.title = game, random_mazes, game.layout.name

    def to_data(self) -> Json:
        return {"layout": layout_data(self.game.layout), "limit": self.game.limit}

    @classmethod
    def from_data(cls, data: Json) -> Self:
        return cls(Capture(read_layout(data["layout"]), typed(data["limit"], int)))

    def for_seed(self, seed: int) -> Self:
        return type(self)(Capture(capture_maze(seed))) if self.random_mazes else self

    def seat_of(self, player: int) -> int:
        return player % 2

    def scores(self, match: AnyMatch) -> Sequence[float]:
        return lead(match), -lead(match)

    def ending(self, match: AnyMatch) -> tuple[str, str]:
        how = "time ran out" if match.state.moves_left <= 0 else "enough dots came home"
        if winners := self.winners(match):
            return "win", f"{COLOURS[winners[0]]} led by {abs(lead(match))} when {how}"
        return "tie", f"the teams were level when {how}"

    def options(self) -> Json:
        return {"layout": None if self.random_mazes else self.title}

    def facts(self) -> Mapping[str, str]:
        maze = "a random one for each game" if self.random_mazes else describe_layout(self.game.layout)
        return {"Maze": maze}

    def name_player(self, player: int) -> str:
        return f"{COLOURS[player % 2].capitalize()} {player}"

    def scenery(self) -> Json:
        return {"maze": self.game.layout.rows, "sight": SIGHT, "goal": self.game.dots_to_win}
