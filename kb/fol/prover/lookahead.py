"""Lookahead selection (Hoder, Reger, Suda and Voronkov, 2016): use the literal with the fewest partners.

The indexes can count the active clauses that a literal would meet, without drawing any conclusion.
"""

from collections.abc import Sequence

from kb.fol.prover.ordering import Ordering, measure
from kb.fol.prover.selection import Partners
from kb.syntax.first_order.terms import Literal


def fewest_partners(literals: Sequence[Literal], _: Ordering, partners: Partners) -> list[int]:
    """Choose a literal of either sign. This is incomplete: it may miss a proof."""

    def cost(place: int) -> tuple[int, int, int]:
        size, variables = measure(literals[place][1])
        return partners(literals[place]), len(set(variables)), -size

    places = [*range(len(literals))]
    return [min(places, key=cost)] if len(places) > 1 else places
