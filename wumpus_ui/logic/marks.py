"""Showing and saving the marks of a class."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from kb.grading.marks import COLUMNS, VERDICTS, Grader, Mark, mark, submissions
from wumpus_ui.common.messages import warn
from wumpus_ui.common.outputs import check_outputs, same_file
from wumpus_ui.common.progress import progress
from wumpus_ui.common.spreadsheets import check_table, save_table
from wumpus_ui.common.text import Line, counted, styled
from wumpus_ui.logic.replies import NO, YES, Reply

NUMBER_OR_DATE = re.compile(r"[\d\s.,:/%-]+(?:[eE]\d+)?")
LONGEST_CELL = 32_000  # characters; Excel spills a cell of more than 32,767 into the next row


def files_to_mark(place: Path, sources: Sequence[Path], output: Path | None) -> dict[str, Path]:
    """Find the proofs, and check that the output replaces none of them."""
    files, tables = submissions(place, sources)
    for path in tables:
        if not (output and same_file(path, output)):
            warn(f"{path} is left out: it is a table of marks.")
    check_outputs([output], inputs=[*sources, *filter(Path.exists, files.values())])
    check_table(output, COLUMNS)
    return files


def mark_all(files: Mapping[str, Path], grader: Grader) -> list[Mark]:
    marks: list[Mark] = []
    with progress() as show:
        for name, path in files.items():
            show(f"marked {len(marks):,} of {len(files):,}")
            marks.append(mark(name, path, grader))
    return marks


def save_marks(marks: Sequence[Mark], path: Path) -> None:
    save_table(path, COLUMNS, map(cells_of, marks))


def cells_of(mark: Mark) -> list[object]:
    return [as_text(mark.file), *map(shortened, mark.row()[1:])]


def as_text(name: str) -> str:
    return f"'{name}" if NUMBER_OR_DATE.fullmatch(name) else name


def shortened(cell: object) -> object:
    return f"{cell[:LONGEST_CELL]}..." if isinstance(cell, str) and len(cell) > LONGEST_CELL else cell


def lines_of(mark: Mark) -> list[Line]:
    line = [(f"{mark.file}: ", "bold"), (mark.verdict, YES if mark.verdict == "correct" else NO)]
    if (grade := mark.grade) and grade.steps:
        goal = "the empty clause" if grade.kind == "resolution" else "the conclusion"
        sound = f", and {goal} is soundly reached" if grade.refuted and not grade.correct else ""
        line.append((f", with {grade.right_steps} of {counted(grade.steps, 'step')} right{sound}", ""))
    return [line, *styled(mark.faults(), indent=2), *styled(mark.notes(), "dim", indent=2)]


def report_on_class(marks: Sequence[Mark], saved: Path | None) -> Reply:
    counts = Counter(mark.verdict for mark in marks)
    tally = ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS if counts[verdict])
    total = f"{counted(len(marks), 'file')}: {tally}."
    if saved:
        total += f" The marks are in {saved}."
    details = [] if saved else [line for mark in marks for line in lines_of(mark)]
    return Reply([*details, [(total, "bold")]], {"files": [mark.to_dict() for mark in marks]})
