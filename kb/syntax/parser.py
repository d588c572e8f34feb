"""From text to a formula, by operator precedence.

The reader alternates between two states: it wants an operand, or it wants a connective. That is how it can
tell the atom `v` from the `v` that means "or". Its own stack takes the place of recursion.

`fast_parsing` gives the same formulas sooner for the commonest sentences.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

from kb.errors import ParseError
from kb.formula import MAX_NESTING, And, Atom, Cardinality, Chain, Formula, Iff, Implies, Not
from kb.syntax.fast_parsing import parse_fast
from kb.syntax.names import CALL, HYPHEN, HYPHENATED, PLAIN, QUOTED, RESERVED
from kb.syntax.spellings import (
    BINARY,
    BRACKETS,
    CALLS,
    CONSTANTS,
    MEANINGS,
    SHIFTS,
    TURNSTILE,
    has_quantifier,
    plainly,
)

ADVICE = {
    "^": """'^' means "and" in some books and "xor" in others. Write & or xor.""",
    "<=": """'<=' means "if" in some books and "implies" in others. Write <- or ->.""",
    "=": "'=' is not a connective. Write <=> for \"if and only if\".",
    "+": """'+' means "or" in some books and "xor" in others. Write | or xor.""",
    "*": "'*' is not a connective. Write & for \"and\".",
    "-": '\'-\' is not a connective. Write ~ for "not", or -> for "implies".',
    ",": 'a comma belongs only in a name or a call. Write & for "and", and ; in at_most(1; A; B).',
    ";": "a semicolon belongs only in a count, as in at_most(1; A; B).",
    **dict.fromkeys('"“”„', "these quotes hold no name, or are never closed."),
    "∄": 'for "there is no", write ~exists x. P(x).',
    "$": "this $ has no partner. Add one, or remove it.",
    **dict.fromkeys(
        [*"∈∉⊂⊆∪∩", r"\in", r"\notin", r"\subset", r"\subseteq"],
        "sets are not built in. Name the relation, as in Member(x, S).",
    ),
    **dict.fromkeys(
        [*"<>≤≥⩽⩾", r"\le", r"\leq", r"\ge", r"\geq"],
        "comparisons are not built in, except in a closed world. Name the relation, as in Less(x, y).",
    ),
}
NOT_A_PREDICATE = "this is the name of a connective. If you mean a predicate, rename it or put it in quotes."


def _any_of(*meanings: str) -> str:
    """Match the longest spelling of these, and a word only when it stands whole."""

    def pattern(spelling: str) -> str:
        if spelling[-1].isalpha():
            return re.escape(spelling) + ("(?![A-Za-z])" if spelling[0] == "\\" else r"(?!\w)")
        gap = "" if spelling.isascii() else "[ ]?"  # a PDF may split an arrow
        return gap.join(map(re.escape, spelling))

    spellings = [spelling for spelling, meaning in MEANINGS.items() if meaning in meanings]
    spellings.sort(key=lambda spelling: (spelling[0] not in "~&|<-", -len(spelling)))  # the commonest first
    return "|".join(map(pattern, spellings))


_KINDS = "|".join(Cardinality.KINDS)
_COUNT = rf"(?P<kind>{_KINDS})\s*\(\s*(?P<bound>[0-9]{{1,18}})\s*(?P<more>;|(?=\)))"
OPENINGS = rf"""(?P<negation>{_any_of("not")}) (?!{HYPHEN})
              | (?P<bracket>[(\[{{])
              | (?P<constant>{_any_of(*CONSTANTS)}) (?!{HYPHEN})
              | (?=\w++\s*+\()(?: (?P<count>{_COUNT}) | (?P<call>{CALL}) )"""
_CONNECTIVE = re.compile(
    rf"\s*+(?:\Z|(?!\|=(?!>)|\|-\s)(?P<token>[)\]}};,]|{_any_of(*BINARY)})|\.\s*+\Z)"  # |= is no "or"
)
_HYPHENATED = re.compile(HYPHENATED)
_NO_OPERANDS = re.compile(r"\s*+\)")
_ANYTHING = re.compile(r"\s*(<=(?![=>])|\\?\w{1,30}|\S|\Z)")

_atom = lru_cache(maxsize=1024)(Atom)  # names come again and again, and sentences can share one object


@dataclass(slots=True)
class _Pending:
    """A connective, or an opening bracket, whose last operand has not been read yet."""

    build: Callable[..., Formula]
    tightness: float  # 0 for a bracket, which only ")" can finish
    first: int  # where its operands begin on the stack
    offset: int
    closer: str = ")"
    separator: str = ""  # between the operands of a count or a call


def parse(text: str) -> Formula:
    """Read a formula in any of the usual notations.

    >>> parse("not Rain v Wet ∧ Cold")
    parse('~Rain | Wet & Cold')
    """
    return parse_with_names(text, [], set())


def parse_with_names(text: str, unquoted: list[str], quoted: set[str]) -> Formula:
    """Parse, and add the name of each atom to `unquoted` or, if it stood in quotes, to `quoted`."""
    formula = parse_fast(text, unquoted)
    return Parser(text, unquoted, quoted).read() if formula is None else formula


def _bracketed(formula: Formula) -> Formula:
    return formula


def _implied_by(conclusion: Formula, premise: Formula) -> Formula:
    return Implies(premise, conclusion)


def _call(name: str, *operands: Formula) -> Formula:
    fewest, most, meaning = CALLS[name.lower()]
    if not fewest <= len(operands) <= most:
        wanted = f"{fewest} or more" if most > fewest else fewest
        raise ValueError(
            f"{name} takes {wanted} operands, not {len(operands)}. If it is a name, put it in quotes."
        )
    return meaning(list(operands))


class Parser:
    """Reads one formula. First-order logic has other operands, and keeps all the rest."""

    OPERAND = re.compile(rf"\s*+(?: {OPENINGS} | (?P<atom>{PLAIN}) | (?P<quoted>{QUOTED}) )", re.VERBOSE)
    ADVICE = ADVICE
    HAS_QUANTIFIERS = False

    def __init__(self, text: str, unquoted: list[str], quoted: set[str]) -> None:
        self.original, self.text, self.unquoted, self.quoted = text, plainly(text), unquoted, quoted
        self.has_shifts = ">>" in self.text or "<<" in self.text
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
            last = self.pending[-1]
            raise self.error(f"this bracket is never closed. Add a {last.closer}.", last.offset)
        return self.operands[0]

    def read_operand(self) -> None:
        """Read negations and opening brackets, up to an atom or a constant."""
        while found := self.OPERAND.match(self.text, self.offset):
            kind = found.lastgroup or ""
            token, start = found[kind], found.start(kind)
            end = found.end()
            if kind == "atom" and self.text.startswith(("-", "("), end):
                token, end = self.with_hyphens(token, start)
            if kind == "atom" and token in RESERVED:
                break
            self.offset = end
            if kind == "atom" or (kind == "quoted" and token[1:-1].strip()):
                self.operands.append(atom := _atom(token))
                (self.unquoted.append if kind == "atom" else self.quoted.add)(atom.name)
                return
            if kind == "negation":
                self.open(Not, Not.tightness, start)
            elif kind == "bracket":
                self.open(_bracketed, 0, start, BRACKETS[token])
            elif kind == "constant":
                self.operands.append(CONSTANTS[MEANINGS[token]])
                return
            elif kind == "count":
                self.open(partial(Cardinality, found["kind"], int(found["bound"])), 0, start, separator=";")
                if not found["more"]:
                    return
            elif kind == "call" and (name := token[:-1].rstrip()).lower() in CALLS:
                self.open(partial(_call, name), 0, start, separator=",")
                if _NO_OPERANDS.match(self.text, self.offset):
                    return
            elif kind == "call":
                cause = f"{token}...) is not written this way. Follow the pattern at_most(1; A; B)."
                raise self.error(cause, start)
            elif self.read_other(kind, start):
                return
        raise self.unexpected("an atom, ~ or (")

    def with_hyphens(self, name: str, start: int) -> tuple[str, int]:
        """Lengthen a name if it goes on after a hyphen, and give its end. It is printed in quotes."""
        longer = _HYPHENATED.match(self.text, start)
        if longer and len(longer[0]) > len(name):
            return f'"{"".join(longer[0].split())}"', longer.end()
        return name, start + len(name)

    def read_other(self, kind: str, start: int) -> bool:
        """Read what else `OPERAND` has matched, and say whether it ends the operand."""
        raise self.error(ADVICE['"'], start)

    def read_connective(self) -> bool:
        """Read closing brackets, up to a connective or a separator. Return False at the end of the text."""
        while found := _CONNECTIVE.match(self.text, self.offset):
            token, start = found["token"], found.start("token")
            if not token:
                return False
            if token not in ")]};,":
                self.join(token, start)
            else:
                self.finish_tighter_than(0)
                if token in ")]}":
                    self.close(token, start)
                    self.offset = found.end()
                    continue
                if not self.pending or self.pending[-1].separator != token:
                    break
            self.offset = found.end()
            return True
        advice = ' A name with spaces goes in quotes: "Ann lies".'
        raise self.unexpected("a connective such as & or |", if_a_word=advice)

    def close(self, bracket: str, offset: int) -> None:
        if not self.pending:
            raise self.error("this bracket closes nothing. Remove it, or add a (.", offset)
        if (wanted := self.pending[-1].closer) != bracket:
            raise self.error(f"this bracket does not match the open one. Write {wanted}.", offset)
        self.finish()
        self.brackets -= 1

    def open(
        self,
        build: Callable[..., Formula],
        tightness: float,
        offset: int,
        closer: str = ")",
        separator: str = "",
    ) -> None:
        self.pending.append(_Pending(build, tightness, len(self.operands), offset, closer, separator))
        self.brackets += not tightness
        # Within one pair of brackets, each of the six connectives can be pending once without nesting.
        if self.brackets > MAX_NESTING or len(self.pending) > 8 * MAX_NESTING:
            raise self.error(f"formulas may be nested at most {MAX_NESTING:,} deep.", offset)

    def join(self, token: str, offset: int) -> None:
        """Begin a connective whose left operand is on the stack, or lengthen the chain that it continues."""
        meaning = MEANINGS.get(token) or MEANINGS[token.replace(" ", "")]
        kind = BINARY[meaning]
        build = _implied_by if meaning == "if" else kind
        if self.has_shifts:
            self.check_shifts(offset)
        self.finish_tighter_than(kind.tightness)
        if self.pending and self.pending[-1].tightness == kind.tightness:
            if issubclass(kind, Chain):
                return
            if kind is Iff:  # groups to the left, where -> groups to the right
                self.finish()
            elif _implied_by in (build, self.pending[-1].build):
                cause = "a chain of arrows with <- in it has two readings. Add brackets."
                raise self.error(cause, offset)
        self.open(build, kind.tightness, offset)
        self.pending[-1].first -= 1

    def check_shifts(self, offset: int) -> None:
        """Allow >> only as the one binary connective within its brackets."""
        self.finish_tighter_than(And.tightness)
        if self.pending and self.pending[-1].tightness >= Iff.tightness:
            for place in self.pending[-1].offset, offset:
                if (shift := self.text[place : place + 2]) in SHIFTS:
                    cause = f"{shift} binds tightly in Python and loosely in logic, so this has two readings"
                    raise self.error(f"{cause}. Add brackets.", place)

    def finish_tighter_than(self, tightness: int) -> None:
        while self.pending and self.pending[-1].tightness > tightness:
            self.finish()

    def finish(self) -> None:
        last = self.pending.pop()
        try:
            self.operands[last.first :] = [last.build(*self.operands[last.first :])]
        except ValueError as fault:
            raise self.error(str(fault), last.offset) from None

    def error(self, cause: str, offset: int) -> ParseError:
        return ParseError.at(cause, self.original, offset)

    def unexpected(self, wanted: str, if_a_word: str = "") -> ParseError:
        found = _ANYTHING.match(self.text, self.offset)
        assert found, "the pattern matches even the end of the text"
        token = found[1]
        if not token:
            return self.error(f"the text ends where {wanted} should come.", self.offset)
        if not self.HAS_QUANTIFIERS and has_quantifier(self.text):
            cause = (
                "this is first-order logic, and only propositional logic is read here. A FolKB reads both."
            )
        elif turnstile := re.compile(rf"\s*+({TURNSTILE})|,.*({TURNSTILE})").match(self.text, self.offset):
            cause = "this sign comes before a query, and only a sentence belongs here. Give the query apart."
            return self.error(cause, turnstile.start(turnstile.lastindex or 0))
        elif token == "^" and re.compile(r"(?<=\w)\^\{?\d").match(self.text, self.offset):
            cause = "a raised number is not read. For a name, write S1 or S_1; for a power, Power(x, 2)."
        elif token[0].isdigit() and self.pending and self.pending[-1].separator == ",":
            return self.error(NOT_A_PREDICATE, self.pending[-1].offset)
        elif token[0].isdigit():
            cause = f"a name cannot begin with a digit. Write x{token}, or true or false for a constant."
        else:
            advice = if_a_word if token.isalpha() else ""
            cause = self.ADVICE.get(token, f"expected {wanted}, but found {token!r}.{advice}")
        return self.error(cause, found.start(1))
