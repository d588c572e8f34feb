"""Semi-naive evaluation: a rule is tried only on rows that are new, until no row is."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from math import inf
from typing import Any

from kb.deadline import Deadline
from kb.fol.rules.demand import Goal, Narrowed, RulesOf, narrowed
from kb.fol.rules.joins import Join, Membership, join
from kb.fol.rules.relation import Relation, Rows
from kb.fol.rules.rule import Predicate, Row, Rule, predicate
from kb.syntax.first_order.terms import BUILT_IN, Substitution, variables

MAX_ROWS = 3_000_000  # that one evaluation may derive, so that memory is bounded
ROW_WORK = 0.01

Facts = Callable[[Any], Relation]  # gives the told rows of a predicate
Derivations = dict[tuple[Predicate, Row], tuple[Rule, Substitution] | None]  # None for a told fact


class Trigger:
    """A rule, to be tried on the new rows of one of its premises. It is compiled when it is first needed."""

    __slots__ = ("first", "join", "others", "rule", "target")

    def __init__(self, rule: Narrowed, first: int | None, others: list[Relation], target: Relation) -> None:
        self.rule, self.first, self.others, self.target = rule, first, others, target
        self.join: Join | None = None


class Evaluation:
    """The work on some kinds of goal. It goes on from where it was when more is asked, or more is told."""

    def __init__(
        self,
        rules_of: RulesOf,
        facts: Facts,
        holds: Membership,
        derivations: Derivations | None = None,
    ) -> None:
        """If `derivations` is given, it gets the first way in which each row is derived."""
        self.rules_of, self.holds, self.derivations = rules_of, holds, derivations
        self.derived: defaultdict[Hashable, Relation] = defaultdict(Relation)
        self.facts, self.size = facts, 0
        self.triggers: defaultdict[Relation, list[Trigger]] = defaultdict(list)
        self.new: dict[Relation, Rows] = {}  # rows that the rules have not been tried on
        self.unstarted: deque[Trigger] = deque()  # rules whose premises had rows before the rule came
        self.goals: set[Goal] = set()  # those whose rules it has
        self.is_cut_short = False  # whether its last run left work undone

    def include(self, goal: Goal) -> tuple[set[Relation], set[Predicate]]:
        """Take in the rules that a goal needs. Give the told facts that they read, and what they negate."""
        told, negated = set[Relation](), set[Predicate]()
        for each in narrowed(goal, self.rules_of, self.goals, has_tail_calls=self.derivations is None):
            self._install(each)
            told.update(self.facts(atom[0]) for atom in each.rule.premises if _is_told(atom[0]))
            negated.update(predicate(atom) for _, atom in each.rule.tests if atom[0] not in BUILT_IN)
        return told, negated

    def can_serve(self, goal: Goal) -> bool:
        """Say whether it has done some of a goal's work, and would not burden the goal with other work."""
        if self.is_cut_short or self.size > MAX_ROWS // 10:
            return False
        needed = (each.rule.conclusion[0] for each in narrowed(goal, self.rules_of, set()))
        return goal in self.goals or not self.goals.isdisjoint(needed)

    def relation(self, name: Hashable) -> Relation:
        return self.facts(name) if _is_told(name) else self.derived[name]

    def _install(self, each: Narrowed) -> None:
        rule = each.rule
        sources = [self.relation(atom[0]) for atom in rule.premises]
        target = self.derived[rule.conclusion[0]]
        triggers = [Trigger(each, n, sources[:n] + sources[n + 1 :], target) for n in range(len(sources))]
        for source, trigger in zip(sources, triggers, strict=True):
            self.triggers[source].append(trigger)
        if all(source.rows for source in sources):
            smallest = min(triggers, key=lambda one: len(sources[one.first or 0].rows), default=None)
            self.unstarted.append(smallest or Trigger(each, None, [], target))

    def ask(self, goal: Goal, values: Row) -> None:
        if goal.bound:
            self._add(self.derived[goal.demand], Rows.of([values]))

    def notice(self, relation: Relation, rows: Rows) -> None:
        """Take note of rows that a relation has gained."""
        if relation in self.triggers:
            self.new.setdefault(relation, Rows()).include(rows.groups.items())

    def run(self, deadline: Deadline, most: float = inf) -> bool:
        """Derive rows, and say whether all have been derived. Stop soon after the `most` new ones."""
        end, new = self.size + most, self.new
        while self.unstarted and self.size <= end:
            first = (trigger := self.unstarted.popleft()).first
            premises = trigger.rule.rule.premises
            rows = Rows.of([()]) if first is None else self.relation(premises[first][0]).rows
            self._fire(trigger, rows, deadline)
        while new and self.size <= end:
            rows = new.pop(relation := next(iter(new)))
            deadline.check(ROW_WORK * len(rows))
            for trigger in self.triggers[relation]:
                self._fire(trigger, rows, deadline)
        self.is_cut_short = bool(new or self.unstarted)
        return not self.is_cut_short

    def _fire(self, trigger: Trigger, rows: Rows, deadline: Deadline) -> None:
        if not trigger.join:
            if not rows or not all(other.rows for other in trigger.others):
                return  # and no index is built for it
            rule = trigger.rule.rule
            traced = variables(rule.premises) if self.derivations is not None else []
            trigger.join = join(
                rule, trigger.first, [*rule.conclusion[1:], *traced], self.relation, self.holds
            )
        if found := Rows().include(trigger.join(rows.groups.items(), deadline), MAX_ROWS - self.size):
            self._add(
                trigger.target, found if self.derivations is None else self._traced(trigger.rule, found)
            )

    def _add(self, relation: Relation, rows: Rows) -> None:
        relation.add(rows)
        self.size += len(rows)
        if relation in self.new:
            self.notice(relation, rows)
        elif rows and relation in self.triggers:
            self.new[relation] = rows

    def _traced(self, each: Narrowed, found: Rows) -> Rows:
        """Split the values of a rule's variables off its conclusions, and note them for each new row."""
        assert self.derivations is not None
        (name, *terms), names = each.rule.conclusion, variables(each.rule.premises)
        for row in sorted(found) if type(name) is Goal else ():
            if (key := (name.predicate, row[: len(terms)])) not in self.derivations:
                theta: Substitution = dict(zip(names, zip(row[len(terms) :]), strict=True))
                self.derivations[key] = each.original and (each.original, theta)
        return Rows.of(row[: len(terms)] for row in found)


def _is_told(name: Hashable) -> bool:
    return type(name) is tuple and type(name[1]) is int
