"""The binomial encoding of "at least k". It needs no auxiliary variables, but it soon grows large."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import TypeVar

T = TypeVar("T")


def at_least(needed: int, parts: Sequence[T], check: Callable[[int, int], None]) -> Iterable[tuple[T, ...]]:
    """Give every choice of n - k + 1 parts. At least k of the n parts hold if one holds in each choice.

    `check` gets the number of choices counted so far, and their length. It raises if that is too much.

    >>> list(at_least(2, "ABC", lambda choices, length: None))
    [('A', 'B'), ('A', 'C'), ('B', 'C')]
    """
    if needed <= 0:
        return []
    length, choices = max(len(parts) - needed + 1, 0), 1
    check(choices, length)
    for i in range(min(length, len(parts) - length)):  # the binomial coefficient, factor by factor
        choices = choices * (len(parts) - i) // (i + 1)
        check(choices, length)
    return combinations(parts, length)
