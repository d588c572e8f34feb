"""A first-order refutation, with each step's rule, parents and unifier."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from kb.fol.checker import Step, follows, is_premise
from kb.fol.clausify import Namer, clausify
from kb.fol.prover.clause import Rule
from kb.formula import Formula, Not
from kb.output.documents import Document, Paragraph, notation
from kb.proofs.views import Row, Views
from kb.syntax.first_order.formulas import Predication, disjunction, symbols
from kb.syntax.first_order.terms import Literal, Term, is_variable, written

REASONS = {
    Rule.RESOLVE: "resolve {}, {}",
    Rule.FACTOR: "factor {}",
    Rule.PARAMODULATE: "paramodulate {}, {}",
    Rule.REWRITE: "rewrite {1} by {0}",
    Rule.REFLEXIVITY: "resolve {} by reflexivity",
    Rule.FACTOR_EQUATIONS: "factor the equations of {}",
}


@dataclass(frozen=True, repr=False)
class Proof(Views):
    """Why a query follows. Where two parents share a variable, the later one's has a prime in the unifier."""

    query: Formula
    sentences: tuple[Formula, ...]  # the told sentences that it uses
    steps: tuple[Step, ...]
    reserved: frozenset[str] = frozenset()  # further names that no Skolem symbol may have
    arrows_say_all = False

    is_abridged = False

    def in_full(self) -> "Proof":
        return self

    def check(self) -> bool:
        """Verify every step, with code that the search does not share."""
        clauses, _ = self.premises()
        for number, step in enumerate(self.steps):
            if step.source is not None:
                sound = is_premise(step.clause, clauses.get(step.source, []))
            else:
                earlier = bool(step.parents) and all(0 <= parent < number for parent in step.parents)
                sound = earlier and follows(step, [self.steps[n].clause for n in sorted(step.parents)])
            if not sound:
                return False
        return bool(self.steps) and not self.steps[-1].clause

    def premises(self) -> tuple[dict[Formula, list[tuple[Literal, ...]]], list[Formula]]:
        """Give the clauses of each source, and the definitions that they needed."""
        sources = dict.fromkeys([*self.sentences, Not(self.query)])
        namer = Namer(self.reserved | symbols(sources))
        return {source: clausify(source, namer) for source in sources}, namer.definitions

    def rows(self, write: Callable[[Formula], str]) -> Iterator[Row]:
        def term(value: Term) -> str:
            return write(Predication((value,) if is_variable(value) else value))

        for number, step in enumerate(self.steps, 1):
            parents = [parent + 1 for parent in step.parents]
            if step.source is None:
                bindings = ", ".join(f"{term(name)}/{term(value)}" for name, value in step.unifier.items())
                reason = REASONS[Rule(step.rule)].format(*parents) + f" with {{{bindings}}}" * bool(bindings)
            else:
                reason = (
                    f"from {write(step.source) if step.source in self.sentences else 'the negated query'}"
                )
            yield Row(number, write(disjunction(step.clause)), reason, parents)

    def document(self) -> Document:
        used = symbols(disjunction(step.clause) for step in self.steps)
        new = used - symbols([*self.sentences, self.query])
        skolems = sorted((name for name in new if name.startswith("Sk")), key=lambda name: int(name[2:]))
        notes = [f"Skolem symbols, for what is said to exist: {notation(', '.join(skolems))}."] * bool(
            skolems
        )
        notes += [f"Defined: {notation(each)}." for each in self.premises()[1] if new & symbols([each])]
        return Document(super().document(), *map(Paragraph, notes))

    def to_dict(self) -> dict[str, Any]:
        steps = [
            {
                "clause": [str(disjunction([literal])) for literal in step.clause],
                "rule": step.rule,
                "parents": list(step.parents),
                "unifier": {name: written(value) for name, value in step.unifier.items()},
                "source": None if step.source is None else str(step.source),
                "negated_query": step.source is not None and step.source not in self.sentences,
            }
            for step in self.steps
        ]
        return {"query": str(self.query), "steps": steps}
