"""One game of capture the flag, from a seed.

A team is one object, made as `Class(game, team, random)`. Its `act(view)` is called for both of its players;
`view.turn` says which is to move.
"""

from collections.abc import Callable, Iterator
from random import Random
from time import perf_counter

from planners.game import Agent, Forfeit, Move, play
from planners.pacman.capture.rules import BLUE, COLOURS, RED, Capture, State
from planners.spec import resolve

TEAMS = {
    "baseline": "planners.pacman.capture.baseline:Baseline",
    "astar": "planners.pacman.capture.astar:AStarTeam",
    "qlearning": "planners.pacman.capture.qlearning:QLearningTeam",
    "champion": "planners.pacman.capture.champion:Champion",
}
TeamFactory = Callable[[Capture, int, Random], Agent[State, str]]

SET_UP_SECONDS, WARNING_SECONDS, MOVE_SECONDS, TOTAL_SECONDS = 15, 1, 3, 900
WARNINGS = 3  # a player's third forfeits


class Match:
    """A game that is played as it is iterated, a `Move` at a time. `timed` enforces the contest's limits."""

    def __init__(
        self, game: Capture, red: str | TeamFactory, blue: str | TeamFactory, seed: int, *, timed: bool = True
    ) -> None:
        self.game, self.timed = game, timed
        self.moves: list[Move[State, str]] = []
        self.seconds, self.warnings = [0.0] * 4, [0] * 4  # by player
        self.forfeited: int | None = None  # the team
        self.cause = ""
        self.teams: list[Agent[State, str]] = []
        for team, given in enumerate((red, blue)):
            factory, began = resolve(given, TEAMS) if isinstance(given, str) else given, perf_counter()
            self.teams.append(factory(game, team, Random(f"{COLOURS[team]} {seed}")))
            if timed and perf_counter() - began > SET_UP_SECONDS:
                self._forfeit(team, f"took more than {SET_UP_SECONDS} seconds to set up")
        self._moves = play(game, self.teams * 2, Random(seed))
        self.state = next(self._moves).state  # the coin

    @property
    def over(self) -> bool:
        return self.state.over or self.forfeited is not None

    @property
    def score(self) -> int:
        """Red's lead. A forfeit makes it one point against the team at fault."""
        return self.state.score if self.forfeited is None else -1 if self.forfeited == RED else 1

    @property
    def winner(self) -> int | None:
        return None if not self.score else RED if self.score > 0 else BLUE

    def __iter__(self) -> Iterator[Move[State, str]]:
        while not self.over:
            player, began = self.state.turn, perf_counter()
            try:
                move = next(self._moves)
            except Forfeit as forfeit:
                self._forfeit(player % 2, forfeit.cause)
                return
            self._charge(player, perf_counter() - began)
            if self.forfeited is None:
                self.state = move.state
                self.moves.append(move)
                yield move

    def finish(self) -> "Match":
        for _ in self:
            pass
        return self

    def _charge(self, player: int, seconds: float) -> None:
        self.seconds[player] += seconds
        if not self.timed:
            return
        self.warnings[player] += seconds > WARNING_SECONDS
        if seconds >= MOVE_SECONDS:
            self._forfeit(player % 2, f"took {seconds:.1f} seconds for one move")
        elif self.warnings[player] >= WARNINGS:
            self._forfeit(player % 2, f"took more than {WARNING_SECONDS} second for a move {WARNINGS} times")
        elif self.seconds[player] > TOTAL_SECONDS:
            self._forfeit(player % 2, f"took more than {TOTAL_SECONDS} seconds in all")

    def _forfeit(self, team: int, cause: str) -> None:
        if self.forfeited is None:
            self.forfeited, self.cause = team, f"{COLOURS[team]} {cause}"
