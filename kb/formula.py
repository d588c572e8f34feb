"""Formulas of propositional logic: immutable trees that can be compared, hashed and printed.

Nothing here recurses, so a formula may be nested deeper than Python's call stack allows. How a formula is
stored, hashed and kept from changing is in `kb.syntax.frozen`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, TypeVar

from kb.output.notation import html
from kb.syntax.frozen import MAX_NESTING as MAX_NESTING
from kb.syntax.frozen import FrozenLeaf, FrozenTree
from kb.syntax.names import NAME as NAME

T = TypeVar("T")


class Formula(FrozenTree):
    """The base of all formulas. In Python they combine with ~ & | ^ (xor), `implies` and `iff`.

    >>> rain, wet = Atom("Rain"), Atom("Wet")
    >>> print((rain & ~wet).implies(FALSE))
    Rain & ~Wet -> false
    """

    __slots__ = ()
    symbol: ClassVar[str] = ""
    tightness: ClassVar[int] = 7  # the higher, the tighter the connective binds
    is_first_order: ClassVar[bool] = False  # whether the class is one that `kb.parse` never builds

    operands: tuple[Formula, ...]

    # Building

    def __invert__(self) -> Formula:
        return Not(self)

    def __and__(self, other: Formula) -> Formula:
        return And.flat([self, other])

    def __or__(self, other: Formula) -> Formula:
        return Or.flat([self, other])

    def __xor__(self, other: Formula) -> Formula:
        return Xor.flat([self, other])

    def implies(self, other: Formula) -> Formula:
        return Implies(self, other)

    def iff(self, other: Formula) -> Formula:
        return Iff(self, other)

    __rshift__ = implies

    def rebuilt(self, operands: Sequence[Formula]) -> Formula:
        """Give the same connective over other operands."""
        return type(self)(*self._details(), *operands) if operands else self

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "a formula has no truth value of its own, so Python's 'and', 'or', 'not' and 'if' cannot use it. "
            "Write a & b, a | b or ~a to build a formula, and kb.ask(a) to test one."
        )

    # Looking inside

    @property
    def atoms(self) -> tuple[str, ...]:
        """The names of its atoms, in order of first appearance."""
        return tuple({part.name: None for part in self.parts() if isinstance(part, Atom)})

    def parts(self) -> Iterator[Formula]:
        """Yield each subformula after its operands. One that is shared comes once."""
        seen = set()
        stack = [(self, iter(self.operands))]
        while stack:
            for operand in stack[-1][1]:
                if id(operand) not in seen:
                    seen.add(id(operand))
                    if operand.operands:
                        stack.append((operand, iter(operand.operands)))
                        break
                    yield operand
            else:
                yield stack.pop()[0]

    def fold(self, combine: Callable[[Formula, list[T]], T]) -> T:
        """Compute a value bottom-up: `combine` gets each subformula with the values of its operands."""
        values: dict[int, T] = {}
        for part in self.parts():
            operands = part.operands
            values[id(part)] = combine(part, [values[id(each)] for each in operands] if operands else [])
        return values[id(self)]

    # Pickling

    def __reduce__(self) -> tuple[Any, ...]:
        rows: list[_Row] = []  # a flat table, because pickle would recurse through a tree

        def record(part: Formula, operand_rows: list[int]) -> int:
            rows.append((type(part), part._details(), operand_rows))
            return len(rows) - 1

        self.fold(record)
        return _from_rows, (rows,)

    # Writing

    def _pieces(self) -> Sequence[str | Formula]:
        pieces: list[str | Formula] = []
        for operand in self.operands:
            pieces.append(f" {self.symbol} ")
            pieces += ("(", operand, ")") if operand.tightness <= self.tightness else (operand,)
        return pieces[1:]

    def _negated_pieces(self) -> Sequence[str | Formula]:
        return ["~", "(", self, ")"] if self.tightness < Not.tightness else ["~", self]

    def pieces(self) -> Iterator[str | Atom]:
        """Yield the written form from left to right: atoms, and the symbols between them."""
        stack: list[str | Formula] = [self]
        while stack:
            piece = stack.pop()
            if isinstance(piece, (str, Atom)):
                yield piece
            else:
                stack += reversed(piece._pieces())

    def __str__(self) -> str:
        return "".join([piece if isinstance(piece, str) else piece.name for piece in self.pieces()])

    def __repr__(self) -> str:
        if any(part.is_first_order for part in self.parts()):
            return f"<first-order {str(self)!r}>"
        return f"parse({str(self)!r})"

    def _repr_html_(self) -> str:
        return html(str(self))

    def _repr_latex_(self) -> str:
        from kb.output.latex import math

        return math(self)


class Atom(FrozenLeaf, Formula):
    """A proposition with a name such as Rain, P1,2, P_1_2 or Pit(1,2). Any other name gets quotes.

    >>> Atom("Ann lies").name, Atom("P")[1, 2].name
    ('"Ann lies"', 'P[1,2]')
    """

    __slots__ = ()

    def __getitem__(self, index: object) -> Atom:
        values = index if isinstance(index, tuple) else (index,)
        stem = self.name.strip('"')
        return Atom(f'"{stem}[{",".join(map(str, values))}]"')

    __iter__: ClassVar[None] = None  # or Python would take P[0], P[1]... for an endless sequence

    def _details(self) -> tuple[str]:
        return (self.name,)

    @property
    def atoms(self) -> tuple[str, ...]:
        return (self.name,)


class Constant(Formula):
    """Truth or falsehood itself: see TRUE and FALSE."""

    __slots__ = ("value",)
    value: bool

    def __init__(self, value: bool) -> None:
        object.__setattr__(self, "value", value)
        super().__init__()

    def _details(self) -> tuple[bool]:
        return (self.value,)

    def _pieces(self) -> Sequence[str]:
        return ["true" if self.value else "false"]


class Not(Formula):
    __slots__ = ()
    symbol, tightness = "~", 6

    def __init__(self, operand: Formula) -> None:
        Formula.__init__(self, operand)

    def _pieces(self) -> Sequence[str | Formula]:
        return self.operands[0]._negated_pieces()


class Chain(Formula):
    """A connective that joins two operands or more. Given one, it is that operand itself.

    >>> And(Atom("Rain")), And(), Or()
    (parse('Rain'), parse('true'), parse('false'))
    """

    __slots__ = ()

    def __new__(cls, *operands: Formula) -> Formula:  # type: ignore[misc]
        if not operands:
            return Constant(cls is And)
        if len(operands) == 1 and isinstance(operands[0], Formula):
            return operands[0]
        Formula.__init__(chain := object.__new__(cls), *operands)
        return chain

    if not TYPE_CHECKING:
        __init__ = object.__init__  # `__new__` does it all, and And(And(A, B)) must not be set up again

    @classmethod
    def of(cls, operands: Sequence[Formula]) -> Formula:
        return cls(*operands)

    @classmethod
    def flat(cls, operands: Sequence[Formula]) -> Formula:
        """Join operands without needless brackets: A | (B | C) is A | B | C, as the parser reads it."""
        return cls.of([part for f in operands for part in (f.operands if type(f) is cls else [f])])


class And(Chain):
    __slots__ = ()
    symbol, tightness = "&", 5


class Xor(Chain):
    """True when an odd number of the operands are."""

    __slots__ = ()
    symbol, tightness = "xor", 4


class Or(Chain):
    __slots__ = ()
    symbol, tightness = "|", 3


class Implies(Formula):
    __slots__ = ()
    symbol, tightness = "->", 2

    def __init__(self, premise: Formula, conclusion: Formula) -> None:
        Formula.__init__(self, premise, conclusion)


class Iff(Formula):
    __slots__ = ()
    symbol, tightness = "<=>", 1

    def __init__(self, left: Formula, right: Formula) -> None:
        Formula.__init__(self, left, right)


class Cardinality(Formula):
    """A limit on how many of the operands are true."""

    __slots__ = ("bound", "kind")
    KINDS = ("at_most", "at_least", "exactly")
    kind: str
    bound: int

    def __init__(self, kind: str, bound: int, *operands: Formula) -> None:
        if not isinstance(bound, int) or bound < 0:
            raise ValueError(f"{kind} takes a whole number from 0 up first, not {bound!r}")
        object.__setattr__(self, "kind", kind)
        object.__setattr__(self, "bound", int(bound))
        super().__init__(*operands)

    @property
    def fewest(self) -> int:
        return 0 if self.kind == "at_most" else self.bound

    @property
    def most(self) -> int:
        return len(self.operands) if self.kind == "at_least" else self.bound

    def _details(self) -> tuple[str, int]:
        return self.kind, self.bound

    def _pieces(self) -> Sequence[str | Formula]:
        listed = [piece for operand in self.operands for piece in ("; ", operand)]
        return [self.kind, "(", str(self.bound), *listed, ")"]


TRUE, FALSE = Constant(True), Constant(False)

_Row = tuple[Callable[..., Formula], tuple[Any, ...], list[int]]


def _from_rows(rows: list[_Row]) -> Formula:
    built: list[Formula] = []
    for kind, details, operand_rows in rows:
        built.append(kind(*details, *(built[row] for row in operand_rows)))
    return built[-1]
