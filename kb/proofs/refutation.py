"""A resolution refutation: the sentences and the negated query lead to the empty clause."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from kb.formula import Formula, Not
from kb.proofs.checker import is_clause_of, resolvents


class Step(NamedTuple):
    """A clause that is the resolvent of two earlier steps, or a premise from a source."""

    clause: tuple[str, ...]  # literals, such as "~P1,2"
    parents: tuple[int, ...] = ()  # counted from 0; the written forms count from 1
    source: Formula | None = None


@dataclass(frozen=True, repr=False)
class Refutation:
    query: Formula
    sentences: tuple[Formula, ...]  # the told sentences that it may draw on
    steps: tuple[Step, ...]

    @cached_property
    def denial(self) -> Formula:
        """The negated query."""
        return Not(self.query)

    def check(self) -> bool:
        """Verify every step, with code that the prover does not share."""
        allowed = {*self.sentences, self.denial}
        for number, (clause, parents, source) in enumerate(self.steps):
            if not parents:
                sound = source is not None and source in allowed and is_clause_of(clause, source)
            else:
                sound = len(parents) == 2 and all(0 <= parent < number for parent in parents)
                sound = sound and set(clause) in self._resolvents(parents).values()
            if not sound:
                return False
        return bool(self.steps) and not self.steps[-1].clause

    def pivot(self, step: Step) -> str:
        """Name the atom on which a step's parents were resolved."""
        return next(iter(self._resolvents(step.parents)))

    def _resolvents(self, parents: tuple[int, ...]) -> dict[str, set[str]]:
        return resolvents(self.steps[parents[0]].clause, self.steps[parents[1]].clause)

    def to_dict(self) -> dict[str, Any]:
        steps = [
            {
                "clause": list(clause),
                "parents": list(parents),
                "source": None if source is None else str(source),
                "negated_query": source == self.denial,
            }
            for clause, parents, source in self.steps
        ]
        return {"query": str(self.query), "steps": steps}
