"""A model of a problem with sorts: a value for each symbol that was to be found."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from kb.fol.finite.atoms import Values, application
from kb.output.documents import Document, Fields, notation
from kb.output.shown import Shown
from kb.syntax.first_order.sorts import Value
from kb.syntax.first_order.terms import written


@dataclass(frozen=True, repr=False)
class Interpretation(Shown):
    """A table has a row for each tuple of arguments. `model["Cell"][1, 2]` and `model["Zebra"]` read them."""

    functions: Mapping[str, Mapping[Values, Value]]
    relations: Mapping[str, Mapping[Values, bool]]

    def __getitem__(self, symbol: str) -> Any:
        table = self.functions[symbol] if symbol in self.functions else self.relations[symbol]
        return table[()] if () in table else {row if row[1:] else row[0]: it for row, it in table.items()}

    def document(self) -> Document:
        return Document(Fields(self._rows()))

    def _rows(self) -> Iterator[tuple[str, str]]:
        for name, table in (*self.functions.items(), *self.relations.items()):
            yield from (
                (
                    notation(written(application(name, row))),
                    str(it).lower() if isinstance(it, bool) else notation(it),
                )
                for row, it in table.items()
            )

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
