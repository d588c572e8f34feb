"""Is a first-order stage a right conversion of its source? `kb.grading.conversion` has the rule."""

from contextlib import suppress
from functools import partial

from kb.deadline import Deadline
from kb.fol.grading.inference import Effort
from kb.fol.grading.premises import Matcher, is_too_large
from kb.fol.question import Question
from kb.formula import Formula
from kb.grading.conversion import SECONDS, is_conversion
from kb.grading.notation import remembered
from kb.syntax.first_order.formulas import ForAll, Predication, free_variables, instantiate
from kb.syntax.first_order.terms import Substitution, subterms
from kb.syntax.first_order.unification import match


def converts_to(source: Formula, stage: Formula) -> bool:
    if is_conversion(source, stage, entails, _selects):
        return True
    if (is_too_large(source) or is_too_large(stage)) and entails(source, stage):
        raise OverflowError
    return False


def _selects(source: Formula, stage: Formula) -> bool:
    namings = Matcher(source, Effort()).namings_of_stage(stage, lambda: entails(stage, source))
    return any(not naming.symbols for naming in namings)


def entails(source: Formula, formula: Formula) -> bool:
    if (answer := entails_in_time(source, formula)) is None:
        raise TimeoutError
    return answer


@remembered
def entails_in_time(source: Formula, formula: Formula) -> bool | None:
    """Say whether the source entails the formula, or give None if that cannot be decided soon."""
    if not _agree(source, formula):
        return False
    with suppress(TimeoutError):
        return Question([source], formula, Deadline(SECONDS)).answer()
    return None


def _agree(first: Formula, second: Formula) -> bool:
    """Say whether each symbol has one number of arguments, as the prover needs."""
    both = arities(first) | arities(second)
    return len(dict(both)) == len(both)


@remembered
def arities(formula: Formula) -> set[tuple[str, int]]:
    atoms = (part.atom for part in formula.parts() if isinstance(part, Predication))
    return {(term[0], len(term) - 1) for atom in atoms for term in subterms(atom) if type(term) is tuple}


def without_universals(formula: Formula) -> Formula:
    while isinstance(formula, ForAll):
        formula = formula.body
    return formula


def closed(formula: Formula) -> Formula:
    return ForAll.over(free_variables(formula), formula)


def is_instance(stage: Formula, source: Formula) -> bool:
    """Say whether the stage is the source with terms for its outer universal variables."""
    source, stage, theta = without_universals(source), without_universals(stage), Substitution()
    ours, theirs = ([p.atom for p in each.parts() if isinstance(p, Predication)] for each in (source, stage))
    if not _agree(source, stage) or not all(map(partial(match, theta=theta), ours, theirs)):
        return False
    return instantiate(source, theta) == stage and entails(closed(source), closed(stage))
