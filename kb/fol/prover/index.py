"""Path indexing: find the few stored terms that may unify with a term, without looking at the rest.

Each entry has one bit. For each path into a term, such as "the second argument of f", a node knows which
entries have a variable there, and which have each symbol. A query is then a few ANDs and ORs of long
integers. It takes all variables for different ones, so its answers must still be unified or matched.

The entries are kept on pages, so that the integers stay short and memory grows no faster than the entries do.
"""

from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from kb.syntax.first_order.terms import Term

T = TypeVar("T")
ALL = -1
PAGE = 4096  # entries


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


class Page(Generic[T]):
    def __init__(self, number: int) -> None:
        self.number, self.root, self.entries = number, Node(), list[T]()
        self.live = 0  # the bits of the entries that have not been removed

    def among(self, bits: int) -> list[T]:
        return [self.entries[n] for n in each_bit(bits)] if (bits := bits & self.live) else []


class Index(Generic[T]):
    """Entries filed under terms. Each has an owner, with which it is removed."""

    def __init__(self) -> None:
        self.pages: list[Page[T]] = []
        self._owned: dict[object, list[tuple[Page[T], int]]] = {}  # the places of each owner's entries
        self._numbers: dict[str | None, list[int]] = {}  # of the pages with a top symbol, or None: a variable

    def __bool__(self) -> bool:
        return bool(self._owned)

    def add(self, owner: object, entry: T, *terms: Term) -> tuple[Page[T], int]:
        """File an entry, and give its page and its bit."""
        if not self.pages or len(self.pages[-1].entries) == PAGE:
            self.pages.append(Page(len(self.pages)))
        page = self.pages[-1]
        self._owned.setdefault(owner, []).append((page, place := len(page.entries)))
        page.entries.append(entry)
        page.live |= (bit := 1 << place)
        for term in terms:
            page.root.add(term, bit)
            numbers = self._numbers.setdefault(term[0] if type(term) is tuple else None, [])
            if page.number not in numbers[-1:]:
                numbers.append(page.number)
        return page, bit

    def remove(self, owner: object) -> None:
        for page, place in self._owned.pop(owner, ()):
            page.live &= ~(1 << place)

    def pages_for(self, terms: Iterable[Term]) -> list[Page[T]]:
        """List the pages on which an entry may unify with one of the terms."""
        if len(self.pages) < 2:
            return self.pages
        numbers = set(self._numbers.get(None, ()))
        for term in terms:
            if type(term) is not tuple:
                return self.pages
            numbers.update(self._numbers.get(term[0], ()))
        return [self.pages[number] for number in sorted(numbers)]

    def generalisations(self, term: Term) -> list[T]:
        found: list[T] = []
        for page in self.pages_for([term]):
            found += page.among(page.root.generalisations(term))
        return found

    def instances(self, term: Term, or_unifiable: bool = False) -> list[T]:
        found: list[T] = []
        for page in self.pages_for([term]):
            found += page.among(page.root.instances(term, or_unifiable))
        return found

    def unifiable(self, term: Term) -> list[T]:
        return self.instances(term, or_unifiable=True)

    def count_unifiable(self, term: Term) -> int:
        pages = self.pages_for([term])
        return sum((page.root.instances(term, or_unifiable=True) & page.live).bit_count() for page in pages)
