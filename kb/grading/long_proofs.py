"""Judging the long proofs that `prove` prints, which have lemmas and definitions and end by saying so."""

import re
from collections.abc import Mapping, Sequence

from kb.formula import Atom, Formula
from kb.grading.judging import Judge
from kb.grading.layout import Label
from kb.grading.reading import Step
from kb.proofs.checker import is_clause_of, meanings_of, propagation_refutes
from kb.proofs.proof import IN_LEMMAS, WITH_NAMES

WARNING = (
    "this proof is in the long form of `prove`: a line may be a lemma or a definition, and not one step."
)

_REASON = re.compile(r"\(?(?P<kind>definition|from definition|lemma from)(?P<cited>[\d, ]*)\)?")


def is_long(proof: str) -> bool:
    return IN_LEMMAS in proof or WITH_NAMES in proof


def defined_names(proof: str) -> list[Formula]:
    return [Atom(name) for name in dict.fromkeys(re.findall(r"\bD++\[\d++\]", proof))]


class LongJudge(Judge):
    def __init__(
        self, steps: Sequence[Step], told: Sequence[Formula], query: Formula, named: Mapping[Label, Formula]
    ) -> None:
        super().__init__(steps, told, query, named)
        self.reasons = {step: found for step in steps if (found := _REASON.fullmatch(step.claims.text))}
        self.definitions = {step for step, found in self.reasons.items() if found["kind"] == "definition"}
        self.meanings = meanings_of((step.formula for step in self.definitions), [*told, query]) or {}
        self.sources_with.update({name: [*self.sources] for name in self.meanings})

    def understands(self, step: Step) -> bool:
        return step in self.reasons or super().understands(step)

    def fault_in(self, step: Step) -> str | None:
        if step in self.definitions:
            return None if self.meanings else "each definition must give a new name to a formula."
        if step not in self.reasons or (clause := self.clauses[step]) is None:
            return super().fault_in(step)
        cited = []
        for number in re.findall(r"\d{1,9}", self.reasons[step]["cited"]):
            parent = self.step_called(Label("", int(number)))
            if parent is None or parent.line >= step.line:
                return f"it cites step {number}, which is not an earlier one."
            cited.append(parent)
        if self.reasons[step]["kind"] == "lemma from":
            clauses = [each for parent in cited if (each := self.clauses[parent]) is not None]
            follows = propagation_refutes(clause, clauses)
        else:
            sources = [parent.formula for parent in cited if parent in self.definitions]
            follows = any(is_clause_of(clause, source, self.meanings) for source in sources)
        return None if follows else f"{step.formula} does not follow from the lines that it cites."

    def gives(self, sentence: Formula, step: Step) -> bool:
        if (clause := self.clauses[step]) and not self.meanings.keys().isdisjoint(step.formula.atoms):
            return is_clause_of(clause, sentence, self.meanings)
        return super().gives(sentence, step)
