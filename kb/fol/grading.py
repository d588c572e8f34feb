"""Grading a first-order proof. This reads the exercise, and lends the prover to `kb.grading`."""

from collections.abc import Mapping
from itertools import count

from kb.fol.clausify import Namer, clausify
from kb.fol.question import short_search
from kb.formula import Formula
from kb.grading import Grade, assess
from kb.grading.clauses import Clause
from kb.grading.cnf import OURS
from kb.grading.entailment import Prover
from kb.grading.read.first_order import FirstOrderNotation
from kb.grading.steps import remembered
from kb.proofs.line import Line
from kb.syntax.first_order.reading import Reading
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
    names: str | None = None,
) -> Grade:
    r"""Check a refutation of the negated query, as `kb.grading.grade` does a propositional one.

    >>> grade("1. Thief(Jack)  premise", ["exists x. Thief(x)"], "Thief(Jack)").fault
    'Jack cannot be a Skolem symbol, since the exercise uses it. Choose a new name.'
    """
    known = getattr(sentences, "reading", None) or Reading(names)  # a FolKB has settled its names
    reading, formulas, goal = known.read(gathered(sentences), query)
    assert goal is not None
    told, cited = tuple(dict.fromkeys(formulas)), reading.read((labels or {}).values())[1]
    notation = _notation(told, goal)
    proof = notation.with_brackets(proof) if reading.juxtaposed else proof
    named = dict(zip(labels or (), cited, strict=True))
    return assess(proof, notation, told, named, file, keep_going, PROVER)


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


PROVER = Prover(_entails, _clausify)
