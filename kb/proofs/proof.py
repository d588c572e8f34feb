"""A resolution refutation: the sentences and the negated query lead to the empty clause."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, NamedTuple, Self

from kb.deadline import Deadline
from kb.formula import Atom, Formula, Not, Or
from kb.proofs.checker import is_clause_of, is_resolvent, meanings_of, resolvents
from kb.proofs.views import Row, Views

QUOTED = 200  # the most characters of a source that are repeated beside each of its clauses
PAGE = 60  # a proof of more steps is written as lemmas
CITED = 24  # the most lines that one lemma rests on
WITH_NAMES = "This proof defines new names"
IN_LEMMAS = "Each lemma stands for a run of resolution steps"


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
    definitions: tuple[Formula, ...] = ()  # each is `name <=> formula`, with a name that no sentence has
    full: bool = False  # whether to write every step, however many there are

    @cached_property
    def denial(self) -> Formula:
        """The negated query."""
        return Not(self.query)

    def check(self, timeout: float | None = None) -> bool:
        """Verify every step, with code that the prover does not share."""
        deadline, steps = Deadline(timeout), self.steps
        if (meanings := meanings_of(deadline.pace(self.definitions), [*self.sentences, self.query])) is None:
            return False
        allowed = {*self.sentences, self.denial, *self.definitions}
        for number, (clause, parents, source) in enumerate(deadline.pace(steps)):
            if not parents:
                deadline.check()
                sound = source is not None and source in allowed and is_clause_of(clause, source, meanings)
            else:
                sound = len(parents) == 2 and 0 <= parents[0] < number and 0 <= parents[1] < number
                sound = sound and is_resolvent(clause, steps[parents[0]].clause, steps[parents[1]].clause)
            if not sound:
                return False
        return bool(steps) and not steps[-1].clause

    def in_full(self) -> Self:
        """Give the same proof, to be written step by step even if that takes more than a page."""
        return replace(self, full=True)

    @cached_property
    def lemmas(self) -> dict[int, tuple[int, ...]]:
        """The derived steps that are worth stating, each with the premises and lemmas that it rests on.

        A step that is used just once, by the next in a run, goes unstated.
        """
        uses = Counter(parent for step in self.steps for parent in step.parents)
        rests: dict[int, tuple[int, ...]] = {}
        for number, step in enumerate(self.steps):
            if step.parents:
                runs = [p for p in step.parents if uses[p] == 1 and p in rests and len(rests[p]) < CITED]
                if runs:
                    run = max(runs, key=lambda parent: len(rests[parent]))
                    rests[number] = (*rests.pop(run), sum(step.parents) - run)
                else:
                    rests[number] = step.parents
        return {number: tuple(sorted(set(cited))) for number, cited in rests.items()}

    def pivot(self, step: Step) -> str:
        """Name the atom on which a step's parents were resolved."""
        return next(iter(resolvents(*(self.steps[parent].clause for parent in step.parents))))

    @property
    def is_abridged(self) -> bool:
        return len(self.steps) > PAGE and not self.full

    def rows(self, write: Callable[[Formula], str]) -> Iterator[Row]:
        sources: dict[Formula, str] = {self.denial: "the negated query"}
        defined = {definition: row for row, definition in enumerate(self.definitions, 1)}
        for definition, row in defined.items():
            yield Row(row, write(definition), "definition", [])
        rows: dict[int, int] = {}  # of the steps that are stated
        literal = cache(lambda name: Not(Atom(name[1:])) if name[0] == "~" else Atom(name))
        for number, step in enumerate(self.steps):
            cited = self.lemmas.get(number) if step.parents and self.is_abridged else step.parents
            if cited is None:
                continue
            row = rows[number] = len(defined) + len(rows) + 1
            parents = [rows[parent] for parent in cited]
            if step.source in defined:
                parents = [defined[step.source]]
                reason = f"from definition {parents[0]}"
            elif step.source is not None:
                reason = f"from {sources.get(step.source) or write(step.source)}"
                if step.source not in sources and len(reason) > QUOTED:
                    sources[step.source] = f"the same sentence as {row}"
            elif set(cited) == set(step.parents):
                reason = f"resolve {parents[0]}, {parents[1]} on {write(literal(self.pivot(step)))}"
            else:
                reason = f"lemma from {', '.join(map(str, parents))}"
            yield Row(row, write(Or.of([*map(literal, step.clause)])), reason, parents)

    def notes(self) -> list[str]:
        named = (
            f"{WITH_NAMES}, since one in the given atoms alone would be very long. "
            "None of the sentences that it uses can be left out."
        )
        short = (
            f"{IN_LEMMAS}: with its literals false, unit propagation falsifies a line that it cites. "
            f"The proof in full has {len(self.steps):,} steps."
        )
        return [named] * bool(self.definitions) + [short] * self.is_abridged

    def to_dict(self) -> dict[str, Any]:
        steps = []
        for clause, parents, source in self.steps:
            step: dict[str, Any] = {"clause": list(clause), "parents": list(parents)}
            step["source"] = None if source is None else str(source)
            steps.append(step | {"negated_query": source == self.denial})
        named = {"definitions": [*map(str, self.definitions)]} if self.definitions else {}
        return {"query": str(self.query), "steps": steps} | named
