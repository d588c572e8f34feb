"""Does a rule give the student's clause? Unlike a checker's step, it may come without its unifier.

The clause's variables are frozen into constants. The search then looks for a substitution under which each
literal of the parents is either used up by the rule or one of the clause's, and the clause has no other.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from kb.fol.prover.clause import readings, without
from kb.syntax.first_order.terms import (
    EQUALS,
    Literal,
    Substitution,
    Term,
    is_variable,
    substitute,
    variables,
)
from kb.syntax.first_order.unification import resolved, unify

MAX_EFFORT = 50_000  # tries for one step, since the search may be exponential
Clause = Sequence[Literal]
Alike = Callable[[Term, Term, Substitution], Iterator[Substitution]]
Task = tuple[Literal, Alike, Clause]  # a literal, the way to compare it, and the pivots with which it may go
Pivots = Sequence[Literal]  # the literals that a rule has unified


class Effort:
    def __init__(self) -> None:
        self.left = MAX_EFFORT

    def spend(self, tries: int = 1) -> None:
        self.left -= tries
        if self.left < 0:
            raise OverflowError


def without_trivial(clause: Clause) -> Clause:
    """Leave out t != t, and a literal that is there twice."""
    kept: list[Literal] = []
    for positive, atom in clause:
        is_false = not positive and atom[0] == EQUALS and atom[1] == atom[2]
        if not is_false and not any((positive, way) in kept for way in readings(atom)):
            kept.append((positive, atom))
    return kept


def applied(theta: Substitution, clause: Clause) -> Clause:
    return [(positive, substitute(theta, atom)) for positive, atom in clause]


def frozen(clause: Clause) -> Clause:
    return applied({name: (f"\0{name}",) for name in variables(atom for _, atom in clause)}, clause)


class Inference:
    """Each rule yields the ways in which it gives the clause. The parents' variables are already apart."""

    def __init__(self, clause: Clause, effort: Effort) -> None:
        self.clause, self.effort = frozen(without_trivial(clause)), effort

    def resolution(self, first: Clause, second: Clause, theta: Substitution) -> Iterator[Pivots]:
        """Further literals may be unified with a pivot, which is resolution and factoring in one step."""
        for a, b, unifier in self.clashes(first, second, theta):
            left, right = first[a], second[b]
            rest = [(each, [left]) for each in without(first, a)] + [
                (each, [right]) for each in without(second, b)
            ]
            if self._covers([(each, self._unified, spare) for each, spare in rest], unifier):
                yield left, right

    def clashes(
        self, first: Clause, second: Clause, theta: Substitution
    ) -> Iterator[tuple[int, int, Substitution]]:
        for (a, (sign, atom)), (b, (positive, other)) in product(enumerate(first), enumerate(second)):
            for way in readings(other) if sign != positive else ():
                yield from ((a, b, unifier) for unifier in self._unified(atom, way, theta))

    def paramodulation(self, first: Clause, second: Clause, theta: Substitution) -> Iterator[Pivots]:
        for source, target in (first, second), (second, first):
            for place, (positive, equation) in enumerate(source):
                if positive and equation[0] == EQUALS:
                    alike = self._replacing(equation)
                    tasks: list[Task] = [(each, alike, ()) for each in target]
                    tasks += [(each, self._unified, [source[place]]) for each in without(source, place)]
                    if self._covers(tasks, theta):
                        yield ()

    def instantiation(self, parent: Clause, theta: Substitution) -> Iterator[Pivots]:
        """This takes in renaming, factoring, and dropping s != t once s and t are unified."""
        if self._covers([(each, self._unified, ()) for each in parent], theta):
            yield ()

    def equality_factoring(self, parent: Clause, theta: Substitution) -> Iterator[Pivots]:
        """s = t | s = u gives t != u | s = u."""
        equations = [(n, way) for n, (sign, atom) in enumerate(parent) for way in readings(atom) if sign]
        for (a, left), (b, right) in product([each for each in equations if each[1][0] == EQUALS], repeat=2):
            for unifier in self._unified(left[1], right[1], theta) if a != b else ():
                yield from self.instantiation(
                    [(False, (EQUALS, left[2], right[2])), *without(parent, a)], unifier
                )

    def _covers(
        self,
        tasks: Sequence[Task],
        theta: Substitution,
        met: frozenset[int] = frozenset(),
    ) -> bool:
        """Find each task's literal a place. `met` has those of the clause that are accounted for."""
        if len(met) + len(tasks) < len(self.clause) or not tasks:
            return len(met) == len(self.clause)
        (positive, atom), alike, pivots = tasks[0]
        for place, (sign, other) in enumerate([*self.clause, *pivots]):
            for way in readings(other) if sign == positive and atom[0] == other[0] else ():
                now = met | {place} if place < len(self.clause) else met
                if any(self._covers(tasks[1:], wider, now) for wider in alike(atom, way, theta)):
                    return True
        is_inequality = not positive and atom[0] == EQUALS
        return is_inequality and any(
            self._covers(tasks[1:], wider, met) for wider in alike(atom[1], atom[2], theta)
        )

    def _unified(self, s: Term, t: Term, theta: Substitution) -> Iterator[Substitution]:
        self.effort.spend()
        if unify(s, t, wider := dict(theta)):
            yield wider

    def _replacing(self, equation: Term) -> Alike:
        """Compare two terms that may differ by the equation, at any number of places."""

        def alike(s: Term, t: Term, theta: Substitution) -> Iterator[Substitution]:
            while is_variable(s) and s in theta:
                s = theta[s]
            while is_variable(t) and t in theta:
                t = theta[t]
            if is_variable(s) or is_variable(t):
                yield from self._unified(s, t, theta)
            elif s[0] == t[0] and len(s) == len(t):
                yield from pairwise([*zip(s[1:], t[1:], strict=True)], theta)
            for way in readings(equation) if is_variable(s) or s[0] not in atoms else ():
                yield from self._unified((EQUALS, s, t), way, theta)

        def pairwise(pairs: list[tuple[Term, Term]], theta: Substitution) -> Iterator[Substitution]:
            if not pairs:
                yield theta
            for wider in alike(*pairs[0], theta) if pairs else ():
                yield from pairwise(pairs[1:], wider)

        atoms = {EQUALS, *(atom[0] for _, atom in self.clause)}  # an equation replaces only terms
        return alike


def is_pivot(stated: Term, pivots: Pivots) -> bool:
    """Say whether an atom fits those that were resolved. A predicate's name alone will do."""
    if not pivots:
        return True
    atoms = [atom for _, atom in pivots]
    fits = all(any(unify(stated, way, {}) for way in readings(atom)) for atom in atoms)
    return fits or stated == atoms[0][:1]


def are_unified(pivots: Pivots, theta: Substitution) -> bool:
    """Say whether a stated unifier is complete. It need not bind a parent's x to the other's x."""
    if not pivots:
        return True
    (_, left), (_, right) = pivots
    merged = {name: str(name).split("\0")[0] for name in variables([left, right, *theta.values()])}
    left, right = (substitute(merged, resolved(atom, theta)) for atom in (left, right))
    return left in readings(right)
