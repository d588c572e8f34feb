"""Superposition: paramodulation (Russell and Norvig, section 9.5.5), kept in check by the ordering.

An equation replaces its greater side by its less, in the greater side of an eligible literal, and never at a
variable. Two small rules complete the calculus.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kb.fol.prover.clause import ProverClause, Rule, derive, instance, readings, without
from kb.fol.prover.index import Index
from kb.fol.prover.ordering import Ordering
from kb.syntax.first_order.terms import EQUALS, Literal, Substitution, Term, subterms
from kb.syntax.first_order.unification import unify


class Site(NamedTuple):
    """A term in a clause: the side of an equation to use, or a subterm to replace."""

    clause: ProverClause
    literals: Sequence[Literal]
    place: int
    term: Term
    other: Term  # the other side, if the literal is an equation
    is_oriented: bool  # whether that is less in every instance
    path: tuple[int, ...] = ()


class Superposition:
    def __init__(self, ordering: Ordering) -> None:
        self.ordering = ordering
        self.sides: Index[Site] = Index()
        self.targets: Index[Site] = Index()

    def add(self, clause: ProverClause) -> None:
        for side in self._sides(clause, clause.literals):
            self.sides.add(clause, side, side.term)
        for target in self._targets(clause, clause.literals):
            self.targets.add(clause, target, target.term)

    def remove(self, clause: ProverClause) -> None:
        self.sides.remove(clause)
        self.targets.remove(clause)

    def partners(self, literal: Literal) -> int:
        """Count the inferences with the active clauses that this literal may have."""
        positive, atom = literal
        count = sum(self.sides.count_unifiable(term) for term in subterms(atom)[1:] if type(term) is tuple)
        if atom[0] != EQUALS:
            return count
        if not positive:
            return count + 1  # for equality resolution
        return count + sum(self.targets.count_unifiable(side) for side, _ in self.ordering.directions(atom))

    def conclusions(self, given: ProverClause, renamed: Sequence[Literal]) -> Iterator[ProverClause]:
        for side in self._sides(given, renamed):
            for target in self.targets.unifiable(side.term):
                yield from self._superpose(side, target, (given, target.clause))
        for target in self._targets(given, renamed):
            for side in self.sides.unifiable(target.term):
                if side.clause is not given:
                    yield from self._superpose(side, target, (given, side.clause))
        for place in given.eligible:
            if given.literals[place][1][0] == EQUALS:
                yield from self._within(given, place)

    def _superpose(
        self, side: Site, target: Site, parents: tuple[ProverClause, ProverClause]
    ) -> Iterator[ProverClause]:
        theta: Substitution = {}
        if not unify(side.term, target.term, theta):
            return
        positive, atom = target.literals[target.place]
        for site, larger in (side, side.term), (target, atom[target.path[0]]):
            if not site.is_oriented and self.ordering.greater(
                *instance((EQUALS, site.other, larger), theta)[1:]
            ):
                return
        literals = [*target.literals, *without(side.literals, side.place)]
        literals[target.place] = positive, _replaced(atom, target.path, side.other)
        yield derive(literals, Rule.PARAMODULATE, parents, theta)

    def _within(self, clause: ProverClause, place: int) -> Iterator[ProverClause]:
        """Equality resolution: drop s != t. Equality factoring: s = t | s = u gives t != u | s = u."""
        (positive, equation), rest = clause.literals[place], without(clause.literals, place)
        theta: Substitution
        if not positive:
            if unify(equation[1], equation[2], theta := {}):
                yield derive(rest, Rule.REFLEXIVITY, (clause,), theta)
            return
        others = [way for sign, atom in rest if sign and atom[0] == EQUALS for way in readings(atom)]
        for s, t in self.ordering.directions(equation) if others else ():
            for _, like_s, u in others:
                if unify(s, like_s, theta := {}):
                    yield derive([(False, (EQUALS, t, u)), *rest], Rule.FACTOR_EQUATIONS, (clause,), theta)

    def _sides(self, clause: ProverClause, literals: Sequence[Literal]) -> Iterator[Site]:
        for place in clause.eligible:
            positive, atom = literals[place]
            ways = self.ordering.directions(atom) if positive and atom[0] == EQUALS else []
            yield from (Site(clause, literals, place, s, t, len(ways) == 1) for s, t in ways)

    def _targets(self, clause: ProverClause, literals: Sequence[Literal]) -> Iterator[Site]:
        for place in clause.eligible:
            atom = literals[place][1]
            ways = self.ordering.directions(atom) if atom[0] == EQUALS else []
            for n, argument in enumerate(atom[1:], 1):
                other = atom[3 - n] if ways else None
                if not ways or (argument, other) in ways:
                    for path, term in _compounds(argument, (n,)):
                        yield Site(clause, literals, place, term, other, len(ways) < 2, path)


def _compounds(term: Term, path: tuple[int, ...]) -> Iterator[tuple[tuple[int, ...], Term]]:
    if type(term) is tuple:
        yield path, term
        for n in range(1, len(term)):
            yield from _compounds(term[n], (*path, n))


def _replaced(term: Term, path: Sequence[int], new: Term) -> Term:
    if not path:
        return new
    return (*term[: path[0]], _replaced(term[path[0]], path[1:], new), *term[path[0] + 1 :])
