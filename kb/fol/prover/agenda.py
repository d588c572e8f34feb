"""Clause selection: which of the waiting clauses is given next.

Several queues hold the same clauses and take turns. Each has its own way to weigh a clause, and gives its
lightest. One goes by age or by depth, so that every clause has its turn in the end.
"""

from collections.abc import Sequence
from heapq import heappop, heappush, nsmallest
from itertools import count, cycle

from kb.fol.prover.clause import ProverClause
from kb.fol.prover.weights import Size, Weight

CAPACITY = 50_000  # past it, the worse half is forgotten, so that memory is bounded


class Agenda:
    def __init__(self, turns: Sequence[Weight]) -> None:
        self.queues: dict[Weight, list[tuple[float, int, ProverClause]]] = {weight: [] for weight in turns}
        self.turns, self.ages = cycle(turns), count()
        self.waiting: set[int] = set()  # the ages of the clauses that wait
        self.has_forgotten = False

    def add(self, clause: ProverClause, size: Size, is_urgent: bool) -> None:
        """Urgent clauses go before all others, the shortest first."""
        age = next(self.ages)
        for weight, heap in self.queues.items():
            heappush(heap, (-1 / len(clause.literals) if is_urgent else weight(clause, size), age, clause))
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
