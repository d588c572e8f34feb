"""What marking one answer gives."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple


class Status(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    BLANK = "not answered"
    REVIEW = "to review"  # it could not be read or decided, so it has no mark


class Outcome(NamedTuple):
    status: Status
    feedback: tuple[str, ...] = ()


class Unclear(ValueError):
    """An answer that only the teacher can mark."""


Marker = Callable[[str], Outcome]  # it takes the text of an answer, and may raise Unclear or ParseError
RIGHT = Outcome(Status.RIGHT)


def wrong(*feedback: str) -> Outcome:
    return Outcome(Status.WRONG, feedback)
