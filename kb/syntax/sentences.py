"""A sentence is a formula in any of the forms that users have at hand."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from kb.formula import FALSE, TRUE, Atom, Cardinality, Constant, Formula
from kb.syntax.parser import parse
from kb.syntax.passage import Passage
from kb.syntax.spellings import CALLS

if TYPE_CHECKING:
    from sympy.logic.boolalg import Boolean

Sentence: TypeAlias = "str | Passage | Formula | bool | Boolean"
Sentences: TypeAlias = "Sentence | Iterable[Sentence] | KnowledgeBase"


class KnowledgeBase(Protocol):
    @property
    def sentences(self) -> tuple[Formula, ...]: ...


def as_formula(sentence: Sentence) -> Formula:
    if isinstance(sentence, Formula):
        return sentence
    if isinstance(sentence, str):
        return parse(sentence)
    if isinstance(sentence, bool):
        return Constant(sentence)
    if "sympy" in sys.modules and isinstance(sentence, sys.modules["sympy"].Basic):
        return from_sympy(sentence)
    advice = " To pass several, unpack them: tell(*sentences)." if isinstance(sentence, list | tuple) else ""
    raise TypeError(
        f"a sentence is a string, a Formula or a sympy expression, not {type(sentence).__name__}.{advice}"
    )


def gathered(*given: Sentences) -> list[Sentence]:
    """List sentences that come one by one, in lists or in KBs."""
    sentences: list[Sentence] = []
    for item in given:
        group: Any = getattr(item, "sentences", item)
        sentences += group if isinstance(group, Iterable) and not isinstance(group, str | bytes) else [group]
    return sentences


def as_formulas(*given: Sentences) -> list[Formula]:
    return [*map(as_formula, gathered(*given))]


def at_most(bound: int, *sentences: Sentences) -> Formula:
    """Say that no more than `bound` of the sentences are true. They may come one by one or in a list.

    >>> at_most(1, ["P1,2", "P2,1"])
    parse('at_most(1; P1,2; P2,1)')
    """
    return Cardinality("at_most", bound, *as_formulas(*sentences))


def at_least(bound: int, *sentences: Sentences) -> Formula:
    """Say that `bound` or more of the sentences are true."""
    return Cardinality("at_least", bound, *as_formulas(*sentences))


def exactly(bound: int, *sentences: Sentences) -> Formula:
    """Say that just `bound` of the sentences are true."""
    return Cardinality("exactly", bound, *as_formulas(*sentences))


def from_sympy(expr: Boolean) -> Formula:
    """Translate a Boolean expression. Each symbol becomes the atom of the same name."""
    from sympy import Dummy, Symbol
    from sympy.logic import boolalg

    connectives = "Not And Or Xor Nand Nor Xnor Implies Equivalent ITE Exclusive"
    meanings = {getattr(boolalg, name): CALLS[name.lower()][2] for name in connectives.split()}
    meanings |= {boolalg.BooleanTrue: lambda _: TRUE, boolalg.BooleanFalse: lambda _: FALSE}
    symbols: dict[Atom, Any] = {}
    done: dict[int, Formula] = {}
    stack = [expr]
    while stack:
        part = stack.pop()
        if isinstance(part, Symbol):
            name = f"{part.name}_{part.dummy_index}" if isinstance(part, Dummy) else part.name
            atom = Atom(f'"{name}"')  # the quotes go if the name needs none
            if symbols.setdefault(atom, part) != part:
                raise ValueError(f"two different sympy symbols are both named {atom}. Rename one.")
            done[id(part)] = atom
        elif type(part) not in meanings:
            raise TypeError(
                f"{type(part).__name__} is not part of propositional logic. "
                "Use sympy symbols, true and false, joined by Boolean connectives such as And, Or and Not."
            )
        elif waiting := [arg for arg in _arguments(part) if id(arg) not in done]:
            stack += [part, *waiting]
        else:
            done[id(part)] = meanings[type(part)]([done[id(arg)] for arg in _arguments(part)])
    return done[id(expr)]


def _arguments(expr: Boolean) -> tuple[Boolean, ...]:
    try:
        return tuple(expr.args)  # sympy may sort them first, which recurses
    except RecursionError:
        raise ValueError("this expression is nested too deeply for sympy to take it apart.") from None
