"""Turning one model into another by a few flips.

A SAT solver that finds a model gives every variable a value, so each "does not follow" costs time in
proportion to the whole knowledge base. Most questions disturb only a corner of the last model, and mending
that corner costs the same however large the rest is.
"""

from collections.abc import Sequence

from kb.store import ClauseStore
from kb.vocabulary import Clause, Literal

FLIPS = 64  # tried for one clause before the job is left to the solver


class Repair:
    def __init__(self, store: ClauseStore, model: set[Literal]) -> None:
        self.holding, self.facts, self.model = store.holding, store.facts, model
        self.flips_left = 0

    def satisfy(self, broken: list[Clause], assumptions: Sequence[Literal]) -> bool:
        """Make these true, one after another, and no other clause false. Failing to proves nothing."""
        for clause in filter(self.model.isdisjoint, [*broken, *zip(assumptions)]):
            self.flips_left = FLIPS
            if not self._mend([clause], set(assumptions)):
                return False
        return True

    def _mend(self, agenda: list[Clause], pinned: set[Literal]) -> bool:
        model = self.model
        broken = list(filter(model.isdisjoint, agenda))
        if not broken:
            return True
        for literal in broken.pop():
            if -literal in self.facts or -literal in pinned:
                continue
            if not self.flips_left:
                break
            self.flips_left -= 1
            model.remove(-literal)
            model.add(literal)
            pinned.add(literal)
            if self._mend([*broken, *self.holding.get(-literal, ())], pinned):
                return True
            pinned.remove(literal)
            model.remove(literal)
            model.add(-literal)
        return False
