"""A rule, and the relations that rules read and write."""

from collections.abc import Collection, Iterable, Mapping
from operator import itemgetter
from typing import Any, NamedTuple

from kb.formula import Formula
from kb.syntax.first_order.terms import Compound, Literal, Term, Variable

Row = tuple[str, ...]  # the names of some things
Predicate = tuple[str, int]  # a name and its number of arguments
Places = tuple[int, ...]  # among the arguments, from 0

THING = "$thing"  # true of everything that is named. It binds a variable that no condition does
CLASH = "$clash"  # the conclusion of a sentence that forbids something
LINK = "$link "  # before the name of a transitive predicate: what its other rules give


class Rule(NamedTuple):
    """The conclusion holds if the premises do, and the tests: negations, inequalities and comparisons."""

    conclusion: Compound
    premises: tuple[Compound, ...]
    tests: tuple[Literal, ...] = ()
    source: Formula | None = None
    bindings: Mapping[Variable, Term] = {}  # of the source's variables that an equation has removed


def predicate(atom: Compound) -> Predicate:
    return atom[0], len(atom) - 1


def row_of(atom: Compound) -> Row:
    return tuple([name for (name,) in atom[1:]])


def atom_of(name: str, row: Row) -> Compound:
    return (name, *zip(row))


class Relation:
    """A set of rows, with an index for each choice of places by which they have been looked up."""

    __slots__ = ("indexes", "rows")

    def __init__(self) -> None:
        self.rows: set[Row] = set()
        self.indexes: dict[Places, dict[Any, list[Row]]] = {}

    def index(self, places: Places) -> dict[Any, list[Row]]:
        """Group the rows by their values in these places. The key for one place is its bare value."""
        if (index := self.indexes.get(places)) is None:
            _enter(self.rows, places, index := {})
            self.indexes[places] = index
        return index

    def matching(self, places: Places, values: Row, arity: int) -> Collection[Row]:
        if len(places) == arity:
            return [values] if values in self.rows else []
        return self.index(places).get(values if places[1:] else values[0], ()) if places else self.rows

    def add(self, rows: set[Row]) -> set[Row]:
        """Give those that are new."""
        if new := rows - self.rows:
            self.rows |= new
            for places, index in self.indexes.items():
                _enter(new, places, index)
        return new

    def remove(self, row: Row) -> None:
        self.rows.remove(row)
        for places, index in self.indexes.items():
            index[itemgetter(*places)(row)].remove(row)


def in_order(rows: Collection[Row]) -> list[Row]:
    """Sort rows. Python compares names much faster than tuples, so this goes by one place at a time.

    >>> in_order({("b", "a"), ("a", "c"), ("a", "b")})
    [('a', 'b'), ('a', 'c'), ('b', 'a')]
    """
    if len(rows) < 2:
        return [*rows]
    later_places = [itemgetter(place) for place in range(len(next(iter(rows))) - 1, 0, -1)]
    groups, ordered = dict[str, list[Row]](), []
    _enter(rows, (0,), groups)
    for first in sorted(groups):
        for place in later_places:
            groups[first].sort(key=place)
        ordered += groups[first]
    return ordered


def _enter(rows: Iterable[Row], places: Places, index: dict[Any, list[Row]]) -> None:
    key_of = itemgetter(*places)
    for row in rows:
        if (key := key_of(row)) in index:
            index[key].append(row)
        else:
            index[key] = [row]
