"""The rule engine's answer, with its evidence."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cached_property
from heapq import nsmallest
from itertools import product
from typing import Any

from kb.answer import Answer, Failure, Verdict
from kb.deadline import Deadline
from kb.fol.decision import DETAIL
from kb.fol.grounding import MAX_ATOMS, MAX_THINGS
from kb.fol.model import Model
from kb.fol.question import Question, short_search
from kb.fol.rules.failures import failures
from kb.fol.rules.joins import labelled
from kb.fol.rules.program import Inference, Program
from kb.fol.rules.proofs import chaining, refutation
from kb.fol.rules.relation import Rows
from kb.fol.rules.rule import CLASH, THING
from kb.fol.theory import Theory
from kb.formula import And, Formula, Not
from kb.proofs.collector import collector_paused
from kb.proofs.proof import Proof
from kb.syntax.first_order.facts import constants_of
from kb.syntax.first_order.formulas import Predication, free_variables
from kb.syntax.first_order.signature import Use, signature_of
from kb.syntax.first_order.terms import Compound


def decide_by_rules(theory: Theory, query: Formula, timeout: float | None) -> RuleAnswer | None:
    """Give None if the sentences, or the query, say more than facts and rules can."""
    if posed := _posed(theory, query):
        return RuleAnswer(theory, query, timeout, *posed)
    return None


def find_by_rules(
    theory: Theory, query: Formula, limit: int | None, deadline: Deadline
) -> list[dict[str, str]] | None:
    names = [*map(str, free_variables(query))]
    if not (posed := _posed(theory, query, may_deny=False)) or not posed[0].is_consistent(deadline):
        return None
    with collector_paused():
        rows = posed[0].answers(posed[1], deadline)
        return labelled(names, Rows.of(rows if limit is None else nsmallest(limit, rows)))


def _posed(theory: Theory, query: Formula, may_deny: bool = True) -> tuple[Program, Compound] | None:
    """Give a program, and the atom that it derives if the query follows."""
    program = theory.program
    goal = program.goal(query)
    if program.lacks_things and not theory.declared.is_all_closed:
        return None
    if goal:
        if strangers := program.strangers(query):
            (program := theory.new_program()).name_things(strangers)
            goal = program.goal(query) or goal
    elif may_deny and type(query) is Not and _are_facts(query.operands[0]) and not program.others:
        if program.declared.closes_anything:
            return None
        program, goal = theory.new_program(Not(query)) if program.has_constraints else program, (CLASH,)
    return (program, goal) if goal else None


def _are_facts(formula: Formula) -> bool:
    parts = formula.operands if isinstance(formula, And) else [formula]
    return all(type(part) is Predication and constants_of(part.atom) is not None for part in parts)


class RuleAnswer(Answer):
    """What the rules derive is the least model of the sentences, so what is not derived does not follow."""

    def __init__(
        self, theory: Theory, query: Formula, timeout: float | None, program: Program, goal: Compound
    ) -> None:
        self.query, self._timeout, deadline = query, timeout, Deadline(timeout)
        self._is_consistent = theory.program.is_consistent(deadline)
        self.follows = not self._is_consistent or bool(program.answers(goal, deadline))
        self.is_closed_world = theory.declared.closes_anything
        self._theory: Callable[[], Theory] = theory.snapshot()

    @cached_property
    def verdict(self) -> Verdict | None:
        if self.follows:
            return Verdict.ENTAILED if self._is_consistent else Verdict.INCONSISTENT
        with self._theory() as theory:
            if (denial := decide_by_rules(theory, _opposite(self.query), self._timeout)) is not None:
                return Verdict.of(not denial.follows, True)
            search = short_search(theory.for_the_prover(self.query), Not(self.query), DETAIL)
        return Verdict.of(not search.follows, True) if search else None

    def _posed_again(self, theory: Theory) -> tuple[Program, Compound]:
        posed = _posed(theory, self.query) if self._is_consistent else (theory.program, (CLASH,))
        assert posed, "it was posed before"
        return posed

    @cached_property
    def _derivation(self) -> tuple[Program, list[Inference]]:
        with self._theory() as theory:
            program, goal = self._posed_again(theory)
            return program, program.derivation(goal, Deadline(self._timeout))

    @cached_property
    def reason(self) -> list[Formula] | None:
        if not self.follows:
            return None
        used = {
            rule.source if rule else Predication(atom)
            for atom, rule, _ in self._derivation[1]
            if atom[0] == CLASH or not atom[0].startswith("$")
        }
        with self._theory() as theory:
            return theory.in_order(used)

    @cached_property
    def proof(self) -> Proof | None:
        if (used := self.reason) is None:
            return None
        (program, inferences), deadline = self._derivation, Deadline(self._timeout)
        if program.declared.has_unique_names:
            proof = chaining(program, inferences, used, self.query)
            if any(line.rule == "not derivable" for line in proof.steps):
                with self._theory() as theory:
                    proof = replace(proof, sentences=tuple(theory.sentences))
            return proof.checked(self._timeout)
        if refuted := refutation(inferences, used, self.query, deadline):
            return refuted.checked(self._timeout)
        (question := Question(used, self.query, deadline)).answer()
        return question.proof()

    @cached_property
    def failures(self) -> list[Failure] | None:
        if self.follows:
            return None
        with self._theory() as theory:
            return failures(*self._posed_again(theory), Deadline(self._timeout))

    @property
    def clash(self) -> list[Formula]:
        return [] if self._is_consistent else self.reason or []

    @cached_property
    def counterexample(self) -> Model | None:
        """The least model, in which each name is a thing of its own, if it is small enough to be written."""
        if self.follows:
            return None
        with self._theory() as theory:
            if len(theory.reading.signature) > MAX_ATOMS:
                return None
            is_denial = not theory.program.goal(self.query)
            program = theory.new_program(*[Not(self.query)] if is_denial else [])
            signature = {**theory.reading.signature, **signature_of([self.query])}
        return _least_model(program, signature, Deadline(self._timeout))

    def names(self, query: Formula) -> tuple[Collection[str], Collection[str]]:
        with self._theory() as theory:
            return theory.reading.signature, signature_of([query])

    def to_dict(self) -> dict[str, Any]:
        model = None if self.is_closed_world else self.counterexample
        more: dict[str, Any] = {"counterexample": model and model.to_dict(), "saturated": False}
        if self.failures is not None:
            more["failures"] = [{"rule": str(rule), "condition": str(part)} for rule, part in self.failures]
        return {"query": str(self.query), "first_order": True} | super().to_dict() | more


def _opposite(query: Formula) -> Formula:
    return query.operands[0] if type(query) is Not else Not(query)


def _least_model(program: Program, signature: dict[str, Use], deadline: Deadline) -> Model | None:
    constants = [name for name, use in signature.items() if use == Use(False, 0)]
    predicates = {name: use.arity for name, use in signature.items() if use.is_predicate}
    things = constants or [THING]
    has_functions = len(constants) + len(predicates) < len(signature)
    if has_functions or program.others or len(things) > MAX_THINGS:
        return None
    if sum(len(things) ** arity for arity in predicates.values()) > MAX_ATOMS:
        return None
    program.name_things(things)
    relations = {}
    derived = program.database.all_rows([*predicates.items()], deadline) if predicates else []
    for (name, arity), true in zip(predicates.items(), derived, strict=True):
        rows = product(range(len(things)), repeat=arity)
        relations[name] = {row: tuple([things[n] for n in row]) in true for row in rows}
    return Model(len(things), {name: {(): n} for n, name in enumerate(constants)}, relations)
