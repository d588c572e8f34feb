"""The tables of a problem with sorts, empty at first, for the steps of an explanation to fill in."""

from collections.abc import Callable, Iterable
from itertools import product
from math import prod

from kb import FolKB, Formula, Not
from kb.fol.finite.atoms import Values, application
from kb.fol.finite.interpretation import entry, tables
from kb.output.documents import Document
from kb.syntax.first_order.formulas import Predication
from kb.syntax.first_order.sorted_reading import is_closed
from kb.syntax.first_order.terms import BUILT_IN, EQUALS, written

MAX_CELLS = 1000  # a larger sheet is left out


class Sheet:
    """A cell is known by its name, such as Row(3) or Pit(1, 2)."""

    def __init__(self, kb: FolKB) -> None:
        declared = kb.reading.declared
        sorts = declared.sorts
        assert sorts is not None
        places: dict[str, tuple[str | None, ...]] = {name: its for name, (its, _) in sorts.functions.items()}
        places |= sorts.predicates
        for name, (is_predicate, arity) in kb.signature.items():
            if is_predicate and name not in BUILT_IN and not sorts.has(name):
                places[name] = (None,) * arity
        ranges = {
            name: [*map(sorts.range, its)] for name, its in places.items() if not is_closed(name, declared)
        }
        fits = sum(prod(map(len, its)) for its in ranges.values()) <= MAX_CELLS
        self.cells: dict[str, dict[Values, str]] = {
            name: {row: written(application(name, row)) for row in product(*its)}
            for name, its in ranges.items()
            if fits
        }

    def document(self, text_of: Callable[[str], str]) -> Document:
        """Lay it out as a model, with a text for each cell's name."""
        texts = {name: {row: text_of(it) for row, it in cells.items()} for name, cells in self.cells.items()}
        return tables(texts) if texts else Document()


def entries(literals: Iterable[Formula]) -> dict[str, str]:
    """Give what the literals put into cells. One that only rules out a value puts in nothing."""
    found = {}
    for literal in literals:
        holds = not isinstance(literal, Not)
        if not isinstance(positive := literal if holds else literal.operands[0], Predication):
            continue
        if (atom := positive.atom)[0] != EQUALS:
            found[written(atom)] = entry(holds)
        elif holds:
            found[written(atom[1])] = entry(written(atom[2]))
    return found
