"""Prolog's grammar. Every clause is one term, and :- and the comma are only operators between terms."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from kb.errors import ParseError
from kb.syntax.passage import Passage

MAX_NESTING = 90  # a little below the limit on first-order sentences
PAIR, EMPTY = "[|]", "[]"  # [a, b] is PAIR(a, PAIR(b, EMPTY))
COMPARING = r"= \= == \== < > =< >= =:= =\= @< @> @=< @>= is =.. =@= \=@= as"
INFIX = {  # each with its priority, and the highest priority of its left and right operands
    name: (priority, priority - (form[0] == "x"), priority - (form[2] == "x"))
    for priority, form, names in [
        (1200, "xfx", ":- -->"),
        (1100, "xfy", ";"),
        (1050, "xfy", "-> *->"),
        (1000, "xfy", ","),
        (700, "xfx", COMPARING),
        (500, "yfx", "+ -"),
        (400, "yfx", "* / // mod rem div"),
        (200, "xfy", "** ^ :"),
    ]
    for name in names.split()
}
PREFIX = {":-": 1200, "?-": 1200, "\\+": 900, "not": 900, "-": 200}
PREFIX |= dict.fromkeys(["dynamic", "discontiguous", "table", "initialization", "multifile"], 1150)

TOKEN = re.compile(
    r"""(?P<space>\s++|%.*+|/\*[\s\S]*?\*/)
      | (?P<unclosed>/\*)
      | (?P<number>\d++(?:\.\d++)?+)
      | (?P<word>\w[\w\u0300-\u036f]*+)
      | (?P<quoted>'(?:[^'\\\n]|''|\\.)*+'|"(?:[^"\\\n]|""|\\.)*+"|[‘’][^‘’\n]*+’|[“„][^“”\n]*+[“”])
      | (?P<end>\.(?=\s|%|/\*|\Z))
      | (?P<sign>(?:(?!/\*)[-+*/\\^<>=~:.?@\#&$])++|[!;])
      | (?P<mark>[\s\S])""",
    re.VERBOSE,
)
# To find where a clause ends, a last atom such as parent(tom, bob). can be passed over at once.
LONG_TOKEN = re.compile(rf"(?P<last_atom>[a-z]\w*+\([\w, ]*+\)\.(?=\s))|{TOKEN.pattern}", re.VERBOSE)
ADVICE = {"<=": "Write =<.", "!": r"For 'is not', write \=.", "=>": "Write >=.", "/=": r"Write \=."}
ADVICE |= dict.fromkeys(["#", "//"], "A comment begins with %.") | {":": "Write :- with no space in it."}
ADVICE |= dict.fromkeys("'\"", "This quote is never closed.") | {"/*": "This comment is never closed."}
ADVICE |= {"(": "Put no space between a name and its bracket.", ".": "Put a space after a clause's dot."}


class Clause(Passage):
    """A clause of a Prolog file. It is never read in another way."""

    __slots__ = ()


class Node(NamedTuple):
    """A term, and the offset of its name in the text."""

    kind: str  # "atom" (with arguments or without), "variable" or "number"
    name: str
    arguments: tuple[Node, ...]
    offset: int

    @property
    def indicator(self) -> str:
        """Name it as Prolog does, as in parent/2."""
        return f"{self.name}/{len(self.arguments)}"

    def parts(self) -> list[Node]:
        """List the term and all that it contains, from left to right."""
        found, stack = [], [self]
        while stack:
            found.append(node := stack.pop())
            stack += reversed(node.arguments)
        return found


def tokens(text: str, pattern: re.Pattern[str] = TOKEN) -> Iterator[re.Match[str]]:
    for token in pattern.finditer(text):
        if token.lastgroup != "space":
            yield token
        if token.lastgroup == "unclosed":
            return


def clauses_in(text: str, file: str | None) -> Iterator[Clause]:
    r"""Cut a text after each dot that ends a clause.

    >>> [(clause.number, clause.text) for clause in clauses_in("a. % b.\nc('d. e').", None)]
    [(1, 'a.'), (2, "c('d. e').")]
    """
    start, number, counted = None, 1, 0
    for token in tokens(text, LONG_TOKEN):
        if start is None:
            start = token.start()
            number, counted = number + text.count("\n", counted, start), start
        if token.lastgroup in ("end", "last_atom"):
            yield _clause(text, start, token.end(), number, file)
            start = None
    if start is not None:
        parse(last := _clause(text, start, len(text), number, file))
        raise last.error("this clause has no dot at its end. Add one.")


def _clause(text: str, start: int, end: int, number: int, file: str | None) -> Clause:
    """Keep the text before it on its line, for messages, unless that is very long."""
    newline = text.rfind("\n", max(0, start - 500), start)
    first = newline + 1 if newline >= 0 or start <= 500 else start
    return Clause(text[start:end], text[first:end], start - first, number, file)


def parse(passage: Passage) -> Node:
    """Read one term. The dot after it may be left out."""
    parser = _Parser(passage)
    term = parser.term(1200, 0)
    if parser.kind == "end":
        parser.advance()
    if parser.kind:
        raise parser.unexpected("a comma, or the dot that ends the clause")
    return term


class _Parser:
    """Precedence climbing. `kind`, `text` and `offset` are those of the next token."""

    def __init__(self, passage: Passage) -> None:
        self.passage, self.tokens = passage, tokens(passage.text)
        self.advance()

    def advance(self) -> None:
        token = next(self.tokens, None)
        self.kind, self.text = (token.lastgroup, token[0]) if token else (None, "")
        self.offset = token.start() if token else len(self.passage.text.rstrip())

    def take(self, mark: str) -> bool:
        if is_next := self.text == mark:
            self.advance()
        return is_next

    def expect(self, mark: str) -> None:
        if not self.take(mark):
            raise self.unexpected(f"a comma or {mark}")

    def unexpected(self, wanted: str) -> ParseError:
        found = repr(self.text[:30]) if self.text else "nothing more"
        advice = ADVICE.get(self.text, "") if self.kind != "end" else ""
        return self.passage.error(f"expected {wanted}, but found {found}. {advice}".strip(), self.offset)

    def term(self, highest: int, depth: int) -> Node:
        left, priority = self.operand(depth), 0
        while (infix := INFIX.get(self.text)) and infix[0] <= highest and priority <= infix[1]:
            name, offset, priority = self.text, self.offset, infix[0]
            self.advance()
            is_series = name in (",", ";")  # a long rule is not a deep one
            operands = [left, self.term(priority - 1 if is_series else infix[2], depth := depth + 1)]
            while is_series and self.take(name):
                operands.append(self.term(priority - 1, depth))
            left = Node("atom", name, tuple(operands), offset)
        return left

    def operand(self, depth: int) -> Node:
        kind, text, offset = self.kind, self.text, self.offset
        self.check_depth(depth)
        if self.take("("):
            inside = self.term(1200, depth + 1)
            self.expect(")")
            return inside
        if self.take("["):
            return self.rest_of_list(offset, depth)
        if kind not in ("number", "word", "quoted", "sign") or text in ("#", "//"):
            raise self.unexpected("a name, a variable or a number")
        self.advance()
        is_joined = self.offset == offset + len(text)
        if kind == "number":
            return Node("number", re.sub(r"^0+(?=\d)", "", text), (), offset)
        if text == "-" and is_joined and self.kind == "number":
            return Node("number", "-" + self.operand(depth).name, (), offset)
        if kind == "word" and (text[0].isupper() or text[0] == "_"):
            if is_joined and self.text == "(":
                cause = f"{text} is a variable, so it takes no arguments. Begin it with a small letter."
                raise self.passage.error(cause, offset)
            return Node("variable", text, (), offset)
        name = _unquoted(text) if kind == "quoted" else text
        if is_joined and self.take("("):
            arguments = self.series(depth)
            self.expect(")")
            return Node("atom", name, tuple(arguments), offset)
        has_operand = self.kind not in (None, "end") and self.text not in (")", "]", "|", *INFIX)
        if text in PREFIX and has_operand:
            return Node("atom", name, (self.term(PREFIX[text], depth + 1),), offset)
        return Node("atom", name, (), offset)

    def series(self, depth: int) -> list[Node]:
        terms = [self.term(999, depth + 1)]
        while self.take(","):
            terms.append(self.term(999, depth + 1))
        return terms

    def rest_of_list(self, offset: int, depth: int) -> Node:
        items = [] if self.text == "]" else self.series(depth)
        self.check_depth(depth := depth + len(items))
        rest = self.term(999, depth) if self.take("|") else Node("atom", EMPTY, (), offset)
        self.expect("]")
        for item in reversed(items):
            rest = Node("atom", PAIR, (item, rest), offset)
        return rest

    def check_depth(self, depth: int) -> None:
        if depth > MAX_NESTING:
            cause = f"a term may be nested at most {MAX_NESTING} deep, and each item of a list counts as one."
            raise self.passage.error(cause, self.offset)


def _unquoted(token: str) -> str:
    quote = token[-1]
    return re.sub(rf"{quote}({quote})|\\([\\'\"])", r"\1\2", token[1:-1])
