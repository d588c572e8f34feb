"""Backward chaining with tabling (Russell and Norvig, section 9.4.4): the relative of FOL-BC-ASK that stops.

Each goal is pursued once, and its answers are kept in a table. A rule that needs the goal again takes those
answers as they come. So left-recursive and symmetric rules neither loop nor lose a proof.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from kb.deadline import Deadline
from kb.fol.prover.clause import ANSWER
from kb.fol.prover.index import Index
from kb.fol.rules.horn import MAX_STEPS, TOO_LARGE, Rule, nesting, standardise_apart, variant
from kb.fol.rules.steps import Step
from kb.fol.turns import GaveUp
from kb.syntax.first_order.terms import Compound, Substitution, Term
from kb.syntax.first_order.unification import unify

LEVEL = 0.2  # the work that an attempt takes for each level of its terms


class Table:
    """A goal, its answers so far, and the attempts that wait for them."""

    def __init__(self, goal: Compound) -> None:
        self.goal = variant(goal)
        self.answers: dict[Term, Step] = {}
        self.waiting: list[Attempt] = []

    def is_settled(self) -> bool:
        """Once the goal itself is proved, no other answer adds anything."""
        return self.goal in self.answers


class Attempt(NamedTuple):
    """A rule on its way to answering a goal."""

    table: Table
    rule: Rule
    instance: Rule  # with the bindings so far
    depth: int
    proved: tuple[Step, ...] = ()  # its first premises


class Backward:
    """The agenda is a stack, as in the figure, but terms deeper than any in the rules wait their turn.

    So an endless branch, such as P(x), P(F(x)), P(F(F(x))), hides no proof that lies beside it.
    """

    def __init__(self, rules: Sequence[Rule], queries: Sequence[Rule], deadline: Deadline) -> None:
        self.rules: Index[Rule] = Index()
        for rule in sorted(rules, key=lambda rule: bool(rule.premises)):  # facts first
            self.rules.add(None, rule, rule.conclusion)
        self.shallow = nesting(atom for rule in (*rules, *queries) for atom in rule.atoms)
        self.tables: dict[Term, Table] = {}
        self.agenda: list[tuple[int, int, Attempt | tuple[Table, Step]]] = []
        self.deadline, self.clock = deadline, count()
        self.steps: list[Step] = []
        self.has_cut = False  # whether an attempt was too large to keep
        root = Table(queries[0].conclusion)
        for query in reversed(queries):
            self.schedule(Attempt(root, query, query, depth=-1))
        self.root = root

    def answers(self) -> Iterator[Step]:
        return filter(None, self.run())

    def run(self) -> Iterator[Step | None]:
        """After each piece of work, yield the answer to the query that it gave, if any."""
        while self.agenda and not self.root.is_settled():
            self.deadline.check()
            if len(self.steps) + len(self.agenda) > MAX_STEPS:
                raise GaveUp
            task = heappop(self.agenda)[2]
            if isinstance(task, Attempt):
                step = None if task.table.is_settled() else self.fol_bc_and(task)
                yield step if task.table is self.root else None
            elif not task[0].answers:
                self.steps.append(task[1])
        if self.has_cut and not self.root.is_settled():
            raise GaveUp

    def fol_bc_or(self, goal: Compound, depth: int) -> Table:
        """Try each rule that may prove the goal. Beneath them on the agenda lies the report of failure."""
        table = self.tables[variant(goal)] = Table(goal)
        self.steps.append(Step("goal", goal, depth))
        heappush(self.agenda, (self.shallow, -next(self.clock), (table, Step("fail", goal, depth + 1))))
        theta: Substitution
        for rule in reversed(self.rules.unifiable(goal)):
            if unify(standardise_apart(goal, rule.atoms), rule.conclusion, theta := {}):
                self.schedule(Attempt(table, rule, rule.under(theta), depth + 1))
        return table

    def fol_bc_and(self, attempt: Attempt) -> Step | None:
        """Go on to the rule's next premise, or conclude if there is none."""
        _, rule, instance, depth, proved = attempt
        if len(proved) == len(instance.premises):
            return self.conclude(attempt)
        if not proved and rule.conclusion[0] != ANSWER:
            self.steps.append(Step("try", instance.conclusion, depth, rule, instance))
        first = instance.premises[len(proved)]
        if table := self.tables.get(variant(first)):
            self.steps.append(Step("wait", first, depth + 1))
        else:
            table = self.fol_bc_or(first, depth + 1)
        table.waiting.append(attempt)
        for answer in reversed(table.answers.values()):
            self.resume(attempt, answer)
        return None

    def conclude(self, attempt: Attempt) -> Step | None:
        table, rule, instance, depth, proved = attempt
        if (key := variant(instance.conclusion)) in table.answers:
            return None
        kind = "answer" if table is self.root else "infer" if proved else "fact"
        step = table.answers[key] = Step(kind, instance.conclusion, max(depth, 0), rule, instance, proved)
        self.steps.append(step)
        for waiter in reversed(table.waiting):
            self.resume(waiter, step)
        return step

    def resume(self, attempt: Attempt, answer: Step) -> None:
        """Give an attempt an answer to the premise for which it waits."""
        table, rule, instance, depth, proved = attempt
        theta: Substitution = {}
        unify(standardise_apart(answer.atom, instance.atoms), instance.premises[len(proved)], theta)
        self.schedule(Attempt(table, rule, instance.under(theta), depth, (*proved, answer)))

    def schedule(self, attempt: Attempt) -> None:
        deep = nesting(attempt.instance.atoms)
        self.deadline.check(LEVEL * deep)
        if deep == TOO_LARGE:
            self.has_cut = True
        else:
            heappush(self.agenda, (max(deep, self.shallow), -next(self.clock), attempt))
