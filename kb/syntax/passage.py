"""The text of one sentence, with its place in a file, so that an error can point there."""

from __future__ import annotations

import re
from dataclasses import dataclass

from kb.errors import ParseError
from kb.syntax.names import QUOTED
from kb.syntax.spellings import QUANTIFIER, TURNSTILE

CELL = re.compile(r'\s*+"((?:[^"]|"")*+)"[,;\s]*+')  # a line that is one quoted cell of a spreadsheet

# These are compiled on first use. The commas of P1,2 and of `forall x, y` do not end a sentence.
_VARIABLES = rf"{QUANTIFIER}\s*+[$?]?\w++(?:\s*+,\s*+[$?]?[^\W\d]\w*+(?!\())*+(?:\s*+,)?"
_MARKS = rf"{QUOTED}|{_VARIABLES}|(?<=[\d₀-₉]),(?=[\d₀-₉])|\\,|(?P<mark>[()\[\]{{}},;])"


@dataclass(frozen=True, slots=True)
class Passage:
    """`text` begins at the offset `start` of `line`, which is line `number` of `file`."""

    text: str
    line: str
    start: int = 0
    number: int = 1
    file: str | None = None
    label: str = ""  # what stood before the text, such as R1:

    @classmethod
    def of(cls, given: str | Passage, file: str | None = None) -> Passage:
        return given if isinstance(given, Passage) else cls(given, given, file=file)

    def part(self, start: int, end: int) -> Passage:
        return Passage(self.text[start:end], self.line, self.start + start, self.number, self.file)

    def error(self, cause: str, offset: int = 0, kind: type[ParseError] = ParseError) -> ParseError:
        found = ParseError.at(cause, self.line, self.start + offset)
        return kind(cause, found.text, self.number + found.line - 1, found.column, self.file)

    def placed(self, error: ParseError) -> ParseError:
        """Move an error about the text alone to its place in the file."""
        lines_before = self.text.split("\n")[: error.line - 1]
        offset = sum(len(line) + 1 for line in lines_before) + error.column - 1
        return self.error(error.cause, offset, type(error))


class TableRow(Passage):
    """A fact that was made from a row of a table. It is never read as Prolog."""

    __slots__ = ()


def sequent(passage: Passage) -> tuple[list[Passage], Passage] | None:
    """Split `A, B ⊨ C` into its premises and its conclusion, or give None if it has no turnstile.

    >>> premises, conclusion = sequent(Passage.of("{B1,1, P(x, y)} |= C"))
    >>> [premise.text for premise in premises], conclusion.text
    (['B1,1', ' P(x, y)'], ' C')
    """
    text = passage.text
    turnstile = next((found for found in re.finditer(f"{QUOTED}|({TURNSTILE})", text) if found[1]), None)
    if not turnstile:
        return None
    start, end = 0, turnstile.start()
    if braces := re.fullmatch(r"\s*+\\?\{((?:[^{}]|\{[^{}]*+\})*?)\\?\}\s*+", text[:end]):
        start, end = braces.span(1)
    premises, depth = [], 0
    for found in re.compile(_MARKS).finditer(text, start, end):
        if (mark := found["mark"]) in (",", ";") and not depth:
            premises.append(passage.part(start, found.start()))
            start = found.end()
        elif mark:
            depth += (mark in "([{") - (mark in ")]}")
    if premises or text[start:end].strip() not in ("", "∅", "KB"):  # KB stands for the other sentences
        premises.append(passage.part(start, end))
    return premises, passage.part(turnstile.end(), len(text))
