"""The work of TT-ENTAILS?, set out as in figure 7.9: a row for each model, and a column for the whole KB."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from kb.counting.columns import Column
from kb.deadline import Deadline
from kb.output.documents import Document, Paragraph, Table, notation
from kb.output.shown import Shown
from kb.syntax.sentences import Sentence, Sentences
from kb.textbook.errors import keeping
from kb.textbook.traces import verdict, written_model
from kb.textbook.truth_table import truth_table

MAX_ROWS = 1024  # of a longer table, only the rows in which the KB is true are kept, and only this many


class ModelChecking(Shown):
    """It is true when the query is entailed.

    >>> print(ModelChecking(["A | B"], "A"))
    A  B  A | B  KB  A
    -  -  -----  --  -  --------------
    F  F  F      F   F
    F  T  T      T   F  counterexample
    T  F  T      T   T  model
    T  T  T      T   T  model
    The KB is true in 3 of the 4 rows, and A in 2 of those
    A does not follow. Counterexample: A = false, B = true
    """

    def __init__(self, sentences: Sentences, query: Sentence, *, timeout: float | None = None) -> None:
        self.table, deadline = truth_table(sentences, [query]), Deadline(timeout)
        *self.sentences, self.query = self.table.formulas
        self.rows, self.models, self.counterexamples = 2 ** len(self.table.atoms), 0, 0
        self.counterexample: dict[str, bool] | None = None
        self.steps: list[dict[str, Any]] = []
        self.checked = 0  # how many of the rows
        with keeping(lambda: self):
            self._check(deadline)

    @property
    def entailed(self) -> bool | None:
        """None if it was stopped before it found a counterexample."""
        if self.counterexamples:
            return False
        return True if self.checked == self.rows else None

    def _check(self, deadline: Deadline) -> None:
        for page in self.table.pages():
            deadline.check()
            self.checked += page.length
            atoms = [page.atoms[name] for name in self.table.atoms]
            *told, alpha = map(page.where_true, self.table.formulas)
            kb = page.where_true(*self.sentences)
            self.models += kb.bit_count()
            self.counterexamples += (against := kb & ~alpha).bit_count()
            if against and self.counterexample is None:
                values = _values(atoms, next(_rows(against)))
                self.counterexample = dict(zip(self.table.atoms, values, strict=True))
            shown = page.everywhere if self.rows <= MAX_ROWS else kb
            for row in islice(_rows(shown), MAX_ROWS - len(self.steps)):
                step = {"atoms": _values(atoms, row), "sentences": _values(told, row)}
                self.steps.append(step | {"kb": bool(kb & row), "query": bool(alpha & row)})

    def __bool__(self) -> bool:
        return bool(self.entailed)

    def to_dict(self) -> dict[str, Any]:
        return {
            "query": str(self.query),
            "entailed": self.entailed,
            "atoms": list(self.table.atoms),
            "sentences": list(map(str, self.sentences)),
            **{name: getattr(self, name) for name in ("counterexample", "rows", "models", "steps")},
        }

    def document(self) -> Document:
        def cells(step: dict[str, Any]) -> list[str]:
            remark = "model" if step["query"] else "counterexample"
            values = *step["atoms"], *step["sentences"], step["kb"], step["query"]
            return [*("FT"[value] for value in values), remark if step["kb"] else ""]

        query = notation(self.query)
        heads = [*map(notation, [*self.table.atoms, *self.sentences]), "KB", query, ""]
        agreeing, conclusion = self.models - self.counterexamples, verdict(self.query, self.entailed)
        count = f"The KB is true in {self.models:,} of the {self.checked:,} rows"
        count += "" if self.checked == self.rows else " that were checked"
        count += f", and {query} in {agreeing:,} of those" if self.models else ""
        if 0 < len(self.steps) < self.rows:
            first = f"the first {MAX_ROWS:,} of " if self.models > MAX_ROWS else ""
            count += f". Only {first}the rows in which the KB is true are shown"
        if self.counterexample is not None:
            conclusion += f". Counterexample: {written_model(self.counterexample, notation)}"
        return Document(Table(heads, map(cells, self.steps)), Paragraph(count), Paragraph(conclusion))


def _rows(column: Column) -> Iterator[Column]:
    """Yield each row in which the column is true, as a column that is true only there."""
    while column:
        yield (first := column & -column)
        column ^= first


def _values(columns: list[Column], row: Column) -> list[bool]:
    return [bool(column & row) for column in columns]
