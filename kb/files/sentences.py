"""Sentences in files: a .kb file has one on each line, and DIMACS is what SAT solvers read."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from kb.errors import ParseError
from kb.files import File
from kb.files.dimacs import HEADER_START, Variables, read_dimacs, write_dimacs
from kb.files.text import TextFileError, read_text, write_text
from kb.formula import Formula
from kb.parser import parse

MAX_BYTES = 64 * 2**20
DIMACS_SUFFIXES = ".cnf", ".dimacs"
DECLARATION = "#! "  # begins the comments in which a .kb file keeps the variables of a DIMACS header

# R1:  Rule 2:  1.  1)  (1)  [1]. A label has a number, so that "Query: Wet" is never told by accident.
LABEL = re.compile(r"\s*+(?:[^\W\d]++ ?\d++[a-z]? ?[:.)]|\d++[:.)]|\(\d++\)|\[\d++\])")
INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
LINE_SEPARATOR = re.compile("[\x85\u2028\u2029]")


def read_sentences(path: File) -> tuple[list[Formula], Collection[str]]:
    """Give the sentences of a .kb or DIMACS file, and the atoms that it declares, used or not."""
    text = read_visible_text(path)
    read = read_dimacs if _is_named_dimacs(path) or HEADER_START.search(text) else read_kb
    return read(text, os.fspath(path))


def write_sentences(path: File, sentences: Sequence[Formula], declared: Collection[str] = ()) -> None:
    """Write a .kb file, or DIMACS if the name ends in .cnf or .dimacs."""
    write = write_dimacs if _is_named_dimacs(path) else write_kb
    write_text(path, write(sentences, declared))


def read_kb(text: str, file: str | None = None) -> tuple[list[Formula], Collection[str]]:
    r"""Read a sentence from each line, past its label and up to its comment.

    >>> read_kb("R1: Rain -> Wet  # always\n\nR2: Rain")
    ([parse('Rain -> Wet'), parse('Rain')], ())
    """
    sentences = []
    for number, line, content in content_lines(text):
        start = label.end() if (label := LABEL.match(content)) else 0
        try:
            sentences.append(parse(content[start:]))
        except ParseError as error:
            raise ParseError(error.cause, line, number, start + error.column, file) from None
    lines = (" ".join(line.split()) for line in text.split("\n") if "#!" in line)
    declarations = [line.removeprefix(DECLARATION) for line in lines if line.startswith(DECLARATION)]
    return sentences, Variables.from_comments(declarations) or ()


def write_kb(sentences: Sequence[Formula], declared: Collection[str] = ()) -> str:
    used = {name for sentence in sentences for name in sentence.atoms if name in declared}
    declarations = Variables.of(declared).comments() if len(used) < len(declared) else []
    lines = [*(DECLARATION + text for text in declarations), *map(str, sentences)]
    return "".join(line + "\n" for line in lines)


def content_lines(text: str) -> Iterator[tuple[int, str, str]]:
    """Yield each line that holds more than a comment: its number, all of it, and the part before any #."""
    for number, line in enumerate(text.split("\n"), 1):
        if content := line.partition("#")[0].rstrip():
            yield number, line, content


def read_visible_text(path: File) -> str:
    """Read a file as it looks in an editor, without the invisible marks that come along with pasted text."""
    try:
        text = read_text(path, MAX_BYTES)
    except TextFileError as error:
        place, _, cause = str(error).removeprefix(str(path)).partition(": ")
        fault = ParseError(cause, "", int(place[1:] or 1), 1, os.fspath(path))
        fault.args = error.args  # there is no line worth quoting
        raise fault from None
    return LINE_SEPARATOR.sub("\n", INVISIBLE.sub("", text))


def _is_named_dimacs(path: File) -> bool:
    return Path(path).suffix.lower() in DIMACS_SUFFIXES
