"""Finding the steps that are labelled (a), B. or iv). A letter may be an atom, so the whole proof decides."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise

from kb.errors import ParseError
from kb.formula import FALSE, Formula
from kb.grading.read.layout import LETTERED, LETTERS, Row
from kb.grading.read.notation import Notation
from kb.grading.steps import Label

_UNITS = "", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"
_ROMAN = ["x" * tens + unit for tens in range(4) for unit in _UNITS]
_LABEL = re.compile(
    rf"(?:(?i:step|line|clause) )?(?P<open>[(\[])?(?P<name>{LETTERED})"
    r"(?P<mark>(?(open)[)\]][.:]?|(?:\.\)|[.):])?))(?P<gap>[\s,;]++|(?<=[.:)\]])(?=[~¬{□]))(?=\S)"
)
_LAST_LABEL = re.compile(rf"(?<!\band)(?<!\bfrom)(?<!\bwith)[ \t.…]\((?P<name>{LETTERS})\)$")


def with_letters(rows: Sequence[Row], notation: Notation, file: str | None) -> Iterator[Row]:
    """Give the rows again, with their labels taken off the text of those that have letters."""
    found = {row: match for row in rows if not row.label and (match := _LABEL.match(row.text))}
    found = {row: match for row, match in found.items() if match["mark"] or match["name"].isalpha()}
    clauses = {row: _clause_in(row.text[match.end() :], notation) for row, match in found.items()}
    sure = [row for row in found if clauses[row] is not None]
    # Without punctuation, the A of "A, B" is an atom, unless the letters run on to one that cannot be.
    running = _in_sequence({row: found[row]["name"] for row in sure})
    if not any(not notation.knows(found[row]["name"]) or clauses[row] == FALSE for row in running):
        sure = [row for row in sure if found[row]["mark"]]
    if len(sure) == 1 and not (found[sure[0]]["mark"] and _follows_a_step(sure[0], rows, notation)):
        sure = []  # it names a part of the exercise
    marks = {found[row]["mark"] for row in sure}
    alike = {row: match["name"] for row, match in found.items() if match["mark"] in marks}
    lettered = {*sure, *_in_sequence(alike)}
    for row in rows:
        if row not in lettered:
            yield row
            continue
        name, end = found[row]["name"], found[row].end()
        if notation.knows(name) and "," in found[row]["gap"]:
            cause = f"{name} is both a label and an atom, so it may be part of a clause. Number the steps."
            raise ParseError(cause, row.original, row.line, row.column + 1, file)
        yield row._replace(
            label=Label("", 0, name), marked=True, text=row.text[end:], column=row.column + end
        )


def with_last_letters(rows: list[Row], notation: Notation) -> list[Row]:
    """Take (i), (ii) or (a), (b) off the rows' ends, if they run in order from the first."""
    found = {row: match for row in rows if not row.label and (match := _LAST_LABEL.search(row.text))}
    names = [match["name"] for match in found.values()]
    in_order = len(names) > 2 and names[0] in "aAiI" and all(_comes_next(*pair) for pair in pairwise(names))
    if not in_order or any(row.label and row.label.letters for row in rows):
        return rows
    texts = {row: row.text[: match.start()].rstrip(" \t.…") for row, match in found.items()}
    if all(_clause_in(text, notation) in (None, FALSE) for text in texts.values()):
        return rows  # they are arguments, as in Man (a)
    if notation.knows(names[0]) and notation.knows(names[1]):
        return rows  # they may be pivots
    return [
        row._replace(label=Label("", 0, found[row]["name"]), marked=True, text=texts[row])
        if row in found
        else row
        for row in rows
    ]


def _clause_in(text: str, notation: Notation) -> Formula | None:
    with suppress(ParseError):
        formula, _ = notation.clause_at(text)
        if notation.atoms.issuperset(formula.atoms):
            return formula
    return None


def _follows_a_step(row: Row, rows: Sequence[Row], notation: Notation) -> bool:
    above = (other for other in rows if other.label and other.line < row.line)
    return any(_clause_in(other.text, notation) is not None for other in above)


def _in_sequence(letters: Mapping[Row, str]) -> set[Row]:
    return {row for pair in pairwise(letters) if _comes_next(*map(letters.__getitem__, pair)) for row in pair}


def _comes_next(first: str, second: str) -> bool:
    is_next_letter = len(first) == len(second) == 1 and ord(second) == ord(first) + 1
    return is_next_letter or (first.lower(), second.lower()) in pairwise(_ROMAN)
