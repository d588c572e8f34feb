"""The relations that rules read and write.

Rows that differ only in their last value are kept together: Parent(Ann, Bob) and Parent(Ann, Eve) are
("Ann",): {"Bob", "Eve"}. So a rule can often pass on a whole set of values at once.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from math import inf
from operator import itemgetter
from typing import Any

from kb.fol.rules.rule import Places, Row, row_of
from kb.fol.turns import GaveUp
from kb.syntax.first_order.terms import Compound

Group = tuple[Row, Collection[str]]  # the first values of some rows, and the last value of each
NO_VALUE = ""  # stands for the last value of the empty row


class Rows(Collection[Row]):
    """A set of rows of one length.

    >>> Rows.of([("Ann", "Bob"), ("Ann", "Bob"), ("Eve", "Ann")]).groups
    {('Ann',): {'Bob'}, ('Eve',): {'Ann'}}
    """

    __slots__ = ("groups", "size")

    def __init__(self) -> None:
        self.groups: dict[Row, set[str]] = {}  # none is empty
        self.size = 0

    @staticmethod
    def of(rows: Iterable[Row]) -> Rows:
        if type(rows) is Rows:
            return rows
        return Rows().include((row[:-1], row[-1:] or (NO_VALUE,)) for row in rows)

    def include(self, more: Iterable[Group], most: float = inf) -> Rows:
        """Add rows, but give up if there would be more than `most`."""
        groups, size = self.groups, self.size
        for key, values in more:
            if (group := groups.get(key)) is None:
                groups[key] = {*values}
                size += len(values)
            else:
                size -= len(group)
                group.update(values)
                size += len(group)
            if size > most:
                raise GaveUp
        self.size = size
        return self

    def discard_all(self, others: Rows) -> None:
        groups, known = self.groups, others.groups
        for key in groups.keys() & known.keys():
            if not groups[key].isdisjoint(known[key]):
                self.size -= len(groups[key])
                if rest := groups.pop(key) - known[key]:
                    groups[key] = rest
                    self.size += len(rest)

    def __contains__(self, row: Any) -> bool:
        return (row[-1] if row else NO_VALUE) in self.groups.get(row[:-1], ())

    def __iter__(self) -> Iterator[Row]:
        return ((*key, last) if last else () for key, group in self.groups.items() for last in group)

    def __len__(self) -> int:
        return self.size


class Relation:
    """Rows, with an index for each other choice of places by which they have been looked up."""

    __slots__ = ("indexes", "rows")

    def __init__(self) -> None:
        self.rows = Rows()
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
        if not places:
            return self.rows
        if places == tuple(range(arity - 1)):
            return [(*values, last) for last in self.rows.groups.get(values, ())]
        return self.index(places).get(values if places[1:] else values[0], ())

    def add(self, rows: Rows) -> None:
        """Add rows, and leave in `rows` only those that were new."""
        rows.discard_all(self.rows)
        self.rows.include(rows.groups.items())
        for places, index in self.indexes.items():
            _enter(rows, places, index)

    def remove(self, row: Row) -> None:
        (group := self.rows.groups[row[:-1]]).remove(row[-1] if row else NO_VALUE)
        self.rows.size -= 1
        if not group:
            del self.rows.groups[row[:-1]]
        for places, index in self.indexes.items():
            index[itemgetter(*places)(row)].remove(row)


def group_of(fact: Compound) -> Group:
    """A constant is a tuple of one name, so the commonest facts have both parts ready."""
    if len(fact) == 3:
        return fact[1:]
    return row_of(fact[:-1]), fact[-1] if fact[1:] else (NO_VALUE,)


def _enter(rows: Iterable[Row], places: Places, index: dict[Any, list[Row]]) -> None:
    key_of = itemgetter(*places)
    for row in rows:
        if (key := key_of(row)) in index:
            index[key].append(row)
        else:
            index[key] = [row]
