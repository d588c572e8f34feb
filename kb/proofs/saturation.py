"""Ordered resolution, on clauses that have no model.

`prove` uses it to shorten small proofs. The `resolution` engine searches with `learning`, which goes further.

The textbook's PL-RESOLUTION, in `kb/textbook/pl_resolution.py`, resolves every pair of clauses. Three
restrictions leave out nearly all of that work and lose no refutation:

1. Unit clauses go first, because their resolvents are shorter than the other parent and replace it.
2. The atoms stand in an order, and two clauses are resolved only on the atom that comes last in both.
3. A pair is resolved only when it is needed: when the truth values that suit all the earlier clauses
   falsify its resolvent.

The third is the textbook's proof of the ground resolution theorem, run as a program. That proof gives each
atom in turn a value that falsifies no clause, and can get stuck only where a resolvent is missing. So each
time we get stuck we add that resolvent. It is false where all the kept clauses are true, hence subsumed by
none of them, and there are finitely many clauses: without a model, we end with the empty clause.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable

from kb.deadline import Deadline

Clause = frozenset[int]  # of literals: n is an atom, and -n is its negation

FIRST_ROUND = 30  # resolvents before the order is first reconsidered
GROWTH = 1.15  # each round is this much longer than the last, so that a hard problem keeps an order longer
DECAY = 0.8  # of an atom's activity, each round


class Derivation:
    """A clause, with the two derivations whose resolvent it is. A premise has none."""

    __slots__ = ("clause", "parents")

    def __init__(self, clause: Clause, *parents: Derivation) -> None:
        self.clause, self.parents = clause, parents

    def lines(self) -> list[Derivation]:
        """List all that this rests on, and then itself: each clause once, and after its parents."""
        lines: dict[Clause, Derivation] = {}
        stack = [self]
        while stack:
            if waiting := [parent for parent in stack[-1].parents if parent.clause not in lines]:
                stack.append(waiting[0])
            else:
                line = stack.pop()
                lines.setdefault(line.clause, line)
        return list(lines.values())


def resolve(left: Derivation, right: Derivation, literal: int) -> Derivation:
    """Resolve a clause that holds the literal with one that holds its negation."""
    return Derivation((left.clause | right.clause) - {literal, -literal}, left, right)


def saturate(premises: Iterable[Derivation], deadline: Deadline) -> list[Derivation]:
    """List the lines of a refutation. The premises must have no model, and none may be a tautology."""
    return _Saturation(premises, deadline).run().lines()


class _Saturation:
    def __init__(self, premises: Iterable[Derivation], deadline: Deadline) -> None:
        self.deadline = deadline
        self.occurrences: defaultdict[int, dict[Derivation, None]] = defaultdict(dict)
        self.short: deque[Derivation] = deque()  # unit clauses not yet used, and the empty clause
        for premise in premises:
            self.keep(premise)
        self.facts: set[int] = set()
        self.preferred = {atom: -atom for atom in map(abs, self.occurrences)}
        self.activity = dict.fromkeys(self.preferred, 0.0)  # how often and how lately each was in a resolvent

    def run(self) -> Derivation:
        allowance: float = FIRST_ROUND
        while True:
            if refutation := self.resolve_units():
                return refutation
            self.resolve_in_order(self.choose_order(), allowance)
            allowance *= GROWTH

    def keep(self, derivation: Derivation) -> None:
        if len(derivation.clause) <= 1:
            self.short.append(derivation)
        for literal in derivation.clause:
            self.occurrences[literal][derivation] = None

    def discard(self, derivation: Derivation) -> None:
        for literal in derivation.clause:
            del self.occurrences[literal][derivation]

    def discard_subsumed(self, clause: Clause) -> None:
        """Forget the clauses that this one subsumes. They all hold its rarest literal."""
        candidates = min((self.occurrences[literal] for literal in clause), key=len, default=())
        for other in [other for other in candidates if clause <= other.clause]:
            self.discard(other)

    def resolve_units(self) -> Derivation | None:
        """Resolve each unit clause with all that hold its complement. Give the empty clause, if any."""
        while self.short:
            self.deadline.check()
            unit = self.short.popleft()
            if not unit.clause:
                return unit
            [literal] = unit.clause
            self.facts.add(literal)
            self.discard_subsumed(unit.clause)
            for other in list(self.occurrences[-literal]):
                shorter = resolve(unit, other, literal)
                if not shorter.clause:
                    return shorter
                self.discard(other)
                self.keep(shorter)
        return None

    def choose_order(self) -> list[int]:
        """List the open atoms' preferred literals: the most active first, each before those it forces."""
        order: list[int] = []
        placed, false = set(self.facts), {-fact for fact in self.facts}
        for atom in sorted(self.preferred, key=lambda atom: -self.activity[atom]):
            line = deque([self.preferred[atom]])
            while line:
                literal = line.popleft()
                if literal in placed or literal in false:
                    continue
                order.append(literal)
                placed.add(literal)
                false.add(-literal)
                for derivation in self.occurrences[-literal]:
                    if len(rest := derivation.clause - false) == 1:
                        line += rest
        return order

    def resolve_in_order(self, order: list[int], allowance: float) -> None:
        """Try to build a model atom by atom, adding each missing resolvent, until the round ends."""
        rank = {abs(literal): place for place, literal in enumerate(order)}
        chosen: list[int] = []
        false: set[int] = set()
        for atom in self.activity:
            self.activity[atom] *= DECAY

        def forcing(literal: int) -> Derivation | None:
            """Find the shortest clause that only this literal can still make true."""
            false.add(literal)
            found = [derivation for derivation in self.occurrences[literal] if derivation.clause <= false]
            false.remove(literal)
            return min(found, key=lambda derivation: len(derivation.clause), default=None)

        while len(chosen) < len(order):
            literal = order[len(chosen)]
            against = forcing(-literal)
            in_favour = against and forcing(literal)
            if not (against and in_favour):
                chosen.append(-literal if against else literal)
                false.add(-chosen[-1])
                self.preferred[abs(literal)] = chosen[-1]
                continue
            if allowance < 0:
                return
            self.deadline.check()
            resolvent = resolve(in_favour, against, literal)
            self.discard_subsumed(resolvent.clause)
            self.keep(resolvent)
            if self.short:
                return
            for atom in map(abs, resolvent.clause):
                self.activity[atom] += 1
            allowance -= 1
            last = max(rank[abs(literal)] for literal in resolvent.clause)
            while len(chosen) > last:
                false.remove(-chosen.pop())
        raise AssertionError("the premises have a model")
