"""Sentences in files: a .kb file has one on each line, and DIMACS is what SAT solvers read."""

import os
import re
from collections.abc import Callable, Collection, Iterator, Sequence

from kb.counting.measure import PLAIN, Measure
from kb.errors import ParseError
from kb.files import File
from kb.files.dimacs import HEADER_START, Variables, read_dimacs, write_dimacs
from kb.files.text import TextFileError, content_suffix, read_text, write_text
from kb.formula import Atom, Formula
from kb.names import QUOTED
from kb.parser import parse

MAX_BYTES = 64 * 2**20
DIMACS_SUFFIXES = ".cnf", ".dimacs"
DECLARATION = "#! "  # begins the comments in which a .kb file keeps the variables of a DIMACS header

# R1:  Rule 2:  1.  1)  (1)  [1]. A label has a number, so that "Query: Wet" is never told by accident.
LABEL = re.compile(r"\s*+(?:[^\W\d]++ ?\d++[a-z]? ?[:.)]|\d++[:.)]|\(\d++\)|\[\d++\])")
BEFORE_COMMENT = re.compile(rf"(?:{QUOTED}|[^#])*+")
CELL = re.compile(r'\s*+"((?:[^"]|"")*+)"[,;\s]*+')  # a line that is one quoted cell of a spreadsheet
COMMENT_SIGN = re.compile(r"(?:^|\s)#++!?(?:\s++\D|\s*+$)")  # a # that surely begins a comment
NAME_WITH_SIGNS = re.compile(r"(?:[^#,;]|(?<=\S)#|# ?\d)*+")  # and those that surely do not: C#, Room #1
HEADING = (  # alone, as in ASK or [ASK] or a spreadsheet's "ASK",, or else before its text
    r'^[^\S\n]*+(?:[\["](?=\w++:?[\]"]))?({})(?:(?:[^\S\n]|[\]".,;])*+(?:$|[:#])'
    r"|[^\S\n]++(?![vV] |or |and )[\w~¬])"
)
TELL = re.compile(HEADING.format(r"\w?TELL|KB|PREMISES|(?<![\w\W])(?i:tell)"), re.MULTILINE)
ASK = re.compile(HEADING.format("(?i:ask)|QUERY|CONCLUSION|GOAL"), re.MULTILINE)
INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
LINE_SEPARATOR = re.compile("[\x85\u2028\u2029]")

Reader = Callable[[str], Formula]


def read_sentences(path: File, read: Reader = parse) -> tuple[list[Formula], Collection[str]]:
    """Give the sentences of a .kb or DIMACS file, and the atoms that it declares, used or not."""
    text = read_visible_text(path)
    if _is_named_dimacs(path) or HEADER_START.search(text):
        return read_dimacs(text, os.fspath(path))
    return read_kb(text, os.fspath(path), read)


def write_sentences(path: File, sentences: Sequence[Formula], declared: Collection[str] = ()) -> None:
    """Write a .kb file, or DIMACS if the name ends in .cnf or .dimacs."""
    write = write_dimacs if _is_named_dimacs(path) else write_kb
    write_text(path, write(sentences, declared), pack=True)


def read_kb(
    text: str, file: str | None = None, read: Reader = parse
) -> tuple[list[Formula], Collection[str]]:
    r"""Read a sentence from each line, past its label and up to its comment.

    >>> read_kb("R1: Rain -> Wet  # always\n\nR2: Rain")
    ([parse('Rain -> Wet'), parse('Rain')], ())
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
        start = label.end() if (label := LABEL.match(content)) else 0
        try:
            sentences.append(read(content[start:]))
        except ParseError as error:
            raise ParseError(error.cause, line, number, start + error.column, file) from None
    lines = (" ".join(line.split()) for line in text.split("\n") if "#!" in line)
    declarations = [line.removeprefix(DECLARATION) for line in lines if line.startswith(DECLARATION)]
    return sentences, Variables.from_comments(declarations).measured(text, file) or ()


def write_kb(sentences: Sequence[Formula], declared: Collection[str] = ()) -> str:
    used = {name for sentence in sentences for name in sentence.atoms if name in declared}
    needed = len(used) < len(declared) or Measure.of(declared) != PLAIN
    declarations = Variables.of(declared).comments() if needed else []
    lines = [*(DECLARATION + text for text in declarations), *map(_line, sentences)]
    return "".join(line + "\n" for line in lines)


def _line(sentence: Formula) -> str:
    """Put brackets round a sentence that would look like a spreadsheet's cell, a heading or a label."""
    text = str(sentence)
    misleads: object
    if isinstance(sentence, Atom):
        misleads = "#" in text or _out_of_its_cell(text) != text or ASK.match(text)
    else:  # only in first-order logic, where a sentence may begin with a number
        misleads = LABEL.match(text) or (not sentence.operands and (CELL.fullmatch(text) or ASK.match(text)))
    return f"({text})" if misleads else text


def _out_of_its_cell(line: str) -> str:
    """Take off the quotes in which a spreadsheet saves a line, but not those of the atom "Ann lies"."""
    if not (cell := CELL.fullmatch(line)):
        return line
    inside = cell[1].replace('""', '"')
    if '"' in inside or COMMENT_SIGN.search(inside) or LABEL.match(inside):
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
        place, _, cause = str(error).removeprefix(str(path)).partition(": ")
        fault = ParseError(cause, "", int(place[1:] or 1), 1, os.fspath(path))
        fault.args = error.args  # there is no line worth quoting
        raise fault from None
    return LINE_SEPARATOR.sub("\n", INVISIBLE.sub("", text))


def _is_named_dimacs(path: File) -> bool:
    return content_suffix(path) in DIMACS_SUFFIXES
