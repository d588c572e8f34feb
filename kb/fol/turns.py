"""No one search always ends, so several take turns. Turns go by work done, and never by the clock."""

from collections.abc import Iterator
from typing import Generic, TypeVar

from kb.deadline import Deadline

T = TypeVar("T")


class Turns(Generic[T]):
    """A search is an iterator that yields often, and reports its work to the deadline.

    >>> turns, letters = Turns(Deadline()), ""
    >>> turns.add(iter("aaaa"), share=2); turns.add(iter("bb"))
    >>> for _ in range(6):
    ...     letters += turns.advance(turns.next())
    >>> letters
    'abaaba'
    """

    def __init__(self, deadline: Deadline) -> None:
        self.deadline = deadline
        self.shares: dict[Iterator[T], float] = {}  # of the searches that are still going
        self._used: dict[Iterator[T], float] = {}  # the work of each, divided by its share

    def add(self, search: Iterator[T], share: float = 1, handicap: float = 0) -> None:
        """A search with a `handicap` starts as if it had done so much work."""
        self.shares[search], self._used[search] = share, handicap / share

    def remove(self, search: Iterator[T]) -> None:
        self.shares.pop(search, None)
        self._used.pop(search, None)

    def next(self) -> Iterator[T]:
        """Give the search that is furthest behind its share."""
        return min(self._used, key=self._used.__getitem__)

    def advance(self, search: Iterator[T]) -> T:
        """Give a search one turn. One that ends, with StopIteration or an error, gets no further turn."""
        before = self.deadline.work
        self.deadline.check(0)
        try:
            found = next(search)
        except BaseException:
            self.remove(search)
            raise
        self._used[search] += max(1, self.deadline.work - before) / self.shares[search]
        return found


class GaveUp(TimeoutError):
    """No search can go on, so more time would not help."""

    LIMITS = "the limits on the size of terms and on memory"

    def __str__(self) -> str:
        return f"no answer within {self.LIMITS}"
