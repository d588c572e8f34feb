"""From the lines of a text file, a Markdown page or a spreadsheet to labelled rows of plain text.

Marks are replaced by spaces, and the borders of cells by tabs, so that errors point at the right column.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kb.grading.read.notation import Notation
from kb.grading.steps import Label, remembered
from kb.syntax.names import QUOTED

STEP_WORDS = "step", "line", "clause", "premise", "resolvent", "rule", "fact"
NUMBER = r"[\d₀-₉①-⑨]{1,9}+(?!\d)"
LETTERS = r"(?:[ivx]{2,7}|[IVX]{2,7}|[A-Za-z])"
SUFFIX = r"[a-z]\b|['′]|(?:\.\d\d?){1,2}(?!\.?\d)"
LETTERED = rf"(?:{LETTERS}|[α-ω]|[~¬][A-Zα])"  # ¬G is a name for the negated goal
REFERENCE = rf"(?P<prefix>[^\W\d_₀-₉①-⑨]*+)[ _]?[#{{]?(?P<number>{NUMBER})(?P<suffix>{SUFFIX})?\}}?"

_LABEL = re.compile(
    rf"[\s,;]*+(?P<open>[(\[])?(?P<name>{REFERENCE})"
    r"(?(open)[)\]][.:]?|(?:(?P<mark>\.\)|[.)]| ?:=?| ?=(?!>)| ?[-–—](?=\s))|(?=[\s,;]|$)))[\s,;]*+"
)
_LAST_LABEL = re.compile(
    r"(?P<joined>\b(?:and|with|from|of|on)|[,+&])?\s[(\[](?P<name>[A-Za-z]\d{1,9})[)\]]$"
)
_SECOND_NUMBER = re.compile(r"[)\]]? ?(?:and|with|[,&+]) ?[(\[#]?\d")
_CELL = re.compile(r'(?:^|(?<=[,;\t]))[ ]*+"((?:[^"]|"")*+)"[ ]*+(?:[,;\t]|$)')
_WHOLE_NUMBER = re.compile(r"(?<![^\s,;])(?:\d{1,9}\.0++|\d(?:\.\d++)?[Ee]\+0?\d)(?![^\s,;])")
_COMMENT = re.compile(rf"^\s*+(?:#(?!\d)|//|%)|{QUOTED}|(?P<comment>#(?! ?\d))")
_MARKUP = re.compile(
    rf"(?P<name>{QUOTED})|^(?:\s*+(?:>|[-*+•◦▪·–](?=\s)|\\item\b))++"
    r"|`|\$|\*\*|(?<!\S)\*(?=\w)|(?<=[\w)])\*(?!\S)|\\(?=[|{}])|\\hfill\b|\\\\\s*+$|[^\S\t ]"
)
_TABLE_ROW = re.compile(r"\s*+(?:\|(?![-=] )|\d++\.?\s*+\|)")
_PIPE = re.compile(rf"`[^`]*+`|{QUOTED}|\\\||(?P<pipe>\|)")


class Row(NamedTuple):
    line: int
    original: str
    label: Label | None
    marked: bool  # whether punctuation shows the label to be one, as in "4." but not in "4 May"
    text: str  # what follows the label
    column: int  # where that begins, from 0
    comment: str


@remembered
def label_of(text: str) -> Label | None:
    if not (found := re.fullmatch(REFERENCE, text.strip(" \t.:()[]"))):
        return None
    number = int(unicodedata.normalize("NFKC", found["number"]))
    return Label(found["prefix"].lower(), number, found["suffix"] or "")


def rows(text: str, notation: Notation) -> Iterator[Row]:
    """Yield each line that is not blank. A comment leaves a row with no text."""
    text = text.removeprefix("\ufeff")
    originals, lines = (re.split(r"\r\n?|\n", form) for form in (text, notation.with_plain_names(text)))
    borders = min((len(_pipes(line)) for line in lines if _TABLE_ROW.match(line)), default=0)
    for number, (original, line) in enumerate(zip(originals, lines, strict=True), 1):
        if row := _row(number, original, line, borders, notation):
            yield row


@remembered
def _row(number: int, original: str, line: str, borders: int, notation: Notation) -> Row | None:
    line = _CELL.sub(lambda cell: _unquoted(cell, notation), line)
    if not line.replace(",", "").replace(";", "").strip():
        return None
    if _TABLE_ROW.match(line):
        line = _without_borders(line, borders, notation)
    line = _WHOLE_NUMBER.sub(_plain_number, line)
    content = _without_comment(line)
    comment = line[len(content) + 1 :]
    line = _MARKUP.sub(lambda mark: mark["name"] or " " * len(mark[0]), content).rstrip(",; \t")
    if (found := _LABEL.match(line)) and _is_label(found, notation):
        label, marked, body = label_of(found["name"]), found["open"] or found["mark"], line[found.end() :]
    else:
        label, marked, body = None, "", line.lstrip(",; \t")
    return Row(number, original, label, bool(marked), body, len(line) - len(body), comment)


def with_last_labels(lines: Sequence[Row]) -> Iterator[Row]:
    """Take a label off a row's end, as in "Q from C1, C2 [C4]", if it is new and a later row cites it."""
    if not any(_LAST_LABEL.search(row.text) for row in lines if not row.label):
        yield from lines
        return
    names = [{label_of(word) for word in re.findall(r"\w++", row.text)} | {row.label} for row in lines]
    last = {label: place for place, labels in enumerate(names) for label in labels}
    seen = set[Label | None]()
    for place, row in enumerate(lines):
        found = None if row.label else _LAST_LABEL.search(row.text)
        label = found and not found["joined"] and label_of(found["name"])
        if found and label and label not in seen and last.get(label, place) > place:
            row = row._replace(label=label, marked=True, text=row.text[: found.start()])
        seen |= names[place]
        yield row


def _is_label(found: re.Match[str], notation: Notation) -> bool:
    """Tell the label P1 from the atom P1, and from the start of the atom P1,2."""
    if not found["open"] and notation.begins_with_equation(found.string[found.start("name") :]):
        return False  # as in Sk1 = Ann
    if not found["mark"]:
        if found.string.strip() == "0":
            return False  # the empty clause
        is_word = len(found["prefix"]) > 2 and found["prefix"].lower() not in STEP_WORDS
        if is_word or _SECOND_NUMBER.match(found.string, found.end("name")):  # as in "From 1 and 2: Q"
            return False
    if found["mark"] or found["open"]:
        ends_line = found.end() == len(found.string)
        return not (notation.knows(found["name"]) and (ends_line or bool(found["open"])))
    return not notation.begins_with_literal(found.string[found.start("name") :].replace(" ", "\t"))


def _unquoted(cell: re.Match[str], notation: Notation) -> str:
    """Take off the quotes that a spreadsheet puts round a cell, but not those of an atom."""
    if '"' not in cell[1] and notation.knows(f'"{cell[1]}"') and not notation.knows(cell[1]):
        return cell[0]
    return (" " + cell[1].replace('""', '"')).ljust(len(cell[0]), "\t")


def _plain_number(number: re.Match[str]) -> str:
    """Undo a spreadsheet's number format: step 12 may be saved as 12.00 or 1.2E+01."""
    return f"{float(number[0]):.10g}".ljust(len(number[0]))


def _without_comment(line: str) -> str:
    for found in _COMMENT.finditer(line):
        if found["comment"] or found[0][0] not in '"“”„':
            return line[: found.start()]
    return line


def _pipes(line: str) -> list[int]:
    return [found.start() for found in _PIPE.finditer(line) if found["pipe"]]


def _without_borders(line: str, borders: int, notation: Notation) -> str:
    """Turn a table's pipes into tabs. In a row that has too many, those before a literal mean "or"."""
    pipes, characters = _pipes(line), list(line)
    spare = len(pipes) - borders
    for place in pipes:
        before = line[:place].strip("| \t")
        is_lettered = re.fullmatch(LETTERS, before) and (borders > 3 or not notation.knows(before))
        is_label = is_lettered or label_of(before)  # four borders make three columns, so one is for labels
        if spare and before and not is_label and notation.begins_with_literal(line[place + 1 :]):
            spare -= 1
        else:
            characters[place] = "\t"
    return re.sub(QUOTED, lambda name: name[0].replace(r"\|", "|").ljust(len(name[0])), "".join(characters))
