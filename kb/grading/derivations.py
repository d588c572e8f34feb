"""Grading a derivation: a proof that goes from the premises to the conclusion by the rules of a calculus."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress

from kb.errors import ParseError
from kb.formula import Formula
from kb.grading.calculi import CALCULI, RESOLUTION, Calculus
from kb.grading.chains import grade_chain
from kb.grading.derivation_judge import DerivationJudge
from kb.grading.entailment import Prover
from kb.grading.indirect import may_be_indirect, with_denial
from kb.grading.read.chains import is_chain
from kb.grading.read.derivations import Entry, calculus_of, read_derivation, rows_of, splits_of
from kb.grading.read.derived_formulas import Setting, is_first_order, setting_of
from kb.grading.read.layout import label_of
from kb.grading.result import Fault, Grade
from kb.proofs.checker.fitch import PREMISE
from kb.proofs.checker.named import BY_CONTRADICTION
from kb.syntax.sentences import Sentence

KINDS = {
    RESOLUTION: "a proof by resolution",
    "fitch": "a Fitch proof",
    "named": "a derivation by named rules",
}


def is_derivation(proof: str, calculus: str | None = None) -> bool:
    """Say whether the proof is for `grade_derivation`: it is no resolution proof, or must not be one."""
    return calculus not in (None, RESOLUTION) or is_chain(proof) or calculus_of(proof) is not None


def is_fitch(proof: str) -> bool:
    return calculus_of(proof) is CALCULI["fitch"]


def needs_first_order(proof: str) -> bool:
    return bool((calculus := calculus_of(proof)) and is_first_order(proof, calculus))


def entries_of(proof: str, sentences: Iterable[Sentence], query: Sentence) -> list[Entry]:
    """Read a Fitch proof, and do not judge it."""
    fitch = CALCULI["fitch"]
    setting = setting_of((*sentences,), query, fitch, is_first_order(proof, fitch), None)
    return read_derivation(proof, fitch, setting.read_formula)[0]


def grade_derivation(
    proof: str,
    sentences: Iterable[Sentence],
    query: Sentence,
    file: str | None = None,
    *,
    labels: Mapping[str, Sentence] | None = None,
    keep_going: bool = False,
    calculus: str | None = None,
    rules: Collection[str] | None = None,
    prover: Prover | None = None,
    names: str | None = None,
) -> Grade:
    """The exercise is first-order if a prover is given, or if it or the proof shows so."""
    if calculus not in (None, RESOLUTION, *CALCULI):
        raise ValueError(f"the calculus can be {', '.join([RESOLUTION, *CALCULI])}, but not {calculus!r}.")
    if is_chain(proof):
        named = CALCULI["named"]
        setting = setting_of((*sentences,), query, named, bool(prover), names)
        if calculus in (None, "named"):
            return grade_chain(proof, setting, named.allowed(rules), prover, file, keep_going)
        rows = rows_of(proof)
        cause = f"this is a chain of equivalences, but the exercise asks for {KINDS[str(calculus)]}."
        return Grade(
            len(rows), cause, None, rows[0].line, faults=(Fault(cause, None, rows[0].line),), kind="named"
        )
    written, demanded = calculus_of(proof), CALCULI.get(calculus or "")
    if calculus and written is not demanded and (fault := _other_kind(proof, written, calculus)):
        return Grade(
            len(rows_of(proof)), *fault, faults=(fault,), kind=written.name if written else RESOLUTION
        )
    chosen = demanded or written
    assert chosen
    first_order = bool(prover) or is_first_order(proof, chosen)
    setting = setting_of((*sentences,), query, chosen, first_order, names)
    steps, skipped = read_derivation(proof, chosen, setting.read_formula, file)
    entries = steps
    if labels and not chosen.has_subproofs:
        labelled = setting_of((*labels.values(),), query, chosen, first_order, names).premises
        entries = [*_cited_premises(dict(zip(labels, labelled, strict=True)), setting, steps), *steps]
    allowed = chosen.allowed(rules)
    if BY_CONTRADICTION in allowed:
        setting, entries = with_denial(setting, entries)
    judge = DerivationJudge(setting, chosen, allowed, prover)
    judge.judge(entries)
    errors = [entry.error for entry in steps if entry.error]
    if errors and (len(errors) == len(steps) or not keep_going):
        raise errors[0]
    if not steps:
        return Grade(0, "the proof has no steps.", skipped=(*skipped,), kind=chosen.name)

    def listed(causes: dict[int, str]) -> list[Fault]:
        return [Fault(cause, entries[place].number, entries[place].line) for place, cause in causes.items()]

    faults, unread, last = listed(judge.faults), listed(judge.unread), len(entries) - 1
    ending = judge.ending_fault()
    is_proved = not ending and last not in judge.doubtful
    is_listed = last in judge.faults or bool(unread)  # an unread line may be the one that closes a subproof
    shortfall = listed({last: ending}) if ending and not is_listed else []
    first = [*faults, *shortfall, (None, None, None)][0]
    if unread and not faults:
        first = f"no step is known to be wrong, but line {unread[0].line} was not read.", None, None
    return Grade(
        len(steps),
        *first,
        skipped=(*skipped,),
        faults=(*faults, *shortfall) if faults else (),
        refuted=is_proved,
        unread=(*unread,),
        kind=chosen.name,
    )


def better_reading(
    proof: str,
    as_refutation: Callable[[], Grade],
    as_derivation: Callable[[], Grade],
    may_be_direct: Callable[[Grade], bool],
) -> Grade:
    """Grade what looks like a refutation. If it may be a derivation too, take the better reading."""
    try:
        refutation = as_refutation()
    except ParseError:
        if may_be_indirect(proof):
            with suppress(ParseError):
                if (derivation := as_derivation()).kind != RESOLUTION:
                    return derivation
        raise
    if not refutation.correct and ((is_indirect := may_be_indirect(proof)) or may_be_direct(refutation)):
        with suppress(ParseError):
            derivation = as_derivation()
            fits_better = derivation.kind != RESOLUTION and derivation.right_steps > refutation.right_steps
            if derivation.correct or (is_indirect and fits_better):
                return derivation
    return refutation


def _cited_premises(labels: Mapping[str, Formula], setting: Setting, steps: Sequence[Entry]) -> list[Entry]:
    """Make a line for each sentence of the exercise that the steps may cite by its label."""
    cited = {n for step in steps for each in step.cited for n in (each.first, each.last)}
    return [
        Entry(0, label.number, formula, PREMISE, (), (), prefix=label.prefix.upper())
        for name, formula in labels.items()
        if (label := label_of(name)) and not label.suffix and label.number in cited
        if formula in setting.premises
    ]


def _other_kind(proof: str, written: Calculus | None, calculus: str) -> Fault | None:
    """Find the first line that shows the proof not to be of the kind that is demanded."""
    demanded = CALCULI.get(calculus)
    kind = written.name if written else RESOLUTION
    for row in rows_of(proof):
        is_theirs = (
            splits_of(row.text, written) if written else "resol" in row.text.lower() or "□" in row.text
        )
        if is_theirs and not (demanded and splits_of(row.text, demanded)):
            return Fault(
                f"this is {KINDS[kind]}, but the exercise asks for {KINDS[calculus]}.", row.number, row.line
            )
    return None
