"""Recursion that may go deeper than Python's call stack: a function yields each call and gets its result."""

from collections.abc import Generator
from typing import Any, TypeVar

T = TypeVar("T")
Recursive = Generator[Any, T, T]


def run(call: Recursive[T]) -> T:
    """Give the result of such a function.

    >>> def triangle(n):
    ...     return n and n + (yield triangle(n - 1))
    >>> run(triangle(10_000))
    50005000
    """
    stack = [call]
    result: Any = None
    while True:
        try:
            stack.append(stack[-1].send(result))
            result = None
        except StopIteration as returned:
            stack.pop()
            result = returned.value
            if not stack:
                return result  # type: ignore[no-any-return]
