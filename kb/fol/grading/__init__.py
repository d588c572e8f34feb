"""Grading a first-order resolution proof that a student typed.

`kb.grading` finds the steps and their justifications. Here `notation` reads clauses, `unifiers` interprets
substitutions, `premises` knows Skolemisation, `conversion` knows the stages before it, `inference` knows
the rules, and `judging` puts them together.
"""

from collections.abc import Mapping
from functools import partial

from kb.fol.grading.judging import FirstOrderJudge
from kb.fol.grading.notation import FirstOrderNotation
from kb.grading import Grade, assess
from kb.grading.layout import label_of
from kb.grading.notation import remembered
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
    named = {label: each for name, each in zip(labels or (), cited, strict=True) if (label := label_of(name))}
    notation = _notation(told, goal)
    judge = partial(FirstOrderJudge, told=told, query=goal, named=named, notation=notation)
    proof = notation.with_brackets(proof) if reading.juxtaposed else proof
    return assess(proof, notation, judge, file, keep_going)
