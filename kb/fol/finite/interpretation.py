"""A model of a problem with sorts: a value for each symbol that was to be found."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from kb.fol.finite.atoms import Values
from kb.output.documents import Document, Heading, Paragraph, Table, notation
from kb.output.shown import Shown
from kb.syntax.first_order.sorts import Value

Entries = Mapping[str, Mapping[Values, str]]  # what is written for each symbol, at each tuple of arguments


@dataclass(frozen=True, repr=False)
class Interpretation(Shown):
    """A table has a row for each tuple of arguments. `model["Cell"][1, 2]` and `model["Zebra"]` read them."""

    functions: Mapping[str, Mapping[Values, Value]]
    relations: Mapping[str, Mapping[Values, bool]]

    def __getitem__(self, symbol: str) -> Any:
        table = self.functions[symbol] if symbol in self.functions else self.relations[symbol]
        return table[()] if () in table else {row if row[1:] else row[0]: it for row, it in table.items()}

    def document(self) -> Document:
        symbols = {**self.functions, **self.relations}.items()
        return tables({name: {row: entry(it) for row, it in table.items()} for name, table in symbols})

    def to_dict(self) -> dict[str, Any]:
        functions = self.functions.items()
        return {
            "constants": {name: table[()] for name, table in functions if () in table},
            "functions": {
                name: [[*row, it] for row, it in table.items()]
                for name, table in functions
                if () not in table
            },
            "relations": {
                name: [[*row] for row, it in table.items() if it] for name, table in self.relations.items()
            },
        }

    __repr__ = Shown.to_text


def entry(value: Value | bool) -> str:
    return ("T" if value else "F") if isinstance(value, bool) else notation(value)


def tables(symbols: Entries) -> Document:
    """Lay out the constants, then the symbols of one argument, then a grid for each of the others.

    >>> print(tables({"Sum": {(a, b): str(a + b) for a in (1, 2) for b in (3, 4)}}).to_text())
    Sum(row, column)
       3  4
    -  -  -
    1  4  5
    2  5  6
    """
    constants = {name: table[()] for name, table in symbols.items() if () in table}
    parts = [_constants(constants)] if constants else []
    columns = defaultdict[tuple[Values, ...], list[str]](list)  # symbols of one sort share a table
    grids: list[Document] = []
    for name, table in symbols.items():
        if (arity := len(next(iter(table)))) == 1:
            columns[tuple(table)].append(name)
        elif arity:
            grids += _grids(name, table)
    for rows, names in columns.items():
        heads = [notation(f"{name}(x)") for name in names]
        cells = [[notation(*row), *(symbols[name][row] for name in names)] for row in rows]
        title = Heading(", ".join(map(notation, names)), 3)
        parts.append(Document(title, Table([notation("x"), *heads], cells)))
    return Document(*parts, *grids) if symbols else Document(Paragraph("There is no symbol to be found."))


def _constants(values: Mapping[str, str]) -> Document:
    rows = [[notation(name), value] for name, value in values.items()]
    return Document(Heading("Constants", 3), Table(["Name", "Value"], rows))


def _grids(name: str, table: Mapping[Values, str]) -> Iterator[Document]:
    """The last two arguments are the row and the column. Each choice of earlier ones has its own grid."""
    grids: dict[Values, dict[Value, dict[Value, str]]] = {}
    for (*earlier, row, column), text in table.items():
        grids.setdefault(tuple(earlier), {}).setdefault(row, {})[column] = text
    for chosen, grid in grids.items():
        title = notation(f"{name}({', '.join([*map(str, chosen), 'row', 'column'])})")
        heads = ["", *map(notation, next(iter(grid.values())))]
        rows = [[notation(row), *cells.values()] for row, cells in grid.items()]
        yield Document(Heading(title, 3), Table(heads, rows))
