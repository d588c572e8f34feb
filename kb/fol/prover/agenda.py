"""Clause selection: which of the waiting clauses is given next.

Several queues hold the same clauses and take turns. Most turns go to light clauses, in which the goal's
symbols weigh least. Some go to the oldest, so that every clause has its turn in the end.
"""

from collections.abc import Sequence
from heapq import heappop, heappush, nsmallest
from itertools import count, cycle

from kb.fol.prover.clause import ProverClause
from kb.syntax.first_order.terms import subterms

CAPACITY = 50_000  # past it, the worse half is forgotten, so that memory is bounded
LIGHTEST, NEAR_GOAL, FROM_GOAL, OLDEST = range(4)
VARIABLE, SYMBOL, GOAL_SYMBOL = 1, 2, 0.5  # weights


class Agenda:
    def __init__(self, premises: Sequence[ProverClause], turns: Sequence[int]) -> None:
        goals = (atom for clause in premises if clause.is_goal for _, atom in clause.literals)
        self.goal_symbols = {term[0] for atom in goals for term in subterms(atom) if type(term) is tuple}
        self.queues: dict[int, list[tuple[float, int, ProverClause]]] = {queue: [] for queue in turns}
        self.turns, self.ages = cycle(turns), count()
        self.waiting: set[int] = set()  # the ages of the clauses that wait
        self.has_forgotten = False

    def add(self, clause: ProverClause) -> None:
        symbols = goal_symbols = 0
        parts = [atom for _, atom in clause.literals]
        for part in parts:
            if type(part) is tuple:
                parts += part[1:]
                symbols += 1
                goal_symbols += part[0] in self.goal_symbols
        weight = VARIABLE * (len(parts) - symbols) + SYMBOL * symbols
        near = weight - (SYMBOL - GOAL_SYMBOL) * goal_symbols
        priorities, age = (weight, near, near if clause.is_goal else 3 * near + 10, 0), next(self.ages)
        for queue, heap in self.queues.items():
            heappush(heap, (priorities[queue], age, clause))
        self.waiting.add(age)
        if max(map(len, self.queues.values())) > CAPACITY:
            self._forget()

    def pop(self) -> ProverClause:
        heap = self.queues[next(self.turns)]
        while (entry := heappop(heap))[1] not in self.waiting:
            pass
        self.waiting.remove(entry[1])
        return entry[2]

    def _forget(self) -> None:
        share = CAPACITY // 2 // len(self.queues)
        heaps = [[entry for entry in heap if entry[1] in self.waiting] for heap in self.queues.values()]
        kept = {age for heap in heaps for _, age, _ in nsmallest(share, heap)}
        for queue, heap in zip(self.queues, heaps, strict=True):
            self.queues[queue] = sorted(entry for entry in heap if entry[1] in kept)
        self.has_forgotten |= kept != self.waiting
        self.waiting = kept
