"""What is typed on the workbench, read as the commands would read it from a file."""

from functools import partial
from typing import NamedTuple

from kb import FALSE, KB, Formula, ParseError, parse
from kb.files.dimacs import HEADER_START, read_dimacs
from kb.files.sentences import INVISIBLE, LINE_SEPARATOR, Reader, content_lines, read_kb
from kb.fol.base import FolKB
from kb.fol.parser import parse_open
from kb.fol.reading import read_line
from kb.fol.signature import Signature
from kb.spellings import has_quantifier
from wumpus_ui.logic.inputs import with_hint

MAX_CHARACTERS = 100_000
MAX_FAULTS = 10  # that are marked at once
LOGICS = {"auto": "Either logic", "propositional": "Propositional", "first-order": "First-order"}


class Exercise(NamedTuple):
    sentences: list[Formula]
    query: Formula  # false if none is given, which asks whether the sentences clash
    first_order: bool
    faults: list[ParseError]  # the `file` of each is the name of its box on the page

    def kb(self, seconds: float) -> KB | FolKB:
        return (FolKB if self.first_order else KB)(*self.sentences, timeout=seconds)


def read_exercise(sentences: str, query: str, logic: str) -> Exercise:
    """Whatever propositional logic can read keeps its meaning there, unless first-order logic is chosen."""
    sentences, query = visible(sentences), visible(query)
    if logic != "first-order":
        exercise = _read(sentences, query, parse, parse, first_order=False)
        lines = (content for _, _, content in content_lines(f"{sentences}\n{query}"))
        if logic == "propositional" or not (exercise.faults and any(map(has_quantifier, lines))):
            return exercise._replace(faults=[*map(with_hint, exercise.faults)])
    signature: Signature = {}
    readers = partial(read_line, signature=signature), partial(parse_open, signature=signature)
    return _read(sentences, query, *readers, first_order=True)


def visible(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"the workbench takes at most {MAX_CHARACTERS:,} characters. Use the commands.")
    return LINE_SEPARATOR.sub("\n", INVISIBLE.sub("", text))


def _read(text: str, query: str, read: Reader, read_query: Reader, *, first_order: bool) -> Exercise:
    sentences, faults = _read_sentences(text, read)
    goal: Formula = FALSE
    try:
        goal = read_query(query) if query.strip() else FALSE
    except ParseError as error:
        faults.append(ParseError(error.cause, error.text, error.line, error.column, "query"))
    return Exercise(sentences, goal, first_order, faults)


def _read_sentences(text: str, read: Reader) -> tuple[list[Formula], list[ParseError]]:
    """Blank each faulty line and read again, so that one fault does not hide the next."""
    lines, is_dimacs = text.split("\n"), HEADER_START.search(text)
    faults: list[ParseError] = []
    while len(faults) < (1 if is_dimacs else MAX_FAULTS):
        try:
            if is_dimacs:
                return read_dimacs(text, "sentences")[0], faults
            return read_kb("\n".join(lines), "sentences", read)[0], faults
        except ParseError as error:
            faults.append(error)
            lines[min(error.line, len(lines)) - 1] = ""
    return [], faults
