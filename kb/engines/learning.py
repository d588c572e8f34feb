"""Resolution guided by conflicts, known as conflict-driven clause learning.

The textbook's PL-RESOLUTION, in `kb/textbook/pl_resolution.py`, resolves every pair of clauses. This tries to
build a model instead, and resolves only the clauses that stand in its way:

1. Propagate: a clause with all but one of its literals false forces that one, and is called its reason.
2. Decide: when nothing is forced, choose a value for some atom. Each decision opens a level.
3. Learn: when a clause is false, resolve it with the reasons for its literals, latest first, until just one
   literal of the last level is left. Keep that resolvent, and undo levels until it forces that literal.

No resolvent is learned again while it is kept, and there are finitely many clauses. So we end with the empty
clause, or with a model.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from heapq import heapify, heappop, heappush

from kb.clauses.ancestry import ancestry
from kb.clauses.vocabulary import Literal
from kb.deadline import Deadline

FIRST_ROUND = 100  # conflicts before the first restart
GROWTH = 1.2  # each round is this much longer than the last
DECAY = 0.95  # of an atom's activity, at each conflict
FAR = 100  # false literals that the search for a new watch may pass, before they go to the end of the clause
GLUE = 3  # a resolvent whose literals came from so few levels is never forgotten


class Line:
    """A clause, with the clauses from which a chain of resolutions gives it. A premise has none."""

    __slots__ = ("literals", "parents")

    def __init__(self, literals: Iterable[Literal], parents: Sequence[Line] = ()) -> None:
        self.literals, self.parents = list(literals), parents

    def ancestry(self, deadline: Deadline) -> list[Line]:
        """List all that this rests on, and then itself: each line once, and after its parents."""
        return list(deadline.pace(ancestry(self, lambda line: line.parents)))


class Learner:
    """A search that may be given more premises and go on. It tries an atom true first if it is in `phases`.

    >>> from kb.deadline import NEVER
    >>> learner = Learner(NEVER)
    >>> sorted(learner.solve([Line([1, 2]), Line([-1, 2]), Line([1, -2])]))
    [1, 2]
    >>> learner.solve([Line([-1, -2])]).literals
    []
    """

    def __init__(self, deadline: Deadline, phases: Container[Literal] = ()) -> None:
        self.deadline, self.phases = deadline, phases
        self.true: dict[Literal, int] = {}  # with the level of each, in the order in which they were set
        self.reasons: dict[Literal, Line] = {}  # at level 0, each is a unit clause
        self.level = 0
        self.agenda: list[Literal] = []  # true literals whose consequences are still to be drawn
        # A clause can force nothing while two of its literals are not false. So it is looked at only when
        # one of its first two becomes false: they are its watched literals.
        self.watchers: defaultdict[Literal, list[Line]] = defaultdict(list)
        self.learned: dict[Line, int] = {}  # with the number of levels that each spanned
        self.preferred: dict[int, Literal] = {}  # the value that each atom last had
        self.activity: dict[int, float] = {}  # how often and how lately each atom was in a conflict
        self.bump = 1.0
        self.queue: list[tuple[float, int]] = []  # a heap that holds each open atom, the most active first

    def solve(self, premises: Iterable[Line]) -> Line | set[Literal]:
        """Add premises. Return the empty clause, which ends the search, or the true literals of a model."""
        self.undo(0)
        for premise in self.deadline.pace(premises):
            if not self.add(premise):
                return self.without_facts(premise)
        conflicts, allowance = 0, float(FIRST_ROUND)
        while True:
            self.deadline.check()
            if conflict := self.propagate():
                if self.level == 0:
                    return self.without_facts(conflict)
                self.learn(conflict)
                conflicts += 1
            elif conflicts > allowance:
                self.restart()
                conflicts, allowance = 0, allowance * GROWTH
            elif not self.decide():
                return set(self.true)

    def add(self, premise: Line) -> bool:
        """Take in a clause at level 0, and say whether it can still be true."""
        true, literals = self.true, premise.literals
        for atom in map(abs, literals):
            if atom not in self.activity:
                self.activity[atom], self.preferred[atom] = 0.0, atom if atom in self.phases else -atom
                heappush(self.queue, (0.0, atom))
        possible = [literal for literal in literals if -literal not in true]
        if len(possible) > 1:
            premise.literals = possible + [literal for literal in literals if -literal in true]
            self.watch(premise)
        elif possible and possible[0] not in true:
            self.force(possible[0], premise)
        return bool(possible)

    def watch(self, line: Line) -> None:
        for literal in line.literals[:2]:
            self.watchers[literal].append(line)

    def force(self, literal: Literal, reason: Line) -> None:
        self.reasons[literal] = (
            reason if self.level or len(reason.literals) == 1 else self.without_facts(reason)
        )
        self.true[literal] = self.level
        self.agenda.append(literal)

    def without_facts(self, line: Line) -> Line:
        """Resolve away the literals that the unit clauses of level 0 contradict."""
        units = [self.reasons[-literal] for literal in line.literals if -literal in self.true]
        rest = (literal for literal in line.literals if -literal not in self.true)
        return Line(rest, [line, *units]) if units else line

    def propagate(self) -> Line | None:
        """Set every literal that is forced. Stop at a clause that is false, and return it."""
        true, watchers = self.true, self.watchers
        for latest in self.agenda:
            if not watchers.get(false := -latest):
                continue
            self.deadline.check()
            waiting = iter(watchers[false])
            staying = watchers[false] = []
            for line in waiting:
                literals = line.literals
                if literals[0] == false:
                    literals[0], literals[1] = literals[1], false
                if (other := literals[0]) in true:
                    staying.append(line)
                    continue
                for place in range(2, len(literals)):
                    if -literals[place] not in true:
                        literals[1], literals[place] = literals[place], false
                        watchers[literals[1]].append(line)
                        if place > FAR:
                            literals[2:] = literals[place:] + literals[2:place]
                        break
                else:
                    staying.append(line)
                    if -other in true:
                        staying += waiting
                        self.agenda.clear()
                        return line
                    self.force(other, line)
        self.agenda.clear()
        return None

    def decide(self) -> bool:
        """Give the most active open atom the value that it last had, or say that none is open."""
        while len(self.true) < len(self.activity):
            literal = self.preferred[heappop(self.queue)[1]]
            if literal not in self.true and -literal not in self.true:
                self.level += 1
                self.true[literal] = self.level
                self.reasons.pop(literal, None)
                self.agenda.append(literal)
                return True
        return False

    def learn(self, conflict: Line) -> None:
        resolvent = self.analyse(conflict)
        levels = [self.true[-literal] for literal in resolvent.literals]
        self.undo(levels[1] if len(levels) > 1 else 0)
        if len(levels) > 1:
            self.watch(resolvent)
            self.learned[resolvent] = len(set(levels))
        self.force(resolvent.literals[0], resolvent)
        self.bump /= DECAY  # a larger bump has the effect of decaying all activities
        if self.bump > 1e100:
            self.activity = {atom: activity / self.bump for atom, activity in self.activity.items()}
            self.bump = 1.0
            self.requeue()

    def analyse(self, conflict: Line) -> Line:
        """Resolve a false clause back to one literal of the last level. The latest levels come first."""
        true, reasons = self.true, self.reasons
        clause, parents = set(conflict.literals), [conflict]
        of_last_level = sum(true[-literal] == self.level for literal in clause)
        met = set(clause)
        for pivot in reversed(true):
            if of_last_level == 1:
                break
            if -pivot in clause:
                new = set(reasons[pivot].literals) - clause - {pivot}
                clause.remove(-pivot)
                clause |= new
                met |= new
                of_last_level += sum(true[-literal] == self.level for literal in new) - 1
                parents.append(reasons[pivot])
        for literal in met:
            self.activity[abs(literal)] += self.bump
        # Where the reason for a literal would bring in nothing new, resolving with it shortens the clause.
        kept = []
        for literal in sorted(clause, key=lambda literal: -true[-literal]):
            reason = reasons.get(-literal)
            if reason and all(other in clause or other == -literal for other in reason.literals):
                parents.append(reason)
            else:
                kept.append(literal)
        return Line(kept, parents)

    def undo(self, level: int) -> None:
        """Take back all that was set after this level."""
        true = self.true
        while self.level > level and true and true[next(reversed(true))] > level:
            literal, _ = true.popitem()
            self.preferred[atom := abs(literal)] = literal
            heappush(self.queue, (-self.activity[atom], atom))
        self.level = level

    def restart(self) -> None:
        """Decide afresh, and forget the worse half of the resolvents, which slow propagation down."""
        self.undo(0)
        self.requeue()
        ranked = sorted(self.learned, key=self.learned.__getitem__)
        forgotten = {line for line in ranked[len(ranked) // 2 :] if self.learned[line] > GLUE}
        for literal in {literal for line in forgotten for literal in line.literals[:2]}:
            self.watchers[literal] = [line for line in self.watchers[literal] if line not in forgotten]
        self.learned = {line: glue for line, glue in self.learned.items() if line not in forgotten}

    def requeue(self) -> None:
        self.queue = [(-activity, atom) for atom, activity in self.activity.items()]
        heapify(self.queue)
