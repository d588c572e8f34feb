"""Games of Pac-Man as jobs for the arena, where an agent that hangs or crashes spoils only its own game."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from math import inf
from time import perf_counter
from typing import NamedTuple, Self

from planners.arena import Job, Result
from planners.pacman import Pacman
from planners.pacman.match import FORFEITED
from planners.pacman.recording import Recording, Setting
from planners.spec import resolve
from wumpus_ui.pacman_game import PLAYERS, start_match, users_file

SECONDS_PER_GAME, SECONDS_PER_DOT = 30, 1  # for a user's agent; a built-in one always comes to an end


class Tally(NamedTuple):
    """All that a batch keeps of a game."""

    seed: int
    outcome: str
    cause: str
    score: int
    moves: int
    seconds: float | None = None

    @classmethod
    def of(cls, recording: Recording, seconds: float | None = None) -> Self:
        moves = len(recording.rounds)
        return cls(
            recording.setting.seed, recording.outcome, recording.cause, recording.score, moves, seconds
        )


@dataclass(frozen=True)
class Batch:
    """Games that differ only in their seeds. A job's key is its seed."""

    game: Pacman
    setting: Setting
    time_limit: float | None = None

    def job(self, seed: int, play: Callable[[Pacman, Setting], object]) -> Job:
        agent, dots = self.setting.agent, len(self.game.layout.food)
        limit = self.time_limit or (SECONDS_PER_GAME + SECONDS_PER_DOT * dots if users_file(agent) else inf)
        game = partial(play, self.game, self.setting._replace(seed=seed))
        return Job(str(seed), game, seed, limit, warm_up=partial(_import_agent, agent))

    def forfeit(self, result: Result) -> Recording:
        """Stand in for a game that never came back."""
        return Recording(
            self.game, self.setting._replace(seed=int(result.key)), (), FORFEITED, result.failure
        )


def record(game: Pacman, setting: Setting) -> Recording:
    return Recording.of(start_match(game, setting).finish(), setting)


def tally(game: Pacman, setting: Setting) -> Tally:
    match, started = start_match(game, setting), perf_counter()
    return Tally.of(Recording.of(match.finish(), setting), perf_counter() - started)


@cache
def _import_agent(spec: str) -> None:
    resolve(spec, PLAYERS)
