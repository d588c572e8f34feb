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
BUILT_IN = frozenset([EQUALS, *COMPARISONS])  # the predicates that have a fixed meaning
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
    return f"{symbol}({', '.join(map(written, arguments))})" if arguments else str(symbol)
