"""Why an atom is not derived: for each rule that could give it, the condition that fails."""

from collections.abc import Iterator
from itertools import islice

from kb.answer import Failure
from kb.deadline import Deadline
from kb.fol.rules.program import Program
from kb.fol.rules.proofs import condition_formula
from kb.fol.rules.rule import THING, Rule, predicate
from kb.formula import And, Formula
from kb.syntax.first_order.formulas import Exists, free_variables
from kb.syntax.first_order.terms import (
    BUILT_IN,
    COMPARISONS,
    EQUALS,
    Compound,
    Literal,
    Substitution,
    is_variable,
    number,
    substitute,
    variables,
)
from kb.syntax.first_order.unification import match

MAX_WAYS = 1000  # in which some conditions hold. With more, all the conditions are named together


def failures(program: Program, goal: Compound, deadline: Deadline) -> list[Failure]:
    found = []
    for rule in program.database.rules.get(predicate(goal), ()):
        theta: Substitution = {}
        if rule.source is not None and match(rule.conclusion, goal, theta):
            found.append(Failure(rule.source, _failing(program, rule, theta, deadline)))
    return [*dict.fromkeys(found)]


def _failing(program: Program, rule: Rule, theta: Substitution, deadline: Deadline) -> Formula:
    """Try the conditions in turn, up to the first that no values pass."""
    premises = [(True, substitute(theta, atom)) for atom in rule.premises]
    tests = [(positive, substitute(theta, atom)) for positive, atom in rule.tests]
    ways: list[Substitution] = [{}]
    tried: list[Literal] = []
    for condition in _in_order(premises, tests):
        if not variables([condition[1]]):
            if not any(True for _ in _ways(program, condition, {}, deadline)):
                return condition_formula(program, *condition)
            continue
        tried.append(condition)
        if len(ways) <= MAX_WAYS:
            passing = (more for way in ways for more in _ways(program, condition, way, deadline))
            if not (ways := [*islice(passing, MAX_WAYS + 1)]):
                break
    if tried and tried[-1][1][0] == THING:  # nothing is named, so a variable has no value at all
        tried = premises + tests
    conditions = [each for each in tried if each[1][0] != THING]
    together = And.of([condition_formula(program, *each) for each in conditions])
    return Exists.over(free_variables(together), together)


def _in_order(premises: list[Literal], tests: list[Literal]) -> Iterator[Literal]:
    """Take a condition as soon as its variables have values, and otherwise one that has some value."""
    known: set[str | int] = set()

    def effort(condition: Literal) -> tuple[bool, bool, bool]:
        has_value = [not is_variable(term) or term in known for term in condition[1][1:]]
        return not all(has_value), condition in tests, not any(has_value)

    left = premises + tests
    while left:
        left.remove(condition := min(left, key=effort))
        known.update(variables([condition[1]]))
        yield condition


def _ways(
    program: Program, condition: Literal, way: Substitution, deadline: Deadline
) -> Iterator[Substitution]:
    """Extend the values so that the condition holds."""
    positive, atom = condition[0], substitute(way, condition[1])
    deadline.check()
    if atom[0] in BUILT_IN:
        sign, (a,), (b,) = atom
        if positive == (a == b if sign == EQUALS else COMPARISONS[sign](number(a), number(b))):
            yield way
    elif positive:
        names = variables([atom])
        for row in deadline.pace(program.answers(atom, deadline)):
            yield way | dict(zip(names, zip(row), strict=True))
    elif not program.answers(atom, deadline):
        yield way
