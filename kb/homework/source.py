"""The text of a course's file, in pieces that know their place, so that every error can point at it."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from kb.errors import ParseError
from kb.files import File
from kb.files.sentences import read_visible_text
from kb.formula import Atom, Formula, Not, Or

# A comment, and what a spreadsheet adds to a line: empty cells, and quotes round the one that is not.
_NOISE = re.compile(r'(?<!\w)#.*|(?<![,\t])[,\t]++$|"', re.MULTILINE)


@dataclass
class Source:
    name: str
    text: str
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def read(cls, file: File, *, printed: bool = False) -> Source:
        return cls(os.fspath(file), unicodedata.normalize("NFC", read_visible_text(file, printed=printed)))

    def content(self) -> Span:
        """Give the whole text, with spaces in the place of its comments."""
        return Span(self, 0, _NOISE.sub(lambda noise: " " * len(noise[0]), self.text))

    def lines(self) -> list[Span]:
        """Give the lines that hold anything, without the spaces and separators round them."""
        return self.content().find(r"[^\s;](?:.*[^\s;])?")

    def first_line(self) -> Span:
        if not (lines := self.lines()):
            raise Span(self, 0, "").error("the file is empty, or has only comments.")
        return lines[0]


class Span(NamedTuple):
    source: Source
    offset: int
    text: str

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.offset) + 1

    def part(self, start: int, end: int | None = None) -> Span:
        return Span(self.source, self.offset + start, self.text[start:end])

    def find(self, pattern: str) -> list[Span]:
        return [self.part(*found.span()) for found in re.finditer(pattern, self.text)]

    def error(self, cause: str) -> ParseError:
        return ParseError.at(cause, self.source.text, self.offset, self.source.name)

    def warn(self, message: str) -> None:
        self.source.warnings.append(f"{self.source.name}:{self.line}: {message}")


Block = tuple[Span, list[Span]]  # a count, and the lines up to the next one


def blocks_of(lines: list[Span]) -> tuple[list[Span], list[Block]]:
    """Give the lines before the first count, and each count with the lines that follow it."""
    starts = [*(place for place, line in enumerate(lines) if line.text.isdecimal()), len(lines)]
    return lines[: starts[0]], [(lines[start], lines[start + 1 : end]) for start, end in pairwise(starts)]


def symbol(name: str) -> Atom:
    """Make an atom of any name that a course allows, even of 2b or true, which our notation must quote."""
    return Atom(f'"{name}"')


def unquoted(literal: str) -> str:
    return literal.replace('"', "")


class ClauseNotation(NamedTuple):
    """How a course writes a clause. Within this package a literal is a string such as "~A".

    >>> notation = ClauseNotation("OR", "-", "[A-Z]", "a capital letter")
    >>> notation.read(Source("input.txt", "-A  OR B").first_line())
    ('~A', 'B')
    """

    joiner: str
    negation: str
    name: str  # a pattern
    name_in_words: str

    def read(self, line: Span) -> tuple[str, ...]:
        words = line.find(r"\S+")
        literals = []
        for place, word in enumerate(words):
            if place % 2:
                if word.text.lower() not in (self.joiner.lower(), "∨"):
                    raise word.error(f"expected {self.joiner} between two literals, but found {word.text!r}.")
            elif found := re.fullmatch(rf"([-−–~∼˜¬])?({self.name})", word.text):
                literals.append(("~" if found[1] else "") + symbol(found[2]).name)
            else:
                raise word.error(
                    f"expected a literal, but found {word.text!r}. A literal is {self.name_in_words}, with "
                    f'{self.negation} directly before it for "not"; {self.joiner} has a space on each side.'
                )
        if len(words) % 2 == 0:
            raise (words or [line])[-1].error("a literal is missing here.")
        return tuple(dict.fromkeys(literals))

    def write(self, clause: Iterable[str]) -> str:
        return f" {self.joiner} ".join(unquoted(literal).replace("~", self.negation) for literal in clause)


def disjunction(clause: Iterable[str]) -> Formula:
    return Or.of([Not(Atom(literal[1:])) if literal[0] == "~" else Atom(literal) for literal in clause])
