"""What facts and rules make true in a closed world, worked out from the sentences as they were told.

This is backward chaining with a table for each goal. It shares no code with the rule engine, on purpose.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import count
from typing import NamedTuple

from kb.deadline import Deadline
from kb.formula import And, Constant, Formula, Iff, Implies, Not, Or
from kb.proofs.checker.conversion import normal_form
from kb.syntax.first_order.declarations import Declarations
from kb.syntax.first_order.formulas import (
    Exists,
    ForAll,
    Predication,
    Quantifier,
    free_variables,
    instantiate,
)
from kb.syntax.first_order.signature import atoms
from kb.syntax.first_order.terms import (
    BUILT_IN,
    COMPARISONS,
    EQUALS,
    Compound,
    Substitution,
    is_variable,
    number,
    substitute,
    variables,
)
from kb.syntax.first_order.unification import match


class NoMeaning(Exception):
    """The sentences do not settle what is derivable. The message says why."""


def compares(atom: Compound) -> bool:
    """Give the value of an equation or a comparison between two constants."""
    sign, (left,), (right,) = atom
    return bool(left == right if sign == EQUALS else COMPARISONS[sign](number(left), number(right)))


class World:
    """The facts and rules among some sentences. Variables range over what they and the query name."""

    def __init__(self, sentences: Iterable[Formula], query: Formula, declared: Declarations) -> None:
        self.declared, self._numbers = declared, count()
        self.facts: defaultdict[str, list[Compound]] = defaultdict(list)
        self.rules: defaultdict[str, list[tuple[Compound, Formula]]] = defaultdict(list)
        self.things = {term for atom in atoms(query) for term in atom[1:] if _is_constant(term)}
        self._indexes: dict[Hashable, dict[Hashable, list[Compound]]] = {}
        for sentence in sentences:
            if type(sentence) is Predication:
                self.facts[sentence.atom[0]].append(sentence.atom)
                self.things.update(filter(_is_constant, sentence.atom[1:]))
                continue
            self.things.update(term for atom in atoms(sentence) for term in atom[1:] if _is_constant(term))
            for head, given in self._rules_in(sentence, [], declared.are_closed(sentence)):
                self.rules[head[0]].append((head, And.of(given)))

    def _rules_in(
        self, claim: Formula, given: list[Formula], is_closed: bool
    ) -> Iterator[tuple[Compound, list[Formula]]]:
        """Yield each atom that a sentence concludes, with its conditions."""
        cases: list[tuple[Formula, list[Formula]]] = []
        match claim:
            case Predication():
                yield claim.atom, given
            case ForAll():
                cases = [(self.opened(claim), [])]
            case And():
                cases = [(part, []) for part in claim.operands]
            case Implies(operands=[premise, conclusion]):
                cases = [(conclusion, [premise])]
            case Iff(operands=[left, right]):  # a closed definition is not read towards its cases
                ways = (left, right), (right, left)
                cases = [(b, [a]) for a, b in ways if not (is_closed and _has_cases(b))]
            case Not(operands=[Not(operands=[inner])]):
                cases = [(inner, [])]
            case Or() if len(claims := [part for part in claim.operands if type(part) is not Not]) == 1:
                cases = [(claims[0], [part.operands[0] for part in claim.operands if type(part) is Not])]
        for part, more in cases:
            yield from self._rules_in(part, given + more, is_closed)

    def opened(self, formula: Quantifier) -> Formula:
        """Give the body, with a variable that no sentence has."""
        return instantiate(formula.body, {formula.variable: f"#{next(self._numbers)}"})

    def facts_like(self, goal: Compound) -> list[Compound]:
        """List the told facts that agree with a goal, which has None for each unknown argument."""
        places = tuple([place for place, term in enumerate(goal) if term is not None])
        if (index := self._indexes.get(key := (goal[0], len(goal), places))) is None:
            index = self._indexes[key] = {}
            for fact in (fact for fact in self.facts[goal[0]] if len(fact) == len(goal)):
                index.setdefault(tuple([_flat(fact)[place] for place in places]), []).append(fact)
        return index.get(tuple([goal[place] for place in places]), [])


class Attempt(NamedTuple):
    """The head answers the goal if the conditions hold."""

    goal: Hashable
    head: Compound
    conditions: tuple[Formula, ...]
    theta: Substitution


class Chaining:
    """A negation is put to the next `Chaining`, which finishes its work before it answers."""

    def __init__(self, world: World, deadline: Deadline) -> None:
        self.world, self.deadline = world, deadline
        self._open = frozenset[Formula]()  # the questions that wait for this one's answer
        self._tables: dict[Hashable, set[Compound]] = {}
        self._waiting: defaultdict[Hashable, list[tuple[Compound, Attempt]]] = defaultdict(list)
        self._agenda: list[Attempt] = []
        self._next: Chaining | None = None

    def holds(self, sentence: Formula, above: frozenset[Formula] = frozenset()) -> bool:
        """Give the value of a sentence in negation normal form."""
        if sentence in above:
            raise NoMeaning(f"{sentence} depends on its own negation")
        if sentence not in self._tables:
            self._tables[sentence], self._open = set(), above | {sentence}
            self._agenda.append(Attempt(sentence, ("",), (sentence,), {}))
            while self._agenda:
                self.deadline.check(0)
                self._advance(self._agenda.pop())
        return bool(self._tables[sentence])

    def _advance(self, attempt: Attempt) -> None:
        goal, head, conditions, theta = attempt
        if not conditions:
            if unknown := variables([answer := substitute(theta, head)]):
                self._try_each_thing(attempt, unknown[0])
            else:
                self._answer(goal, answer)
            return
        place = min(range(len(conditions)), key=lambda n: _effort(conditions[n], theta))
        first, rest = conditions[place], conditions[:place] + conditions[place + 1 :]
        unknown = [name for name in free_variables(first) if name not in theta]
        cases: Iterable[tuple[Formula, ...]] = []
        if isinstance(first, And):
            cases = [first.operands]
        elif isinstance(first, Or):
            cases = zip(first.operands)
        elif isinstance(first, Exists):
            cases = [(self.world.opened(first),)]
        elif isinstance(first, Predication) and first.atom[0] not in BUILT_IN:
            self._ask(_flat(substitute(theta, first.atom)), Attempt(goal, head, rest, theta))
        elif unknown:
            self._try_each_thing(attempt, unknown[0])
        elif self._passes(instantiate(first, theta)):
            cases = [()]
        self._agenda += [Attempt(goal, head, (*case, *rest), theta) for case in cases]

    def _try_each_thing(self, attempt: Attempt, name: str | int) -> None:
        self._agenda += [attempt._replace(theta=attempt.theta | {name: each}) for each in self.world.things]

    def _passes(self, test: Formula) -> bool:
        match test:
            case Constant():
                return test.value
            case Predication():
                return compares(_flat(test.atom))
            case Not(operands=[Predication(atom=atom)]) if atom[0] in BUILT_IN:
                return not compares(_flat(atom))
            case Not(operands=[Predication()]) | ForAll():
                if not all(a[0] in BUILT_IN or self.world.declared.is_closed(a[0]) for a in atoms(test)):
                    raise NoMeaning(f"{test} has a predicate that is not closed")
                self._next = self._next or Chaining(self.world, self.deadline)
                return not self._next.holds(normal_form(test, False, miniscope=False), self._open)
        raise NoMeaning(f"{test} cannot be a condition of a rule")

    def _ask(self, atom: Compound, attempt: Attempt) -> None:
        goal = (atom[0], *[None if is_variable(term) else term for term in atom[1:]])
        if goal not in self._tables:
            self._tables[goal] = {*self.world.facts_like(goal)}
            for head, condition in self.world.rules[atom[0]]:
                theta: Substitution = {}
                pairs = zip(_flat(head)[1:], goal[1:], strict=False)
                if len(head) == len(goal) and all(b is None or match(a, b, theta) for a, b in pairs):
                    conditions = (normal_form(condition, miniscope=False),)
                    self._agenda.append(Attempt(goal, head, conditions, theta))
        self._waiting[goal].append((atom, attempt))
        for answer in self._tables[goal]:
            self._resume(atom, attempt, answer)

    def _answer(self, goal: Hashable, answer: Compound) -> None:
        if answer not in self._tables[goal]:
            self._tables[goal].add(answer)
            for atom, attempt in self._waiting[goal]:
                self._resume(atom, attempt, answer)

    def _resume(self, atom: Compound, attempt: Attempt, answer: Compound) -> None:
        if match(atom, answer, theta := dict(attempt.theta)):
            self._agenda.append(attempt._replace(theta=theta))


def _effort(condition: Formula, theta: Substitution) -> int:
    """Rank a condition: first what needs no search, and last a test that still lacks a value."""
    if isinstance(condition, And | Exists) or all(name in theta for name in free_variables(condition)):
        return 0
    if isinstance(condition, Predication) and condition.atom[0] not in BUILT_IN:
        return 1 if any(not is_variable(term) or term in theta for term in condition.atom[1:]) else 2
    return 3 if isinstance(condition, Or) else 4


def _has_cases(formula: Formula) -> bool:
    return any(isinstance(part, Or | Quantifier | Iff | Implies | Not) for part in formula.parts())


def _is_constant(term: Compound) -> bool:
    return not is_variable(term) and len(term) == 1


def _flat(atom: Compound) -> Compound:
    if not all(is_variable(term) or len(term) == 1 for term in atom[1:]):
        raise NoMeaning(f"{Predication(atom)} has a function")
    return atom
