"""Putting lines before the grader's judge: a student's before the search, and the whole proof after it."""

from collections.abc import Sequence

from kb.formula import Formula
from kb.grading.calculi import CALCULI
from kb.grading.derivation_judge import DerivationJudge
from kb.grading.derivations import entries_of
from kb.grading.read.derivations import Citation, Entry, calculus_of
from kb.grading.read.derived_formulas import Setting
from kb.natural.layout import Row
from kb.syntax.parser import parse

FITCH = CALCULI["fitch"]


def judged(entries: Sequence[Entry], premises: Sequence[Formula], goal: Formula) -> DerivationJudge:
    judge = DerivationJudge(Setting((*premises,), goal, parse), FITCH, FITCH.allowed(None), None)
    judge.judge(entries)
    return judge


def rows_in(text: str, premises: Sequence[Formula], goal: Formula) -> tuple[list[Row], list[int]]:
    """Read the beginning of a proof, which must be right. Give its rows, and the numbers that they have."""
    judge = judged(entries_of(text, premises, goal), premises, goal)
    faults = judge.faults | judge.unread
    if (faults or not judge.entries) and calculus_of(text) is not FITCH:
        raise ValueError("only a Fitch proof can be continued. Start with the premises, each marked PR.")
    if faults:
        raise ValueError(f"mend line {judge.entries[min(faults)].line} first: {faults[min(faults)]}")
    rows = [
        Row(line.formula, line.rule, (*judge.cited.get(place, ()),), entry.scope)
        for place, (line, entry) in enumerate(zip(judge.checker.lines, judge.entries, strict=True))
    ]
    if any(part.is_first_order for row in rows for part in row.formula.parts()):
        raise ValueError("only a propositional proof can be continued.")
    return rows, [entry.number for entry in judge.entries]


def _citation(places: Sequence[int]) -> Citation:
    return Citation(places[0], places[1] if len(places) > 1 else None)


def fault_in(rows: Sequence[Row], premises: Sequence[Formula], goal: Formula) -> str | None:
    entries = [
        Entry(place, place, row.formula, row.rule, (*map(_citation, row.cited),), row.scope)
        for place, row in enumerate(rows)
    ]
    judge = judged(entries, premises, goal)
    return next(iter(judge.faults.values()), None) or judge.ending_fault()
