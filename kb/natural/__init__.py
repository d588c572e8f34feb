"""Fitch proofs of propositional arguments, as a student could have written them.

`search` finds the steps, `layout` numbers them, `completion` joins them to a student's own lines,
`judging` has them checked, and `display` writes them out.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from kb.base import KB
from kb.errors import OutOfWork
from kb.formula import Formula
from kb.natural.completion import completed
from kb.natural.display import Fitch, in_signs
from kb.natural.judging import fault_in, rows_in
from kb.natural.layout import Row
from kb.output.documents import Document, Paragraph, notation
from kb.output.shown import Shown
from kb.proofs.checker.fitch import in_pairs
from kb.syntax.first_order.formulas import height
from kb.syntax.problem import read_problem
from kb.syntax.sentences import Sentence

MAX_UNNEEDED = 20  # with more premises than this, a proof lists only those that it needs
MAX_HEIGHT = 50  # of a premise or the goal, so that the grader can read each line back
TOO_DEEP = f"natural deduction takes sentences nested at most {MAX_HEIGHT} deep. Prove this by resolution."
FIRST_ORDER = "a natural deduction is found for propositional logic only. Prove this by resolution."
TOO_LONG = "a natural deduction of this is too long to find. Prove it by resolution."


@dataclass(frozen=True)
class Derivation(Shown):
    query: Formula
    rows: Sequence[Row]
    own_numbers: Sequence[int] = ()  # those that a student gave to the first rows

    def document(self) -> Document:
        return Document(Paragraph(f"Proof of {notation(self.query)}"), Fitch(self.rows))

    def to_dict(self) -> dict[str, Any]:
        lines = [
            {
                "number": number,
                "formula": str(row.formula),
                "depth": len(row.scope),
                "rule": row.rule,
                "cites": [[place + 1 for place in citation] for citation in row.cited],
            }
            for number, row in enumerate(self.rows, 1)
        ]
        return {"query": str(self.query), "style": "natural", "lines": lines}


def derive(
    sentences: Iterable[Sentence], query: Sentence, start: str = "", *, timeout: float | None = None
) -> Derivation | None:
    """Give a checked Fitch proof, or None if the query does not follow. It goes on from the text `start`.

    >>> print(derive(["Rain -> Wet", "Wet -> Cold"], "Rain -> Cold"))
    Proof of Rain -> Cold
    1 | Rain → Wet    PR
    2 | Wet → Cold    PR
    3 | | Rain        AS
    4 | | Wet         →E 1, 3
    5 | | Cold        →E 2, 4
    6 | Rain → Cold   →I 3-5
    """
    problem = read_problem([*sentences], query)
    assert problem.query is not None
    if problem.is_first_order:
        raise ValueError(FIRST_ORDER)
    premises, goal = [*map(in_pairs, problem.sentences)], in_pairs(problem.query)
    if (needed := KB(*premises, timeout=timeout).why(goal)) is None:
        return None
    written, numbers = rows_in(start, premises, goal) if start.strip() else ([], [])
    listed = [row.formula for row in written if row.rule == "PR"]
    rows = [*written]
    if len(listed) == len(written):
        wanted = needed if len(premises) > MAX_UNNEEDED else dict.fromkeys(premises)
        rows += [Row(premise, "PR") for premise in wanted if premise not in listed]
    elif not KB(*listed, timeout=timeout).ask(goal):
        missing = next(premise for premise in needed if premise not in listed)
        raise ValueError(f"the proof needs the premise {in_signs(missing)}. Add it at the top.")
    if max(map(height, [goal, *(row.formula for row in rows[len(written) :])])) > MAX_HEIGHT:
        raise ValueError(TOO_DEEP)
    try:
        rows = completed(rows, goal, timeout)
    except OutOfWork:
        raise ValueError(TOO_LONG) from None
    if fault := fault_in(rows, premises, goal):
        raise AssertionError(f"the checker rejects the proof of {goal}: {fault}")
    return Derivation(problem.query, rows, numbers)
