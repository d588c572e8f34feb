"""What one question may cost: time by the clock, or an amount of work."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from math import inf
from time import monotonic
from typing import TypeVar

from kb.errors import OutOfTime, OutOfWork

T = TypeVar("T")

# One unit of work is about what the prover spends on one clause. A laptop does this many in a second.
WORK_PER_SECOND = 20_000


class Deadline:
    """Long loops report their work here, and are stopped by an error, never by a made-up answer.

    A limit in `seconds` is the user's time-out. Any limit that shapes a result is in `work`, which is the
    same on every machine.
    """

    __slots__ = ("_most", "end", "ran_out", "seconds", "work")

    def __init__(self, seconds: float | None = None, *, work: float = inf) -> None:
        self.seconds, self._most = seconds, work
        self.end = inf if seconds is None else monotonic() + seconds
        self.work = 0.0  # done so far
        self.ran_out = False  # whether `check` has raised its error

    def left(self) -> float:
        return max(self.end - monotonic(), 0)

    def renew(self) -> None:
        """Allow the same time again, for a later question that goes on with the same search."""
        self.end = monotonic() + (inf if self.seconds is None else self.seconds)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock for work that is no part of the question, such as the rest of loading a file."""
        start = monotonic()
        yield
        self.end += monotonic() - start

    def part(self, work: float) -> "Deadline":
        """Give a deadline that ends when this one does, or after so much work."""
        part = Deadline(self.seconds, work=work)
        part.end = self.end
        return part

    def check(self, work: float = 1) -> None:
        self.work += work
        if monotonic() > self.end:
            self.ran_out = True
            raise OutOfTime(self.seconds or 0)
        if self.work > self._most:
            self.ran_out = True
            raise OutOfWork

    def pace(self, items: Iterable[T]) -> Iterable[T]:
        """Give the items of a loop whose turns are too short for each to look at the clock."""

        def batches(rest: Iterator[T]) -> Iterator[list[T]]:
            while batch := list(islice(rest, 256)):
                self.check(0)  # no work is counted, so that the count is the same with and without a time-out
                yield batch

        return items if self.end == inf else chain.from_iterable(batches(iter(items)))


NEVER = Deadline()
