"""The clauses of a knowledge base, indexed by literal, and the facts that unit propagation finds in them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from kb.clauses.cnf import Encoding
from kb.clauses.vocabulary import Clause, Literal


class ClauseStore:
    """A stack of encodings. Taking one out undoes those above it, and `settle` then puts them back."""

    def __init__(self) -> None:
        self.holding: defaultdict[Literal, list[Clause]] = defaultdict(list)
        self.facts: dict[Literal, None] = {}  # entailed literals, oldest first
        self.inconsistent = False  # False also while nobody has found out
        self._stack: dict[Encoding, tuple[int, bool]] = {}  # with len(facts) and inconsistent before each
        self._waiting: dict[Encoding, None] = {}

    def __iter__(self) -> Iterator[Encoding]:
        return iter([*self._stack, *self._waiting])

    def add(self, encoding: Encoding) -> None:
        self._waiting[encoding] = None
        self.settle()

    def remove(self, encoding: Encoding) -> None:
        if encoding in self._stack:
            undone = [self._pop()]
            while undone[-1] is not encoding:
                undone.append(self._pop())
            self._waiting = dict.fromkeys([*reversed(undone), *self._waiting])
        del self._waiting[encoding]

    def settle(self) -> None:
        """Index the waiting clauses and draw their unit consequences."""
        if not self._waiting:
            return
        holding = self.holding
        for encoding in self._waiting:
            self._stack[encoding] = len(self.facts), self.inconsistent
            for clause in encoding.clauses:
                for literal in clause:
                    holding[literal].append(clause)
            self.conclude(encoding.clauses)
        self._waiting.clear()

    def conclude(self, entailed: Iterable[Clause]) -> None:
        """Draw the unit consequences of clauses that follow from the store."""
        if self.inconsistent:
            return
        facts, agenda = self.facts, list(entailed)
        for clause in agenda:
            only_hope = 0
            for literal in clause:
                if -literal not in facts:
                    if only_hope or literal in facts:
                        break
                    only_hope = literal
            else:
                if not only_hope:
                    self.inconsistent = True
                    return
                facts[only_hope] = None
                agenda += self.holding.get(-only_hope, ())

    def _pop(self) -> Encoding:
        encoding, (known_before, self.inconsistent) = self._stack.popitem()
        while len(self.facts) > known_before:
            self.facts.popitem()
        for clause in encoding.clauses:
            for literal in clause:
                self.holding[literal].pop()
        return encoding
