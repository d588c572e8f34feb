"""The clauses of a knowledge base, indexed by literal, and the facts that unit propagation finds in them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from kb.clauses.cnf import Encoding
from kb.clauses.vocabulary import Clause, Literal


class ClauseStore:
    """A stack of encodings. Taking one out undoes those above it, and they wait to be put back.

    A clause that the facts below it already satisfy is not indexed: nothing could ever come of it.
    """

    def __init__(self, propagates: bool) -> None:
        self.propagates = propagates
        self.occurrences: defaultdict[Literal, list[Clause]] = defaultdict(list)
        self.facts: dict[Literal, None] = {}  # entailed literals, oldest first
        self.inconsistent = False  # False also while nobody has found out
        self._stack: dict[Encoding, tuple[int, bool]] = {}  # with len(facts) and inconsistent before each
        self._waiting: dict[Encoding, None] = {}

    def __iter__(self) -> Iterator[Encoding]:
        return iter([*self._stack, *self._waiting])

    def add(self, encoding: Encoding) -> None:
        """Index a sentence's clauses and draw their unit consequences."""
        if self._waiting:
            self._settle()
        self._stack[encoding] = len(self.facts), self.inconsistent
        occurrences = self.occurrences
        if clauses := [*filter(self.facts.keys().isdisjoint, encoding.clauses)]:
            for clause in clauses:
                for literal in clause:
                    occurrences[literal].append(clause)
            self.propagate(clauses)

    def remove(self, encoding: Encoding) -> list[Encoding]:
        """Take a sentence out, and list those that had to be undone for it."""
        undone = []
        if encoding in self._stack:
            while (top := self._pop()) is not encoding:
                undone.append(top)
            self._waiting = dict.fromkeys([*reversed(undone), *self._waiting])
        else:
            del self._waiting[encoding]
        return undone

    def refutes(self, assumptions: Iterable[Literal]) -> bool:
        """Say whether the facts alone rule these literals out."""
        if self._waiting:
            self._settle()
        for literal in assumptions:
            if -literal in self.facts:
                return True
        return self.inconsistent

    def _settle(self) -> None:
        waiting, self._waiting = self._waiting, {}
        for encoding in waiting:
            self.add(encoding)

    def propagate(self, agenda: list[Clause]) -> None:
        """Draw the unit consequences of clauses that follow from the store. The list is used up."""
        if self.inconsistent or not self.propagates:
            return
        facts = self.facts
        for clause in agenda:
            unit = 0  # the one literal that is not false, if there is just one
            for literal in clause:
                if -literal not in facts:
                    if unit or literal in facts:
                        break
                    unit = literal
            else:
                if not unit:
                    self.inconsistent = True
                    return
                facts[unit] = None
                agenda += self.occurrences.get(-unit, ())

    def _pop(self) -> Encoding:
        encoding, (known_before, self.inconsistent) = self._stack.popitem()
        while len(self.facts) > known_before:
            self.facts.popitem()
        for clause in filter(self.facts.keys().isdisjoint, encoding.clauses):
            for literal in clause:
                self.occurrences[literal].pop()
        return encoding
