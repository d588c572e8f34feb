"""Facts and rules, with the work that earlier questions have done on them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from itertools import count

from kb.deadline import NEVER, Deadline
from kb.fol.rules.demand import Goal, linearised
from kb.fol.rules.evaluation import Derivations, Evaluation
from kb.fol.rules.relation import Group, Relation, Rows
from kb.fol.rules.rule import LINK, Places, Predicate, Row, Rule, predicate
from kb.syntax.first_order.terms import BUILT_IN, Compound

FIRST_TRY = 200  # rows that one way to answer may derive, before another has its turn
MANY_TESTS = 2000  # of one negated predicate. After so many, all its rows are derived at once
KEPT = 256  # evaluations
DEEP = 20  # negations, each of which waits for the next. Python's stack would not hold hundreds


class Database:
    def __init__(self) -> None:
        self.facts: defaultdict[Predicate, Relation] = defaultdict(Relation)
        self.rules: defaultdict[Predicate, list[Rule]] = defaultdict(list)
        self._linear: dict[Predicate, Sequence[Rule]] = {}
        self._evaluations: dict[Goal, Evaluation] = {}  # each by its first goal
        self._latest: Goal | None = None  # whose evaluation may serve the next question too
        self._readers: defaultdict[Relation, list[Goal]] = defaultdict(list)  # go on when it gains rows
        self._negators: defaultdict[Relation, list[Goal]] = defaultdict(list)  # start again when it does
        self._ways: dict[Goal, list[Goal]] = {}  # to answer a goal, with the last one that did so first
        self._tests: defaultdict[Predicate, int] = defaultdict(int)
        self._deadline = NEVER  # of the question in hand
        self._depth = 0  # of the negation in hand

    # Changing it

    def add_facts(self, name: Predicate, groups: Iterable[Group]) -> None:
        self._forget(self._negators.pop(relation := self.facts[name], ()))
        if relation not in self._readers and not relation.indexes:  # nobody needs to know which are new
            relation.rows.include(groups)
            return
        relation.add(new := Rows().include(groups))
        if new:
            for goal in self._readers.get(relation, ()):
                if evaluation := self._evaluations.get(goal):
                    evaluation.notice(relation, new)

    def remove_fact(self, name: Predicate, row: Row) -> None:
        (relation := self.facts[name]).remove(row)
        self._forget([*self._negators.pop(relation, ()), *self._readers.pop(relation, ())])

    def add_rules(self, rules: Iterable[Rule], *, are_unused: bool = False) -> None:
        """`are_unused` says that no other rule has their predicates, so that all work stays valid."""
        for rule in rules:
            self.rules[predicate(rule.conclusion)].append(rule)
        if not are_unused:
            self.forget_all()

    def remove_rules(self, rules: Iterable[Rule]) -> None:
        for rule in rules:
            self.rules[predicate(rule.conclusion)].remove(rule)
            self.forget_all()

    def forget_all(self) -> None:
        for work in self._linear, self._evaluations, self._readers, self._negators, self._ways, self._tests:
            work.clear()

    def _forget(self, goals: Iterable[Goal]) -> None:
        for goal in goals:
            self._evaluations.pop(goal, None)
            self._tests.pop(goal.predicate, None)

    # Asking it

    def rows(self, name: Predicate, places: Places, values: Row, deadline: Deadline) -> Collection[Row]:
        """Give the rows of a predicate that have these values in these places. Do not change the result."""
        if not self.rules.get(name):
            return self.facts[name].matching(places, values, name[1])
        self._deadline, whole = deadline, Goal(name)
        ways = (
            [whole] if whole in self._evaluations or not places else self._ways_to(Goal(name, places, True))
        )
        given, most = dict(zip(places, values, strict=True)), FIRST_TRY if ways[1:] else float("inf")
        while True:
            for goal in ways:
                first = goal if ways[1:] or self._depth or not goal.bound else self._host_of(goal)
                # It is put back only after the work, so that an error or Ctrl-C leaves none half done.
                evaluation = self._take(first, goal)
                evaluation.ask(goal, tuple([given[place] for place in goal.bound]))
                is_finished = evaluation.run(deadline, most)
                self._evaluations[first] = evaluation
                if is_finished:
                    ways.insert(0, ways.pop(ways.index(goal)))
                    return evaluation.derived[goal].matching(places, values, name[1])
            most *= 2

    def all_rows(self, names: Sequence[Predicate], deadline: Deadline) -> list[Collection[Row]]:
        """Give all rows of each predicate. One evaluation finds them, so that no rule is tried for each."""
        self._deadline, evaluation = deadline, Evaluation(self._rules_of, self._told, self._test)
        for name in deadline.pace(names):
            evaluation.include(Goal(name))
        evaluation.run(deadline)
        return [evaluation.derived[Goal(name)].rows for name in names]

    def _host_of(self, goal: Goal) -> Goal:
        """Is Rex a mammal? Is he an animal? Such questions need the same rules, and share an evaluation."""
        latest, kept = self._latest, self._evaluations
        if goal not in kept and latest in kept and kept[latest].can_serve(goal):
            return latest
        self._latest = goal
        return goal

    def _ways_to(self, goal: Goal) -> list[Goal]:
        """Is Eve an ancestor of Bob? Eve's descendants or Bob's ancestors may be far fewer, so they race."""
        if goal not in self._ways:
            singles = [goal._replace(bound=(place,)) for place in goal.bound] if goal.bound[1:] else []
            self._ways[goal] = [goal, *singles]
        return self._ways[goal]

    def derivations(self, name: Predicate, row: Row, deadline: Deadline) -> Derivations:
        """Derive one row again, and give how each row on the way was first found. That is a shallow way."""
        self._deadline, racers = deadline, list[tuple[Evaluation, Derivations]]()
        places = tuple(range(name[1]))
        choices = [places, *zip(places)] if places[1:] else [places]
        for turn in count():  # the ways race, as in `_ways_to`
            if turn < len(choices):
                goal, found = Goal(name, choices[turn]), Derivations()
                evaluation = Evaluation(self._rules_of, self._told, self._test, found)
                evaluation.include(goal)
                evaluation.ask(goal, tuple([row[place] for place in goal.bound]))
                racers.append((evaluation, found))
            evaluation, found = racers[turn % len(choices)]
            if evaluation.run(deadline, FIRST_TRY) or (name, row) in found:
                break
        return found

    def below(self, names: Iterable[Predicate]) -> dict[Predicate, Predicate | None]:
        """Give these predicates and all that their rules lead to, each with the one that led to it."""
        reached: dict[Predicate, Predicate | None] = dict.fromkeys(names)
        agenda = [*reached]
        for name in agenda:
            for rule in self.rules.get(name, ()):
                for atom in *rule.premises, *(atom for _, atom in rule.tests if atom[0] not in BUILT_IN):
                    if (other := predicate(atom)) not in reached:
                        reached[other] = name
                        agenda.append(other)
        return reached

    def _take(self, first: Goal, goal: Goal) -> Evaluation:
        """Take out the evaluation of a first goal, or begin it, and see that it has the rules for `goal`."""
        evaluation = self._evaluations.pop(first, None) or Evaluation(self._rules_of, self._told, self._test)
        if goal not in evaluation.goals:
            if len(self._evaluations) >= KEPT:
                del self._evaluations[next(iter(self._evaluations))]
            told, negated = evaluation.include(goal)
            below = [self.facts[name] for name in self.below(negated)]
            for listeners, relations in (self._readers, told), (self._negators, below):
                for relation in relations:
                    if first not in listeners[relation]:
                        listeners[relation].append(first)
        return evaluation

    def _told(self, name: Predicate) -> Relation:
        """The told facts of a transitive predicate are links."""
        return self.facts[name[0].removeprefix(LINK), name[1]]

    def _rules_of(self, name: Predicate) -> Sequence[Rule]:
        if name not in self._linear:
            rules = self._linear[name] = self.rules.get(name, ())
            if split := linearised(name, rules):
                self._linear[name], self._linear[LINK + name[0], name[1]] = split
        return self._linear[name]

    def _test(self, atom: Compound) -> Callable[[Row], bool]:
        name = predicate(atom)
        return partial(self._holds, name) if self.rules.get(name) else self.facts[name].rows.__contains__

    def _holds(self, name: Predicate, row: Row) -> bool:
        """Answer a negated condition as a question of its own. No negation is in a loop, so this ends."""
        self._tests[name] += 1
        self._depth += 1
        try:
            if self._depth % DEEP == 0 and Goal(name) not in self._evaluations:
                self._derive_strata(name)
            if self._tests[name] > MANY_TESTS:
                return row in self.rows(name, (), (), self._deadline)
            return bool(self.rows(name, tuple(range(name[1])), row, self._deadline))
        finally:
            self._depth -= 1

    def _derive_strata(self, top: Predicate) -> None:
        """Derive all rows of this predicate and the negated ones below it, the lowest first."""
        tests = (
            test for name in self.below([top]) for rule in self.rules.get(name, ()) for test in rule.tests
        )
        negated = dict.fromkeys([top, *(predicate(atom) for _, atom in tests if atom[0] not in BUILT_IN)])
        for name in sorted(negated, key=lambda name: len(self.below([name]))):
            self.rows(name, (), (), self._deadline)
