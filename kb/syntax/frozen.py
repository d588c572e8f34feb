"""The storage behind a formula: a tree that cannot be changed, and is quick to build, hash and compare.

Telling a sentence builds a node for each connective and atom. So the fields are slots, written through their
descriptors, and each node computes its hash once, from those of its operands.
"""

from __future__ import annotations

from operator import attrgetter
from typing import Any, ClassVar, NoReturn, Self

from kb.syntax.names import normal_name

MAX_NESTING = 1000


class FrozenTree:
    __slots__ = ("_key", "depth", "operands")
    tightness: ClassVar[int]
    operands: tuple[Any, ...]
    depth: int  # how deep its brackets and negations are nested, when it is written out
    _key: int | str  # what is hashed: an atom's name, or else a digest of the parts

    def __init__(self, *operands: FrozenTree) -> None:
        depth, tightness = 0, self.tightness
        codes: list[object] = [tightness, self._details()]
        for operand in operands:
            if not isinstance(operand, FrozenTree):
                raise TypeError(f"{operand!r} is not a formula; parse() makes one from text")
            if operand.depth >= depth:
                depth = operand.depth + (operand.tightness <= tightness)
            codes.append(operand._key)
        if depth > MAX_NESTING:
            raise ValueError(f"formulas may be nested at most {MAX_NESTING:,} deep.")
        _set_operands(self, operands)
        _set_depth(self, depth)
        _set_key(self, hash(tuple(codes)))

    @classmethod
    def shallow(cls, operands: tuple[FrozenTree, ...]) -> Self:
        """Make a connective without any check. The caller knows that it is written with no brackets."""
        _set_operands(node := object.__new__(cls), operands)
        _set_depth(node, 0)
        _set_key(node, hash((cls.tightness, (), *map(_get_key, operands))))
        return node

    def _details(self) -> tuple[Any, ...]:
        """The constructor's arguments before the operands."""
        return ()

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, FrozenTree):
            return NotImplemented
        if self._key != other._key:
            return False
        pairs = [(self, other)]
        while pairs:
            a, b = pairs.pop()
            if a is not b:
                same_shape = type(a) is type(b) and len(a.operands) == len(b.operands)
                if not same_shape or a._details() != b._details():
                    return False
                pairs += zip(a.operands, b.operands, strict=True)
        return True

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("a formula cannot be changed; build a new one")

    __delattr__ = __setattr__

    def __deepcopy__(self, memo: object) -> Self:
        return self


# A slot's descriptor gets past `__setattr__` in half the time that `object.__setattr__` takes.
_set_operands, _set_depth, _set_key = (
    vars(FrozenTree)[slot].__set__ for slot in ("operands", "depth", "_key")
)
_get_key = attrgetter("_key")


class FrozenLeaf(FrozenTree):
    """A node with a name and no operands. It fills only one slot."""

    __slots__ = ()
    name: str = vars(FrozenTree)["_key"]  # a second name for the same slot
    operands: tuple[Any, ...] = ()
    depth = 0

    def __init__(self, name: str) -> None:
        _set_key(self, normal_name(name))

    @classmethod
    def unchecked(cls, name: str) -> Self:
        """Make the leaf of a name that is already written as `normal_name` would write it."""
        _set_key(leaf := object.__new__(cls), name)
        return leaf
