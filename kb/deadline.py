"""The time allowed for one question."""

from math import inf
from time import monotonic


class Deadline:
    """A clock that long loops consult. Running out of time is an error, never an answer."""

    __slots__ = ("_end", "_seconds")

    def __init__(self, seconds: float | None = None) -> None:
        self._seconds = seconds
        self._end = inf if seconds is None else monotonic() + seconds

    def check(self) -> None:
        if monotonic() > self._end:
            raise TimeoutError(f"no answer within {self._seconds:g} seconds; allow a longer timeout")


NEVER = Deadline()
