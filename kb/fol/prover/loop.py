"""The given-clause loop. All inferences among the active clauses have been drawn; the others wait.

Each round takes one waiting clause, simplifies it by the active ones and them by it, makes it active, and
puts all its conclusions on the agenda. An empty agenda means that nothing more follows.
"""

from collections.abc import Iterable, Iterator, Sequence

from kb.deadline import Deadline
from kb.fol.prover.agenda import CAPACITY, Agenda
from kb.fol.prover.clause import ProverClause, Rule, apart, derive, without
from kb.fol.prover.extensionality import Extensionality
from kb.fol.prover.ordering import measure
from kb.fol.prover.purity import without_pure
from kb.fol.prover.resolution import Resolution
from kb.fol.prover.rewriting import Rewriting
from kb.fol.prover.schedule import Strategy
from kb.fol.prover.subsumption import Subsumption
from kb.fol.prover.superposition import Superposition
from kb.fol.prover.weights import Sizes
from kb.syntax.first_order.terms import EQUALS, MAX_DEPTH, Literal, Substitution, Term, depth
from kb.syntax.first_order.unification import unify

MAX_SIZE = 500  # symbols in a literal
MAX_WIDTH = 1000  # literals in a clause, since they are compared in pairs
MAX_GIVEN = 20_000  # and three for each premise. Past it a search ends, so that memory is bounded
ROUND = 4  # the work of a round, counted in new clauses


class Search:
    def __init__(self, premises: Sequence[ProverClause], strategy: Strategy, deadline: Deadline) -> None:
        premises = premises if strategy.is_plain else without_pure(premises)
        self.premises, self.strategy, self.deadline = premises, strategy, deadline
        self.ordering, self.sizes = strategy.ordering(premises), Sizes(premises)
        self.agenda = Agenda(strategy.turns)
        self.subsumption, self.rewriting = Subsumption(deadline), Rewriting(self.ordering, deadline)
        self.calculus: list[Resolution | Superposition | Extensionality] = [Resolution()]
        self.simplifiers: list[Subsumption | Rewriting] = [self.subsumption]
        if any(atom[0] == EQUALS for clause in premises for _, atom in clause.literals):
            self.calculus.append(Superposition(self.ordering))
            self.simplifiers.append(self.rewriting)
            if not strategy.is_plain:
                self.calculus.append(Extensionality())
        self.seen: set[tuple[Literal, ...]] = set()
        self.is_complete = False  # whether it ended with all conclusions drawn

    def run(self) -> Iterator[ProverClause | None]:
        """Yield each clause that is empty but for answer literals, and None after each round."""
        yield from self._receive(self.premises)
        for _ in range(MAX_GIVEN + 3 * len(self.premises)):
            if not self.agenda.waiting:
                self.is_complete = self.strategy.is_complete and not self.agenda.has_forgotten
                return
            try:
                yield from self._round(self.agenda.pop())
            except (
                OverflowError,
                RecursionError,
            ):  # unification can make a term far larger than its parents'
                self.agenda.has_forgotten = True
            yield None

    def _round(self, chosen: ProverClause) -> Iterator[ProverClause]:
        self.deadline.check(ROUND)
        if given := self._simplified(chosen, thoroughly=True):
            given.eligible = self.strategy.selection(given.literals, self.ordering, self._partners)
            if not given.eligible:
                yield given
            if given.literals:
                yield from self._receive(self._activate(given))

    def _partners(self, literal: Literal) -> int:
        return sum(rules.partners(literal) for rules in self.calculus)

    def _activate(self, given: ProverClause) -> Iterator[ProverClause]:
        victims = dict.fromkeys(clause for each in self.simplifiers for clause in each.victims(given))
        for part in *self.simplifiers, *self.calculus:
            for victim in victims:
                part.remove(victim)
            part.add(given)
        for victim in victims:
            self.seen.discard(victim.literals)
            yield victim
        renamed = [(positive, apart(atom)) for positive, atom in given.literals]
        for rules in self.calculus:
            for new in rules.conclusions(given, renamed):
                new.depth = 1 + max(new.parents[0].depth, new.parents[-1].depth)
                yield new

    def _receive(self, clauses: Iterable[ProverClause]) -> Iterator[ProverClause]:
        seen = self.seen
        if len(seen) > 2 * CAPACITY:
            seen.clear()
        for new in clauses:
            self.deadline.check()
            if new.literals in seen:
                continue
            if len(new.literals) > MAX_WIDTH:
                self.agenda.has_forgotten = True
                continue
            seen.add(new.literals)
            try:
                clause = self._simplified(new, thoroughly=False)
            except (OverflowError, RecursionError):
                clause, self.agenda.has_forgotten = None, True
            if clause:
                if not clause.literals:
                    yield clause
                elif clause is new or clause.literals not in seen:
                    seen.add(clause.literals)
                    self._put_on_agenda(clause)

    def _put_on_agenda(self, clause: ProverClause) -> None:
        size = self.sizes.of(clause)
        if size.variables + size.symbols > MAX_DEPTH and any(
            _is_too_large(atom) for _, atom in clause.literals
        ):
            self.agenda.has_forgotten = True
        else:
            self.agenda.add(clause, size, is_urgent=not (self.strategy.is_plain or clause.depth))

    def _simplified(self, clause: ProverClause, thoroughly: bool) -> ProverClause | None:
        """Give None for a clause that adds nothing. Most are never given, so at first only units cut them."""
        simpler = self.rewriting.simplified(_without_bindings(clause))
        if simpler.is_tautology():
            return None
        while (shorter := self.subsumption.simplified(simpler, by_units=not thoroughly)) is not simpler:
            if not shorter:
                return None
            simpler = shorter
        simpler.depth = clause.depth
        return simpler


def _is_too_large(atom: Term) -> bool:
    size = measure(atom)[0]
    return size > MAX_DEPTH and (size > MAX_SIZE or depth(atom) > 2 * MAX_DEPTH)


def _without_bindings(clause: ProverClause) -> ProverClause:
    """x != t | P(x) says no more than P(t)."""
    theta: Substitution
    for place, (positive, atom) in enumerate(clause.literals):
        is_binding = atom[0] == EQUALS and not positive and (type(atom[1]) is int or type(atom[2]) is int)
        if is_binding and unify(atom[1], atom[2], theta := {}):
            rest = without(clause.literals, place)
            return _without_bindings(derive(rest, Rule.REFLEXIVITY, (clause,), theta))
    return clause
