"""Judging the lemmas and definitions of the long proofs that `prove` prints. They are propositional."""

from collections.abc import Mapping, Sequence

from kb.formula import Formula
from kb.grading.citations import Citations, Exercise
from kb.grading.clauses import as_clause, spelled
from kb.grading.steps import Rule, Step
from kb.proofs.checker import is_clause_of, meanings_of, propagation_refutes

LONG_RULES = Rule.LEMMA, Rule.DEFINITION, Rule.FROM_DEFINITION


def definitions_in(steps: Sequence[Step], exercise: Exercise) -> dict[str, Formula]:
    definitions = [step.formula for step in steps if step.claims.rule is Rule.DEFINITION]
    return meanings_of(definitions, exercise.sources) or {}


def has_defined_clause(source: Formula, formula: Formula, meanings: Mapping[str, Formula]) -> bool:
    if (clause := as_clause(formula)) is None or meanings.keys().isdisjoint(formula.atoms):
        return False
    return is_clause_of(spelled(clause), source, meanings)


def fault_in_long_step(step: Step, citations: Citations, meanings: Mapping[str, Formula]) -> str | None:
    if step.claims.rule is Rule.DEFINITION:
        return None if meanings else "each definition must give a new name to a formula."
    if fault := citations.fault_in(step):
        return fault
    clause, cited = as_clause(step.formula), citations.parents_of(step)
    if clause is None:
        follows = False
    elif step.claims.rule is Rule.LEMMA:
        parents = (as_clause(parent.formula) for parent in cited)
        follows = propagation_refutes(
            spelled(clause), [spelled(each) for each in parents if each is not None]
        )
    else:
        sources = [parent.formula for parent in cited if parent.claims.rule is Rule.DEFINITION]
        follows = any(is_clause_of(spelled(clause), source, meanings) for source in sources)
    return None if follows else f"{step.formula} does not follow from the lines that it cites."
