"""A propositional proof about a finite world, put back into the user's own atoms and sentences."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from kb.deadline import Deadline
from kb.fol.finite.world import World
from kb.formula import Formula, Iff, Not
from kb.proofs.checker.instances import instance_rules, pivot_of
from kb.proofs.line import Line
from kb.proofs.proof import PAGE, WITH_NAMES, Proof
from kb.syntax.first_order.formulas import Predication
from kb.syntax.first_order.terms import Literal


@dataclass(frozen=True, repr=False)
class GroundProof(Proof):
    """Its clauses have no variables, so it is written like a propositional proof: with pivots and lemmas."""

    @property
    def arrows_say_all(self) -> bool:
        return True

    @property
    def is_abridged(self) -> bool:
        return len(self.steps) > PAGE and not self.full

    def pivot(self, step: Line) -> str:
        return str(self._pivot(step))

    def _pivot(self, step: Line) -> Formula:
        atom = pivot_of(step.clause, *(self.steps[parent].clause for parent in step.parents))
        return Predication(atom or ("?",))

    def _reason(self, step: Line, parents: list[int], source: str, write: Callable[[Formula], str]) -> str:
        reason = super()._reason(step, parents, source, write)
        return f"{reason} on {write(self._pivot(step))}" if step.parents else reason

    def notes(self) -> list[str]:
        names = f"{WITH_NAMES}, since one in the given atoms alone would be very long."
        return [names if note.startswith(WITH_NAMES) else note for note in super().notes()]


def proof_of(world: World, query: Formula, timeout: float | None) -> Proof | None:
    """Give the checked proof of a first-order query from all the sentences, or None if it does not follow."""
    proof = world.kb.prove(world.ground(query, timeout))
    return proof and _lifted(proof, world, query, Deadline(timeout)).checked(timeout)


def _lifted(proof: Proof, world: World, query: Formula, deadline: Deadline) -> Proof:
    meanings, told = world.atoms.meanings, {*proof.sentences}
    definitions = {
        each: Iff(each.operands[0], world.atoms.meaning(each.operands[1])) for each in proof.definitions
    }

    @cache
    def literal(text: str) -> Literal:
        name = text.removeprefix("~")
        return name == text, meanings[name].atom if name in meanings else (name,)

    def lifted(line: Line) -> Line:
        clause, source = tuple(map(literal, line.clause)), line.source
        if source is None:
            return Line(clause, "resolve", line.parents)
        if source in definitions:
            return Line(clause, "defined", source=definitions[source])
        if source == proof.denial and source not in told:
            return Line(clause, "instance", source=Not(query))
        if source not in world.origins:
            return Line(clause, "one value")
        sentence, scope = world.origins[source][0]
        values = {name: (str(value),) for name, value in scope.items()}
        return Line(clause, "instance", source=sentence, unifier=values)

    # Each fact and rule bears on what a closed predicate lacks, so the proof may draw on every sentence.
    sentences, steps = tuple(world.grounded), tuple(map(lifted, deadline.pace(proof.steps)))
    return GroundProof(
        query, sentences, steps, (*definitions.values(),), rules=instance_rules(world.declared)
    )
