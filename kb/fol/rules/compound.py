"""A closed world with lists and other compound terms. It may have no end, so it is searched from the query.

This is tabling with tests. A test waits until its variables have values. A negation is a search of its own.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from kb.deadline import Deadline
from kb.fol.rules.horn import Rule
from kb.fol.rules.steps import Step
from kb.fol.rules.tabled import Attempt, Backward
from kb.fol.rules.translation import Translator
from kb.formula import Formula, Not
from kb.syntax.first_order.declarations import Declarations
from kb.syntax.first_order.formulas import Predication, instantiate
from kb.syntax.first_order.terms import BUILT_IN, COMPARISONS, EQUALS, Compound, number, variables
from kb.syntax.first_order.unification import unify

NOT = "$not"  # as a premise, (NOT, atom) is the negation of the atom
MAX_NEGATIONS = 100  # that wait for one another


class CompoundProgram:
    """Raises NoRules if a sentence, or the query, is neither a fact nor a rule."""

    def __init__(self, sentences: Iterable[Formula], query: Formula, declared: Declarations) -> None:
        self.translator = Translator(declared, has_functions=True)
        rules = [rule for sentence in sentences for rule in self.translator.sentence(sentence)]
        self.goal, asking = self.translator.query(query)
        self.sources: dict[Rule, Formula | None] = {}
        for rule in (*rules, *asking):
            tests = [atom if positive else (NOT, atom) for positive, atom in rule.tests]
            self.sources.setdefault(Rule((*rule.premises, *tests), rule.conclusion), rule.source)
        self._derived: dict[Compound, bool | None] = {}  # None while the search for the atom goes on
        self._depth = 0

    def answers(self, goal: Compound, deadline: Deadline) -> Iterator[Step]:
        return _Search(self, goal, deadline).answers()

    def passes(self, test: Compound, deadline: Deadline) -> bool:
        if test[0] == NOT:
            return not self.passes(test[1], deadline)
        if test[0] == EQUALS:
            return bool(unify(test[1], test[2], {}))
        if test[0] in COMPARISONS:
            return bool(COMPARISONS[test[0]](number(test[1][0]), number(test[2][0])))
        if test not in self._derived and self._depth < MAX_NEGATIONS:
            self._derived[test], self._depth = None, self._depth + 1
            self._derived[test], self._depth = any(self.answers(test, deadline)), self._depth - 1
        if (is_derived := self._derived.get(test)) is None:
            cause = f"{self.formula_of(test)} is negated inside a loop"
            raise ValueError(f"{cause}. Negate only what does not depend on the rule.")
        return is_derived

    def formula_of(self, test: Compound) -> Formula:
        if test[0] == NOT:
            return Not(self.formula_of(test[1]))
        if test[0] not in self.translator.meanings:
            return Predication(test)
        atom, meaning = self.translator.meanings[test[0]]
        return instantiate(meaning, dict(zip(atom[1:], test[1:], strict=True)))

    def grounds(self, answer: Step) -> tuple[set[Formula | None], list[Formula]]:
        """Give the sentences that an answer uses, and the tests that it passed."""
        steps, seen = [answer], {answer}
        for step in steps:
            steps += (new := [parent for parent in dict.fromkeys(step.parents) if parent not in seen])
            seen.update(new)
        tests = [self.formula_of(step.atom) for step in steps if not step.rule]
        return {self.sources.get(step.rule) for step in steps if step.rule}, [*dict.fromkeys(tests)]


class _Search(Backward):
    def __init__(self, program: CompoundProgram, goal: Compound, deadline: Deadline) -> None:
        super().__init__([*program.sources], [Rule((goal,), goal)], deadline)
        self.program = program

    def fol_bc_and(self, attempt: Attempt) -> Step | None:
        """Take a test as soon as it can be decided, and otherwise the premises in their order."""
        (premises, conclusion), done = attempt.instance, len(attempt.proved)
        rest = sorted(premises[done:], key=_turn)
        attempt = attempt._replace(instance=Rule((*premises[:done], *rest), conclusion))
        if not rest or not _is_test(test := rest[0]):
            return super().fol_bc_and(attempt)
        if not _is_ready(test):
            source, name = self.program.sources[attempt.rule], variables([test])[0]
            cause = f"no positive condition gives {name} a value, so it could be anything"
            raise ValueError(f"{source}: {cause}. Give it one in the query, or in a condition.")
        if self.program.passes(test, self.deadline):
            self.schedule(attempt._replace(proved=(*attempt.proved, Step("fact", test))))
        return None


def _turn(premise: Compound) -> int:
    if not _is_test(premise):
        return 1
    return 0 if _is_ready(premise) else 2


def _is_test(premise: Compound) -> bool:
    return premise[0] == NOT or premise[0] in BUILT_IN


def _is_ready(test: Compound) -> bool:
    """Two terms that do not unify are different, whatever values their variables get."""
    if test[0] == NOT and test[1][0] == EQUALS:
        return bool(test[1][1] == test[1][2]) or not unify(test[1][1], test[1][2], {})
    return not variables([test])
