"""The parser for a problem with sorts, in which terms have Python's integer arithmetic."""

import re
from itertools import pairwise

from kb.formula import And, Formula, Not
from kb.syntax.first_order.atoms import TOO_DEEP
from kb.syntax.first_order.formulas import Predication
from kb.syntax.first_order.parser import Draft
from kb.syntax.first_order.sorts import value_of
from kb.syntax.first_order.spellings import COMPARISON, COMPARISON_SIGN, EQUALITY, SYMBOL
from kb.syntax.first_order.terms import ABS, BUILT_IN, EQUALS, MAX_DEPTH, Term
from kb.syntax.names import HYPHEN

_SUM = r"\+|[-−–](?![-−–]*+[>→])"
_PRODUCT = r"\*(?!\*)|[×·⋅%]|//|mod\b"
_SPELLINGS = {"−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*", "mod": "%"}
_OPERATORS = [re.compile(rf"\s*+({signs})") for signs in (_SUM, _PRODUCT)]
_RELATION = re.compile(rf"\s*+(?:(?P<equality>{EQUALITY})|(?P<sign>{COMPARISON_SIGN}))")
_MINUS, _OPEN, _CLOSE = map(re.compile, [r"\s*+[-−–]", r"\s*+\(", r"\s*+\)"])
_UNNAMED_EQUALITY = EQUALITY.replace("?P<unequal>", "?:")
_BRACKETED = r"\([^()]*+\)"
for _ in range(8):
    _BRACKETED = rf"\((?:[^()]++|{_BRACKETED})*+\)"
# A sentence that begins with a term, though its first sign could begin a formula: (x + 1) * 2 = y, or -x < y.
_TERM_FIRST = rf"[-−–]|{_BRACKETED}\s*+(?:{_SUM}|{_PRODUCT}|{_UNNAMED_EQUALITY}|{COMPARISON_SIGN})"


class SortedDraft(Draft):
    """A hyphen is a part of a name."""

    OPERAND = re.compile(rf"\s*+(?P<term>(?={_TERM_FIRST})) | {Draft.OPERAND.pattern}", re.VERBOSE)
    ADVICE = Draft.ADVICE | {
        "/": "there are only whole numbers. Write // to divide and round down.",
        "*": "there is no power. Multiply, as in x * x.",
    }
    HAS_SORTS = True

    def read_other(self, kind: str, start: int) -> bool:
        return super().read_other("atomic" if kind == "term" else kind, start)

    def is_at(self, bracket: re.Pattern[str]) -> bool:
        found = self.OPERAND.match(self.text, self.offset)
        return super().is_at(bracket) and not (found and found.lastgroup == "term")

    def read_atomic(self, start: int) -> Formula:
        terms, signs = [self.read_term(0)], []
        while sign := self.take(_RELATION):
            signs.append(sign)
            terms.append(self.read_term(0))
        if not signs:
            return self._predication(terms[0], start)
        if len(signs) > 1 and any(sign["unequal"] for sign in signs):
            raise self.error("!= has two sides. For more, write distinct(a, b, c).", signs[1].end() - 1)
        return And(*map(_related, signs, pairwise(terms)))

    def _predication(self, term: Term, start: int) -> Formula:
        """Take what was read as a term for a predicate and its arguments."""
        if (
            type(term) is not tuple
            or term[0] in BUILT_IN
            or not re.match(r'["\w]', term[0])
            or term[0][0].isdigit()
        ):
            advice = ' For "not", write ~.' if self.text[start] == "-" else ""
            raise self.error(
                f"this is a thing, and cannot be true or false. Compare it with = or <.{advice}", start
            )
        self.uses.pop()
        self.constants.pop(term[0], None)
        return self.predication(term[0], [*term[1:]], start)

    def read_term(self, depth: int, level: int = 0) -> Term:
        """Read a sum, or at the next level a product."""
        if level == len(_OPERATORS):
            return self._read_factor(depth)
        term, start, length = self.read_term(depth, level + 1), self.offset, 0
        while sign := self.take(_OPERATORS[level]):
            if (length := length + 1) + depth > MAX_DEPTH:
                raise self.error(TOO_DEEP, start)
            term = (_SPELLINGS.get(sign[1], sign[1]), term, self.read_term(depth + 1, level + 1))
        return term

    def _read_factor(self, depth: int) -> Term:
        if depth > MAX_DEPTH:
            raise self.error(TOO_DEEP, self.offset)
        if self.take(_MINUS):
            term = self._read_factor(depth + 1)
            number = value_of(term[0]) if type(term) is tuple else None
            return (str(-number),) if isinstance(number, int) else ("-", term)
        if self.take(_OPEN):
            term = self.read_term(depth + 1)
            if not self.take(_CLOSE):
                raise self.unexpected("a )")
            return term
        start = len(self.text) - len(self.text[self.offset :].lstrip())
        name, arguments = self.read_application(depth)
        if name == "abs" and len(arguments) == 1:
            return ABS, *arguments
        return self.term(name, arguments, start)


class NumericDraft(SortedDraft):
    """Where a sort has numbers, row-1 and Green-Ivory are differences."""

    SYMBOL = re.compile(rf"\s*+(?P<name>{SYMBOL.replace(HYPHEN, '(?!)')})")


def _related(sign: re.Match[str], sides: tuple[Term, Term]) -> Formula:
    atom = Predication((EQUALS if sign["equality"] else COMPARISON.get(sign["sign"], sign["sign"]), *sides))
    return Not(atom) if sign["unequal"] else atom
