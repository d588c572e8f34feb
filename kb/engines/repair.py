"""Turning one model into another by a few flips.

A SAT solver that finds a model gives every variable a value, so each "does not follow" costs time in
proportion to the whole knowledge base. Most questions disturb only a corner of the last model, and mending
that corner costs the same however large the rest is.
"""

from collections.abc import Sequence

from kb.clauses.store import ClauseStore
from kb.clauses.vocabulary import Clause, Literal

FLIPS = 64  # in one attempt at one clause
ATTEMPTS = 4  # each prefers other literals; after them the job is left to the solver


def repair(
    model: set[Literal], clauses: Sequence[Clause], assumptions: Sequence[Literal], store: ClauseStore
) -> bool:
    """Make these clauses and assumptions true, and no other clause false. Failing to proves nothing."""
    for clause in filter(model.isdisjoint, [*clauses, *zip(assumptions)] if assumptions else clauses):
        attempt = 0
        while not _mend(model, clause, {*assumptions}, store, attempt):
            if (attempt := attempt + 1) == ATTEMPTS:
                return False
    return True


def _mend(model: set[Literal], first: Clause, pinned: set[Literal], store: ClauseStore, skip: int) -> bool:
    """Flip a literal of the clause, then one of each clause which that breaks. If stuck, undo it all."""
    facts, holding = store.facts, store.holding
    agenda = [first]
    flipped: list[Literal] = []
    for clause in filter(model.isdisjoint, agenda):
        for literal in clause[skip:] + clause[:skip] if skip else clause:
            lost = -literal
            if lost not in facts and lost not in pinned and len(flipped) < FLIPS:
                model.remove(lost)
                model.add(literal)
                pinned.add(literal)
                flipped.append(lost)
                agenda += holding.get(lost, ())
                break
        else:
            model.difference_update([-literal for literal in flipped])
            model.update(flipped)
            return False
    return True
