"""Does a rule give the student's clause? Unlike a checker's step, it may come without its unifier.

The clause's variables are frozen into constants. The search then looks for a substitution under which each
literal of the parents is either used up by the rule or one of the clause's, and the clause has no other.
What it finds becomes a line with a rule and a unifier, and counts only if the checker accepts that line.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from kb.deadline import Deadline
from kb.formula import FALSE
from kb.grading.clauses import Clause, applied, is_plain_clause, opposite, readings, without_trivial
from kb.grading.steps import Binding, remembered
from kb.grading.unifiers import as_meant, unifiers
from kb.proofs.checker import Checker
from kb.proofs.line import Line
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
Alike = Callable[[Term, Term, Substitution], Iterator[Substitution]]
Task = tuple[Literal, Alike, Clause]  # a literal, the way to compare it, and the pivots with which it may go
Pivots = Sequence[Literal]  # the literals that a rule has unified

_CHECKER = Checker((), FALSE)  # a rule of inference needs nothing from the exercise


class Derivation(NamedTuple):
    rule: str  # as the checker names it
    theta: Substitution
    pivots: Pivots = ()


def _is_confirmed(clause: Clause, parents: Sequence[Clause], found: Derivation) -> bool:
    line = Line(
        tuple(clause), found.rule, unifier={name: resolved(name, found.theta) for name in found.theta}
    )
    return not _CHECKER.fault(line, [Line(tuple(parent), "premise") for parent in parents])


@remembered
def _plain_pivots(clause: Clause, *parents: Clause) -> tuple[Pivots, ...]:
    """Without variables and equations, the verdict on a step depends only on its clause and its parents."""
    plain = _without_unifying(set(clause), *map(set, parents))
    return tuple(found.pivots for found in plain if _is_confirmed(clause, parents, found))


def new_effort() -> Deadline:
    return Deadline(work=MAX_EFFORT)


def derivations(
    clause: Clause,
    parents: Sequence[Clause],
    unifier: Sequence[Binding] | None,
    constants: set[str],
    effort: Deadline,
) -> Iterator[Pivots]:
    """Yield the pivots of each way in which a rule gives the clause, with the unifier if one is stated."""
    if not unifier and all(map(is_plain_clause, [clause, *parents])):
        yield from _plain_pivots(tuple(clause), *map(tuple, parents))
        return
    inference, parents = Inference(clause, effort), apart(parents)
    known = variables(atom for parent in parents for _, atom in parent)
    in_use = [*known, *variables(atom for _, atom in clause)]
    bindings = [as_meant((EQUALS, *each), in_use, constants)[1:] for each in unifier or ()]
    for theta in unifiers(bindings, known, {}, effort):
        for found in inference.any_rule(parents, theta):
            is_complete = unifier is None or are_unified(found.pivots, theta)
            if is_complete and _is_confirmed(inference.clause, parents, found):
                yield found.pivots


def _without_unifying(clause: set[Literal], *parents: set[Literal]) -> Iterator[Derivation]:
    if len(parents) == 1:
        if clause == parents[0]:
            yield Derivation("factor", {})
        return
    first, second = parents
    for pivot in sorted(literal for literal in first if opposite(literal) in second):
        if clause == (first - {pivot}) | (second - {opposite(pivot)}):
            yield Derivation("resolve", {}, (pivot, opposite(pivot)))


def resolvents(first: Clause, second: Clause, effort: Deadline) -> Iterator[tuple[Term, Clause]]:
    """Yield each pivot with its resolvent."""
    first, second = apart([first, second])
    for a, b, theta in Inference((), effort).clashes(first, second, {}):
        rest = [(sign, resolved(atom, theta)) for sign, atom in [*without(first, a), *without(second, b)]]
        names: Substitution = {}
        for marked in variables(atom for _, atom in rest):
            names[marked] = plain = unmarked(marked)
            while [*names.values()].count(names[marked]) > 1:
                names[marked] = plain = f"{plain}'"
        yield first[a][1], without_trivial(applied(names, rest))


def is_near(parent: Clause, clause: Clause) -> bool:
    """A resolvent has an instance of every literal of a parent, but for the pivot."""
    if is_plain_clause(parent):
        return len(set(parent).difference(clause)) < 2
    return len({(sign, atom[0]) for sign, atom in parent} - {(sign, atom[0]) for sign, atom in clause}) < 2


def apart(parents: Sequence[Clause]) -> list[Clause]:
    """Mark each variable with its parent."""
    return [
        applied({name: f"{name}\0{n}" for name in variables(atom for _, atom in clause)}, clause)
        for n, clause in enumerate(parents)
    ]


def unmarked(term: Term) -> Term:
    return substitute({name: str(name).split("\0")[0] for name in variables([term])}, term)


def without(clause: Clause, place: int) -> list[Literal]:
    return [*clause[:place], *clause[place + 1 :]]


def frozen(clause: Clause) -> Clause:
    return applied({name: (f"\0{name}",) for name in variables(atom for _, atom in clause)}, clause)


class Inference:
    """Each rule yields the ways in which it gives the clause. The parents' variables are already apart."""

    def __init__(self, clause: Clause, effort: Deadline) -> None:
        self.clause, self.effort = frozen(without_trivial(clause)), effort

    def any_rule(self, parents: Sequence[Clause], theta: Substitution) -> Iterator[Derivation]:
        if len(parents) == 1:
            yield from self.instantiation(parents[0], theta)
            yield from self.equality_factoring(parents[0], theta)
        else:
            yield from self.resolution(parents[0], parents[1], theta)
            yield from self.paramodulation(parents[0], parents[1], theta)

    def resolution(self, first: Clause, second: Clause, theta: Substitution) -> Iterator[Derivation]:
        """Further literals may be unified with a pivot, which is resolution and factoring in one step."""
        for a, b, unifier in self.clashes(first, second, theta):
            left, right = first[a], second[b]
            rest = [(each, [left]) for each in without(first, a)] + [
                (each, [right]) for each in without(second, b)
            ]
            tasks: list[Task] = [(each, self._unified, spare) for each, spare in rest]
            if (found := self._covering(tasks, unifier)) is not None:
                yield Derivation("resolve", found, (left, right))

    def clashes(
        self, first: Clause, second: Clause, theta: Substitution
    ) -> Iterator[tuple[int, int, Substitution]]:
        for (a, (sign, atom)), (b, (positive, other)) in product(enumerate(first), enumerate(second)):
            for way in readings(other) if sign != positive else ():
                yield from ((a, b, unifier) for unifier in self._unified(atom, way, theta))

    def paramodulation(self, first: Clause, second: Clause, theta: Substitution) -> Iterator[Derivation]:
        for source, target in (first, second), (second, first):
            for place, (positive, equation) in enumerate(source):
                if positive and equation[0] == EQUALS:
                    alike = self._replacing(equation)
                    tasks: list[Task] = [(each, alike, ()) for each in target]
                    tasks += [(each, self._unified, [source[place]]) for each in without(source, place)]
                    if (found := self._covering(tasks, theta)) is not None:
                        yield Derivation("paramodulate", found)

    def instantiation(self, parent: Clause, theta: Substitution) -> Iterator[Derivation]:
        """This takes in renaming, factoring, and dropping s != t once s and t are unified."""
        if (found := self._covering([(each, self._unified, ()) for each in parent], theta)) is not None:
            yield Derivation("factor", found)

    def equality_factoring(self, parent: Clause, theta: Substitution) -> Iterator[Derivation]:
        """s = t | s = u gives t != u | s = u."""
        equations = [(n, way) for n, (sign, atom) in enumerate(parent) for way in readings(atom) if sign]
        for (a, left), (b, right) in product([each for each in equations if each[1][0] == EQUALS], repeat=2):
            for unifier in self._unified(left[1], right[1], theta) if a != b else ():
                factored = [(False, (EQUALS, left[2], right[2])), *without(parent, a)]
                yield from (
                    each._replace(rule="factor equations") for each in self.instantiation(factored, unifier)
                )

    def _covering(self, tasks: Sequence[Task], theta: Substitution) -> Substitution | None:
        return next(self._coverings(tasks, theta, frozenset()), None)

    def _coverings(
        self, tasks: Sequence[Task], theta: Substitution, met: frozenset[int]
    ) -> Iterator[Substitution]:
        """Find each task's literal a place. `met` has those of the clause that are accounted for."""
        if len(met) + len(tasks) < len(self.clause):
            return
        if not tasks:
            yield theta
            return
        (positive, atom), alike, pivots = tasks[0]
        for place, (sign, other) in enumerate([*self.clause, *pivots]):
            for way in readings(other) if sign == positive and atom[0] == other[0] else ():
                now = met | {place} if place < len(self.clause) else met
                for wider in alike(atom, way, theta):
                    yield from self._coverings(tasks[1:], wider, now)
        if not positive and atom[0] == EQUALS:
            for wider in alike(atom[1], atom[2], theta):
                yield from self._coverings(tasks[1:], wider, met)

    def _unified(self, s: Term, t: Term, theta: Substitution) -> Iterator[Substitution]:
        self.effort.check()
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
    left, right = (unmarked(resolved(atom, theta)) for atom in (left, right))
    return left in readings(right)
