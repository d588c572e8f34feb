"""Formulas up to the order and grouping of ∧ and ∨, and up to the names of bound variables.

Each shape is made once, so two are compared by identity. Making them is counted as work, and is limited.
"""

from collections import Counter
from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass

from kb.errors import OutOfWork
from kb.formula import FALSE, TRUE, And, Formula, Not, Or
from kb.syntax.first_order.formulas import Predication, Quantifier, height
from kb.syntax.first_order.terms import substitute

MAX_HEIGHT = 60  # connectives above an atom, since the matching recurses
WORK = 200_000  # operands handled, for one step by one rule
DUAL: dict[type[Formula], type[Formula]] = {And: Or, Or: And}


@dataclass(frozen=True, eq=False, slots=True)
class Shape:
    kind: type[Formula]
    parts: tuple["Shape", ...]
    details: Hashable  # such as an atom's name
    number: int  # in the order of making, by which the parts of a chain are sorted

    def chained(self, kind: type[Formula]) -> tuple["Shape", ...]:
        """Give its conjuncts or its disjuncts. Anything else is a chain of one."""
        return self.parts if self.kind is kind else (self,)


class Shapes:
    """Makes the shapes for one step.

    >>> from kb import parse
    >>> shapes = Shapes()
    >>> shapes.of(parse("A & (B & C)")) is shapes.of(parse("(C & A) & B"))
    True
    """

    def __init__(self) -> None:
        self._made: dict[object, Shape] = {}
        self.work_left = WORK
        self.gave_up = False  # whether a rewriting was left out for its size, so that a "no" is not sure
        self.true, self.false = self.of(TRUE), self.of(FALSE)

    def spend(self, work: int) -> None:
        self.work_left -= work
        if self.work_left < 0:
            raise OutOfWork

    def of(self, formula: Formula) -> Shape:
        if height(formula) > MAX_HEIGHT:
            raise OutOfWork
        return self._under(formula, {})

    def _under(self, formula: Formula, bound: dict[str | int, int]) -> Shape:
        """A bound variable becomes the number of quantifiers between it and its own (de Bruijn's index)."""
        if isinstance(formula, Predication):
            return self.make(Predication, details=substitute(bound, formula.atom))
        if isinstance(formula, Quantifier):
            inside = {name: index + 1 for name, index in bound.items()} | {formula.variable: 0}
            return self.make(type(formula), self._under(formula.body, inside))
        parts = [self._under(operand, bound) for operand in formula.operands]
        return self.make(type(formula), *parts, details=formula._details())

    def make(self, kind: type[Formula], *parts: Shape, details: Hashable = ()) -> Shape:
        if kind in DUAL:
            flat = (each for part in parts for each in part.chained(kind))
            parts = tuple(sorted(flat, key=lambda part: part.number))
            if len(parts) < 2:
                return parts[0] if parts else self.unit(kind)
        self.spend(1 + len(parts))
        if (key := (kind, parts, details)) not in self._made:
            self._made[key] = Shape(*key, len(self._made))
        return self._made[key]

    def unit(self, kind: type[Formula]) -> Shape:
        """Give the constant that makes no difference to a chain of this kind."""
        return self.true if kind is And else self.false

    def negation(self, shape: Shape) -> Shape:
        return self.make(Not, shape)

    def opposites(self, shape: Shape) -> list[Shape]:
        """Give its negation, and what it is the negation of."""
        return [self.negation(shape), *(shape.parts if shape.kind is Not else ())]

    def without(self, parts: Iterable[Shape], some: Iterable[Shape]) -> list[Shape] | None:
        """Take some of the parts away, or give None unless all of those are there."""
        left = Counter(parts)
        left.subtract(some)
        self.spend(len(left))
        return None if min(left.values(), default=0) < 0 else [*left.elements()]


def is_same(first: Formula, second: Formula) -> bool:
    """Compare two formulas by their shapes or, if they are too large for that, as they are written."""
    with suppress(OutOfWork):
        shapes = Shapes()
        return shapes.of(first) is shapes.of(second)
    return first == second
