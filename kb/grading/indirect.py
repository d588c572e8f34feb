"""Proof by contradiction with named rules: the negated conclusion counts as one more premise."""

from collections.abc import Sequence

from kb.formula import Formula, Not
from kb.grading.calculi import CALCULI, RESOLUTION
from kb.grading.read.derivations import Entry, rows_of, splits_of
from kb.grading.read.derived_formulas import Setting
from kb.proofs.checker.fitch import PREMISE
from kb.proofs.checker.named import BY_CONTRADICTION
from kb.proofs.checker.shapes import is_same


def may_be_indirect(proof: str) -> bool:
    """Say whether one line assumes something, and another uses a named rule other than resolution."""
    splits = [split for row in rows_of(proof) for split in splits_of(row.text, CALCULI["named"])[:1]]
    assumes = any(split.rule == BY_CONTRADICTION and not split.cited for split in splits)
    rules = {split.rule for split in splits if split.cited}
    return assumes and bool(rules - {RESOLUTION, PREMISE, BY_CONTRADICTION})


def with_denial(setting: Setting, entries: Sequence[Entry]) -> tuple[Setting, list[Entry]]:
    """Make a premise of each line that assumes the opposite of the conclusion."""
    denials = [
        entry.formula
        for entry in entries
        if entry.rule == BY_CONTRADICTION and not entry.cited and entry.formula is not None
        if _denies(entry.formula, setting.conclusion)
    ]
    started = [
        entry._replace(rule=PREMISE, meanings=())
        if entry.rule == BY_CONTRADICTION and not entry.cited and entry.formula in denials
        else entry
        for entry in entries
    ]
    return setting._replace(premises=(*setting.premises, *denials), is_indirect=bool(denials)), started


def _denies(formula: Formula, conclusion: Formula) -> bool:
    return is_same(formula, Not(conclusion)) or is_same(Not(formula), conclusion)
