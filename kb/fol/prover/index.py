"""Path indexing: find the few stored terms that may unify with a term, without looking at the rest.

Each entry has one bit. For each path into a term, such as "the second argument of f", a node knows which
entries have a variable there, and which have each symbol. A query is then a few ANDs and ORs of long
integers. It takes all variables for different ones, so its answers must still be unified or matched.
"""

from collections.abc import Iterator
from typing import Generic, TypeVar

from kb.syntax.first_order.terms import Term

T = TypeVar("T")
ALL = -1


class Node:
    __slots__ = ("arguments", "symbols", "variables")

    def __init__(self) -> None:
        self.variables = 0
        self.symbols: dict[str, int] = {}
        self.arguments: dict[str, list[tuple[int, Node]]] = {}  # below each symbol, with their places

    def add(self, term: Term, bits: int) -> None:
        if type(term) is not tuple:
            self.variables |= bits
            return
        if (symbol := term[0]) not in self.symbols:
            self.symbols[symbol], self.arguments[symbol] = 0, [(n, Node()) for n in range(1, len(term))]
        self.symbols[symbol] |= bits
        for place, node in self.arguments[symbol]:
            node.add(term[place], bits)

    def generalisations(self, term: Term) -> int:
        if type(term) is not tuple or not (bits := self.symbols.get(term[0])):
            return self.variables
        for place, node in self.arguments[term[0]]:
            if not (bits := bits & node.generalisations(term[place])):
                break
        return bits | self.variables

    def instances(self, term: Term, or_unifiable: bool = False) -> int:
        if type(term) is not tuple:
            return ALL
        if bits := self.symbols.get(term[0], 0):
            for place, node in self.arguments[term[0]]:
                bits &= node.instances(term[place], or_unifiable)
        return bits | self.variables if or_unifiable else bits


def each_bit(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


class Index(Generic[T]):
    """Entries filed under terms. Each has an owner, with which it is removed."""

    def __init__(self) -> None:
        self.root, self.live = Node(), 0
        self.entries: list[T] = []
        self._owned: dict[object, int] = {}

    def add(self, owner: object, entry: T, *terms: Term) -> None:
        bit = 1 << len(self.entries)
        self.entries.append(entry)
        self.live |= bit
        self._owned[owner] = self._owned.get(owner, 0) | bit
        for term in terms:
            self.root.add(term, bit)

    def remove(self, owner: object) -> None:
        self.live &= ~self._owned.pop(owner, 0)

    def among(self, bits: int) -> list[T]:
        return [self.entries[n] for n in each_bit(bits)] if (bits := bits & self.live) else []

    def unifiable(self, term: Term) -> list[T]:
        return self.among(self.root.instances(term, or_unifiable=True))
