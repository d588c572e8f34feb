"""What goes into the arena, and what comes out."""

from collections.abc import Callable
from math import inf
from random import Random
from typing import Any, NamedTuple


class Job(NamedTuple):
    """One game. Its functions go to another process, so they must come from modules that it can import."""

    key: str  # unique in its batch
    play: Callable[[], object]  # for a journal, what it returns must be JSON data
    seed: int = 0  # of Python's `random` module, while the game is played
    time_limit: float = inf  # seconds
    warm_up: Callable[[], object] | None = None  # runs before the clock starts: the place for slow imports
    turn: tuple[str, int] | None = None  # a player and the number of its game, if it can be withdrawn
    wrap_up: Callable[[Any], object] | None = None  # off the clock, turns what `play` returned into the value
    owner: str = ""  # whose code it runs. No process plays the jobs of two owners


class Result(NamedTuple):
    """What a job returned, or else why it returned nothing."""

    key: str
    value: Any = None
    failure: str = ""


def game_seed(batch_seed: int, game: int) -> int:
    """Give a game its own seed. With `batch_seed + game`, batches 1 and 2 would be nearly the same."""
    return Random(f"game {game} of batch {batch_seed}").getrandbits(32)
