"""Atomic sentences and their terms. `parser` adds the quantifiers."""

import re
from collections.abc import Callable, Collection
from functools import lru_cache

from kb.errors import ParseError
from kb.formula import Formula, Not
from kb.syntax.first_order.formulas import Predication
from kb.syntax.first_order.ranging import all_different
from kb.syntax.first_order.scope import Scope
from kb.syntax.first_order.signature import Use
from kb.syntax.first_order.spellings import (
    COMPARISON,
    COMPARISON_SIGN,
    EQUALITY,
    SYMBOL,
    normal_symbol,
)
from kb.syntax.first_order.terms import DISTINCT, EQUALS, MAX_DEPTH, Term, depth
from kb.syntax.names import COORDINATES, RESERVED
from kb.syntax.naming import is_variable_name
from kb.syntax.parser import ADVICE, NOT_A_PREDICATE, Parser

QUOTES = '"“”„'
TOO_DEEP = f"first-order sentences and terms may be nested at most {MAX_DEPTH} deep."

_JUXTAPOSED = re.compile(r"[A-Z](?:[a-z][0-9₀-₉]{0,2}'*)++")  # Fa, Rxy
_ARGUMENT = re.compile(r"[a-z][^a-z]*+")
_RELATION = re.compile(r"\s*+(?:[∈∉⊂⊆≤≥⩽⩾+*^]|>(?!>)|<(?![-<>]|=[=>])|-(?!-*+>)|\\(?:in|notin|[lg]eq?)\b)")
_PLAIN_ARGUMENT = re.compile(r"\s*+([A-Za-z0-9]++)(?=[,)])")
_COORDINATES = re.compile(COORDINATES)
_EQUALITY = re.compile(rf"\s*+{EQUALITY}")
_COMPARISON = re.compile(rf"\s*+({COMPARISON_SIGN})")
_OPEN, _COMMA_OR_CLOSE = map(re.compile, [r"\s*+\(", r"\s*+([,)])"])
_ARROW = re.compile(r"\s*+(<?[-=]++>)")
_LONE_DOLLAR = re.compile(r"\$(?![^\W\d])")

_use = lru_cache(maxsize=64)(Use)  # there are few of them, and finding one is quicker than making it


class AtomParser(Parser):
    """It notes what a sentence says about its names. Places are offsets in the text."""

    formula: Formula
    SYMBOL = re.compile(rf"\s*+(?P<name>{SYMBOL})")
    HAS_QUANTIFIERS, HAS_SORTS = True, False
    ADVICE = ADVICE | {
        "=": "'=' stands between two terms. Between sentences, write <=>.",
        ":": "Prolog's rules are read from a .pl file. Here, write Parent(x, y) -> Ancestor(x, y).",
        "[": "lists are not built in. Name the thing, as in Square(1, 2).",
        r"\nexists": ADVICE["∄"],
        "<=": ADVICE["≤"] + " For an arrow, write <- or ->.",
        **dict.fromkeys("+*/-", "arithmetic is not built in. Name it, as in Less(x, Plus(x, 1))."),
    }

    def __init__(
        self,
        text: str,
        is_variable: Callable[[str], bool],
        juxtaposed: bool,
        compares: bool,
        settled: Collection[int] = (),
    ) -> None:
        """With `juxtaposed`, Rxy is R(x, y). `settled` has the narrow quantifiers, on a second reading."""
        is_latex = _LONE_DOLLAR.search(text)  # a closing $ has no name after it
        super().__init__(text if is_latex else text.replace("$", "?"), [], set())
        self.original, self.is_variable, self.settled = text, is_variable, settled
        self.juxtaposed, self.compares = juxtaposed, compares  # whether x < y is read
        self.scopes: list[Scope] = []  # of the quantifiers that are open
        self.narrow: set[int] = set()
        self.ambiguity: ParseError | None = None  # of a scope. It may go once Fx is known to be F(x)
        self.uses: list[tuple[str, Use, int]] = []  # of each symbol, with the place
        self.predicates: list[str] = []
        self.counts: dict[str, int] = {}  # how often each free name stands without quotes or arguments
        self.free: dict[str, int] = {}  # each free variable, and its first place
        self.constants: dict[str, int] = {}
        self.hidden: dict[str, tuple[str, int]] = {}  # a bound letter, with the name that has it, as Fx has x
        self.bound: dict[str, int] = {}  # each quantifier's variable, and the quantifier's place
        self.unused: dict[str, int] = {}  # of those, the ones that the quantifier's body never mentions

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.offset):
            self.offset = found.end()
        return found

    def unexpected(self, wanted: str, if_a_word: str = "") -> ParseError:
        if arrow := _ARROW.match(self.text, self.offset):  # its first character is no sign of arithmetic
            return self.error(f"expected {wanted}, but found {arrow[1]!r}.", arrow.start(1))
        return super().unexpected(wanted, if_a_word)

    def name(self, found: re.Match[str]) -> str:
        name = found["name"]
        if name[0] == "?" and self.original[found.start("name")] == "$":
            name = "$" + name[1:]
        if name.isascii() and name.isalnum():
            return name
        if self.text[found.start("name")] in QUOTES:
            self.quoted.add(normal_symbol(name))
        return normal_symbol(name)

    def read_atomic(self, start: int) -> Formula:
        name, arguments = self.read_application(0)
        if sign := self.take(_EQUALITY):
            equation = Predication((EQUALS, self.term(name, arguments, start), self.read_term(1)))
            if chained := _EQUALITY.match(self.text, self.offset):
                cause = "an equation has two sides. Join several with &, as in a != b & b != c & a != c."
                raise self.error(cause, chained.end() - len(chained[0].strip()))
            return Not(equation) if sign["unequal"] else equation
        if self.compares and (sign := self.take(_COMPARISON)):
            left, right = self.term(name, arguments, start), self.read_term(1)
            if chained := _COMPARISON.match(self.text, self.offset):
                raise self.error("a comparison has two sides. Write a < b & b < c.", chained.start(1))
            return Predication((COMPARISON.get(sign[1], sign[1]), left, right))
        if not arguments and _RELATION.match(self.text, self.offset):
            raise self.unexpected("a connective")
        is_number = name[0] == "-" or name[0].isdecimal()
        if is_number and self.pending and self.pending[-1].separator == ",":
            raise self.error(NOT_A_PREDICATE, self.pending[-1].offset)
        if name[0] in "$?" or (not arguments and self.binder(name)):
            raise self.error(f"the variable {name} stands for a thing, and cannot be true or false.", start)
        if name in RESERVED or is_number:
            self.offset = start
            raise self.unexpected("a sentence")
        if name.lower() in ("forall", "exists") and len(arguments) > 1:
            raise self.error(f"a quantifier is not written as a call. Write {name.lower()} x. P(x).", start)
        if name[0] in "AE" and name[1:] in self.free and len(name) == 2 and _is_lone_application(arguments):
            word = "forall" if name[0] == "A" else "exists"
            raise self.error(f"{name} may be a quantifier or a predicate. Write {word} {name[1]}.", start)
        if not arguments:
            name, arguments = self.proposition(name, start)
        return self.predication(name, arguments, start)

    def predication(self, name: str, arguments: list[Term], start: int) -> Formula:
        if name == "distinct" and len(arguments) > 1 and self.text[start] not in QUOTES:
            return Predication((DISTINCT, *arguments)) if self.HAS_SORTS else all_different(arguments)
        self.uses.append((name, _use(True, len(arguments)), start))
        self.predicates.append(name)
        return Predication((name, *arguments))

    def proposition(self, name: str, start: int) -> tuple[str, list[Term]]:
        """Read a name that has no brackets after it. It may still have arguments, as Rxy does."""
        if re.fullmatch("[u-z]", name) and self.pending and self.pending[-1].separator == ",":
            raise self.error(NOT_A_PREDICATE, self.pending[-1].offset)
        if self.text[start] in QUOTES:
            return name, []
        if self.juxtaposed and (letters := letters_of(name)):
            return name[0], [self.term(letter, [], start) for letter in letters]
        if self.scopes:
            for letter in filter(self.binder, _ARGUMENT.findall(name, 1)):
                self.hidden.setdefault(letter, (name, start))
        return name + (coordinates[0] if (coordinates := self.take(_COORDINATES)) else ""), []

    def read_application(self, depth: int) -> tuple[str, list[Term]]:
        if depth > MAX_DEPTH:
            raise self.error(TOO_DEEP, self.offset)
        if not (found := self.take(self.SYMBOL)):
            raise self.unexpected("a term such as x, John or Mother(John)")
        arguments = []
        if self.take(_OPEN):
            arguments.append(self.read_term(depth + 1))
            while (mark := self.take(_COMMA_OR_CLOSE)) and mark[1] == ",":
                arguments.append(self.read_term(depth + 1))
            if not mark:
                raise self.unexpected("a comma or )")
        return self.name(found), arguments

    def read_term(self, depth: int) -> Term:
        if depth <= MAX_DEPTH and (found := self.take(_PLAIN_ARGUMENT)):  # the commonest, in one step
            return self.term(found[1], [], found.start(1))
        found = self.SYMBOL.match(self.text, self.offset)
        return self.term(*self.read_application(depth), found.start("name") if found else self.offset)

    def term(self, name: str, arguments: list[Term], start: int) -> Term:
        if arguments and name[0] in "$?":
            raise self.error(f"the variable {name} cannot take arguments.", start)
        if not arguments:
            is_quoted = self.text[start] in QUOTES
            if not is_quoted and (scope := self.binder(name)):
                scope.last_use = start
                scope.used.add(name)
                return name
            if not is_quoted:
                self.counts[name] = self.counts.get(name, 0) + 1
                if self.is_variable(name):
                    name = f"_{len(self.free) + 1}" if name == "_" else name  # Prolog's _ is new each time
                    self.free.setdefault(name, start)
                    return name
                if name[0].islower() and is_variable_name(name):  # a constant x is printed in quotes
                    name = f'"{name}"'
            self.constants.setdefault(name, start)
        self.uses.append((name, _use(False, len(arguments)), start))
        return (name, *arguments)

    def binder(self, name: str) -> Scope | None:
        for scope in reversed(self.scopes):
            if name in scope.names:
                return scope
        return None


def letters_of(name: str) -> list[str]:
    """Give the arguments of Rxy or Babx, but none for a word such as Snow."""
    letters = _ARGUMENT.findall(name) if _JUXTAPOSED.fullmatch(name) else []
    is_word = len(letters) > 2 and re.search("[aeiou]", name) and re.search("[f-t]", name)
    return [] if is_word else letters


def _is_lone_application(arguments: list[Term]) -> bool:
    return len(arguments) == 1 and depth(arguments[0]) > 0
