"""The clauses of a knowledge base, indexed by literal, and the facts that unit propagation finds in them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from kb.clauses.cnf import Clauses, Encoding
from kb.clauses.vocabulary import Clause, Literal

LONG = 64  # literals. A longer clause has watched literals, so that it is not read again for each new fact


class ClauseStore:
    """A stack of encodings. Taking one out undoes those above it, and they wait to be pushed again.

    Each is simplified by the facts below it, and only what is left is indexed. A unit clause becomes a fact,
    and needs no place in the index either.
    """

    def __init__(self, propagates: bool) -> None:
        self.propagates = propagates
        self.occurrences: defaultdict[Literal, list[Clause]] = defaultdict(list)
        # The entailed literals in order, each with the sentence that was on top.
        self.facts: dict[Literal, Encoding] = {}
        self.inconsistent = False  # False also while nobody has found out
        self.waiting: dict[Encoding, None] = {}
        self._stack: list[Encoding] = [Clauses(())]  # never empty: the first encoding has no clauses
        self._conflict_sentence: Encoding | None = None  # on top when the store was found inconsistent
        self._watches: dict[int, tuple[int, int]] = {}  # two places in each long clause, by its id

    def __iter__(self) -> Iterator[Encoding]:
        return iter([*self._stack[1:], *self.waiting])

    def push(self, encoding: Encoding) -> list[Clause]:
        """Index what a sentence adds to the facts, draw its unit consequences, and give those clauses."""
        self._stack.append(encoding)
        if clauses := encoding.simplified(self.facts):
            occurrences, has_unit = self.occurrences, False
            for clause in clauses:
                if (size := len(clause)) > 1 or not self.propagates:
                    for literal in clause:
                        occurrences[literal].append(clause)
                    if size > LONG:
                        self._watches[id(clause)] = 0, 1
                else:
                    has_unit = True
            if has_unit:  # or the empty clause. Any other has two open literals, and gives no new fact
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
        facts, top, watches = self.facts, self._stack[-1], self._watches
        for clause in agenda:
            unit = 0  # the one literal that is not false, if there is just one
            for literal in self._watched(clause) if watches and id(clause) in watches else clause:
                if -literal not in facts:
                    if unit or literal in facts:
                        break
                    unit = literal
            else:
                if not unit:
                    self.inconsistent, self._conflict_sentence = True, top
                    return
                facts[unit] = top
                if -unit in self.occurrences:
                    agenda += self.occurrences[-unit]

    def _watched(self, clause: Clause) -> Clause:
        """Give the two watched literals. One is false only if no other literal can take its place."""
        first, second = self._watches[id(clause)]
        if clause[first] not in self.facts and clause[second] not in self.facts:
            first = self._next_not_false(clause, first, second)
            second = self._next_not_false(clause, second, first)
            self._watches[id(clause)] = first, second
        return clause[first], clause[second]

    def _next_not_false(self, clause: Clause, start: int, taken: int) -> int:
        """Go round the clause from `start`. Stay there if all its literals but the `taken` one are false."""
        for place in chain(range(start, len(clause)), range(start)):
            if place != taken and -clause[place] not in self.facts:
                return place
        return start

    def _pop(self) -> Encoding:
        encoding, facts = self._stack.pop(), self.facts
        if encoding is self._conflict_sentence:
            self.inconsistent, self._conflict_sentence = False, None
        while next(reversed(facts.values()), None) is encoding:
            facts.popitem()
        for clause in reversed(encoding.simplified(facts)):
            if len(clause) > 1 or not self.propagates:
                if len(clause) > LONG:
                    self._watches.pop(id(self.occurrences[clause[0]][-1]), None)
                for literal in clause:
                    self.occurrences[literal].pop()
        return encoding
