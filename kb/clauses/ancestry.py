"""The clauses on which a derived clause rests, for any prover's kind of clause."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def ancestry(clause: T, parents_of: Callable[[T], Iterable[T]]) -> Iterator[T]:
    """Yield its ancestors and then the clause itself: each once, and after its parents.

    >>> [*ancestry(4, {4: [3, 1], 3: [0, 1], 2: [0], 1: [], 0: []}.__getitem__)]
    [0, 1, 3, 4]
    """
    seen = {clause}
    stack = [(clause, iter(parents_of(clause)))]
    while stack:
        for parent in stack[-1][1]:
            if parent not in seen:
                seen.add(parent)
                stack.append((parent, iter(parents_of(parent))))
                break
        else:
            yield stack.pop()[0]
