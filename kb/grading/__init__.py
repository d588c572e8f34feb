"""Grading a resolution proof that a student typed.

`layout` and `lettering` find the label and the text of each line, `notation` reads clauses, `justification`
reads what is claimed for them, `asides` finds the remarks in that, and `reading` tells steps from prose.
`judging` knows resolution, `conversion` knows CNF, and
`misreading` finds the faults that may be ours and not the student's.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from kb.errors import ParseError
from kb.grading.judging import TOO_LARGE, Judge
from kb.grading.layout import label_of
from kb.grading.long_proofs import WARNING, LongJudge, defined_names, is_long
from kb.grading.misreading import Misreading
from kb.grading.notation import CASELESS, Notation, in_lower_case, remembered
from kb.grading.reading import Excerpt, Step, read_proof
from kb.syntax.confusions import atom_warnings
from kb.syntax.sentences import Sentence, as_formula

__all__ = ["Excerpt", "Fault", "Grade", "grade"]

_notation = remembered(Notation)


class Fault(NamedTuple):
    text: str
    step: int | str | None  # as the student numbered or lettered it
    line: int


@dataclass(frozen=True)
class Grade:
    """The verdict on a proof. `fault` says why it is not correct, and `step` and `line` say where."""

    steps: int
    fault: str | None = None
    step: int | str | None = None  # as the student numbered or lettered it
    line: int | None = None
    skipped: tuple[Excerpt, ...] = ()  # the lines that were taken for prose
    not_understood: tuple[Excerpt, ...] = ()  # the justifications that could not be checked in full
    warnings: tuple[str, ...] = ()  # about atoms, in the exercise or the proof, that may be meant as one
    faults: tuple[Fault, ...] = ()  # one for each wrong step
    refuted: bool = False  # whether right steps alone lead to the empty clause
    unread: tuple[Fault, ...] = ()  # the lines that could not be read or checked. None is held to be wrong

    @property
    def correct(self) -> bool:
        return self.fault is None


def grade(
    proof: str,
    sentences: Iterable[Sentence],
    query: Sentence,
    file: str | None = None,
    *,
    labels: Mapping[str, Sentence] | None = None,
    keep_going: bool = False,
) -> Grade:
    r"""Check a refutation of the negated query. A step that cannot be read or checked is a ParseError.

    With `keep_going` it is listed in `unread` instead, unless no step can be read.
    `labels` has the names, such as R1, by which the proof may cite the sentences.

    >>> grade("1. {A, B}\n2. ~A\n3. A  (1, 2)", ["A | B", "~A"], "B").fault
    'resolving steps 1 and 2 gives B, not A.'
    """
    told, goal = [*map(as_formula, sentences)], as_formula(query)
    named = {label: as_formula(s) for name, s in (labels or {}).items() if (label := label_of(name))}
    if CASELESS in proof:
        told, goal = [*map(in_lower_case, told)], in_lower_case(goal)
        named = {label: in_lower_case(sentence) for label, sentence in named.items()}
    long = is_long(proof)
    notation = _notation((*told, *(defined_names(proof) if long else ())), goal)
    judge = partial(LongJudge if long else Judge, told=told, query=goal, named=named)
    result = assess(proof, notation, judge, file, keep_going)
    return replace(result, warnings=(*result.warnings, WARNING)) if long else result


def assess(
    proof: str,
    notation: Notation,
    judge_of: Callable[[list[Step]], Judge],
    file: str | None,
    keep_going: bool,
) -> Grade:
    """Read a proof in the notation of some logic, and have that logic's judge check its steps."""
    steps, skipped = read_proof(proof, notation, file)
    errors = [step.error for step in steps if step.error]
    if errors and (len(errors) == len(steps) or not keep_going):
        raise errors[0]
    judge = judge_of(steps)
    wrong = dict(judge.faults())
    doubts = Misreading(judge, skipped, notation, judge_of).doubts(wrong)
    doubts |= {step.line: TOO_LARGE for step in judge.undecided}
    wrong = {step: fault for step, fault in wrong.items() if step.line not in doubts}
    if doubts and not keep_going and all(step.line > min(doubts) for step in wrong):
        line = min(doubts)
        raise ParseError(doubts[line], re.split(r"\r\n?|\n", proof)[line - 1], line, 1, file)
    doubts |= {error.line: f"at column {error.column}, {error.cause}" for error in errors}
    names = {step.line: step.label.name for step in steps if step.label}
    unread = tuple(Fault(doubts[line], names.get(line), line) for line in sorted(doubts))
    faults = tuple(Fault(text, names.get(step.line), step.line) for step, text in wrong.items())
    unclear = tuple(Excerpt(step.line, step.claims.text) for step in steps if not judge.understands(step))
    formulas = [*judge.told, judge.query, *(step.formula for step in steps)]
    warnings = (*atom_warnings([name for formula in formulas for name in formula.atoms]), *judge.warnings)
    doubtful = [step for step in steps if step in wrong or step.line in doubts]
    refuted = frozenset() in judge.clauses.values() and (not doubtful or judge.refutes_without(doubtful))
    fault, number, place = faults[0] if faults else (_shortfall(steps, unread, refuted), None, None)
    prose = tuple(each for each in skipped if each.line not in doubts)
    count = len({*doubts, *(step.line for step in steps)})
    return Grade(count, fault, number, place, prose, unclear, warnings, faults, refuted, unread)


def _shortfall(steps: Sequence[Step], unread: Sequence[Fault], refuted: bool) -> str | None:
    """Say why a proof with no wrong step is not known to be correct."""
    if unread:
        return f"no step is known to be wrong, but line {unread[0].line} was not read."
    if not steps:
        return "the proof has no steps."
    return None if refuted else "no step is wrong, but the proof does not end in the empty clause."
