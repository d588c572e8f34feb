"""Errors that point at the place in the text."""

from __future__ import annotations

from typing import Any

SHOWN = 72  # the most characters of a faulty line that a message quotes


class ParseError(ValueError):
    """Text that cannot be read. `line` and `column` count from 1.

    >>> print(ParseError("this bracket is never closed.", "A & (B | C", 2, 5, "rules.kb"))
    rules.kb:2:5: this bracket is never closed.
        A & (B | C
            ^
    """

    def __init__(self, cause: str, text: str, line: int, column: int, file: str | None = None) -> None:
        self.cause, self.text, self.line, self.column, self.file = cause, text, line, column, file
        place = f"line {line}, column {column}" if file is None else f"{file}:{line}:{column}"
        start = max(0, column - 1 - SHOWN // 2) if len(text) > SHOWN else 0
        before = ("..." if start else "") + text[start : column - 1]
        after = text[column - 1 : start + SHOWN] + ("..." if len(text) > start + SHOWN else "")
        quoted = "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in before + after)
        super().__init__(f"{place}: {cause}\n    {quoted}\n    {' ' * len(before)}^")

    @classmethod
    def at(cls, cause: str, text: str, offset: int, file: str | None = None) -> ParseError:
        """Point at one character of a text that may have several lines."""
        start = text.rfind("\n", 0, offset) + 1
        end = text.find("\n", offset)
        line = text[start:] if end < 0 else text[start:end]
        return cls(cause, line, text.count("\n", 0, start) + 1, offset - start + 1, file)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.cause, self.text, self.line, self.column, self.file)


class OtherReading(ParseError):
    """Text that is not wrong, but needs another logic, or other names, than the sentences before it."""


class OutOfTime(TimeoutError):
    """The time that the user allowed has passed."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self.seconds = seconds

    def __str__(self) -> str:
        return f"no answer within {self.seconds:g} seconds; allow a longer timeout"


class OutOfWork(TimeoutError):
    """A search has done the work that it was allowed."""

    def __str__(self) -> str:
        return "no answer within the limit on work"


class FaultyRule(ValueError):
    """A sentence that can be read, but has no one meaning as a rule."""

    def __init__(self, sentence: object, cause: str) -> None:
        super().__init__(sentence, cause)
        self.sentence, self.cause = sentence, cause

    def __str__(self) -> str:
        return f"{self.sentence}: {self.cause}"
