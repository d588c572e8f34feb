"""Sentences in files: a .kb file has one on each line, and DIMACS is what SAT solvers read."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice, repeat
from typing import TYPE_CHECKING

from kb.counting.measure import PLAIN, Measure
from kb.errors import ParseError
from kb.files import File
from kb.files.dimacs import HEADER_START, Variables, read_dimacs
from kb.files.text import TextFileError, content_suffix, read_text
from kb.formula import Formula
from kb.syntax import slips
from kb.syntax.labels import LABEL, past_label
from kb.syntax.names import QUOTED
from kb.syntax.naming import DECLARATION as DECLARED_NAMES
from kb.syntax.parser import parse
from kb.syntax.passage import CELL, Passage
from kb.syntax.problem import read_problem
from kb.syntax.spellings import has_quantifier

if TYPE_CHECKING:
    from kb.files.tables import Table

MAX_BYTES = 64 * 2**20
DIMACS_SUFFIXES = ".cnf", ".dimacs"
DECLARATION = "#! "  # begins the comments in which a .kb file keeps the variables of a DIMACS header

BEFORE_COMMENT = re.compile(rf"(?:{QUOTED}|[^#])*+")
COMMENT_SIGN = re.compile(r"(?:^|\s)#++!?(?:\s++\D|\s*+$)")  # a # that surely begins a comment
NAME_WITH_SIGNS = re.compile(r"(?:[^#,;]|(?<=\S)#|# ?\d)*+")  # and those that surely do not: C#, Room #1
HEADING = (  # alone, as in ASK or [ASK] or a spreadsheet's "ASK",, or else before its text
    r'^[^\S\n]*+(?:[\["](?=\w++:?[\]"]))?({})(?:(?:[^\S\n]|[\]".,;])*+(?:$|[:#])'
    r"|[^\S\n]++(?![vV] |or |and )[\w~¬])"
)
TELL = re.compile(HEADING.format(r"\w?TELL|KB|PREMISES|(?<![\w\W])(?i:tell)"), re.MULTILINE)
ASK = re.compile(HEADING.format("(?i:ask)|QUERY|CONCLUSION|GOAL"), re.MULTILINE)
ARROW = re.compile("[-=]>|[→⇒↔⇔]")
SIGN_OF_LOGIC = re.compile(rf"{ARROW.pattern}|[~¬∧∨∀∃|]|\w\(\s*+[\w?]")
PROLOG = re.compile(r'^[^\S\n]*+(?:%|/\*|(?:[a-z][^#"\n]*?)?:-)', re.MULTILINE)  # a comment or a rule
INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
LINE_SEPARATOR = re.compile("[\x85\u2028\u2029]")


def read_sentences(
    path: File, *, expects_atoms: bool = False
) -> tuple[Sequence[Passage | Formula], Collection[str]]:
    """Give the sentences of a file, and the atoms that it declares, used or not.

    A .csv file with one column of names is a table, unless the caller `expects_atoms`.
    """
    return sentences_in(read_visible_text(path), os.fspath(path), expects_atoms=expects_atoms)


def sentences_in(
    text: str, file: str, *, expects_atoms: bool = False
) -> tuple[Sequence[Passage | Formula], Collection[str]]:
    if is_named_csv(file) and (table := table_in(text, file, expects_atoms)):
        return table.sentences(), ()
    is_dimacs = is_named_dimacs(file) or HEADER_START.search(text)
    if is_named_prolog(file) or (not is_dimacs and content_suffix(file) != ".kb" and looks_like_prolog(text)):
        from kb.syntax.first_order.prolog.clauses import read_prolog  # which loads first-order logic

        return read_prolog(text, file), ()
    return read_dimacs(text, file) if is_dimacs else read_kb(text, file)


def table_in(text: str, file: str, expects_atoms: bool = False) -> "Table | None":
    """Give None if a .csv file holds a column of sentences, and not a table."""
    from kb.files.tables import Table  # it needs first-order logic, which takes a while to load

    if (table := Table(text, file)).is_one_column():
        return None if expects_atoms or SIGN_OF_LOGIC.search(text) else table
    first_lines = [content for _, _, content in islice(content_lines(text), 3)]
    if any(map(ARROW.search, first_lines[:1])):
        return None
    try:
        read_problem(read_kb("\n".join(first_lines))[0])  # the comma of P1,2 begins no cell
    except ValueError:
        return table
    return None if first_lines else table


def read_kb(text: str, file: str | None = None) -> tuple[list[Passage], Collection[str]]:
    r"""Find a sentence on each line, past its label and up to its comment.

    >>> [passage.text for passage in read_kb("R1: Rain -> Wet  # always\n\nR2: Rain")[0]]
    [' Rain -> Wet', ' Rain']
    """
    if (tell := TELL.search(text)) and (ask := ASK.search(text, tell.end())):
        cause = f"this file has the headings {tell[1]} and {ask[1]}, so its query would be told as a fact."
        raise ParseError.at(
            f"{cause} Keep only the sentences, and give the query apart.", text, ask.start(1), file
        )
    text = "\n".join(map(_out_of_its_cell, text.split("\n"))) if '"' in text else text
    sentences = []
    for number, line, content in content_lines(text):
        if not (content := content.rstrip(",; \t")):  # empty cells
            continue
        if "#" in content and (cell := CELL.fullmatch(content)) and not NAME_WITH_SIGNS.fullmatch(cell[1]):
            cause = "this may be one atom, or hold a comment. Put the atom in brackets, or remove the quotes."
            raise ParseError(cause, line, number, content.index("#") + 1, file)
        sentences.append(past_label(Passage(content, line, 0, number, file)))
    lines = (" ".join(line.split()) for line in text.split("\n") if "#!" in line)
    declarations = [line.removeprefix(DECLARATION) for line in lines if line.startswith(DECLARATION)]
    return sentences, Variables.from_comments(declarations).measured(text, file) or ()


def write_kb(
    sentences: Iterable[str], declarations: Iterable[str] = (), labels: Iterable[str | None] = ()
) -> str:
    pairs = zip(chain(labels, repeat(None)), map(as_line, sentences), strict=False)
    lines = (f"{label} {line}" if label else line for label, line in pairs)
    return "".join(line + "\n" for line in [*declarations, *lines])


def declarations(declared: Collection[str], atoms: Iterable[str]) -> list[str]:
    """Write the lines that keep the variables of a DIMACS header, if counting needs them."""
    needed = sum(name in declared for name in atoms) < len(declared) or Measure.of(declared) != PLAIN
    return [DECLARATION + text for text in Variables.of(declared).comments()] if needed else []


def as_line(sentence: str) -> str:
    """Put brackets round a sentence that would look like a spreadsheet's cell, a heading or a label."""
    is_cell = CELL.fullmatch(sentence) and (
        re.search("[#(=≠∀∃]", sentence) or _out_of_its_cell(sentence) != sentence
    )
    is_heading = ASK.fullmatch(sentence) or slips.HEADING.fullmatch(sentence)
    return f"({sentence})" if is_cell or is_heading or LABEL.match(sentence) else sentence


def _out_of_its_cell(line: str) -> str:
    """Take off the quotes in which a spreadsheet saves a line, but not those of the atom "Ann lies"."""
    if not (cell := CELL.fullmatch(line)):
        return line
    inside = cell[1].replace('""', '"')
    if '"' in inside or COMMENT_SIGN.search(inside) or LABEL.match(inside):
        return inside
    if has_quantifier(inside) and re.search(r"\w\(", inside):
        return inside
    try:
        parse(content := without_comment(inside).rstrip(",; "))
    except ParseError:
        return line
    in_words = content.replace(" ", "").isalnum()  # "not guilty" is an atom
    return line if in_words else inside


def without_comment(line: str) -> str:
    """Cut a line at its first # that is not in a quoted name."""
    return found[0] if "#" in line and (found := BEFORE_COMMENT.match(line)) else line


def content_lines(text: str) -> Iterator[tuple[int, str, str]]:
    """Yield each line that holds more than a comment: its number, all of it, and the part before any #."""
    for number, line in enumerate(text.split("\n"), 1):
        if content := without_comment(line).rstrip():
            yield number, line, content


def read_visible_text(path: File, *, printed: bool = False) -> str:
    """Read a file as it looks in an editor, without the invisible marks that come along with pasted text."""
    try:
        text = read_text(path, MAX_BYTES, printed=printed)
    except TextFileError as error:
        fault = ParseError(error.cause, "", error.line or 1, 1, os.fspath(path))
        fault.args = (str(error),)  # there is no line worth quoting
        raise fault from None
    return text if text.isascii() else LINE_SEPARATOR.sub("\n", INVISIBLE.sub("", text))


def is_named_csv(path: File) -> bool:
    return content_suffix(path) == ".csv"


def looks_like_prolog(text: str) -> bool:
    """Tell Prolog that has no file name. A text that states its own reading has a sentence on each line."""
    return bool(PROLOG.search(text)) and not any(map(DECLARED_NAMES.fullmatch, text.split("\n")))


def is_named_prolog(path: File) -> bool:
    return content_suffix(path) == ".pl"


def check_not_prolog(path: File) -> None:
    if is_named_prolog(path):
        raise ValueError(f"cannot write {path}: Prolog is read, but not written. Name a .kb file.")


def is_named_dimacs(path: File) -> bool:
    return content_suffix(path) in DIMACS_SUFFIXES
