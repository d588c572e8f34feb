"""The easiest step that is left: the one with the fewest sentences, and then the fewest earlier conclusions.

Most steps need one sentence. These wait in a queue, and a sentence is looked at again only when something new
is known about its atoms. All the sentences are searched together only when that queue is empty.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from kb.clauses.vocabulary import Clause, Literal
from kb.deadline import Deadline
from kb.errors import OutOfWork
from kb.explaining.subsets import Findings, Literals, Subsets

# To find the very easiest step is harder than SAT. Past these amounts of work, the best so far is taken.
ONE_SENTENCE_WORK = 500  # for the fewest facts of one conclusion
SEARCH_WORK = 20_000  # for the fewest sentences of a step, and again for its fewest facts
SOLVERS = 128  # how many parts keep their solver

Piece = Sequence[Clause]  # an instance of a sentence, or something that holds without being told


class Inference(NamedTuple):
    """A step in numbers. A sentence is named by its switch: a variable that turns its clauses on."""

    conclusions: Literals
    switches: Literals
    facts: Literals


@dataclass(eq=False)
class Part:
    """Pieces of one sentence, or of none, that are joined by shared variables. A sudoku's row is one."""

    switches: Literals
    clauses: list[Clause]
    variables: list[int]


@dataclass
class Option:
    """Sentences that give a target, with the fewest `facts` so far. It needs `at_least` so many."""

    switches: Literals
    target: Literal
    facts: Literals
    at_least: int = 0


class Deduction:
    """`targets` are the literals worth concluding. With a `goal`, the steps end when that is reached.

    `others` has, for a literal such as Cell = 5, those that then go without saying, such as Cell != 4.
    """

    def __init__(
        self,
        sentences: Mapping[Literal, Sequence[Piece]],
        background: Sequence[Piece],
        targets: Iterable[Literal],
        others: Mapping[Literal, Literals],
        goal: Literal | None,
        deadline: Deadline,
    ) -> None:
        self.sentences, self.background, self.others = sentences, background, others
        self.goal, self.deadline = [goal] if goal else [], deadline
        self.open = dict.fromkeys([*self.goal, *targets])  # not yet concluded, nor known not to follow
        self.facts: dict[Literal, int] = {}  # what may be cited, with the number of its step
        self._solver_of = lru_cache(SOLVERS)(lambda part: Subsets(part.clauses, self.goal, deadline))
        self._findings = Findings(self.open)  # about sets of sentences
        self._options: dict[tuple[Literal, frozenset[Literal]], Option] = {}
        self._is_narrowed = False  # whether all that is `open` is known to follow
        # A part with no conclusion is to be looked at again. Its cost is the least that this could find.
        self._queue: list[tuple[tuple[int, int], bool, int, Part, Literal, Literals]] = []
        self._costs: dict[Literal, tuple[int, int]] = {}
        self._stale: set[Part] = set()
        self._turns = count()
        self._parts_with: defaultdict[int, list[Part]] = defaultdict(list)
        self._parts_of: defaultdict[Literal, list[Part]] = defaultdict(list)
        around = _by_variable(background)
        for switch, pieces in deadline.pace([(0, background), *sentences.items()]):
            for part in _parts([switch] if switch else [], pieces, around if switch else {}):
                deadline.check(0)
                self._parts_of[switch].append(part)
                self._look_again(part, 0)
                for variable in part.variables:
                    self._parts_with[variable].append(part)

    def steps(self) -> Iterator[Inference]:
        for number in count():
            if not (step := self._from_one_sentence() or self._from_several_sentences()):
                return
            if self.goal and self.goal[0] in step.conclusions:
                yield step._replace(conclusions=self.goal)
                return
            unsaid = {other for each in step.conclusions for other in self.others.get(each, ())}
            conclusions = [each for each in step.conclusions if each not in unsaid]
            yield step._replace(conclusions=conclusions)
            self._learn(conclusions, unsaid, number)

    def _learn(self, conclusions: Literals, unsaid: Collection[Literal], number: int) -> None:
        for literal in *conclusions, *unsaid:
            self.open.pop(literal, None)
            self.open.pop(-literal, None)
            self.facts.pop(literal, None)
        for literal in conclusions:
            self.facts[literal] = number
            for part in self._parts_with[abs(literal)]:
                self._look_again(part, 1)
        self._findings.fix(conclusions)
        if self._options:
            touched = {
                s for each in conclusions for part in self._parts_with[abs(each)] for s in part.switches
            }
            self._options = {key: each for key, each in self._options.items() if touched.isdisjoint(key[1])}

    # Steps from one sentence, or from none

    def _look_again(self, part: Part, fewest_facts: int) -> None:
        if part not in self._stale:
            self._stale.add(part)
            heappush(self._queue, ((len(part.switches), fewest_facts), True, next(self._turns), part, 0, ()))

    def _from_one_sentence(self) -> Inference | None:
        while self._queue:
            cost, _, _, part, target, facts = heappop(self._queue)
            if not target:
                self._stale.remove(part)
                self._examine(part, cost)
            elif target in self.open:
                parts = [part] if facts else self._parts_of[part.switches[0] if part.switches else 0]
                found = [literal for each in parts for literal in self._implied(each, facts)]
                return Inference([*dict.fromkeys(found)], part.switches, facts)
        return None

    def _implied(self, part: Part, facts: Literals) -> list[Literal]:
        targets = dict.fromkeys([*self.goal, *_among(part.variables, self.open)])
        return self._solver_of(part).implied(facts, targets, self.deadline) if targets else []

    def _examine(self, part: Part, least: tuple[int, int]) -> None:
        """Queue each conclusion for which this part has an easier reason than any so far."""
        facts, size = (
            sorted(_among(part.variables, self.facts), key=self.facts.__getitem__),
            len(part.switches),
        )
        for target in self._implied(part, facts):
            cost = self._costs.get(target)
            if cost and cost <= least:
                continue
            solver = self._solver_of(part)
            reason = solver.minimal([-target], facts, self.deadline)
            most = min(len(reason), cost[1] if cost and cost[0] == size else len(reason)) - 1
            if most > 0:  # if no fact were needed, a minimal reason would have none
                reason = (
                    solver.fewest([], facts, target, most, self.deadline.part(ONE_SENTENCE_WORK)) or reason
                )
            if not cost or (size, len(reason)) < cost:
                self._costs[target] = size, len(reason)
                heappush(self._queue, (self._costs[target], False, next(self._turns), part, target, reason))

    # Steps from several sentences

    @cached_property
    def _whole(self) -> Subsets:
        clauses = [clause for piece in self.background for clause in piece]
        clauses += [(*c, -switch) for switch, pieces in self.sentences.items() for p in pieces for c in p]
        return Subsets(clauses, [*self.open, *self.facts, *self.sentences], self.deadline)

    def _from_several_sentences(self) -> Inference | None:
        facts, deadline = [*self.facts], self.deadline
        if self.open and not self._is_narrowed:
            for literal in self.open.keys() - self._whole.implied(
                [*self.sentences, *facts], self.open, deadline
            ):
                del self.open[literal]
            self._is_narrowed = True
        if not self.open:
            return None
        options = self._with_fewest_sentences(facts) or [self._with_few_sentences(facts)]
        switches, cited = self._with_fewest_facts(options, facts)
        return Inference(self._whole.implied([*switches, *cited], self.open, deadline), switches, cited)

    def _with_fewest_sentences(self, facts: Literals) -> list[tuple[Literals, Literal]]:
        """List the smallest sets of sentences that give something new, each with what it gives."""
        found: list[tuple[Literals, Literal]] = []
        budget, every, known = self.deadline.part(SEARCH_WORK), [*self.sentences], self._findings
        with suppress(OutOfWork):
            for size in range(2, len(every) + 1):
                for target in self.open:
                    for switches in self._whole.reasons(facts, every, target, size, known, budget):
                        found.append((sorted(switches), target))
                if found:
                    break
        return found

    def _with_few_sentences(self, facts: Literals) -> tuple[Literals, Literal]:
        """Take the best of some minimal sets of sentences, where the smallest is too hard to find."""
        budget, every = self.deadline.part(SEARCH_WORK), [*self.sentences]
        first, *rest = self.open
        found = [(self._whole.minimal([*facts, -first], every, self.deadline), first)]
        with suppress(OutOfWork):
            for target in rest:
                found.append((self._whole.minimal([*facts, -target], every, budget), target))
        return min(found, key=lambda option: len(option[0]))

    def _with_fewest_facts(
        self, found: Sequence[tuple[Literals, Literal]], facts: Literals
    ) -> tuple[Literals, Literals]:
        """Choose among sets of sentences. Those for which the solver uses few facts are tried first."""
        whole, budget = self._whole, self.deadline.part(SEARCH_WORK)
        options = sorted((self._option(*each, facts) for each in found), key=lambda each: len(each.facts))
        best = options[0]
        best.facts = whole.minimal([*best.switches, -best.target], best.facts, self.deadline)
        with suppress(OutOfWork):
            for option in options[1:]:
                if option.at_least < len(best.facts):
                    option.facts = whole.minimal([*option.switches, -option.target], option.facts, budget)
                    best = option if len(option.facts) < len(best.facts) else best
        for option in options:
            if option.at_least < len(best.facts) and not budget.ran_out:
                fewer = whole.fewest(option.switches, facts, option.target, len(best.facts) - 1, budget)
                if fewer is not None:
                    option.facts, best = fewer, option
                option.at_least = option.at_least if budget.ran_out else len(best.facts)
        return best.switches, best.facts

    def _option(self, switches: Literals, target: Literal, facts: Literals) -> Option:
        """An option is kept until something new is known about the atoms of its sentences."""
        if (key := (target, frozenset(switches))) not in self._options:
            core = self._whole.core([*switches, -target], facts, self.deadline)
            self._options[key] = Option(switches, target, core or [])
        return self._options[key]

    # For a goal

    def steps_to_goal(self) -> list[Inference]:
        """Go back from the goal, and keep only the conclusions that it rests on."""
        needed, kept = {*self.goal}, []
        for step in reversed([*self.steps()]):
            if conclusions := [each for each in step.conclusions if each in needed]:
                kept.append(self._for_only(step, conclusions))
                needed.update(kept[-1].facts)
        return kept[::-1]

    def _for_only(self, step: Inference, conclusions: Literals) -> Inference:
        """Fewer conclusions may need less than the step cites."""
        if len(conclusions) == len(step.conclusions) and conclusions != self.goal:
            return step
        parts = [part for switch in step.switches or [0] for part in self._parts_of[switch]]
        clauses = [clause for piece in self.background for clause in piece] if len(parts) > 1 else []
        clauses += [(*c, *(-each for each in part.switches)) for part in parts for c in part.clauses]
        clauses.append(tuple(-each for each in conclusions))
        cited = [*step.facts, *step.switches]
        needed = Subsets(clauses, cited, self.deadline).minimal([], cited, self.deadline)
        return Inference(conclusions, *([each for each in its if each in needed] for its in step[1:]))


def _among(variables: Iterable[int], literals: Collection[Literal]) -> list[Literal]:
    return [literal for variable in variables for literal in (variable, -variable) if literal in literals]


def _variables(piece: Piece) -> dict[int, None]:
    return dict.fromkeys(abs(literal) for clause in piece for literal in clause)


def _by_variable(pieces: Iterable[Piece]) -> dict[int, list[Piece]]:
    index = defaultdict(list)
    for piece in pieces:
        for variable in _variables(piece):
            index[variable].append(piece)
    return index


def _parts(switches: Literals, pieces: Sequence[Piece], around: Mapping[int, list[Piece]]) -> Iterator[Part]:
    """Split a sentence into connected components, each with the background that is `around` it."""
    own, seen = _by_variable(pieces), set[int]()
    for first in pieces:
        if id(first) in seen:
            continue
        seen.add(id(first))
        joined, variables = [first], set[int]()
        for piece in joined:
            for variable in _variables(piece).keys() - variables:
                variables.add(variable)
                new = [
                    each
                    for each in (*own.get(variable, ()), *around.get(variable, ()))
                    if id(each) not in seen
                ]
                seen.update(map(id, new))
                joined += new
        yield Part(switches, [clause for piece in joined for clause in piece], sorted(variables))
