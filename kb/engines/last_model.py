"""The last model found, and how a few flips turn it into the next one.

A SAT solver that finds a model gives every variable a value, so each "does not follow" costs time in
proportion to the whole knowledge base. Most questions disturb only a corner of the last model, and repairing
that corner costs the same however large the rest is.
"""

from collections.abc import Sequence
from itertools import chain

from kb.clauses.cnf import Encoding
from kb.clauses.store import LONG, ClauseStore
from kb.clauses.vocabulary import Clause, Literal

FLIPS = 64  # in one attempt at one clause
ATTEMPTS = 4  # each prefers other literals; after them the job is left to the engine


class LastModel:
    """A value for each variable. It satisfies every clause of the store, except perhaps some of `pending`."""

    def __init__(self, store: ClauseStore) -> None:
        self.store = store
        self.true: set[Literal] = set()  # one literal for each variable, from 1 up
        self.pending: dict[Encoding, Sequence[Clause]] = {}

    def extend(self, variables: int) -> None:
        """Give new variables a value: false."""
        self.true.update(range(-variables, -len(self.true)))

    def falsified(self) -> list[Clause]:
        return [*filter(self.true.isdisjoint, chain(*self.pending.values()))]

    def forget_satisfied(self) -> None:
        """Keep pending only the clauses that are false now, so that later questions check fewer."""
        false = {key: [*filter(self.true.isdisjoint, clauses)] for key, clauses in self.pending.items()}
        self.pending = {key: clauses for key, clauses in false.items() if clauses}

    def repair(self, clauses: Sequence[Clause], assumptions: Sequence[Literal] = ()) -> bool:
        """Make these clauses and assumptions true, and no other clause false. A failure proves nothing."""
        true = self.true
        for clause in clauses:
            if true.isdisjoint(clause) and not self._satisfy(clause, assumptions):
                return False
        for literal in assumptions:
            if literal not in true and not self._satisfy((literal,), assumptions):
                return False
        return True

    def _satisfy(self, first: Clause, assumptions: Sequence[Literal], skip: int = 0) -> bool:
        """Flip a literal of the clause, then one of each clause that this falsifies.

        If stuck, undo all the flips and try again, with one more literal of each clause skipped at first.
        """
        true, facts, occurrences = self.true, self.store.facts, self.store.occurrences
        agenda, pinned = [first], {*assumptions}
        flipped: list[Literal] = []
        for clause in agenda:
            if not true.isdisjoint(clause):
                continue
            choices = self._from_the_middle(clause) if len(clause) > LONG else clause
            for literal in choices[skip:] + choices[:skip] if skip else choices:
                lost = -literal
                if lost not in facts and lost not in pinned and len(flipped) < FLIPS:
                    true.remove(lost)
                    true.add(literal)
                    pinned.add(literal)
                    flipped.append(lost)
                    if lost in occurrences:
                        agenda += occurrences[lost]
                    break
            else:
                true.difference_update([-literal for literal in flipped])
                true.update(flipped)
                return skip + 1 < ATTEMPTS and self._satisfy(first, assumptions, skip + 1)
        return True

    def _from_the_middle(self, clause: Clause) -> Clause:
        """Order the literals of a long clause that are not false, beginning with the middle one.

        They are often ruled out one by one, in order. The first would then need a new repair every time.
        """
        literals = tuple([literal for literal in clause if -literal not in self.store.facts])
        return literals[len(literals) // 2 :] + literals[: len(literals) // 2]
