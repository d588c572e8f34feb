"""Truth tables (Russell and Norvig, figures 7.8 and 7.9).

A column is one integer, whose bit i is the value in row i. So & and | work out thousands of rows at once.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product
from operator import and_, or_, xor
from typing import TYPE_CHECKING, Any

from kb.formula import And, Atom, Cardinality, Constant, Formula, Iff, Implies, Not, Or, Xor
from kb.output.notation import notation
from kb.output.shown import Shown
from kb.syntax.problem import read_propositional
from kb.syntax.sentences import Sentences

if TYPE_CHECKING:
    from kb.output.documents import Document

MAX_ATOMS = 20
PAGE_ATOMS = 16  # a longer table is worked out a page at a time, since each subformula holds a column

Column = int
Row = tuple[tuple[bool, ...], tuple[bool, ...]]  # the values of the atoms, and those of the formulas


@dataclass(frozen=True)
class TruthTable(Shown):
    """The rows count upwards in binary, from all false to all true."""

    atoms: tuple[str, ...]
    formulas: tuple[Formula, ...]

    def rows(self) -> Iterator[Row]:
        """Yield the values of the atoms and of the formulas, one row at a time."""
        models = product((False, True), repeat=len(self.atoms))
        for page in self.pages():
            digits = [f"{page.where_true(formula):0{page.length}b}"[::-1] for formula in self.formulas]
            for row in range(page.length):
                yield next(models), tuple([column[row] == "1" for column in digits])

    def pages(self) -> Iterator[Page]:
        slow, fast = self.atoms[:-PAGE_ATOMS], self.atoms[-PAGE_ATOMS:]
        for values in product((False, True), repeat=len(slow)):
            yield Page(fast, dict(zip(slow, values, strict=True)))

    def to_dict(self) -> dict[str, Any]:
        rows = [{"atoms": model, "sentences": values} for model, values in self.rows()]
        return {"atoms": self.atoms, "sentences": list(map(str, self.formulas)), "rows": rows}

    def document(self) -> Document:
        from kb.output.documents import Document, Table

        rows = (["FT"[value] for value in model + values] for model, values in self.rows())
        heads = list(map(notation, self.atoms + self.formulas))
        return Document(Table(heads, rows)) if heads else Document()

    def to_text(self) -> str:
        """Write what the document would. Knowing every cell's width saves measuring a million rows."""
        headings = [*self.atoms, *map(str, self.formulas)]
        cells = [("F".ljust(len(heading)), "T".ljust(len(heading))) for heading in headings]
        lines = [headings, ["-" * len(heading) for heading in headings]]
        body = ([cell[v] for cell, v in zip(cells, a + f, strict=True)] for a, f in self.rows())
        return "\n".join("  ".join(line).rstrip() for part in (lines, body) for line in part)


def truth_table(*sentences: Sentences, unused: Collection[str] = ()) -> TruthTable:
    """Tabulate the sentences over their atoms, in order of first appearance, and then over any unused ones.

    >>> print(truth_table("A -> B"))
    A  B  A -> B
    -  -  ------
    F  F  T
    F  T  T
    T  F  F
    T  T  T
    """
    formulas = tuple(read_propositional(*sentences))
    atoms = tuple(dict.fromkeys(name for formula in formulas for name in formula.atoms))
    # The unused ones are counted before they are listed, since a DIMACS header may declare billions.
    if (size := len(unused) + sum(name not in unused for name in atoms)) > MAX_ATOMS:
        raise ValueError(
            f"a truth table may have at most {MAX_ATOMS} atoms, and this one has {size:,}. "
            "A KB can answer and count without one."
        )
    return TruthTable(tuple(dict.fromkeys([*atoms, *unused])), formulas)


class Page:
    """The rows in which some atoms take all their values, and any others are fixed."""

    def __init__(self, atoms: Sequence[str], fixed: dict[str, bool]) -> None:
        self.length = 1
        self.atoms: dict[str, Column] = {name: int(value) for name, value in fixed.items()}
        for name in reversed(atoms):  # each atom doubles the rows: first without it, then with it
            self.atoms = {other: bits | bits << self.length for other, bits in self.atoms.items()}
            self.atoms[name] = ((1 << self.length) - 1) << self.length
            self.length *= 2
        self.everywhere: Column = (1 << self.length) - 1

    def where_true(self, *formulas: Formula) -> Column:
        """Give the rows in which all these formulas are true: the figures' PL-TRUE?, for each row."""
        return reduce(and_, (formula.fold(self._combine) for formula in formulas), self.everywhere)

    def _combine(self, formula: Formula, columns: list[Column]) -> Column:
        match formula:
            case Atom():
                return self.atoms[formula.name]
            case Not():
                return self.everywhere ^ columns[0]
            case And():
                return reduce(and_, columns)
            case Or():
                return reduce(or_, columns)
            case Xor():
                return reduce(xor, columns)
            case Implies():
                return (self.everywhere ^ columns[0]) | columns[1]
            case Iff():
                return self.everywhere ^ columns[0] ^ columns[1]
            case Cardinality():
                return self._at_least(formula.fewest, columns) & ~self._at_least(formula.most + 1, columns)
        assert isinstance(formula, Constant)
        return self.everywhere if formula.value else 0

    def _at_least(self, needed: int, columns: list[Column]) -> Column:
        if needed > len(columns):
            return 0
        reached = [self.everywhere] + [0] * needed  # reached[k]: the rows with k true columns or more so far
        for column in columns:
            for k in range(needed, 0, -1):
                reached[k] |= reached[k - 1] & column
        return reached[needed]
