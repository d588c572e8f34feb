"""Sentences as a program of facts and rules, and queries as questions to its database."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from kb.deadline import Deadline
from kb.errors import FaultyRule
from kb.fol.rules.database import Database
from kb.fol.rules.relation import group_of
from kb.fol.rules.rule import CLASH, LINK, THING, Predicate, Row, Rule, predicate, row_of
from kb.fol.rules.translation import NoRules, Translator, is_flat
from kb.formula import And, Formula, Iff, Implies
from kb.syntax.first_order.declarations import Declarations
from kb.syntax.first_order.facts import constants_of
from kb.syntax.first_order.formulas import ForAll, Predication
from kb.syntax.first_order.signature import atoms
from kb.syntax.first_order.terms import BUILT_IN, Compound, Substitution, substitute

MAX_QUERIES = 200  # whose rules are kept


class Inference(NamedTuple):
    """An atom, and the instance of a rule that gives it. A told fact has no rule."""

    atom: Compound
    rule: Rule | None
    theta: Substitution


class Program:
    """`others` are the sentences that are neither facts nor rules without functions."""

    def __init__(self, sentences: Iterable[Formula], declared: Declarations) -> None:
        self.declared, self.database, self.translator = declared, Database(), Translator(declared)
        self.others: dict[Formula, None] = {}
        self._rules: dict[Formula, list[Rule]] = {}  # of each sentence that has any
        self._negating: dict[Formula, None] = {}  # the sentences whose rules negate a predicate
        self._mentioned = Counter[str]()  # the constants of the sentences that are no facts
        self._things: Counter[str] | None = None  # how often each constant stands. Counted only if needed
        self._queries: dict[Formula, Compound] = {}
        self.add(sentences)

    # Telling

    def add(self, sentences: Iterable[Formula]) -> None:
        """Take in sentences that are new to it. After an error it is of no further use."""
        facts: defaultdict[Predicate, list[Compound]] = defaultdict(list)
        rules, named = list[Rule](), list[str]()
        for sentence in sentences:
            if type(sentence) is Predication and (names := constants_of(sentence.atom)) is not None:
                facts[sentence.atom[0], len(names)].append(sentence.atom)
                continue
            named += _constants_in(sentence)
            try:
                own = self._rules[sentence] = self.translator.sentence(sentence)
            except NoRules:
                self.others[sentence] = None
                continue
            rules += own
            if any(map(_negated_in, own)):
                self._negating[sentence] = None
        for name, told in facts.items():
            self.database.add_facts(name, map(group_of, told))
        if self._things is not None:
            self._count(
                [*named, *(name for told in facts.values() for atom in told for name in row_of(atom))]
            )
        self._mentioned.update(named)
        if rules:
            self._install(rules)
            self._check_negations()

    def remove(self, sentences: Collection[Formula]) -> bool:
        """Take sentences out. False says that it could not, and is of no further use."""
        for sentence in sentences:
            if type(sentence) is Predication and (row := constants_of(sentence.atom)) is not None:
                self.database.remove_fact(predicate(sentence.atom), row)
                for name in row if self._things is not None else ():
                    self._count_off(name)
            elif self._things is not None:  # this may be the last rule that speaks of everything
                return False
            else:
                self._mentioned.subtract(_constants_in(sentence))
                self.others.pop(sentence, None)
                self._negating.pop(sentence, None)
                self.database.remove_rules(self._rules.pop(sentence, []))
        return True

    def _install(self, rules: list[Rule], *, are_unused: bool = False) -> None:
        self.database.add_rules(rules, are_unused=are_unused)
        if any(atom[0] == THING for rule in rules for atom in rule.premises):
            self.things()

    def _check_negations(self) -> None:
        """Refuse a rule that negates a predicate which leads back to it: that has no one meaning."""
        negating: defaultdict[Predicate, list[Rule]] = defaultdict(list)
        for rule in (rule for sentence in self._negating for rule in self._rules[sentence]):
            for name in _negated_in(rule):
                negating[name].append(rule)
        for negated, rules in negating.items():
            reached = self.database.below([negated])
            for rule in (rule for rule in rules if predicate(rule.conclusion) in reached):
                path = [predicate(rule.conclusion)]
                while earlier := reached[path[-1]]:
                    path.append(earlier)
                loop = [name for name, _ in reversed(path) if name[0] != "$"]
                cause = f"this rule has a negation inside a loop: {' needs '.join([loop[-1], *loop])}"
                raise FaultyRule(rule.source, f"{cause}. Negate only what does not depend on the rule.")

    # The things that are named

    def things(self) -> Collection[str]:
        if self._things is None:
            rows = [row for relation in self.database.facts.values() for row in relation.rows]
            self._things = Counter()
            self._count([*self._mentioned.elements(), *(name for row in rows for name in row)])
        return self._things

    def _count(self, names: list[str]) -> None:
        assert self._things is not None
        self._things.update(names)
        self.database.add_facts((THING, 1), [((), {*names})] if names else [])

    def _count_off(self, name: str) -> None:
        assert self._things is not None
        self._things[name] -= 1
        if not self._things[name]:
            del self._things[name]
            self.database.remove_fact((THING, 1), (name,))

    def name_things(self, names: Iterable[str]) -> None:
        self.things()
        self._count([*names])

    # Asking

    def goal(self, query: Formula) -> Compound | None:
        """Give an atom that is derived for just the query's answers, or None if rules cannot decide that."""
        if self.others and not self.declared.closes_anything:
            return None
        if type(query) is Predication and query.atom[0] not in BUILT_IN and is_flat(query.atom):
            goal = query.atom
        elif not (goal := self._queries.get(query) or self._translated(query)):
            return None
        if self.others:  # they cannot change a closed predicate that they do not conclude
            needed = {name for name, _ in self.database.below([predicate(goal)]) if name[0] != "$"}
            concluded = {atom[0] for each in self.others for atom in _conclusions_of(each)}
            if (
                not needed
                or not all(map(self.declared.is_closed, needed))
                or not needed.isdisjoint(concluded)
            ):
                return None
        return goal

    def _translated(self, query: Formula) -> Compound:
        """Give the goal of a query's new rules, or () if it has no rules."""
        if len(self._queries) >= MAX_QUERIES:
            self._queries.clear()
            self.database.rules.clear()
            self.database.add_rules(rule for rules in self._rules.values() for rule in rules)
        try:
            goal, rules = self.translator.query(query)
        except NoRules:
            return ()
        self._install(rules, are_unused=True)
        self._queries[query] = goal
        return goal

    def strangers(self, query: Formula) -> list[str]:
        """List the constants that only the query has, if a rule speaks of everything and so of them too."""
        return [] if self._things is None else [n for n in _constants_in(query) if n not in self._things]

    @property
    def lacks_things(self) -> bool:
        """A rule speaks of everything, but nothing is named."""
        return self._things is not None and not self._things

    @property
    def has_constraints(self) -> bool:
        return bool(self.database.rules.get((CLASH, 0)))

    def is_consistent(self, deadline: Deadline) -> bool:
        return not self.has_constraints or not self.database.rows((CLASH, 0), (), (), deadline)

    def answers(self, goal: Compound, deadline: Deadline) -> Collection[Row]:
        """Give the values of a goal's variables, in their order of appearance, for which it is derived."""
        terms = goal[1:]
        places = tuple([place for place, term in enumerate(terms) if type(term) is tuple])
        rows = self.database.rows(predicate(goal), places, tuple([terms[n][0] for n in places]), deadline)
        sought = [terms.index(name) for name in dict.fromkeys(terms) if type(name) is not tuple]
        if len(sought) == len(terms):
            return rows
        for place, term in enumerate(terms):
            if type(term) is not tuple and (first := terms.index(term)) != place:
                rows = [row for row in rows if row[place] == row[first]]
        return [tuple([row[place] for place in sought]) for row in rows]

    def derivation(self, goal: Compound, deadline: Deadline) -> list[Inference]:
        """List the inferences that give a derived atom, each after those of its premises.

        An atom whose name begins with $ is the engine's own: see `THING`, `CLASH` and `Translator.meanings`.
        """
        found = self.database.derivations(predicate(goal), row_of(goal), deadline)
        done: dict[Compound, Inference] = {}
        stack = [goal]
        while stack:
            way = found.get((predicate(atom := stack[-1]), row_of(atom)))
            if not way or self._is_told(atom):
                done.setdefault(stack.pop(), Inference(atom, None, {}))
                continue
            rule, theta = way
            if waiting := [each for each in premises_of(rule, theta) if each not in done]:
                stack += reversed(waiting)
            else:
                done.setdefault(stack.pop(), Inference(atom, rule, theta))
        return [*_without_links(done.values())]

    def _is_told(self, atom: Compound) -> bool:
        return row_of(atom) in self.database.facts[atom[0].removeprefix(LINK), len(atom) - 1].rows


def premises_of(rule: Rule, theta: Substitution) -> list[Compound]:
    return [substitute(theta, atom) for atom in rule.premises]


def _negated_in(rule: Rule) -> list[Predicate]:
    return [predicate(atom) for _, atom in rule.tests if atom[0] not in BUILT_IN]


def _without_links(inferences: Iterable[Inference]) -> Iterator[Inference]:
    """A link of a transitive predicate is an atom of that predicate."""

    def plain(atom: Compound) -> Compound:
        return (atom[0].removeprefix(LINK), *atom[1:])

    seen = set()
    for atom, rule, theta in inferences:
        if (atom := plain(atom)) not in seen:
            seen.add(atom)
            rule = rule and rule._replace(
                conclusion=plain(rule.conclusion), premises=(*map(plain, rule.premises),)
            )
            yield Inference(atom, rule, theta)


def _constants_in(formula: Formula) -> list[str]:
    return [term[0] for atom in atoms(formula) for term in atom[1:] if type(term) is tuple and not term[1:]]


def _conclusions_of(sentence: Formula) -> list[Compound]:
    """Give the atoms that a sentence concludes, if it is a fact or a rule."""
    if isinstance(sentence, ForAll | Implies):
        return _conclusions_of(sentence.operands[-1])
    if isinstance(sentence, And | Iff):
        return [atom for part in sentence.operands for atom in _conclusions_of(part)]
    return [sentence.atom] if isinstance(sentence, Predication) else []
