"""From an engine's lemmas to resolution steps.

Make a lemma's literals false, and unit propagation falsifies some clause. Resolving that clause with the
reasons of its literals, the latest first, gives the lemma. We go backwards from the empty clause, so that
only the lemmas on which it rests are looked at (Goldberg and Novikov's way of checking a solver).
"""

from collections import defaultdict
from collections.abc import Sequence

from kb.clauses.vocabulary import Clause, Literal
from kb.deadline import Deadline
from kb.engines.engine import Refutation
from kb.engines.learning import FAR

MAX_LITERALS = 25_000_000  # in all the steps of a proof
TOO_LONG = (
    f"the query follows, but its proof would have more than {MAX_LITERALS:,} literals. "
    "Use why, which lists the sentences that it follows from."
)

# Clauses go by their numbers: first the premises, then the lemmas.
Derived = tuple[Clause, tuple[int, ...]]  # a clause and its two parents; a premise has none
Chain = tuple[int, list[tuple[Literal, int]]]  # a clause, and each pivot and clause to resolve it with
Watches = defaultdict[Literal, list[int]]


class Replay:
    """Premises under unit propagation, with two watched literals at the front of each clause.

    A proof ends by going back from a false clause. With `forwards` it derives one fact after another, and
    starts from all the unit premises at once.
    """

    def __init__(self, premises: Sequence[Clause], deadline: Deadline, *, forwards: bool = False) -> None:
        self.premises, self.deadline, self.forwards = premises, deadline, forwards
        self.clauses: list[list[Literal]] = []
        self.trail: list[Literal] = []  # the true literals, oldest first
        self.reason: dict[Literal, int | None] = {}  # the clause that made each true; None if it is assumed
        self.conflict: int | None = None  # a false clause: propagation alone refutes what has been added
        self.needed: set[int] = set()
        self.first: Watches = defaultdict(list)  # needed clauses go first, to keep the proof short
        self.second: Watches = defaultdict(list)
        self.chains: dict[int, Chain] = {}
        units = []  # those that wait until all the premises are there
        for premise in deadline.pace(premises):
            if forwards and len(premise) == 1:
                units.append(len(self.clauses))
                self.clauses.append([*premise])
            else:
                self._add(premise)
            if self.conflict is not None:
                return
        self._start_from(units)

    def lines(self, lemmas: Refutation) -> list[Derived]:
        """Give the premises, and then resolvents up to the empty clause. The proof may not need them all."""
        marks = {}  # the length of the trail before each lemma
        settled, given = 0, len(self.clauses)
        for lemma in lemmas:
            if self.conflict is not None:
                break
            self.deadline.check()
            self._settle(settled)
            marks[len(self.clauses)] = settled = len(self.trail)
            self._add(lemma)
        assert self.conflict is not None, "the lemmas end in the empty clause"
        if self.forwards:
            self._settle(settled)
        start, steps = self._analyse(self.conflict, self.forwards or bool(marks))
        self.chains[len(self.clauses)] = start, steps[::-1] if self.forwards else steps
        for number in reversed(range(given, len(self.clauses))):
            if number in marks:
                self._undo(marks[number])
            self._unwatch(number)
            if number in self.needed:
                self.deadline.check()
                self._justify(number)
        return self._resolve(given)

    # Forwards

    def _start_from(self, units: list[int]) -> None:
        start = len(self.trail)
        for number in units:
            [fact] = self.clauses[number]
            if -fact in self.reason:
                self.conflict = number
                return
            if fact not in self.reason:
                self.reason[fact] = number
                self.trail.append(fact)
        self.conflict = self._propagate(start)

    def _add(self, literals: Clause) -> None:
        number, clause, true = len(self.clauses), [*literals], self.reason
        self.clauses.append(clause)
        if len(clause) < 2 or -clause[0] in true or -clause[1] in true:
            clause.sort(key=lambda literal: -literal in true)
        if len(clause) > 1:
            self.second[clause[0]].append(number)
            self.second[clause[1]].append(number)
            if -clause[1] not in true:
                return
        if not clause or -clause[0] in true:
            self.conflict = number
        elif clause[0] not in true:
            true[clause[0]] = number
            self.trail.append(clause[0])
            self.conflict = self._propagate(len(self.trail) - 1)

    def _settle(self, start: int) -> None:
        """Make each fact a unit lemma, so that it is derived once and not in every chain that uses it."""
        for fact in self.deadline.pace(self.trail[start:]):
            reason = self.reason[fact]
            assert reason is not None
            if others := [-literal for literal in self.clauses[reason] if literal != fact]:
                units = [(other, unit) for other in others if (unit := self.reason[other]) is not None]
                self.reason[fact], self.chains[len(self.clauses)] = len(self.clauses), (reason, units)
                self.clauses.append([fact])

    def _propagate(self, start: int) -> int | None:
        """Draw the consequences of the trail from this place on. Give a clause that is false, if any."""
        clauses, trail, true = self.clauses, self.trail, self.reason
        done_first = done_second = start
        while done_second < len(trail):
            if done_first < len(trail):
                watches, false = self.first, -trail[done_first]
                done_first += 1
            else:
                watches, false = self.second, -trail[done_second]
                done_second += 1
                if not done_second % 1024:
                    self.deadline.check()
            if false not in watches:
                continue
            watching = iter(watches[false])
            kept = watches[false] = []
            for number in watching:
                clause = clauses[number]
                if (other := clause[0]) == false:
                    other = clause[0] = clause[1]
                    clause[1] = false
                if other not in true:
                    for literal in clause:
                        if -literal not in true and literal != other:
                            clause[place := clause.index(literal)], clause[1] = false, literal
                            if place > FAR:
                                clause[2:] = clause[place:] + clause[2:place]
                            watches[literal].append(number)
                            break
                    else:
                        kept.append(number)
                        if -other in true:
                            kept += watching
                            return number
                        true[other] = number
                        trail.append(other)
                else:
                    kept.append(number)
        return None

    # Backwards

    def _undo(self, length: int) -> None:
        for literal in self.trail[length:]:
            del self.reason[literal]
        del self.trail[length:]

    def _unwatch(self, number: int) -> None:
        if len(clause := self.clauses[number]) > 1:
            for literal in clause[:2]:
                (self.first if number in self.needed else self.second)[literal].remove(number)

    def _need(self, start: int, steps: list[tuple[Literal, int]]) -> None:
        for number in {start, *[reason for _, reason in steps]} - self.needed:
            self._unwatch(number)
            self.needed.add(number)
            if len(clause := self.clauses[number]) > 1:
                for literal in clause[:2]:
                    self.first[literal].append(number)

    def _justify(self, number: int) -> None:
        """Find the chain that gives a lemma, from the clauses before it."""
        if number in self.chains:
            self._need(*self.chains[number])
            return
        facts = len(self.trail)
        # A lemma that a fact satisfies was never a reason, so it is not needed.
        self.trail += [-literal for literal in self.clauses[number] if -literal not in self.reason]
        self.reason |= dict.fromkeys(self.trail[facts:])
        conflict = self._propagate(facts)
        assert conflict is not None, "each lemma follows by unit propagation"
        self.chains[number] = self._analyse(conflict, True)
        self._undo(facts)

    def _analyse(self, conflict: int, more_to_come: bool) -> Chain:
        """List the reasons that a false clause rests on, the latest first."""
        false, steps = set(self.clauses[conflict]), []
        for literal in reversed(self.trail):
            if -literal in false and (reason := self.reason[literal]) is not None:
                false.update(self.clauses[reason])
                steps.append((literal, reason))
        if more_to_come:
            self._need(conflict, steps)
        return conflict, steps

    # Forwards again

    def _resolve(self, given: int) -> list[Derived]:
        """Carry out the chains. If one gives a shorter clause than its lemma, later ones skip steps."""
        lines: list[Derived] = [
            (tuple({*premise}), ()) for premise in self.deadline.pace(self.premises[:given])
        ]
        place, room = dict(zip(range(given), range(given), strict=True)), MAX_LITERALS
        for number in sorted(self.needed.intersection(self.chains) | {len(self.clauses)}):
            start, steps = self.chains[number]
            at = place[start]
            clause = {*lines[at][0]}
            for pivot, reason in self.deadline.pace(steps):
                if -pivot in clause:
                    other = lines[side := place[reason]][0]
                    if pivot in other:
                        clause.update(other)
                        clause -= {pivot, -pivot}
                        room -= (width := len(clause))
                        if width * (width - 1) // 2 > room:  # each later step removes one literal at most
                            raise ValueError(TOO_LONG)
                        # Python's garbage collector skips a tuple of numbers, but would search a set.
                        lines.append((tuple(clause), (at, side)))
                        at = len(lines) - 1
                    else:
                        clause, at = {*other}, side
            place[number] = at
            if not clause:
                return lines[: at + 1]
        raise AssertionError("the last chain gives the empty clause")
