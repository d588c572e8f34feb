"""The clauses of a knowledge base, indexed by literal, and the facts that unit propagation finds in them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from operator import indexOf

from kb.clauses.clause_list import Permanent
from kb.clauses.cnf import Clauses, Encoding
from kb.clauses.vocabulary import Clause, Literal

LONG = 64  # literals. A longer clause has watched literals, so that it is not read again for each new fact
CROWDED = 1000  # clauses with one literal. So many are not searched for the one that is taken out
GAP = Clauses(())


class ClauseStore:
    """A stack of encodings. Taking one out undoes those from the first fact that may rest on it upwards.

    They wait to be pushed again. Each is simplified by the facts below it, and only what is left is indexed.
    A unit clause becomes a fact, and needs no place in the index either.
    """

    def __init__(self, propagates: bool) -> None:
        self.propagates = propagates
        self.occurrences: defaultdict[Literal, list[Clause]] = defaultdict(list)
        # The entailed literals in order, each with the sentence that was on top.
        self.facts: dict[Literal, Encoding] = {}
        self.inconsistent = False  # False also while nobody has found out
        self.waiting: dict[Encoding, None] = {}
        self.unindexed: list[Permanent] = []  # only the engine reads these
        self._stack: list[Encoding] = [GAP]  # never empty. Only the first gap is ever on top
        self._gaps = 0  # where an encoding was taken from the middle
        self._places: dict[Encoding, int] = {}  # in the stack. Filled in only when one is taken from below
        self._placed = 0  # how much of the stack that covers
        self._conflict_sentence: Encoding | None = None  # on top when the store was found inconsistent
        self._watches: dict[int, tuple[int, int]] = {}  # two places in each long clause, by its id

    def __iter__(self) -> Iterator[Encoding]:
        return iter([each for each in chain(self.unindexed, self._stack, self.waiting) if each is not GAP])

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
        undone = []
        clauses = () if self._stack[-1] is encoding else encoding.clauses
        is_crowded = any(len(self.occurrences.get(each, ())) > CROWDED for each in chain(*clauses))
        while self._stack[-1] is not encoding and (is_crowded or self._has_concluded_since(encoding)):
            undone.append(self._pop())
        if self._stack[-1] is encoding:
            self._pop()
        else:
            self._take_from_below(encoding)
        if undone:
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
        self._unindex(encoding)
        while self._gaps and self._stack[-1] is GAP:
            self._stack.pop()
            self._gaps -= 1
        if self._placed > len(self._stack):
            self._placed = len(self._stack)
            self._places.pop(encoding, None)
        return encoding

    def _unindex(self, encoding: Encoding) -> None:
        """The facts must be those that there were when it was pushed."""
        for clause in reversed(encoding.simplified(self.facts)):
            if len(clause) > 1 or not self.propagates:
                for literal in clause:
                    clauses = self.occurrences[literal]
                    indexed = clauses.pop(-1 - indexOf(reversed(clauses), clause))
                if len(clause) > LONG:
                    self._watches.pop(id(indexed), None)

    def _place(self, encoding: Encoding) -> int:
        self._places.update((self._stack[n], n) for n in range(self._placed, len(self._stack)))
        self._placed = len(self._stack)
        return 0 if encoding is GAP else self._places[encoding]

    def _has_concluded_since(self, encoding: Encoding) -> bool:
        """Say whether a fact or a conflict was found after it was pushed, and so may rest on it."""
        latest = self._conflict_sentence or next(reversed(self.facts.values()), GAP)
        return latest is self._stack[-1] or self._place(latest) >= self._place(encoding)

    def _take_from_below(self, encoding: Encoding) -> None:
        self._unindex(encoding)
        self._stack[self._places.pop(encoding)] = GAP
        self._gaps += 1
        if 2 * self._gaps > len(self._stack):
            self._stack = [GAP, *(each for each in self._stack if each is not GAP)]
            self._gaps, self._places, self._placed = 0, {}, 0
