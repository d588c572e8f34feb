"""Is a step a right conversion of its source? To follow from the source is not enough.

It must be a selection of the source's clauses, or be equivalent to it. But all contradictions are equivalent,
and the negation of a valid query is one. So a contradiction may be rewritten only part by part.
"""

from contextlib import suppress
from functools import partial

from kb.clauses.cnf import conjuncts
from kb.errors import OutOfWork
from kb.formula import FALSE, And, Formula, Not
from kb.grading.clauses import (
    as_clause,
    atoms_in,
    is_plain,
    is_tautology,
    signature,
    without_universals,
)
from kb.grading.cnf import conversions
from kb.grading.entailment import Prover, arities_agree, entails
from kb.grading.inference import new_effort
from kb.grading.skolems import Matcher
from kb.grading.steps import remembered
from kb.syntax.first_order.formulas import instantiate
from kb.syntax.first_order.terms import Substitution
from kb.syntax.first_order.unification import match


@remembered
def converts_to(source: Formula, stage: Formula, prover: Prover | None) -> bool:
    """Decide it for a stage with no new symbol. Only Skolemising brings those."""
    if not signature(stage) <= signature(source):
        return False
    clause = as_clause(stage)
    if clause and is_tautology(clause):  # multiplying out can give one
        return True
    if source == stage or _selects(source, stage, prover) or _is_equivalent(source, stage, prover):
        return True
    if _is_converted_in_parts(source, stage, prover):
        return True
    needs_clauses = clause is None or not is_plain(atoms_in(source))
    if needs_clauses and not (conversions(source) and conversions(stage)) and entails(source, stage, prover):
        raise OutOfWork
    return False


def _selects(source: Formula, stage: Formula, prover: Prover | None) -> bool:
    return any(not naming.symbols for naming in Matcher(source, new_effort(), prover).namings_of_stage(stage))


def _is_equivalent(ours: Formula, theirs: Formula, prover: Prover | None) -> bool:
    if not signature(theirs) <= signature(ours):
        return False
    if not (entails(theirs, ours, prover) and entails(ours, theirs, prover)):
        return False
    with suppress(OutOfWork):  # its models may all be infinite
        return not entails(ours, FALSE, prover)
    return True


def _is_converted_in_parts(source: Formula, stage: Formula, prover: Prover | None) -> bool:
    ours, theirs = _conjuncts(source), _conjuncts(stage)
    if len(ours) < 2:
        return False
    gone = [old for old in ours if old not in theirs]
    rest = [new for new in theirs if new not in ours]
    selected = [new for new in rest if _selects(source, new, prover)]
    rewritten = (any(_is_equivalent(old, new, prover) for old in gone) for new in rest if new not in selected)
    return all(rewritten) and (len(selected) < 2 or _selects(source, And(*selected), prover))


@remembered
def _conjuncts(sentence: Formula) -> dict[Formula, None]:
    return dict.fromkeys(part if truth else Not(part) for part, truth in conjuncts(sentence))


def is_instance(stage: Formula, source: Formula) -> bool:
    """Say whether the stage is the source with terms for its outer universal variables."""
    source, stage, theta = without_universals(source), without_universals(stage), Substitution()
    fits = map(partial(match, theta=theta), atoms_in(source), atoms_in(stage))
    return arities_agree(source, stage) and all(fits) and instantiate(source, theta) == stage
