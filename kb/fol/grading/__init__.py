"""Grading a first-order resolution proof that a student typed.

`kb.grading` finds the steps and their justifications. Here `notation` reads clauses, `unifiers` interprets
substitutions, `premises` knows Skolemisation, `conversion` knows the stages before it, `inference` knows
the rules, and `judging` puts them together.
"""

from collections.abc import Iterable, Mapping
from functools import partial

from kb.fol.base import FolKB
from kb.fol.grading.judging import FirstOrderJudge
from kb.fol.grading.notation import FirstOrderNotation
from kb.fol.parser import parse_query
from kb.fol.reading import as_first_order
from kb.grading import Grade, assess
from kb.grading.layout import label_of
from kb.grading.notation import remembered
from kb.sentences import Sentence

__all__ = ["grade"]

_notation = remembered(FirstOrderNotation)


def grade(
    proof: str,
    sentences: Iterable[Sentence],
    query: Sentence,
    file: str | None = None,
    *,
    labels: Mapping[str, Sentence] | None = None,
    keep_going: bool = False,
) -> Grade:
    r"""Check a refutation of the negated query, as `kb.grading.grade` does a propositional one.

    >>> grade("1. Thief(Jack)  premise", ["exists x. Thief(x)"], "Thief(Jack)").fault
    'Jack cannot be a Skolem symbol, since the exercise uses it. Choose a new name.'
    """
    kb = FolKB(*sentences)
    goal = as_first_order(query, parse_query, kb.signature)
    named = {label: as_first_order(s) for name, s in (labels or {}).items() if (label := label_of(name))}
    notation = _notation(kb.sentences, goal)
    judge = partial(FirstOrderJudge, told=kb.sentences, query=goal, named=named, notation=notation)
    return assess(proof, notation, judge, file, keep_going)
