"""Truth tables (Russell and Norvig, figures 7.8 and 7.9)."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING, Any

from kb.counting.columns import Page, pages
from kb.formula import Formula
from kb.output.notation import notation
from kb.output.shown import Shown
from kb.syntax.problem import read_propositional
from kb.syntax.sentences import Sentences

if TYPE_CHECKING:
    from kb.output.documents import Document

MAX_ATOMS = 20
MAX_COLUMNS = 200  # with subformulas; their headings can grow as the square of a sentence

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
        return pages(self.atoms)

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


def truth_table(*sentences: Sentences, unused: Collection[str] = (), subformulas: bool = False) -> TruthTable:
    """Tabulate the sentences over their atoms, in order of first appearance, and then over any unused ones.

    With `subformulas`, each compound part of a sentence gets a column, before the sentence's own.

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
    return TruthTable(
        tuple(dict.fromkeys([*atoms, *unused])), _with_parts(formulas) if subformulas else formulas
    )


def _with_parts(formulas: Sequence[Formula]) -> tuple[Formula, ...]:
    """List each formula after its compound parts. A part that comes again gets no second column."""
    columns: dict[Formula, None] = {}
    for formula in formulas:
        for part in formula.parts():
            if part.operands or part is formula:
                columns[part] = None
            if len(columns) > MAX_COLUMNS:
                raise ValueError(f"a truth table may have at most {MAX_COLUMNS} columns of subformulas.")
    return tuple(columns)
