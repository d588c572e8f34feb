"""From text to a formula, by operator precedence.

The reader alternates between two states: it wants an operand, or it wants a connective. That is how it can
tell the atom `v` from the `v` that means "or". Its own stack takes the place of recursion.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

from kb.errors import ParseError
from kb.formula import (
    FALSE,
    MAX_NESTING,
    NAME,
    RESERVED,
    TRUE,
    And,
    Atom,
    Cardinality,
    Chain,
    Formula,
    Iff,
    Implies,
    Not,
    Or,
    Xor,
)

NEGATIONS = r"~ ! ¬ ∼ not Not NOT \neg \lnot"
FORWARD_ARROWS = r"-> => ==> --> → ⇒ ⟶ ⟹ ⊃ implies IMPLIES \to \rightarrow \Rightarrow \implies"
BACKWARD_ARROWS = r"<- <== ← ⇐ \leftarrow \Leftarrow"
SPELLINGS: dict[type[Formula], str] = {
    And: r"& && ∧ /\ and AND \land \wedge",
    Xor: r"⊕ ⊻ xor XOR \oplus",
    Or: r"| || ∨ \/ or OR v V \lor \vee",
    Implies: f"{FORWARD_ARROWS} {BACKWARD_ARROWS}",
    Iff: r"<-> <=> <==> ↔ ⇔ ⟷ ⟺ ≡ iff IFF \leftrightarrow \Leftrightarrow \iff",
}
CONNECTIVES = {spelling: kind for kind, spellings in SPELLINGS.items() for spelling in spellings.split()}
CONSTANTS = dict.fromkeys(["true", "True", "TRUE", "⊤", r"\top"], TRUE)
CONSTANTS |= dict.fromkeys(["false", "False", "FALSE", "⊥", r"\bot"], FALSE)

ADVICE = {
    "^": """'^' means "and" in some books and "xor" in others. Write & or xor.""",
    "<=": """'<=' means "if" in some books and "implies" in others. Write <- or ->.""",
    "=": "'=' is not a connective. Write <=> for \"if and only if\".",
    "+": """'+' means "or" in some books and "xor" in others. Write | or xor.""",
    "*": "'*' is not a connective. Write & for \"and\".",
    "-": '\'-\' is not a connective. Write ~ for "not", or -> for "implies".',
    ",": 'a comma belongs only inside a name, as in P1,2. Write & for "and", and ; in at_most(1; A; B).',
    ";": "a semicolon belongs only in a count, as in at_most(1; A; B).",
    "[": "square brackets belong only in a name, as in P[1,2]. Group with ( ).",
}


def _any_of(spellings: list[str]) -> str:
    """Match the longest of the spellings, and a word only when it stands whole."""
    ends = {s: "(?![A-Za-z])" if s[0] == "\\" else r"(?!\w)" for s in spellings if s[-1].isalpha()}
    return "|".join(re.escape(s) + ends.get(s, "") for s in sorted(spellings, key=len, reverse=True))


_KINDS = "|".join(Cardinality.KINDS)
_OPERAND = re.compile(
    rf"""\s*+(?: (?P<negation>{_any_of(NEGATIONS.split())})
               | (?P<bracket>\()
               | (?P<constant>{_any_of(list(CONSTANTS))})
               | (?P<count>(?P<kind>{_KINDS})\s*\(\s*(?P<bound>[0-9]{{1,18}})\s*(?P<more>;|(?=\))))
               | (?P<call>(?i:at_?most|at_?least|exactly|and|or|xor|implies|iff|equivalent)\()
               | (?P<atom>{NAME}) )""",
    re.VERBOSE,
)
_CONNECTIVE = re.compile(rf"\s*+({_any_of([*CONNECTIVES, ')', ';'])}|\Z)")
_ANYTHING = re.compile(r"\s*(<=(?![=>])|\\?\w{1,30}|\S|\Z)")

_atom = lru_cache(maxsize=1024)(Atom)  # names come again and again, and sentences can share one object


@dataclass(slots=True)
class _Pending:
    """A connective, or an opening bracket, whose last operand has not been read yet."""

    build: Callable[..., Formula]
    tightness: int  # 0 for a bracket, which only ")" can finish
    first: int  # where its operands begin on the stack
    offset: int


def parse(text: str) -> Formula:
    """Read a formula in any of the usual notations.

    >>> parse("not Rain v Wet ∧ Cold")
    parse('~Rain | Wet & Cold')
    """
    return _Parser(text).read()


def _bracketed(formula: Formula) -> Formula:
    return formula


def _implied_by(conclusion: Formula, premise: Formula) -> Formula:
    return Implies(premise, conclusion)


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.offset = 0
        self.operands: list[Formula] = []
        self.pending: list[_Pending] = []
        self.brackets = 0

    def read(self) -> Formula:
        self.read_operand()
        while self.read_connective():
            self.read_operand()
        self.finish_tighter_than(0)
        if self.pending:
            raise ParseError.at("this bracket is never closed. Add a ).", self.text, self.pending[-1].offset)
        return self.operands[0]

    def read_operand(self) -> None:
        """Read negations and opening brackets, up to an atom or a constant."""
        while found := _OPERAND.match(self.text, self.offset):
            kind = found.lastgroup or ""
            token, start = found[kind], found.start(kind)
            if kind == "call" or (kind == "atom" and token in RESERVED):
                break
            self.offset = found.end()
            if kind == "atom":
                self.operands.append(_atom(token))
                return
            if kind == "constant":
                self.operands.append(CONSTANTS[token])
                return
            if kind == "count":
                self.open(partial(Cardinality, found["kind"], int(found["bound"])), 0, start)
                if not found["more"]:
                    return
            elif kind == "bracket":
                self.open(_bracketed, 0, start)
            else:
                self.open(Not, Not.tightness, start)
        if found and found["call"]:
            counts = found["call"].lower().startswith(("at", "exactly"))
            example = "at_most(1; A; B)" if counts else "A & B | C"
            cause = f"{found['call']}...) is not written this way. Follow the pattern {example}."
            raise ParseError.at(cause, self.text, found.start("call"))
        raise self.unexpected("an atom, ~ or (")

    def read_connective(self) -> bool:
        """Read closing brackets, up to a connective or a semicolon. Return False at the end of the text."""
        while found := _CONNECTIVE.match(self.text, self.offset):
            token, start = found[1], found.start(1)
            if token == ")":
                self.finish_tighter_than(0)
                if not self.pending:
                    cause = "this bracket closes nothing. Remove it, or add a (."
                    raise ParseError.at(cause, self.text, start)
                self.finish()
                self.brackets -= 1
                self.offset = found.end()
                continue
            if token == ";":
                self.finish_tighter_than(0)
                if not self.pending or self.pending[-1].build is _bracketed:
                    break
            elif token:
                self.join(token, start)
            self.offset = found.end()
            return bool(token)
        raise self.unexpected("a connective such as & or |")

    def open(self, build: Callable[..., Formula], tightness: int, offset: int) -> None:
        self.pending.append(_Pending(build, tightness, len(self.operands), offset))
        self.brackets += not tightness
        # Within one pair of brackets, each of the six connectives can be pending once without nesting.
        if self.brackets > MAX_NESTING or len(self.pending) > 8 * MAX_NESTING:
            raise ParseError.at(f"formulas may be nested at most {MAX_NESTING:,} deep.", self.text, offset)

    def join(self, token: str, offset: int) -> None:
        """Begin a connective whose left operand is on the stack, or lengthen the chain that it continues."""
        kind = CONNECTIVES[token]
        build = _implied_by if kind is Implies and token in BACKWARD_ARROWS.split() else kind
        self.finish_tighter_than(kind.tightness)
        if self.pending and self.pending[-1].tightness == kind.tightness:
            if issubclass(kind, Chain):
                return
            if kind is Iff:  # groups to the left, where -> groups to the right
                self.finish()
            elif _implied_by in (build, self.pending[-1].build):
                cause = "a chain of arrows with <- in it has two readings. Add brackets."
                raise ParseError.at(cause, self.text, offset)
        self.open(build, kind.tightness, offset)
        self.pending[-1].first -= 1

    def finish_tighter_than(self, tightness: int) -> None:
        while self.pending and self.pending[-1].tightness > tightness:
            self.finish()

    def finish(self) -> None:
        last = self.pending.pop()
        try:
            self.operands[last.first :] = [last.build(*self.operands[last.first :])]
        except ValueError as too_deep:
            raise ParseError.at(str(too_deep), self.text, last.offset) from None

    def unexpected(self, wanted: str) -> ParseError:
        found = _ANYTHING.match(self.text, self.offset)
        assert found, "the pattern matches even the end of the text"
        token = found[1]
        if not token:
            return ParseError.at(f"the text ends where {wanted} should come.", self.text, self.offset)
        if token[0].isdigit():
            cause = f"a name cannot begin with a digit. Write x{token}, or true or false for a constant."
        else:
            cause = ADVICE.get(token, f"expected {wanted}, but found {token!r}.")
        return ParseError.at(cause, self.text, found.start(1))
