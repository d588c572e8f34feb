"""The clauses of a knowledge base, indexed by literal, and the facts that unit propagation finds in them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from kb.clauses.cnf import Clauses, Encoding
from kb.clauses.vocabulary import Clause, Literal


class ClauseStore:
    """A stack of encodings. Taking one out undoes those above it, and they wait to be pushed again.

    Each is simplified by the facts below it, and only what is left is indexed. A unit clause becomes a fact,
    and needs no place in the index either.
    """

    def __init__(self, propagates: bool) -> None:
        self.propagates = propagates
        self.occurrences: defaultdict[Literal, list[Clause]] = defaultdict(list)
        self.facts: dict[Literal, Encoding] = {}  # entailed literals, oldest first, each with the top then
        self.inconsistent = False  # False also while nobody has found out
        self.waiting: dict[Encoding, None] = {}
        self._stack: list[Encoding] = [Clauses(())]  # its bottom says nothing
        self._last_straw: Encoding | None = None  # the top when it was found inconsistent

    def __iter__(self) -> Iterator[Encoding]:
        return iter([*self._stack[1:], *self.waiting])

    def push(self, encoding: Encoding) -> list[Clause]:
        """Index what a sentence adds to the facts, draw its unit consequences, and give those clauses."""
        self._stack.append(encoding)
        if clauses := encoding.simplified(self.facts):
            for clause in clauses:
                if len(clause) > 1 or not self.propagates:
                    for literal in clause:
                        self.occurrences[literal].append(clause)
            self.propagate(clauses[:])
        return clauses

    def remove(self, encoding: Encoding) -> list[Encoding]:
        """Take a sentence out, and list those that had to be undone for it."""
        if encoding in self.waiting:
            del self.waiting[encoding]
            return []
        undone = [*iter(self._pop, encoding)]
        self.waiting = dict.fromkeys([*reversed(undone), *self.waiting])
        return undone

    def refutes(self, assumptions: Iterable[Literal]) -> bool:
        """Say whether the facts alone rule these literals out."""
        for literal in assumptions:
            if -literal in self.facts:
                return True
        return self.inconsistent

    def propagate(self, agenda: list[Clause]) -> None:
        """Draw the unit consequences of clauses that follow from the store. The list is used up."""
        if self.inconsistent or not self.propagates:
            return
        facts, top = self.facts, self._stack[-1]
        for clause in agenda:
            unit = 0  # the one literal that is not false, if there is just one
            for literal in clause:
                if -literal not in facts:
                    if unit or literal in facts:
                        break
                    unit = literal
            else:
                if not unit:
                    self.inconsistent, self._last_straw = True, top
                    return
                facts[unit] = top
                if -unit in self.occurrences:
                    agenda += self.occurrences[-unit]

    def _pop(self) -> Encoding:
        encoding, facts = self._stack.pop(), self.facts
        if encoding is self._last_straw:
            self.inconsistent, self._last_straw = False, None
        while next(reversed(facts.values()), None) is encoding:
            facts.popitem()
        for clause in encoding.simplified(facts):
            if len(clause) > 1 or not self.propagates:
                for literal in clause:
                    self.occurrences[literal].pop()
        return encoding
