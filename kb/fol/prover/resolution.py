"""Ordered resolution and factoring (Russell and Norvig, section 9.5.2), on eligible literals only."""

from collections.abc import Iterator, Sequence

from kb.fol.prover.clause import ProverClause, Rule, derive, without
from kb.fol.prover.index import Index
from kb.syntax.first_order.terms import EQUALS, Literal, Substitution
from kb.syntax.first_order.unification import unify


class Resolution:
    def __init__(self) -> None:
        self.literals: dict[bool, Index[tuple[ProverClause, int]]] = {True: Index(), False: Index()}

    def add(self, clause: ProverClause) -> None:
        for place in clause.eligible:
            positive, atom = clause.literals[place]
            if atom[0] != EQUALS:
                self.literals[positive].add(clause, (clause, place), atom)

    def remove(self, clause: ProverClause) -> None:
        for index in self.literals.values():
            index.remove(clause)

    def partners(self, literal: Literal) -> int:
        """Count the active literals that may resolve with this one."""
        return self.literals[not literal[0]].count_unifiable(literal[1])

    def conclusions(self, given: ProverClause, renamed: Sequence[Literal]) -> Iterator[ProverClause]:
        """`renamed` holds the given clause's literals, with their variables apart from all others."""
        theta: Substitution
        for place in given.eligible:
            (positive, atom), rest = renamed[place], without(renamed, place)
            for partner, other in self.literals[not positive].unifiable(atom):
                if unify(atom, partner.literals[other][1], theta := {}):
                    yield derive(
                        rest + without(partner.literals, other), Rule.RESOLVE, (given, partner), theta
                    )
            if positive and atom[0] != EQUALS:
                yield from _factors(given, place)


def _factors(clause: ProverClause, place: int) -> Iterator[ProverClause]:
    theta: Substitution
    rest = without(clause.literals, place)
    for positive, atom in rest:
        if positive and unify(clause.literals[place][1], atom, theta := {}):
            yield derive(rest, Rule.FACTOR, (clause,), theta)
