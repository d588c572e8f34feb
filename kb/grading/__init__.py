"""Grading a proof that a student typed, in either logic.

`read` turns the text into `steps`, and nothing else looks at words. `judge` takes each step to `premises`,
which knows conversion to clauses, or to `resolvents`, which finds a line for the checker of `kb.proofs`.
A proof that is not by resolution goes to `derivations`. `marks` does this for a class.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from kb.errors import ParseError
from kb.formula import FALSE, Formula
from kb.grading.citations import Exercise
from kb.grading.clauses import atom_names
from kb.grading.derivations import better_reading, grade_derivation, is_derivation
from kb.grading.entailment import Prover
from kb.grading.judge import Judge
from kb.grading.read.layout import label_of
from kb.grading.read.long_proofs import defined_names, is_long
from kb.grading.read.misreading import Misreading
from kb.grading.read.notation import CASELESS, Notation, in_lower_case
from kb.grading.read.prose import read_proof
from kb.grading.result import Fault, Grade
from kb.grading.steps import Excerpt, Step, remembered, shared
from kb.syntax.confusions import atom_warnings
from kb.syntax.sentences import Sentence, as_formula

__all__ = ["Excerpt", "Fault", "Grade", "grade"]

TOO_LARGE = "it is too large to be checked. Take smaller steps, and give the parents of each."
LONG_FORM = (
    "this proof is in the long form of `prove`: a line may be a lemma or a definition, and not one step."
)

_notation = remembered(Notation)


def grade(
    proof: str,
    sentences: Iterable[Sentence],
    query: Sentence,
    file: str | None = None,
    *,
    labels: Mapping[str, Sentence] | None = None,
    keep_going: bool = False,
    calculus: str | None = None,
    rules: Collection[str] | None = None,
) -> Grade:
    r"""Check a refutation or a derivation. A step that cannot be read or checked is a ParseError.

    With `keep_going` it is listed in `unread` instead, unless no step can be read.
    `labels` has the names, such as R1, by which the proof may cite the sentences.
    `calculus` demands one kind of proof, and `rules` names the rules that a derivation may use.

    >>> grade("1. {A, B}\n2. ~A\n3. A  (1, 2)", ["A | B", "~A"], "B").fault
    'resolving steps 1 and 2 gives B, not A.'
    """
    if is_derivation(proof, calculus):
        return grade_derivation(
            proof,
            sentences,
            query,
            file,
            labels=labels,
            keep_going=keep_going,
            calculus=calculus,
            rules=rules,
        )
    told, goal = [shared(as_formula(each)) for each in sentences], shared(as_formula(query))
    named = {name: as_formula(sentence) for name, sentence in (labels or {}).items()}
    if CASELESS in proof:
        told, goal = [*map(in_lower_case, told)], in_lower_case(goal)
        named = {label: in_lower_case(sentence) for label, sentence in named.items()}
    long = is_long(proof)
    notation = _notation((*told, *(defined_names(proof) if long else ())), goal)
    as_refutation = partial(assess, proof, notation, told, named, file, keep_going)
    as_derivation = partial(
        grade_derivation, proof, told, goal, file,
        labels=named, keep_going=keep_going, calculus="named", rules=rules,
    )  # fmt: skip

    def may_be_direct(refutation: Grade) -> bool:
        """Resolution is a named rule too, and may lead straight to the query."""
        return goal == FALSE or 0 < refutation.steps == refutation.right_steps

    result = (
        as_refutation() if calculus else better_reading(proof, as_refutation, as_derivation, may_be_direct)
    )
    return replace(result, warnings=(*result.warnings, LONG_FORM)) if long else result


def assess(
    proof: str,
    notation: Notation,
    told: Sequence[Formula],
    labels: Mapping[str, Formula],
    file: str | None,
    keep_going: bool,
    prover: Prover | None = None,
) -> Grade:
    """Read a proof in the notation of its logic, and judge its steps."""
    named = {label: sentence for name, sentence in labels.items() if (label := label_of(name))}
    exercise = Exercise(tuple(told), notation.query, named)
    judge_of = partial(Judge, exercise=exercise, prover=prover)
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
    formulas = [*exercise.sources, *(step.formula for step in steps)]
    warnings = (
        *atom_warnings([name for formula in formulas for name in atom_names(formula)]),
        *judge.warnings,
    )
    doubtful = [step for step in steps if step in wrong or step.line in doubts]
    refuted = judge.has_empty_clause() and (not doubtful or judge.refutes_without(doubtful))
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
