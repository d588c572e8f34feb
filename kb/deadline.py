"""The time allowed for one question."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from math import inf
from time import monotonic
from typing import TypeVar

T = TypeVar("T")


class Deadline:
    """A clock that long loops consult. Running out of time is an error, never an answer."""

    __slots__ = ("_end", "_seconds", "ran_out")

    def __init__(self, seconds: float | None = None) -> None:
        self._seconds = seconds
        self._end = inf if seconds is None else monotonic() + seconds
        self.ran_out = False  # whether `check` has raised its error

    def left(self) -> float:
        return max(self._end - monotonic(), 0)

    def check(self) -> None:
        if monotonic() > self._end:
            self.ran_out = True
            raise TimeoutError(f"no answer within {self._seconds:g} seconds; allow a longer timeout")

    def pace(self, items: Iterable[T]) -> Iterable[T]:
        """Give the items of a loop whose turns are too short for each to look at the clock."""

        def batches(rest: Iterator[T]) -> Iterator[list[T]]:
            while batch := list(islice(rest, 256)):
                self.check()
                yield batch

        return items if self._end == inf else chain.from_iterable(batches(iter(items)))


NEVER = Deadline()
