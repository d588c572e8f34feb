"""Which free names are variables. Books disagree, so this is told from a whole problem, unless it is stated.

In the textbook, the m of Female(m) is anybody. In a course on logic it is one person, and in Prolog that
would be the other way round. What the rest of the problem does not settle is refused.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from enum import IntEnum, StrEnum
from functools import lru_cache
from typing import NamedTuple

from kb.formula import And, Formula, Iff, Implies, Not, Or


class Shape(StrEnum):
    VARIABLE = r"[$?].*|[u-z]_?[0-9₀-₉]{0,2}'*"  # x, y2, ?who
    LETTER = r"[^\W\d_]_?[0-9₀-₉]?'*"  # a, p1, in lower case
    DOUBLED = r"([a-z])\1"  # xx
    WORD = r".*"  # ted, y1995, in lower case
    PROLOG = r"[XYZ][0-9]?|_"
    CAPITALISED = r"[^\W\d_].*"  # Ted
    OTHER = r".+"  # 42, "New York"


@lru_cache(maxsize=4096)
def shape_of(name: str) -> Shape:
    """Sort a name by its looks alone.

    >>> [shape_of(name).name for name in "x1 m1 y1995 X Ted 42".split()]
    ['VARIABLE', 'LETTER', 'WORD', 'PROLOG', 'CAPITALISED', 'OTHER']
    """
    if name[0].islower() or name[0] in "$?":
        shapes = [Shape.VARIABLE, Shape.LETTER, Shape.DOUBLED, Shape.WORD]
    else:
        shapes = [Shape.PROLOG, Shape.CAPITALISED, Shape.OTHER]
    return next(shape for shape in shapes if re.fullmatch(shape.value, name))


def is_variable_name(name: str) -> bool:
    """Say whether a free name is a variable whatever the rest of the problem is like."""
    return shape_of(name) is Shape.VARIABLE


def could_be_a_variable(name: str) -> bool:
    return shape_of(name) in (Shape.VARIABLE, Shape.LETTER)


CONVENTIONS: dict[str, Callable[[str], bool]] = {  # each says whether a free name is a variable
    "textbook": lambda name: name[0].islower() or name[0] in "$?",
    "logic": is_variable_name,
    "prolog": lambda name: name[0].isupper() or name[0] in "_$?",
}
# A line such as `names logic`.
DECLARATION = re.compile(r"\s*+names:?\s++(?!(?:and|or|xor|implies|iff|v)\b)([A-Za-z]++)\.?\s*+")
# A line such as `unique names`, `closed Parent, Sibling` or `sort N = {1..8}`.
WORLD = re.compile(
    r"\s*+(?:unique\s++names\.?\s*+|(?:closed|sort|function|constant|predicate)\s++"
    r"(?:V(?:,|\(\w|\s*+=\s*+\{|\s++in\s|\s*+∈)"  # here V is a name, and does not mean "or"
    r"""|(?!(?i:and|or|xor|implies|iff|v)\b)["\w]).*+)"""
)
DOUBTFUL = {Shape.LETTER, Shape.DOUBLED, Shape.WORD, Shape.PROLOG}

# What a problem shows of its writer's habits.
Sign = IntEnum(
    "Sign",
    "CAPITALISED_CONSTANT LETTER_CONSTANT WORD_CONSTANT LOWER_CASE_PREDICATE "
    "FREE_VARIABLE QUANTIFIED_SENTENCE QUANTIFIED_QUERY",
)


class Standing(IntEnum):
    """How much a name is used like a variable. In a problem it has the least that any sentence gives it."""

    IN_A_FACT = 0  # or in the query
    ONCE_IN_A_RULE = 1
    GENERAL = 2  # at least twice in a rule or a clause


class Usage(NamedTuple):
    """What one sentence shows."""

    formula: Formula
    names: Mapping[str, int]  # how often each free name stands in it, without quotes or arguments
    predicates: Collection[str]
    is_quantified: bool = False
    is_juxtaposed: bool = False  # whether Fa is F(a), as only courses in logic write it

    def standings(self) -> dict[str, Standing]:
        shapes = DOUBTFUL
        if any(name[0].islower() for name in self.predicates):  # Prolog's man(Person)
            shapes = DOUBTFUL | {Shape.CAPITALISED}
        doubtful = {name: count for name, count in self.names.items() if shape_of(name) in shapes}
        if doubtful and any(map(_is_rule, self.formula.parts())):
            return {
                name: Standing.GENERAL if count > 1 else Standing.ONCE_IN_A_RULE
                for name, count in doubtful.items()
            }
        return dict.fromkeys(doubtful, Standing.IN_A_FACT)


def _is_rule(part: Formula) -> bool:
    return isinstance(part, Implies | Iff | Or) or (type(part) is Not and type(part.operands[0]) is And)


class Doubt(ValueError):
    """A name that may be a variable or a constant. `was_variable` is None unless it has been read before."""

    def __init__(self, name: str, was_variable: bool | None = None) -> None:
        super().__init__(name)
        self.name, self.was_variable = name, was_variable


class Naming(NamedTuple):
    """What the sentences so far have settled. A name is `open` while a later sentence could change it."""

    signs: frozenset[Sign] = frozenset()
    open: Mapping[str, Standing] = {}
    variables: frozenset[str] = frozenset()  # those of the open names that stand for anything

    def after(self, told: Sequence[Usage], asked: Usage | None, constants: Container[str]) -> Naming:
        """Take in sentences and a query. `constants` are the names that are known to be."""
        signs, standings = set(self.signs), dict(self.open)
        for usage in told:
            signs.update(_signs_of(usage, Sign.QUANTIFIED_SENTENCE))
            for name, standing in usage.standings().items():
                if name in self.open or name not in constants:
                    standings[name] = min(standing, standings.get(name, standing))
        if asked:
            signs.update(_signs_of(asked, Sign.QUANTIFIED_QUERY))
            standings |= dict.fromkeys(asked.standings(), Standing.IN_A_FACT)
            if any(shape_of(name) is Shape.LETTER for name in asked.names):
                signs.add(Sign.LETTER_CONSTANT)
        if not standings:
            return self if signs == self.signs and not self.variables else Naming(frozenset(signs))
        variables = self._variables_among(standings, signs)
        for usage in told:  # in Parent(p, c) -> Adult(p), c is as much a variable as p
            letters = [name for name in usage.names if shape_of(name) is Shape.LETTER]
            if not variables.isdisjoint(letters) and not variables.issuperset(letters):
                raise Doubt(next(name for name in letters if name not in variables))
        return Naming(frozenset(signs), {n: s for n, s in standings.items() if _stays_open(n, s)}, variables)

    def _variables_among(self, standings: Mapping[str, Standing], signs: set[Sign]) -> frozenset[str]:
        """Judge the names in facts first, since each such constant is a sign for the others."""
        letters = {name for name in standings if shape_of(name) is Shape.LETTER}
        only_early = all(name[0] in "abcde" for name in letters)
        variables = set()
        order = {name: (how, name[0].isupper(), name in letters) for name, how in standings.items()}
        for name in sorted(order, key=order.__getitem__):
            shape, standing = shape_of(name), standings[name]
            is_variable = _is_variable(name, standing, signs, only_early)
            if name in self.open and is_variable != (name in self.variables):
                raise Doubt(name, name in self.variables)
            if is_variable is None:
                raise Doubt(name)
            if is_variable:
                variables.add(name)
            elif standing is Standing.IN_A_FACT and name[0].islower():
                signs.add(Sign.LETTER_CONSTANT if shape is Shape.LETTER else Sign.WORD_CONSTANT)
        return frozenset(variables)

    def sought(self, names: Iterable[str], constants: Container[str]) -> set[str]:
        """Give the doubtful names that are variables in a who-question, such as the p of Parent(p, Ben)."""
        as_in_the_textbook = Sign.CAPITALISED_CONSTANT in self.signs and self.signs.isdisjoint(
            [Sign.LETTER_CONSTANT, Sign.WORD_CONSTANT]
        )
        shapes = [Shape.LETTER] if as_in_the_textbook else []
        return {
            name
            for name in names
            if name in self.variables or (shape_of(name) in shapes and name not in constants)
        }


def _signs_of(usage: Usage, quantified: Sign) -> list[Sign]:
    shapes = [*map(shape_of, usage.names)]
    signs = [quantified] if usage.is_quantified else []
    if usage.is_juxtaposed and Shape.LETTER in shapes:
        signs.append(Sign.LETTER_CONSTANT)
    if Shape.CAPITALISED in shapes:
        signs.append(Sign.CAPITALISED_CONSTANT)
    if Shape.VARIABLE in shapes:
        signs.append(Sign.FREE_VARIABLE)
    if any(name[0].islower() for name in usage.predicates):
        signs.append(Sign.LOWER_CASE_PREDICATE)
    return signs


def _stays_open(name: str, standing: Standing) -> bool:
    if shape_of(name) in (Shape.WORD, Shape.PROLOG, Shape.CAPITALISED):
        return standing is Standing.GENERAL
    return standing is not Standing.IN_A_FACT


def _is_variable(name: str, standing: Standing, signs: Container[Sign], only_early: bool) -> bool | None:
    """Judge one name, or give None if books would disagree. `only_early` says that all letters are a to e."""
    is_general = standing is Standing.GENERAL
    match shape_of(name):
        case Shape.LETTER if is_general:
            return _is_general_letter_a_variable(signs, only_early)
        case Shape.LETTER:
            is_plain_fact = standing is Standing.IN_A_FACT and (only_early or Sign.FREE_VARIABLE in signs)
            return False if _is_particular_letter_a_constant(signs, is_plain_fact) else None
        case Shape.DOUBLED if standing is not Standing.IN_A_FACT:
            return True if is_general or is_variable_name(name[0]) else None
        case Shape.WORD if is_general:
            return None if Sign.CAPITALISED_CONSTANT in signs and Sign.WORD_CONSTANT not in signs else False
        case Shape.PROLOG if name == "_" or is_general or Sign.LOWER_CASE_PREDICATE in signs:
            return None
        case Shape.PROLOG if Sign.CAPITALISED_CONSTANT not in signs and Sign.LETTER_CONSTANT in signs:
            return None
        case Shape.CAPITALISED if is_general and Sign.WORD_CONSTANT in signs:
            return None
    return False


def _is_general_letter_a_variable(signs: Container[Sign], only_early: bool) -> bool | None:
    """Judge the m of Parent(m, c) & Female(m) -> Mother(m, c)."""
    if Sign.LETTER_CONSTANT in signs:
        return False
    if Sign.WORD_CONSTANT in signs:
        return False if Sign.QUANTIFIED_SENTENCE in signs else None
    if Sign.CAPITALISED_CONSTANT in signs:
        return True
    # No constant shows the writer's habit. Who binds some variables would probably have bound this one.
    if Sign.LOWER_CASE_PREDICATE in signs and (only_early or Sign.QUANTIFIED_SENTENCE in signs):
        return False
    if only_early:
        return Sign.QUANTIFIED_SENTENCE not in signs and Sign.QUANTIFIED_QUERY not in signs
    return None if Sign.QUANTIFIED_SENTENCE in signs and Sign.QUANTIFIED_QUERY in signs else True


def _is_particular_letter_a_constant(signs: Container[Sign], is_plain_fact: bool) -> bool:
    """Judge the h of Poet(h). If it is not plainly a constant, it is doubtful: it is never a variable."""
    if any(sign in signs for sign in (Sign.LETTER_CONSTANT, Sign.WORD_CONSTANT, Sign.LOWER_CASE_PREDICATE)):
        return True
    is_quantified = Sign.QUANTIFIED_SENTENCE in signs or Sign.QUANTIFIED_QUERY in signs
    return Sign.CAPITALISED_CONSTANT not in signs and (is_quantified or is_plain_fact)
