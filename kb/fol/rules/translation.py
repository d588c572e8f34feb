"""From sentences and queries to rules (the Lloyd-Topor transformation).

A condition with | becomes several rules. One that says "there is none" gets a predicate of its own, which is
then negated. Only a closed predicate can be negated, and != needs unique names.
"""

from collections.abc import Iterator
from itertools import count, product
from math import prod

from kb.errors import FaultyRule
from kb.fol.clausify import normal_form, standardise
from kb.fol.rules.rule import CLASH, THING, Rule
from kb.formula import And, Cardinality, Constant, Formula, Iff, Implies, Not, Or, Xor
from kb.syntax.first_order.declarations import Declarations
from kb.syntax.first_order.formulas import Exists, ForAll, Predication, Quantifier, free_variables
from kb.syntax.first_order.terms import BUILT_IN, EQUALS, Compound, Literal, Substitution, variables
from kb.syntax.first_order.unification import resolved, unify

MAX_CASES = 1024  # rules from one condition
MAX_IFFS = 6  # in one sentence, since each may double its rules
MAX_CONDITIONS = 100  # in one rule


class NoRules(Exception):
    """The sentence says more than rules can, so it is left to the prover."""


def is_flat(atom: Compound) -> bool:
    """Say whether each argument is a variable or a constant."""
    return all(type(term) is not tuple or len(term) == 1 for term in atom[1:])


class Translator:
    """`meanings` has what each new predicate says of its arguments."""

    def __init__(self, declared: Declarations, *, has_functions: bool = False) -> None:
        """Rules that have functions are for tabling, where the goal may give a variable its value."""
        self.declared, self.has_functions = declared, has_functions
        self.meanings: dict[str, tuple[Compound, Formula]] = {}
        self._numbers = count(1)

    def sentence(self, sentence: Formula) -> list[Rule]:
        _check_form(sentence, self.has_functions)
        return [*self._concluding(standardise(sentence), [], sentence)]

    def query(self, query: Formula) -> tuple[Compound, list[Rule]]:
        """Give the atom of a new predicate that is true of the answers, and its rules."""
        _check_form(query, self.has_functions)
        return self._defining(standardise(query), query)

    def _concluding(self, head: Formula, given: list[Formula], source: Formula) -> Iterator[Rule]:
        match head:
            case ForAll():
                yield from self._concluding(head.body, given, source)
            case And():
                for part in head.operands:
                    yield from self._concluding(part, given, source)
            case Implies(operands=[premise, conclusion]):
                yield from self._concluding(conclusion, [*given, premise], source)
            case Iff(operands=[left, right]):
                yield from self._one_way(left, right, given, source)
                yield from self._one_way(right, left, given, source)
            case Predication() if head.atom[0] not in BUILT_IN:
                yield from self._rules(head.atom, given, source)
            case Not(operands=[Not(operands=[claim])]):
                yield from self._concluding(claim, given, source)
            case Not(operands=[denied]):
                yield from self._rules((CLASH,), [*given, denied], source)
            case Predication() | Constant():
                yield from self._rules((CLASH,), [*given, Not(head)], source)
            case Or() if len(claims := [part for part in head.operands if type(part) is not Not]) < 2:
                denied_parts = [part.operands[0] for part in head.operands if type(part) is Not]
                yield from self._concluding(Or.of(claims), [*given, *denied_parts], source)
            case _ if self.declared.are_closed(source):
                cause = "in a closed world only facts and rules make something true, and this is neither"
                raise FaultyRule(source, f"{cause}. Say which case holds, or leave a predicate open.")
            case _:
                raise NoRules

    def _one_way(self, a: Formula, b: Formula, given: list[Formula], source: Formula) -> list[Rule]:
        """Translate a -> b. If b has cases and is closed, it can only be checked."""
        if self.declared.are_closed(source) and not isinstance(b, Predication) and _has_cases(b):
            return self._rules((CLASH,), [*given, a, Not(b)], source, is_checked=False)
        return [*self._concluding(b, [*given, a], source)]

    def _defining(self, condition: Formula, source: Formula) -> tuple[Compound, list[Rule]]:
        atom: Compound = (f"${next(self._numbers)}", *free_variables(condition))
        rules = self._rules(atom, [condition], source, is_checked=False)
        self.meanings[atom[0]] = atom, condition
        return atom, rules

    def _rules(
        self, conclusion: Compound, given: list[Formula], source: Formula, is_checked: bool = True
    ) -> list[Rule]:
        """With `is_checked`, refuse a test whose variable could be anything."""
        condition, rules = And.of(given), list[Rule]()
        for case in self._cases(_negation_normal(condition), rules, source):
            if (rule := _rule(conclusion, case, source)) and self.has_functions:
                rules.append(rule)
            elif rule:
                bound = set(variables(rule.premises))
                tested = [name for name in variables(atom for _, atom in rule.tests) if name not in bound]
                if tested and not self.declared.closes_anything:
                    raise NoRules
                if is_checked and (loose := [name for name in tested if name in free_variables(condition)]):
                    cause = f"no positive condition gives {loose[0]} a value, so it could be anything"
                    raise FaultyRule(source, f"{cause}. Add a condition that says what {loose[0]} is.")
                unbound = [name for name in variables([rule.conclusion, *tested]) if name not in bound]
                rules.append(rule._replace(premises=(*rule.premises, *((THING, each) for each in unbound))))
        return rules

    def _cases(self, condition: Formula, rules: list[Rule], source: Formula) -> list[list[Literal]]:
        """Give the ways in which a condition can hold. The rules of new predicates are added to `rules`."""
        match condition:
            case Predication():
                return [[(True, condition.atom)]]
            case Not(operands=[Predication(atom=atom)]):
                if not (
                    self.declared.has_unique_names
                    if atom[0] in BUILT_IN
                    else self.declared.is_closed(atom[0])
                ):
                    raise NoRules
                return [[(False, atom)]]
            case Constant():
                return [[]] if condition.value else []
            case Exists():
                return self._cases(condition.body, rules, source)
            case ForAll():
                if not (self.declared.are_closed(condition) or self.declared.is_all_closed):
                    raise NoRules
                atom, more = self._defining(Exists(condition.variable, Not(condition.body)), source)
                rules += more
                return [[(False, atom)]]
        parts = [self._cases(part, rules, source) for part in condition.operands]
        if isinstance(condition, Or):
            return [case for cases in parts for case in cases]
        if prod(map(len, parts)) > MAX_CASES:
            raise NoRules
        return [[literal for case in chosen for literal in case] for chosen in product(*parts)]


def _check_form(formula: Formula, has_functions: bool) -> None:
    if sum(isinstance(part, Iff) for part in formula.parts()) > MAX_IFFS:
        raise NoRules
    for part in formula.parts():
        is_too_deep = not has_functions and isinstance(part, Predication) and not is_flat(part.atom)
        if is_too_deep or isinstance(part, Xor | Cardinality):
            raise NoRules


def _negation_normal(formula: Formula) -> Formula:
    return normal_form(formula, True, lambda kind, variable, body: kind(variable, body))


def _has_cases(formula: Formula) -> bool:
    return any(isinstance(part, Or | Quantifier | Iff | Implies | Not) for part in formula.parts())


def _rule(conclusion: Compound, conditions: list[Literal], source: Formula) -> Rule | None:
    """Solve the equations among the conditions, or give None if they cannot hold."""
    if len(conditions) > MAX_CONDITIONS:
        raise NoRules
    theta: Substitution = {}
    premises, tests = [], []
    for positive, atom in conditions:
        if positive and atom[0] == EQUALS:
            if not unify(atom[1], atom[2], theta):
                return None
        elif positive and atom[0] not in BUILT_IN:
            premises.append(atom)
        else:
            tests.append((positive, atom))
    return Rule(
        resolved(conclusion, theta),
        tuple(dict.fromkeys(resolved(atom, theta) for atom in premises)),
        tuple((positive, resolved(atom, theta)) for positive, atom in tests),
        source,
        {name: resolved(name, theta) for name in theta},
    )
