"""Grading a first-order proof. This reads the exercise, and lends the prover to `kb.grading`."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from itertools import count

from kb.fol.clausify import Namer, clausify
from kb.fol.question import short_search
from kb.formula import FALSE, Formula
from kb.grading import Grade, assess
from kb.grading.clauses import Clause
from kb.grading.cnf import OURS
from kb.grading.derivations import better_reading, grade_derivation, is_derivation
from kb.grading.entailment import Prover
from kb.grading.read.first_order import FirstOrderNotation
from kb.grading.steps import remembered
from kb.proofs.line import Line
from kb.syntax.first_order.reading import Reading
from kb.syntax.first_order.terms import written
from kb.syntax.sentences import Sentence, Sentences, gathered

__all__ = ["grade"]

_notation = remembered(FirstOrderNotation)


def grade(
    proof: str,
    sentences: Sentences,
    query: Sentence,
    file: str | None = None,
    *,
    labels: Mapping[str, Sentence] | None = None,
    keep_going: bool = False,
    calculus: str | None = None,
    rules: Collection[str] | None = None,
    names: str | None = None,
) -> Grade:
    r"""Check a refutation or a derivation, as `kb.grading.grade` does a propositional one.

    >>> grade("1. Thief(Jack)  premise", ["exists x. Thief(x)"], "Thief(Jack)").fault
    'Jack cannot be a Skolem symbol, since the exercise uses it. Choose a new name.'
    """
    if is_derivation(proof, calculus):
        if reading := getattr(sentences, "reading", None):
            names = names or reading.names or ("logic" if reading.juxtaposed else None)
        return grade_derivation(
            proof, gathered(sentences), query, file, labels=labels,
            keep_going=keep_going, calculus=calculus, rules=rules, prover=PROVER, names=names,
        )  # fmt: skip
    known = getattr(sentences, "reading", None) or Reading(names)  # a FolKB has settled its names
    reading, formulas, goal = known.read(gathered(sentences), query)
    assert goal is not None
    told, cited = tuple(dict.fromkeys(formulas)), reading.read((labels or {}).values())[1]
    notation = _notation(told, goal)
    proof = notation.with_brackets(proof) if reading.juxtaposed else proof
    named = dict(zip(labels or (), cited, strict=True))
    as_refutation = partial(assess, proof, notation, told, named, file, keep_going, PROVER)
    as_derivation = partial(
        grade, proof, told, goal, file, labels=named, keep_going=keep_going, calculus="named", rules=rules
    )
    if calculus:
        return as_refutation()
    return better_reading(proof, as_refutation, as_derivation, may_be_direct=lambda _: goal == FALSE)


def _entails(source: Formula, formula: Formula, work: float) -> bool | None:
    """A yes counts only if the checker accepts its proof. So a fault in the prover passes no wrong step."""
    if not (question := short_search([source], formula, work)):
        return None
    if question.follows:
        try:
            question.proof()
        except AssertionError:
            return None
    return question.follows


def _clausify(source: Formula) -> tuple[list[Clause], list[Line]]:
    namer = Namer(())
    namer.predicates = (f"{OURS}Def{number}" for number in count())
    namer.skolems = (f"{OURS}{number}" for number in count())
    return [*clausify(source, namer)], namer.conversion


def _counterexample(sentences: Sequence[Formula], formula: Formula, work: float) -> str | None:
    question = short_search(sentences, formula, work)
    if not question or question.follows or not (model := question.model_within(work)):
        return None

    def applied(symbol: str, things: Sequence[int]) -> str:
        return written((symbol, *(thing + 1 for thing in things)))

    things = ", ".join(str(thing + 1) for thing in range(model.size))
    values = [
        f"{applied(symbol, row)} = {value + 1}"
        for symbol, rows in model.functions.items()
        for row, value in rows.items()
    ]
    facts = [applied(symbol, row) for symbol, rows in model.relations.items() for row in rows if rows[row]]
    truths = f"only these are true: {', '.join(facts)}" if facts else "no predicate holds"
    return "; ".join(
        [f"the things are {things}" if model.size > 1 else "the only thing is 1", *values, truths]
    )


PROVER = Prover(_entails, _clausify, _counterexample)
