"""Literal selection: inferences may use just one negative literal of a clause, or else all its maximal ones.

Any such choice keeps the prover complete, and each makes a very different search.
"""

from collections.abc import Callable, Sequence

from kb.fol.prover.clause import ANSWER
from kb.fol.prover.ordering import Ordering, measure
from kb.syntax.first_order.terms import EQUALS, Literal

Partners = Callable[[Literal], int]  # counts the inferences that a literal may have with the active clauses
Selection = Callable[[Sequence[Literal], Ordering, Partners], list[int]]


def any_negative(literals: Sequence[Literal], ordering: Ordering, _: Partners) -> list[int]:
    """Reason forwards from the facts, as forward chaining does."""
    places = _places(literals)
    return _most_specific(literals, places) or ordering.maximal(literals, places)


def maximal_negative(literals: Sequence[Literal], ordering: Ordering, _: Partners) -> list[int]:
    """Let the ordering choose, so that a rule with a large conclusion is used backwards from the goal."""
    maximal = ordering.maximal(literals, _places(literals))
    return _most_specific(literals, maximal) or maximal


def sole_maximal(literals: Sequence[Literal], ordering: Ordering, _: Partners) -> list[int]:
    """Let the ordering choose if it can tell which literal is the greatest, and otherwise reason forwards."""
    places = _places(literals)
    maximal = ordering.maximal(literals, places)
    return maximal if len(maximal) == 1 else _most_specific(literals, places) or maximal


COMPLETE = any_negative, maximal_negative, sole_maximal  # only a search with one of these may say "no"


def _places(literals: Sequence[Literal]) -> list[int]:
    return [place for place, (_, atom) in enumerate(literals) if atom[0] != ANSWER]


def _most_specific(literals: Sequence[Literal], places: list[int]) -> list[int]:
    """Pick the negative literal that is likely to have the fewest partners, if there is one."""

    def specificity(place: int) -> tuple[bool, int, int]:
        size, variables = measure(atom := literals[place][1])
        return not variables, size - len(variables) - (atom[0] == EQUALS), size

    negative = [place for place in places if not literals[place][0]]
    return [max(negative, key=specificity)] if negative else []
