"""One game of capture the flag, from a seed.

A team is one object, made as `Class(game, team, random)`. Its `act(view)` is called for both of its players;
`view.turn` says which is to move.
"""

from collections.abc import Iterator

from planners import match
from planners.game import Move
from planners.harness.clock import UNLIMITED, Limits
from planners.harness.spec import resolve
from planners.pacman.capture.rules import BLUE, COLOURS, RED, Capture, State

TEAMS = {
    "baseline": "planners.pacman.capture.baseline:Baseline",
    "astar": "planners.pacman.capture.astar:AStarTeam",
    "qlearning": "planners.pacman.capture.qlearning:QLearningTeam",
    "champion": "planners.pacman.capture.champion:Champion",
}
TeamFactory = match.Factory[State, str]

LIMITS = Limits(set_up=15, warning=1, move=3, total=900)


class Match(match.Match[State, str]):
    """A game that is played as it is iterated, a `Move` at a time. `timed` enforces the contest's limits."""

    game: Capture

    def __init__(
        self, game: Capture, red: str | TeamFactory, blue: str | TeamFactory, seed: int, *, timed: bool = True
    ) -> None:
        teams = (resolve(team, TEAMS) if isinstance(team, str) else team for team in (red, blue))
        super().__init__(game, dict(zip(COLOURS, teams, strict=True)), seed, LIMITS if timed else UNLIMITED)
        self.warnings = self.clock.warnings  # by player

    @property
    def moves(self) -> list[Move[State, str]]:
        """The players' moves, without the toss of the coin."""
        return self.history[1:]

    @property
    def forfeited(self) -> int | None:
        return team_at_fault(self)

    @property
    def score(self) -> int:
        return lead(self)

    @property
    def winner(self) -> int | None:
        return None if not self.score else RED if self.score > 0 else BLUE

    def __iter__(self) -> Iterator[Move[State, str]]:
        return iter(self.advance, None)


def team_at_fault(played: match.Match[State, str]) -> int | None:
    return played.halt.player % 2 if played.halt and played.halt.player is not None else None


def lead(played: match.Match[State, str]) -> int:
    """Give red's lead. A forfeit makes it one point against the team at fault."""
    return {None: played.state.score, RED: -1, BLUE: 1}[team_at_fault(played)]
