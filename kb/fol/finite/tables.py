"""The symbols of a finite world as tables of propositional atoms, from which a model is read.

A KB with sorts has named atoms in them. The search for a finite model has the solver's numbers.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import compress, product
from typing import Any, Generic, TypeVar

from kb.syntax.first_order.sorts import Sorts

A = TypeVar("A")  # an atom
Row = tuple[Any, ...]  # the arguments of a symbol


class Tables(Generic[A]):
    """A row of a predicate has one atom. A row of a function, a cell, has one for each value it may have."""

    def __init__(
        self,
        sorts: Sorts,
        predicates: Mapping[str, Sequence[str | None]],
        atom_of: Callable[[str, Row], A],
        cell_of: Callable[[str, Row], Mapping[Any, A]],
    ) -> None:
        def rows(arguments: Sequence[str | None]) -> Iterator[Row]:
            return product(*map(sorts.range, arguments))

        self.relations = {
            name: {row: atom_of(name, row) for row in rows(arguments)}
            for name, arguments in predicates.items()
        }
        self.functions = {
            name: {row: cell_of(name, row) for row in rows(arguments)}
            for name, (arguments, _) in sorts.functions.items()
        }

    def read(
        self, is_true: Callable[[A], bool]
    ) -> tuple[dict[str, dict[Row, Any]], dict[str, dict[Row, bool]]]:
        """Give the functions and the relations of a model. A cell has the first value whose atom is true."""
        functions = {
            name: dict(compress(entries, map(is_true, atoms)))
            for name, (entries, atoms) in self._entries.items()
        }
        relations = {
            name: dict(zip(rows, map(is_true, rows.values()), strict=True))
            for name, rows in self.relations.items()
        }
        return functions, relations

    @cached_property
    def _entries(self) -> dict[str, tuple[list[tuple[Row, Any]], list[A]]]:
        """List each function's (row, value) pairs and their atoms, with a cell's first value last."""
        return {
            name: (
                [(row, value) for row, cell in rows.items() for value in reversed([*cell])],
                [atom for cell in rows.values() for atom in reversed([*cell.values()])],
            )
            for name, rows in self.functions.items()
        }
