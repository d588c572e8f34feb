"""Reading a chain of equivalences: a sentence, and then for each step a sign, a sentence and its laws."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from kb.errors import ParseError
from kb.formula import Formula
from kb.grading.rule_names import LAW_NAMES, plain_name
from kb.grading.steps import Excerpt

LAWS = {plain_name(each): law for law, others in LAW_NAMES.items() for each in (law, *others.split("; "))}
MAX_REASON = 120  # characters

_EQUIVALENT = r"≡|\uf0ba|\\equiv\b|===?(?![=>])|=(?![=>⇒])"
_BICONDITIONAL = r"<==?>|<-->|<->|[⇔⟺↔⟷]|\\(?:Leftrightarrow|iff)\b"  # a sign at the start of a line
_SIGN = re.compile(rf"\s*+(?:{_EQUIVALENT}|{_BICONDITIONAL})")
_NUMBER = re.compile(r"\s*+\(?(\d{1,6})(?:[.):]|(?=\s++[^\s∧∨&|→]))")
_MARKUP = re.compile(
    r"^\s*+(?:[-*•>](?=\s)|[LR]HS\s*+[:=≡](?=\s*+\S))|[`$]|\*\*|\\\\\s*+$|\\q?quad\b|\\(?:begin|end)\{\w+\*?\}"
    r"|&(?=\s*+(?:\\equiv|\\text|≡|=|&\s*+\\text))|[=≡]\s*+RHS\b|[∎□✓]\s*+$|\bQED\b\.?|^\ufeff"
)
_TEXT = re.compile(r"\\text\w*+\s*+\{([^{}]*+)\}")
_RULER = re.compile(r"[\s=\-_*~:]*+")
_REASON_START = re.compile(r"(?<![\w'’])(?=[\w(\[{⟨#:→⇒↔⇔=<-])|(?=[(\[{⟨#:])")
_GAP = re.compile(r"\t|\s\s++(?=\S)|\s(?=by\s|#|[(\[{⟨][^\W\d]{4})")
_SEVERAL = re.compile(r"(?i)[,;+/]|(?<!of)(?<!over)(?<!for)\s(?:and|&)\s(?!over|c\b)|\bthen\b")
_OTHER_PROOF = re.compile(  # what only a proof with citations has
    r"(?im)\bresol|^\W*+\d.*\bpremise\b|\bempty clause|\{\s*+\}|\[\s*+\]|\bnil\b"
    r"|[\s(\[]\d++\s*+(?:,|and)\s*+\d++[)\].]?\s*+$"
)


class Link(NamedTuple):
    line: int
    number: int | None
    formula: Formula | None  # None: see `error`
    laws: tuple[str, ...] = ()
    error: ParseError | None = None
    restated: Formula | None = None  # what stands before the sign, in a step after the first


class _Row(NamedTuple):
    line: int
    original: str
    number: int | None
    text: str  # as long as the original, with spaces for the number and the markup


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _rows(text: str) -> Iterator[_Row]:
    for line, original in enumerate(re.split(r"\r\n?|\n", text), 1):
        plain = _TEXT.sub(lambda found: found[1].rjust(len(found[0])), _MARKUP.sub(_blank, original))
        if re.fullmatch(r"\s*+\|.*\|\s*+", plain):  # a row of a Markdown table, where "or" is \|
            plain = re.sub(r"\\?\|", lambda bar: " |" if len(bar[0]) > 1 else " ", plain)
        if number := _NUMBER.match(plain):
            plain = _blank(number) + plain[number.end() :]
        if not _RULER.fullmatch(plain) or plain.strip() == "=":
            yield _Row(line, original, int(number[1]) if number else None, plain.rstrip())


def laws_in(reason: str) -> tuple[str, ...]:
    """Give the laws that a justification names, or none if it has anything else in it.

    >>> laws_in("by De Morgan's law and double negation")
    ('De Morgan', 'double negation')
    """
    if len(reason) > MAX_REASON:
        return ()
    reason = re.sub(r"(?<=[\s(])(?:(?:on|line|step) )*\(?\d++\W*+$", "", reason)  # the step before it
    names = [name for part in _SEVERAL.split(reason) if (name := plain_name(part))]
    return tuple(dict.fromkeys(LAWS[name] for name in names)) if LAWS.keys() >= set(names) else ()


def _reasons(text: str) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Yield each place from which the rest of a line names laws, with those."""
    for found in _REASON_START.finditer(text, max(0, len(text) - MAX_REASON)):
        if laws := laws_in(text[found.start() :]):
            yield found.start(), laws


def is_chain(text: str) -> bool:
    """A resolution proof may convert its sentences by such steps, and is still no chain."""
    if not re.search(f"{_EQUIVALENT}|{_BICONDITIONAL}", text) or _OTHER_PROOF.search(text):
        return False
    rows = [row.text for row in _rows(text)]
    if any(re.match(r"\s*+(?:≡|\\equiv)", row) for row in rows):
        return True
    steps = (row for row in rows if _SIGN.match(row) or re.search(r"≡|\\equiv", row))
    return any(next(_reasons(row), None) for row in steps)


def read_chain(
    text: str, read: Callable[[str], Formula], file: str | None
) -> tuple[list[Link], list[Excerpt]]:
    """Give the links, of which the first is the sentence at the start, and the lines of prose."""
    reader = _Reader(read, file)
    rows = [*_rows(text)]
    signs = [found[0].strip() for row in rows if (found := _SIGN.match(row.text))]
    reader.sign = signs[0] if signs else "\\equiv" if "\\equiv" in text else "≡"
    waiting: tuple[str, ...] | None = None  # the laws of a line with no sentence, as in "≡ ⟨De Morgan⟩"
    for row, following in zip(rows, [*rows[1:], None], strict=True):
        sign = _SIGN.match(row.text)
        start = sign.end() if sign else 0
        rest = row.text[start:]
        if sign and following and not _SIGN.match(following.text) and (laws_in(rest) or not rest):
            waiting = laws_in(rest)
        elif sign or waiting is not None:
            reader.add(row, start, waiting or ())
            waiting = None
        else:
            reader.add_unsigned(row, bool(following and _SIGN.match(following.text)))
    return reader.links, reader.prose


class _Reader:
    def __init__(self, read: Callable[[str], Formula], file: str | None) -> None:
        self.read, self.file, self.sign = read, file, "≡"
        self.links: list[Link] = []
        self.prose: list[Excerpt] = []

    def add(self, row: _Row, start: int, laws: tuple[str, ...] = (), restated: Formula | None = None) -> None:
        try:
            formula, named = self.justified(row, start)
            self.links.append(Link(row.line, row.number, formula, named or laws, None, restated))
        except ParseError as error:
            self.links.append(Link(row.line, row.number, None, error=error))

    def add_unsigned(self, row: _Row, is_before_a_step: bool) -> None:
        """Take a line that begins with no sign: the start, a law on its own, "A ≡ B" with a law, or prose."""
        if self.links and not self.links[-1].laws and (laws := laws_in(row.text)):
            self.links[-1] = self.links[-1]._replace(laws=laws)
            return
        is_justified = next(_reasons(row.text), None) is not None
        is_first = is_before_a_step and not self.links
        middle = self.middle(row.text)
        if middle >= 0 and (is_justified or (is_first and re.fullmatch(_EQUIVALENT, self.sign))):
            before = row._replace(text=row.text[:middle])
            if not self.links:
                self.add(before, 0)
                self.add(row, middle + len(self.sign))
                return
            try:
                self.add(row, middle + len(self.sign), restated=self.sentence(before, 0, middle))
            except ParseError as error:
                self.links.append(Link(row.line, row.number, None, error=error))
        elif is_first:
            self.add(
                row._replace(text=re.sub(r"(?i)\s[(\[]?(?:given|premise|start|LHS)[)\]]?$", "", row.text)), 0
            )
        elif self.links and (is_before_a_step or is_justified) and self.is_sentence(row):
            self.add(row, 0)  # the sign was left out
        else:
            self.prose.append(Excerpt(row.line, row.original.strip()))

    def middle(self, text: str) -> int:
        """Find the chain's sign outside all brackets, or give -1."""
        depth = 0
        for found in re.finditer(rf"[(\[]|[)\]]|(?<![<=!]){re.escape(self.sign)}(?![=>])", text):
            if found[0] == self.sign and not depth:
                return found.start()
            depth += 1 if found[0] in "([" else -1 if found[0] in ")]" else 0
        return -1

    def is_sentence(self, row: _Row) -> bool:
        try:
            self.justified(row, 0)
        except ParseError:
            return False
        return True

    def justified(self, row: _Row, start: int) -> tuple[Formula, tuple[str, ...]]:
        """Split a line into a sentence and its laws. An atom may have a name such as "a" or "Dom"."""
        errors = []
        for end, laws in [
            *((end, laws) for end, laws in _reasons(row.text) if end > start),
            (len(row.text), ()),
        ]:
            try:
                return self.sentence(row, start, end), laws
            except ParseError as error:
                errors.append(error)
        for gap in [*_GAP.finditer(row.text, start)][-3:]:
            try:
                self.sentence(row, start, gap.start())
            except ParseError:
                continue
            if re.match(r"\W*+[^\W\d]{2}", reason := row.text[gap.end() :].strip()):
                cause = f"'{reason}' is not the name of a law. The laws are: {', '.join(LAW_NAMES)}."
                raise ParseError(cause, row.original, row.line, gap.end() + 1, self.file)
        raise errors[0]

    def sentence(self, row: _Row, start: int, end: int) -> Formula:
        try:
            return self.read(row.text[start:end].rstrip(" \t.,;:-–—/"))
        except ParseError as error:
            raise ParseError(error.cause, row.original, row.line, start + error.column, self.file) from None
