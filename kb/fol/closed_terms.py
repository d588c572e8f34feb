"""The answer of tabling, in a closed world that has compound terms."""

from __future__ import annotations

from collections.abc import Collection
from functools import cached_property
from itertools import islice

from kb.answer import Answer, Verdict
from kb.deadline import Deadline
from kb.fol.answers.find import Bindings, Unfinished
from kb.fol.question import Question
from kb.fol.rules.compound import CompoundProgram
from kb.fol.rules.horn import variant
from kb.fol.rules.rule import CLASH
from kb.fol.rules.translation import NoRules
from kb.fol.theory import Theory
from kb.formula import Formula
from kb.proofs.proof import Proof
from kb.syntax.first_order.prolog.names import in_prolog
from kb.syntax.first_order.signature import signature_of
from kb.syntax.first_order.terms import written


def decide_by_tabling(theory: Theory, query: Formula, timeout: float | None) -> TabledAnswer | None:
    program = _program(theory, query)
    return TabledAnswer(theory, query, timeout, program) if program else None


def find_by_tabling(theory: Theory, query: Formula, limit: int | None, deadline: Deadline) -> Bindings | None:
    """An answer that holds of anything keeps a variable, as in Prolog."""
    if not (program := _program(theory, query)):
        return None
    found: Bindings = []
    try:
        for step in islice(program.answers(program.goal, deadline), limit):
            values = (
                map(in_prolog, variant(step.atom)[1:])
                if theory.reading.is_prolog
                else map(written, step.atom[1:])
            )
            found.append(dict(zip(program.goal[1:], values, strict=True)))
    except TimeoutError as stop:
        raise Unfinished(found, getattr(stop, "seconds", None)) from None
    return sorted(found, key=lambda answer: [*answer.values()])


def _program(theory: Theory, query: Formula) -> CompoundProgram | None:
    if not theory.declared.is_all_closed:
        return None
    try:
        program = CompoundProgram(theory.sentences, query, theory.declared)
    except NoRules:
        return None
    return None if any(rule.conclusion == (CLASH,) for rule in program.sources) else program


class TabledAnswer(Answer):
    """The world is closed, so what does not follow is false."""

    is_closed_world = True

    def __init__(
        self, theory: Theory, query: Formula, timeout: float | None, program: CompoundProgram
    ) -> None:
        self.query, self._timeout, self._theory = query, timeout, theory.snapshot()
        step = next(program.answers(program.goal, Deadline(timeout)), None)
        self.follows = step is not None
        self._used, self._tests = program.grounds(step) if step else (set(), [])

    @cached_property
    def verdict(self) -> Verdict:
        return Verdict.ENTAILED if self.follows else Verdict.CONTRADICTED

    @cached_property
    def reason(self) -> list[Formula] | None:
        with self._theory() as theory:
            return theory.in_order(self._used) if self.follows else None

    @cached_property
    def proof(self) -> Proof | None:
        """The tests that were passed stand as premises, since the closed world gives them."""
        if self.reason is None:
            return None
        (question := Question([*self.reason, *self._tests], self.query, Deadline(self._timeout))).answer()
        return question.proof()

    @property
    def clash(self) -> list[Formula]:
        return []

    @cached_property
    def counterexample(self) -> None:
        """There are endlessly many terms, so no model is finite."""

    def names(self, query: Formula) -> tuple[Collection[str], Collection[str]]:
        with self._theory() as theory:
            return theory.reading.signature, signature_of([query])

    def to_dict(self) -> dict[str, object]:
        more = {"counterexample": None, "saturated": False}
        return {"query": str(self.query), "first_order": True} | super().to_dict() | more
