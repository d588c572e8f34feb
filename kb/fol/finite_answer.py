"""The answer about a finite world: that of its propositional KB, put back into the user's own sentences."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

from kb.answer import Answer, Verdict
from kb.fol.finite.interpretation import Interpretation
from kb.fol.finite.proving import proof_of
from kb.fol.finite.reasons import reason_for
from kb.fol.theory import Theory
from kb.formula import Formula
from kb.proofs.proof import Proof


class FiniteAnswer(Answer):
    def __init__(self, theory: Theory, query: Formula, timeout: float | None) -> None:
        world = theory.world(timeout)
        self._verdict = world.kb.classify(world.ground(query, timeout))
        self.query, self.follows = query, self._verdict in (Verdict.ENTAILED, Verdict.INCONSISTENT)
        self._theory, self._timeout = theory.snapshot(), timeout

    @property
    def verdict(self) -> Verdict:
        return self._verdict

    @cached_property
    def proof(self) -> Proof | None:
        with self._theory() as theory:
            return proof_of(theory.world(self._timeout), self.query, self._timeout)

    @cached_property
    def counterexample(self) -> Interpretation | None:
        with self._theory() as theory:
            world = theory.world(self._timeout)
            model = world.kb.counterexample(world.ground(self.query, self._timeout))
            return None if model is None else world.interpretation(model)

    @cached_property
    def reason(self) -> list[Formula] | None:
        with self._theory() as theory:
            found = reason_for(theory.world(self._timeout), self.query, self._timeout)
            return None if found is None else theory.in_order(found)

    @property
    def clash(self) -> list[Formula]:
        return (self.reason or []) if self.verdict is Verdict.INCONSISTENT else []

    def names(self, query: Formula) -> tuple[Collection[str], Collection[str]]:
        return (), ()  # a name that only the query has is refused when it is read

    def to_dict(self) -> dict[str, Any]:
        model = self.counterexample
        more = {"counterexample": model and model.to_dict(), "saturated": False}
        return {"query": str(self.query), "first_order": True} | super().to_dict() | more
