"""One line of a proof, in either logic."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from kb.formula import Atom, Formula, Not, Or
from kb.syntax.first_order.formulas import disjunction
from kb.syntax.first_order.terms import Literal, Term, Variable


class Line(NamedTuple):
    """A formula, and the rule by which it follows from earlier lines.

    A clause is held as a tuple of literals, and becomes a `Formula` only on demand, to save time.
    A literal is text such as "~P1,2" in propositional logic, and a sign with an atom in first-order logic.

    >>> print(Line(("~Rain", "Wet"), "resolve", (0, 1)).formula)
    ~Rain | Wet
    """

    content: tuple[Any, ...] | Formula
    rule: str
    parents: tuple[int, ...] = ()  # counted from 0; the written forms count from 1
    source: Formula | None = None  # the sentence that a premise comes from
    unifier: Mapping[Variable, Term] = {}
    renaming: Mapping[Variable, Term] = {}  # applied after the unifier, to remove its primes
    assumptions: frozenset[int] = frozenset()  # the lines of the open assumptions on which it rests

    @property
    def formula(self) -> Formula:
        return self.content if isinstance(self.content, Formula) else clause_formula(self.content)

    @property
    def clause(self) -> tuple[Any, ...]:
        if isinstance(self.content, Formula):
            raise TypeError(f"this line holds a whole formula, not a clause: {self.content}")
        return self.content


def clause_formula(clause: Iterable[str | Literal]) -> Formula:
    return Or.of([*map(literal_formula, clause)])


@lru_cache(maxsize=1 << 14)
def literal_formula(literal: str | Literal) -> Formula:
    if not isinstance(literal, str):
        return disjunction([literal])
    return Not(Atom(literal[1:])) if literal.startswith("~") else Atom(literal)
