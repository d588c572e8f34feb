"""Answers from Horn clauses: backward chaining, with three refinements that keep it linear on ancestors.

The premise with the most values goes first. A last premise that only hands its answers up gets no table of
its own. And a transitive relation is built up one link at a time.
"""

from collections.abc import Iterator, Sequence

from kb.deadline import Deadline
from kb.fol.rules.horn import Rule, from_falsehood, standardise_apart, variant
from kb.fol.rules.steps import Step
from kb.fol.rules.tabled import Attempt, Backward, Table
from kb.syntax.first_order.terms import Compound, Substitution, Term, variables
from kb.syntax.first_order.unification import resolved, unify

TURN = 30  # pieces of work for each rule. Most questions take one turn


def by_tabling(rules: Sequence[Rule], answer: Compound, deadline: Deadline) -> Iterator[Compound | None]:
    """Yield each instance of the answer that follows from the rules, and None after each turn."""
    search = Tabling(linearised(rules), [Rule((answer,), answer), *from_falsehood(answer, rules)], deadline)
    for work, step in enumerate(search.run(), 1):
        if step:
            yield step.atom
        if work % (TURN * len(rules) + 1) == 0:
            yield None


class Tabling(Backward):
    """Its steps are not for showing."""

    def __init__(self, rules: Sequence[Rule], queries: Sequence[Rule], deadline: Deadline) -> None:
        super().__init__(rules, queries, deadline)
        self.derived = {rule.conclusion[0] for rule in rules if rule.premises}
        self.last_calls: set[tuple[Table, Term]] = set()

    def fol_bc_and(self, attempt: Attempt) -> Step | None:
        (premises, conclusion), done = attempt.instance, len(attempt.proved)
        rest = sorted(premises[done:], key=self.unbound_arguments)
        if len(rest) == 1 and variables(rest) and variant(conclusion) == attempt.table.goal:
            self.last_call(attempt.table, rest[0], conclusion)
            return None
        return super().fol_bc_and(attempt._replace(instance=Rule((*premises[:done], *rest), conclusion)))

    def unbound_arguments(self, goal: Compound) -> tuple[bool, int, bool]:
        """Rank a premise. One with few unbound arguments has few answers, so it should go first."""
        unknown = sum(type(argument) is not tuple for argument in goal[1:])
        return 0 < unknown == len(goal) - 1, unknown, goal[0] in self.derived

    def last_call(self, table: Table, goal: Compound, conclusion: Compound) -> None:
        """Let the goal's rules answer for the table. Else each of n ancestors would get a list of its own."""
        pair = variant(("", goal, conclusion))
        if (table, pair) in self.last_calls:
            return
        self.last_calls.add((table, pair))
        self.steps.append(Step("goal", goal))
        theta: Substitution
        for rule in reversed(self.rules.unifiable(goal)):
            _, goal, conclusion = standardise_apart(pair, rule.atoms)
            if unify(goal, rule.conclusion, theta := {}):
                instance = Rule(rule.under(theta).premises, resolved(conclusion, theta))
                self.schedule(Attempt(table, rule, instance, depth=0))


def linearised(rules: Sequence[Rule]) -> list[Rule]:
    """Replace R(x, y) & R(y, z) -> R(x, z) by Link(x, y) & R(y, z) -> R(x, z), where R's other rules link."""
    links = {rule.conclusion[0]: f"$link {rule.conclusion[0]}" for rule in rules if _is_transitivity(rule)}
    result = [
        Rule(premises, (links.get(conclusion[0], conclusion[0]), *conclusion[1:]))
        for premises, conclusion in rules
        if not _is_transitivity(Rule(premises, conclusion))
    ]
    for name, link in links.items():
        result.append(Rule(((link, "x", "z"),), (name, "x", "z")))
        result.append(Rule(((link, "x", "y"), (name, "y", "z")), (name, "x", "z")))
    return result


def _is_transitivity(rule: Rule) -> bool:
    if len(rule.premises) != 2:
        return False
    name = rule.conclusion[0]
    conclusion, *premises = variant(("", rule.conclusion, *rule.premises))[1:]
    return bool(conclusion == (name, 0, 1)) and set(premises) == {(name, 0, 2), (name, 2, 1)}
