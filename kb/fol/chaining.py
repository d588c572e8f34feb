"""Horn clauses are refuted by backward chaining with tabling, which often ends where resolution goes on.

Its proof tree is then replayed as unit resolution, so that every proof has one form and one checker.
"""

from collections.abc import Generator, Sequence

from kb.clauses.ancestry import ancestry
from kb.deadline import Deadline
from kb.fol.prover.clause import ANSWER, ProverClause, Rule, apart, derive
from kb.fol.rules import horn
from kb.fol.rules.steps import Step
from kb.fol.rules.tabled import Backward
from kb.fol.turns import GaveUp
from kb.syntax.first_order.terms import Substitution, substitute
from kb.syntax.first_order.unification import UnifierTooLarge, resolved, unify

# It yields None often, and the empty clause if it finds it. It returns whether it has shown there is none.
Prover = Generator[ProverClause | None, None, bool]


def refute_by_tabling(premises: Sequence[ProverClause], deadline: Deadline) -> Prover:
    goals_first = sorted(premises, key=lambda premise: not premise.is_goal)
    rules = {horn.Rule.of(premise.literals): premise for premise in goals_first}
    deadline.check(len(rules))
    try:
        for answer in Backward([*rules], [horn.Rule((horn.FALSE,), (ANSWER,))], deadline).run():
            yield _replayed(answer.parents[0], rules, deadline) if answer else None
    except (GaveUp, OverflowError, RecursionError, UnifierTooLarge):
        return False
    return True


def _replayed(root: Step, premises: dict[horn.Rule, ProverClause], deadline: Deadline) -> ProverClause:
    """Give each step a unit clause that says at least as much. That of `false` is the empty clause."""
    units: dict[Step, ProverClause] = {}
    theta: Substitution
    for step in ancestry(root, lambda step: step.parents):
        assert step.rule
        clause, wanted = premises[step.rule], dict(zip(step.rule.premises, step.parents, strict=True))
        while wanted:
            deadline.check()
            atom = next(iter(wanted))
            unit = units[wanted.pop(atom)]
            unify(apart(unit.literals[0][1]), atom, theta := {})
            rest = [literal for literal in clause.literals if literal != (False, atom)]
            clause = derive(rest, Rule.RESOLVE, (unit, clause), theta)
            renaming = clause.renaming or {}
            wanted = {substitute(renaming, resolved(each, theta)): by for each, by in wanted.items()}
        units[step] = clause
    return units[root]
