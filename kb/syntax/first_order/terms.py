"""Terms, as plain values that Python hashes and compares quickly.

A variable is a name, such as "x", or inside the prover a number. Any other term is a tuple: a symbol and
then its arguments. So John is ("John",), and Knows(x, Mother(John)) is ("Knows", "x", ("Mother", ("John",))).
"""

import operator
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import nan
from typing import Any, TypeAlias

Variable: TypeAlias = str | int
Compound: TypeAlias = tuple[Any, ...]
Term: TypeAlias = Any  # Variable | Compound. Inner loops tell them apart by `type`, which mypy cannot follow
Substitution: TypeAlias = dict[Variable, Term]
Literal: TypeAlias = tuple[bool, Compound]  # whether it is positive, and its atom

EQUALS = "="
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
# These two are written as calls. Their names differ inside, since a problem without sorts may use the words.
ABS, DISTINCT = "|abs|", "|distinct|"
ARITHMETIC = {"+": 1, "-": 1, "*": 2, "//": 2, "%": 2, ABS: 4}  # each with how tightly it binds
RELATIONS = frozenset([EQUALS, *COMPARISONS])
BUILT_IN = RELATIONS.union(ARITHMETIC, [DISTINCT])  # the symbols that have a fixed meaning
MAX_DEPTH = 100  # of a term or a sentence, since the procedures recurse as their figures do


def is_variable(term: Term) -> bool:
    return type(term) is not tuple


def substitute(theta: Mapping[Variable, Term], term: Term) -> Term:
    """SUBST: replace all the variables at once.

    >>> written(substitute({"x": ("John",), "y": "x"}, ("Knows", "x", "y")))
    'Knows(John, x)'
    """
    if type(term) is not tuple:
        return theta.get(term, term)
    return (term[0], *[substitute(theta, part) for part in term[1:]]) if len(term) > 1 else term


def subterms(term: Term) -> list[Term]:
    """List the term and all that it contains, outermost first."""
    found = [term]
    for part in found:
        if type(part) is tuple:
            found += part[1:]
    return found


def variables(terms: Iterable[Term]) -> list[Variable]:
    """List the variables of some terms, from left to right."""
    found: dict[Variable, None] = {}
    stack = [*terms][::-1]
    while stack:
        if type(term := stack.pop()) is tuple:
            stack += term[:0:-1]
        else:
            found[term] = None
    return [*found]


def depth(term: Term) -> int:
    level, levels = [term], 0
    while level := [part for each in level if type(each) is tuple for part in each[1:]]:
        levels += 1
    return levels


@lru_cache(maxsize=1 << 16)
def number(constant: str) -> float:
    """Give the value of a constant such as -3 or 2.5. With any other, each comparison is false."""
    if not re.fullmatch(r"-?[0-9]{1,1000}(?:\.[0-9]+)?", constant):
        return nan
    return float(constant) if "." in constant else int(constant)


def written(term: Term) -> str:
    if is_variable(term):
        return str(term)
    symbol, *arguments = term
    if not arguments:
        return str(symbol)
    if symbol in ARITHMETIC and symbol != ABS:
        if len(arguments) == 1:
            return f"-{_operand(arguments[0], 4)}"
        return f"{_operand(term[1], ARITHMETIC[symbol])} {symbol} {_operand(term[2], ARITHMETIC[symbol] + 1)}"
    return f"{symbol.strip('|') if symbol in BUILT_IN else symbol}({', '.join(map(written, arguments))})"


def _operand(term: Term, least: int) -> str:
    """Write a term in brackets if it binds less tightly than it must."""
    tightness = (
        4 if is_variable(term) else 3 if term[0] == "-" and len(term) == 2 else ARITHMETIC.get(term[0], 4)
    )
    return written(term) if tightness >= least else f"({written(term)})"
