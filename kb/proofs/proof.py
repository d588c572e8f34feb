"""A resolution refutation: the sentences and the negated query lead to the empty clause."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from kb.formula import Atom, Formula, Not, Or
from kb.proofs.checker import is_clause_of, resolvents
from kb.proofs.views import Row, Views

QUOTED = 200  # the most characters of a source that are repeated beside each of its clauses


class Step(NamedTuple):
    """A clause that is the resolvent of two earlier steps, or a premise from a source."""

    clause: tuple[str, ...]  # literals, such as "~P1,2"
    parents: tuple[int, ...] = ()  # counted from 0; the written forms count from 1
    source: Formula | None = None


@dataclass(frozen=True, repr=False)
class Proof(Views):
    """Why a query follows.

    >>> from kb import KB
    >>> print(KB("Rain -> Wet", "Rain").prove("Wet"))
    Proof of Wet
    1. ~Rain | Wet   from Rain -> Wet
    2. Rain          from Rain
    3. ~Wet          from the negated query
    4. Wet           resolve 1, 2 on Rain
    5. false         resolve 3, 4 on Wet
    """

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

    def rows(self, write: Callable[[Formula], str]) -> Iterator[Row]:
        sources: dict[Formula, str] = {self.denial: "the negated query"}
        for number, step in enumerate(self.steps, 1):
            literals = [Not(Atom(name[1:])) if name[0] == "~" else Atom(name) for name in step.clause]
            parents = [parent + 1 for parent in step.parents]
            if step.source is None:
                reason = f"resolve {parents[0]}, {parents[1]} on {write(Atom(self.pivot(step)))}"
            else:
                reason = f"from {sources.get(step.source) or write(step.source)}"
                if step.source not in sources and len(reason) > QUOTED:
                    sources[step.source] = f"the same sentence as {number}"
            yield Row(number, write(Or.of(literals)), reason, parents)

    def to_dict(self) -> dict[str, Any]:
        steps = []
        for clause, parents, source in self.steps:
            step: dict[str, Any] = {"clause": list(clause), "parents": list(parents)}
            step["source"] = None if source is None else str(source)
            steps.append(step | {"negated_query": source == self.denial})
        return {"query": str(self.query), "steps": steps}
