"""A sentence is a formula in any of the forms that users have at hand."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias

from kb.formula import Cardinality, Constant, Formula
from kb.parser import parse

if TYPE_CHECKING:
    from sympy.logic.boolalg import Boolean

Sentence: TypeAlias = "str | Formula | bool | Boolean"


def as_formula(sentence: Sentence) -> Formula:
    if isinstance(sentence, Formula):
        return sentence
    if isinstance(sentence, str):
        return parse(sentence)
    if isinstance(sentence, bool):
        return Constant(sentence)
    if "sympy" in sys.modules and isinstance(sentence, sys.modules["sympy"].Basic):
        from kb.sympy_bridge import from_sympy

        return from_sympy(sentence)
    advice = " To pass several, unpack them: tell(*sentences)." if isinstance(sentence, list | tuple) else ""
    raise TypeError(
        f"a sentence is a string, a Formula or a sympy expression, not {type(sentence).__name__}.{advice}"
    )


def at_most(bound: int, *sentences: "Sentence | Iterable[Sentence]") -> Formula:
    """Say that no more than `bound` of the sentences are true. They may come one by one or in a list.

    >>> at_most(1, ["P1,2", "P2,1"])
    parse('at_most(1; P1,2; P2,1)')
    """
    return _counted("at_most", bound, sentences)


def at_least(bound: int, *sentences: "Sentence | Iterable[Sentence]") -> Formula:
    """Say that `bound` or more of the sentences are true."""
    return _counted("at_least", bound, sentences)


def exactly(bound: int, *sentences: "Sentence | Iterable[Sentence]") -> Formula:
    """Say that just `bound` of the sentences are true."""
    return _counted("exactly", bound, sentences)


def _counted(kind: str, bound: int, given: "Iterable[Sentence | Iterable[Sentence]]") -> Formula:
    groups = (item if isinstance(item, Iterable) and not isinstance(item, str) else [item] for item in given)
    return Cardinality(kind, bound, *(as_formula(sentence) for group in groups for sentence in group))
