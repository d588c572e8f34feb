"""A proof in either logic: lines that lead from the sentences to the query, or from its negation to false."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from kb.deadline import Deadline
from kb.formula import Formula, Not
from kb.output.notation import notation
from kb.proofs.checker import RULES, Checker, Rule, resolvents
from kb.proofs.line import Line, literal_formula
from kb.proofs.views import Row, Views
from kb.syntax.first_order.formulas import Predication, symbols
from kb.syntax.first_order.terms import Term, is_variable, written

QUOTED = 200  # the most characters of a source that are repeated beside each of its clauses
PAGE = 60  # a proof of more steps is written as lemmas
CITED = 24  # the most lines that one lemma rests on
WITH_NAMES = "This proof defines new names"
IN_LEMMAS = "Each lemma stands for a run of resolution steps"


@dataclass(frozen=True, repr=False)
class Proof(Views):
    """Why a query follows. Where two parents share a variable, the later one's has a prime in the unifier.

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
    steps: tuple[Line, ...] = field(hash=False)
    definitions: tuple[Formula, ...] = ()  # each is `name <=> formula`, with a name that no sentence has
    full: bool = False  # whether to write every step, however many there are
    # How first-order sentences become Skolem forms. These lines are checked, but not written.
    conversion: tuple[Line, ...] = field(default=(), hash=False)
    rules: Mapping[str, Rule] = field(default_factory=lambda: RULES, compare=False)

    @cached_property
    def denial(self) -> Formula:
        """The negated query."""
        return Not(self.query)

    def fault(self, timeout: float | None = None) -> str | None:
        """Name the first wrong line and say what is wrong with it, or give None if the proof is right."""
        checker, deadline = (
            Checker(self.sentences, self.query, self.definitions, self.rules),
            Deadline(timeout),
        )
        fault = checker.fault_in_conversion(self.conversion, deadline)
        return fault or checker.fault_in_proof(self.steps, deadline)

    def check(self, timeout: float | None = None) -> bool:
        """Verify every step, with code that the provers do not share."""
        return self.fault(timeout) is None

    def checked(self, timeout: float | None = None) -> Self:
        """Give the proof if it is right. A wrong one means a fault in a prover, and no user may get it."""
        if fault := self.fault(timeout):
            raise AssertionError(f"the checker rejects the proof of {self.query}: {fault}")
        return self

    @cached_property
    def is_propositional_resolution(self) -> bool:
        """Such a proof has shorter written forms: it needs no unifiers, and it can be written as lemmas."""
        if self.conversion or any(part.is_first_order for part in self.query.parts()):
            return False
        return all(
            step.rule == "resolve" or (step.rule == "premise" and _is_propositional_clause(step))
            for step in self.steps
        )

    @property
    def arrows_say_all(self) -> bool:
        return self.is_propositional_resolution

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

    def pivot(self, step: Line) -> str:
        """Name the atom on which a step's parents were resolved."""
        return next(iter(resolvents(*(self.steps[parent].clause for parent in step.parents))))

    @property
    def is_abridged(self) -> bool:
        return len(self.steps) > PAGE and not self.full and self.is_propositional_resolution

    def rows(self, write: Callable[[Formula], str]) -> Iterator[Row]:
        sources: dict[Formula, str] = {self.denial: "the negated query"}
        defined = {definition: row for row, definition in enumerate(self.definitions, 1)}
        for definition, row in defined.items():
            yield Row(row, write(definition), "definition", [])
        rows: dict[int, int] = {}  # of the steps that are stated
        is_abridged = self.is_abridged
        for number, step in enumerate(self.steps):
            cited = self.lemmas.get(number) if step.parents and is_abridged else step.parents
            if cited is None:
                continue
            row = rows[number] = len(defined) + len(rows) + 1
            parents = [rows[parent] for parent in cited]
            if step.source in defined:
                parents = [defined[step.source]]
                reason = f"from definition {parents[0]}"
            elif set(cited) != set(step.parents):
                reason = f"lemma from {', '.join(map(str, parents))}"
            else:
                source = "" if step.source is None else sources.get(step.source) or write(step.source)
                reason = self._reason(step, parents, source, write)
                if step.source is not None and len(reason) > QUOTED and self.is_propositional_resolution:
                    sources.setdefault(step.source, f"the same sentence as {row}")
            yield Row(row, write(step.formula), reason, parents)

    def _reason(self, step: Line, parents: list[int], source: str, write: Callable[[Formula], str]) -> str:
        def term(value: Term) -> str:
            return write(Predication((value,) if is_variable(value) else value))

        reason = self.rules[step.rule].reason.format(
            *parents, cited=", ".join(map(str, parents)), source=source
        )
        if step.unifier:
            bindings = ", ".join(f"{term(name)}/{term(value)}" for name, value in step.unifier.items())
            return f"{reason} with {{{bindings}}}"
        if step.rule == "resolve" and _is_propositional_clause(self.steps[step.parents[0]]):
            return f"{reason} on {write(literal_formula(self.pivot(step)))}"
        return reason

    def notes(self) -> list[str]:
        notes = self._new_symbols() if self.conversion else []
        if self.definitions:
            notes.append(
                f"{WITH_NAMES}, since one in the given atoms alone would be very long. "
                "None of the sentences that it uses can be left out."
            )
        if self.is_abridged:
            notes.append(
                f"{IN_LEMMAS}: with its literals false, unit propagation falsifies a line that it cites. "
                f"The proof in full has {len(self.steps):,} steps."
            )
        return notes

    def _new_symbols(self) -> list[str]:
        """Explain the Skolem symbols and the defined predicates that the steps use."""
        new = symbols(step.formula for step in self.steps) - symbols([*self.sentences, self.query])
        definitions = [line.formula for line in self.conversion if line.rule == "definition"]
        notes = [f"Defined: {notation(each)}." for each in definitions if new & symbols([each])]
        if skolems := sorted(new - symbols(definitions), key=lambda name: (len(name), name)):
            notes.insert(0, f"Skolem symbols, for what is said to exist: {notation(', '.join(skolems))}.")
        return notes

    def to_dict(self) -> dict[str, Any]:
        named = {"definitions": [*map(str, self.definitions)]} if self.definitions else {}
        return {"query": str(self.query), "steps": [*map(self._step_to_dict, self.steps)]} | named

    def _step_to_dict(self, step: Line) -> dict[str, Any]:
        entry: dict[str, Any]
        if self.is_propositional_resolution:
            entry = {"clause": list(step.clause), "parents": list(step.parents)}
        else:
            if isinstance(step.content, Formula):
                entry = {"formula": str(step.content)}
            else:
                entry = {"clause": [str(literal_formula(literal)) for literal in step.content]}
            unifier = {name: written(value) for name, value in step.unifier.items()}
            entry |= {"rule": step.rule, "parents": list(step.parents), "unifier": unifier}
        if step.assumptions:
            entry["assumptions"] = sorted(step.assumptions)
        entry["source"] = None if step.source is None else str(step.source)
        return entry | {"negated_query": step.source == self.denial}


def _is_propositional_clause(line: Line) -> bool:
    return isinstance(line.content, tuple) and all(isinstance(literal, str) for literal in line.content[:1])
