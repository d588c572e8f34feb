"""A sentence is a formula in any of the forms that users have at hand."""

from typing import TYPE_CHECKING, TypeAlias

from kb.formula import Constant, Formula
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
    advice = " To pass several, unpack them: tell(*sentences)." if isinstance(sentence, list | tuple) else ""
    raise TypeError(f"a sentence is a string or a Formula, not {type(sentence).__name__}.{advice}")
