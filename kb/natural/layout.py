"""Giving the steps of a natural deduction their order, their depth and their numbers."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from kb.errors import OutOfWork
from kb.formula import Formula
from kb.natural.search import Step, Subproof, parts_of

MAX_LINES = 2000  # that are added to the premises

Citation = tuple[int, ...]  # a line, or the first and last lines of a subproof, counted from 0


class Row(NamedTuple):
    formula: Formula
    rule: str
    cited: tuple[Citation, ...] = ()
    scope: tuple[int, ...] = ()  # the lines of the open assumptions, outermost first, its own included


class Layout:
    """Writes each step where it is first needed, and never again while its line may be cited."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows = [*rows]
        self.scope = rows[-1].scope if rows else ()
        self.written: dict[Subproof, Citation] = {}  # the subproofs of a student
        self._most = len(rows) + MAX_LINES
        self._lines: dict[Formula, list[int]] = {}
        for place, row in enumerate(rows):
            self._lines.setdefault(row.formula, []).append(place)

    def is_open(self, scope: tuple[int, ...]) -> bool:
        return self.scope[: len(scope)] == scope

    def line_of(self, formula: Formula) -> int | None:
        lines = reversed(self._lines.get(formula, ()))
        return next((place for place in lines if self.is_open(self.rows[place].scope)), None)

    def lacks(self, step: Step) -> bool:
        return self.line_of(step.formula) is None

    def add(self, formula: Formula, rule: str, *cited: Citation) -> None:
        if len(self.rows) == self._most:
            raise OutOfWork
        self._lines.setdefault(formula, []).append(len(self.rows))
        self.rows.append(Row(formula, rule, cited, self.scope))

    def end_with(self, step: Step) -> None:
        """Make this step the last line at the present depth, by reiteration if it stands elsewhere."""
        place = self.write(step)
        last = self.rows[-1]
        if place != len(self.rows) - 1 or last.scope != self.scope or last.rule in ("AS", "PR"):
            self.add(step.formula, "R", (place,))

    def write(self, top: Step) -> int:
        """Write a step after all that it cites, and give its line."""
        waiting = [top]
        while waiting:
            step = waiting.pop()
            if not self.lacks(step):
                continue
            lines = [part for part in step.cited if isinstance(part, Step) and self.lacks(part)]
            if missing := self.shared(step) or lines:
                waiting += [step, missing[0]]
            else:
                self.add(step.formula, step.rule, *[self.cite(part) for part in step.cited])
        place = self.line_of(top.formula)
        assert place is not None
        return place

    def cite(self, part: Step | Subproof) -> Citation:
        if isinstance(part, Step):
            return (self.write(part),)
        if part in self.written:
            return self.written[part]
        first = len(self.rows)
        self.scope += (first,)
        self.add(part.assumption.formula, "AS")
        self.end_with(part.last)
        self.scope = self.scope[:-1]
        return first, len(self.rows) - 1

    def shared(self, step: Step) -> list[Step]:
        """Find what several citations of a step rest on. It is written once, outside their subproofs."""
        unwritten = [each for each in step.cited if isinstance(each, Subproof) or self.lacks(each)]
        if len(unwritten) < 2:
            return []
        uses = Counter(part for each in unwritten for part in parts_of(each))
        ends = [part.last for part in uses if isinstance(part, Subproof)]  # these would need reiteration
        shared = [part for part in uses if isinstance(part, Step) and uses[part] > 1 and part not in ends]
        return [part for part in shared if self.lacks(part) and self.needs_no_new_assumption(part)]

    def needs_no_new_assumption(self, step: Step) -> bool:
        parts = parts_of(step)
        closed = {part.assumption for part in parts if isinstance(part, Subproof)}
        given = (part for part in parts if isinstance(part, Step) and not part.cited and part not in closed)
        return not any(map(self.lacks, given))
