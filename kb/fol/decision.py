"""The answer of the prover and the search for models, with its evidence."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

from kb.answer import Answer, Verdict
from kb.deadline import WORK_PER_SECOND
from kb.fol.distinct import with_distinct_names
from kb.fol.model import Model
from kb.fol.question import Question, short_search
from kb.formula import FALSE, Formula, Not
from kb.proofs.proof import Proof
from kb.syntax.first_order.signature import signature_of

# The work of a search that only refines an answer: for a clash or a spare sentence, and to explain a "no".
REFINEMENT = 0.3 * WORK_PER_SECOND
DETAIL = WORK_PER_SECOND


class ProverAnswer(Answer):
    def __init__(self, question: Question) -> None:
        self.query, self.follows, self._question = question.query, question.answer(), question

    @cached_property
    def verdict(self) -> Verdict | None:
        if self.follows:
            return Verdict.INCONSISTENT if self.clash else Verdict.ENTAILED
        if self.query == FALSE:
            return Verdict.CONTRADICTED
        denial = short_search(self._question.sentences, Not(self.query), DETAIL)
        return Verdict.of(not denial.follows, True) if denial else None

    @cached_property
    def proof(self) -> Proof | None:
        return self._question.proof() if self.follows else None

    @cached_property
    def counterexample(self) -> Model | None:
        model = None if self.follows else self._question.model_within(DETAIL)
        return model and with_distinct_names(model, self._question)

    @cached_property
    def reason(self) -> list[Formula] | None:
        if self.clash:
            return _without_spares(self.clash, FALSE)
        return _without_spares(self._question.used(), self.query) if self.follows else None

    @cached_property
    def clash(self) -> list[Formula]:
        if not self.follows:
            return []
        if self.query == FALSE or not self._question.needs_query():
            return self._question.used()
        search = short_search(self._question.sentences, FALSE, REFINEMENT)
        return search.used() if search and search.follows else []

    def names(self, query: Formula) -> tuple[Collection[str], Collection[str]]:
        return signature_of(self._question.sentences), signature_of([query])

    def to_dict(self) -> dict[str, Any]:
        model = self.counterexample
        more = {"counterexample": model and model.to_dict(), "saturated": not (self.follows or model)}
        more |= {"needs_unique_names": True} if self.needs_unique_names else {}
        return {"query": str(self.query), "first_order": True} | super().to_dict() | more


def _without_spares(sentences: Sequence[Formula], query: Formula) -> list[Formula]:
    """Leave out each sentence that a short search shows not to be needed."""
    used = [*sentences]
    if len(used) ** 2 > REFINEMENT:  # each search would spend its part of the work on reading the sentences
        return used
    for sentence in sentences:
        if sentence in used:
            others = [each for each in used if each != sentence]
            if (search := short_search(others, query, REFINEMENT / len(used))) and search.follows:
                used = search.used()
    return used
