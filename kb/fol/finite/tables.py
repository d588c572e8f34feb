"""The symbols of a finite world as tables of propositional atoms, from which a model is read.

A KB with sorts has named atoms in them. The search for a finite model has the solver's numbers.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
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

        def first(cell: Mapping[Any, A]) -> Any:
            return next(value for value, atom in cell.items() if is_true(atom))

        functions = {
            name: {row: first(cell) for row, cell in rows.items()} for name, rows in self.functions.items()
        }
        relations = {
            name: {row: is_true(atom) for row, atom in rows.items()} for name, rows in self.relations.items()
        }
        return functions, relations
