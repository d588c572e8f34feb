"""Marking a class: a folder of proofs becomes a row for each."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from kb import ParseError
from kb.grading import Grade, long_proofs
from wumpus_ui.common.messages import warn
from wumpus_ui.common.outputs import check_outputs, same_file
from wumpus_ui.common.progress import progress
from wumpus_ui.common.spreadsheets import check_table, save_table
from wumpus_ui.common.text import Line, counted, styled
from wumpus_ui.logic.replies import NO, YES, Reply

COLUMNS = "file", "verdict", "steps", "right_steps", "wrong_steps", "soundly_refuted", "faults", "notes"
VERDICTS = "correct", "long form", "wrong", "partly read", "unfinished", "no steps", "unreadable"
LITTER = re.compile(r"\..*|~\$.*|__MACOSX|Thumbs\.db|desktop\.ini", re.IGNORECASE)
SAVED_MARKS = re.compile(r"\W*+" + r"\W++".join(COLUMNS[:4]))  # even after a spreadsheet has saved them again
NUMBER_OR_DATE = re.compile(r"[\d\s.,:/%-]+(?:[eE]\d+)?")
LONGEST_CELL = 32_000  # characters; Excel spills a cell of more than 32,767 into the next row


class Mark(NamedTuple):
    file: str
    grade: Grade | None
    error: str = ""  # why there is no grade

    @property
    def verdict(self) -> str:
        if not (grade := self.grade):
            return "unreadable"
        if grade.faults:
            return "wrong"
        if grade.unread:
            return "partly read"
        if grade.correct and long_proofs.WARNING in grade.warnings:  # one lemma can skip a whole exercise
            return "long form"
        return "correct" if grade.correct else "unfinished" if grade.steps else "no steps"

    def faults(self) -> list[str]:
        if not self.grade:
            return [self.error]
        return [
            f"{'a step' if step is None else f'step {step}'} (line {line}): {text}"
            for text, step, line in self.grade.faults
        ]

    def notes(self) -> Iterator[str]:
        if grade := self.grade:
            yield from (f"Not read: line {line}: {text}" for text, _, line in grade.unread)
            for heading, excerpts in (
                ("Skipped as prose", grade.skipped),
                ("Not understood", grade.not_understood),
            ):
                if lines := [str(excerpt.line) for excerpt in excerpts]:
                    yield f"{heading}: line{'s' * (len(lines) > 1)} {', '.join(lines)}."
            yield from grade.warnings

    def cells(self) -> list[object]:
        counts: list[object] = ["", "", "", ""]
        if grade := self.grade:
            counts = [grade.steps, right_steps(grade), len(grade.faults), "yes" if grade.refuted else "no"]
        name = f"'{self.file}" if NUMBER_OR_DATE.fullmatch(self.file) else self.file
        texts = " ".join(self.faults()), " ".join(self.notes())
        return [
            name,
            self.verdict,
            *counts,
            *(t[:LONGEST_CELL] + "..." * (len(t) > LONGEST_CELL) for t in texts),
        ]

    def lines(self) -> list[Line]:
        line = [(f"{self.file}: ", "bold"), (self.verdict, YES if self.verdict == "correct" else NO)]
        if (grade := self.grade) and grade.steps:
            sound = ", and the empty clause is soundly reached" if grade.refuted and not grade.correct else ""
            line.append((f", with {right_steps(grade)} of {counted(grade.steps, 'step')} right{sound}", ""))
        return [line, *styled(self.faults(), indent=2), *styled(self.notes(), "dim", indent=2)]

    def to_dict(self) -> dict[str, Any]:
        data = {"file": self.file, "verdict": self.verdict}
        if not (grade := self.grade):
            return data | {"error": self.error}
        more = {"right_steps": right_steps(grade), "warnings": grade.warnings}
        return data | data_of(grade) | more | {"correct": self.verdict == "correct"}


def right_steps(grade: Grade) -> int:
    return grade.steps - len(grade.faults) - len(grade.unread)


def data_of(grade: Grade) -> dict[str, Any]:
    data = {"correct": grade.correct, **asdict(grade)}
    del data["warnings"]
    return data | {
        key: [each._asdict() for each in data[key]]
        for key in ("skipped", "not_understood", "faults", "unread")
    }


# Finding the proofs


def submissions(place: Path, sources: Sequence[Path], output: Path | None) -> dict[str, Path]:
    """Find what there is to mark, by the name that its row will have, and see that the output spares it."""
    if not place.exists():
        raise ValueError(f"{place}: no such file or folder. Check its name.")
    files = {place.name: place}
    if place.is_dir():
        files = {}
        for path in contents(place):
            if not holds_marks(path):
                files[path.relative_to(place).as_posix()] = path
            elif not (output and same_file(path, output)):
                warn(f"{path} is left out: it is a table of marks.")
    for source in sources:
        files = {name: path for name, path in files.items() if not (path.exists() and path.samefile(source))}
    if not files:
        raise ValueError(f"the folder {place} holds no proofs.")
    check_outputs([output], inputs=[*sources, *filter(Path.exists, files.values())])
    check_table(output, COLUMNS)
    return files


def contents(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """Yield the files at any depth. An empty subfolder is yielded too, so that no student goes missing."""
    above |= {folder.resolve()}  # a link may lead back up
    for path in sorted(folder.iterdir(), key=lambda path: in_order(path.name)):
        if LITTER.fullmatch(path.name):
            continue
        if not (path.is_dir() and os.access(path, os.R_OK | os.X_OK)):
            yield path
        elif path.resolve() not in above:
            yield from list(contents(path, above)) or [path]


def in_order(name: str) -> tuple[str, str]:
    """Sort as a file manager does: without regard to case, and 9 before 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()), name


def holds_marks(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():
            with path.open(encoding="utf-8", errors="replace") as file:
                return bool(SAVED_MARKS.match(file.read(100)))
    return False


# Marking them


def mark_all(files: Mapping[str, Path], graded: Callable[[str], Grade]) -> list[Mark]:
    marks: list[Mark] = []
    with progress() as show:
        for name, path in files.items():
            show(f"marked {len(marks):,} of {len(files):,}")
            marks.append(mark(name, path, graded))
    return marks


def mark(name: str, path: Path, graded: Callable[[str], Grade]) -> Mark:
    if path.is_dir():
        return Mark(name, None, "the folder holds no file that can be read.")
    if not path.is_file():  # a pipe would be waited on for ever
        return Mark(name, None, "it is a broken link, or no ordinary file.")
    try:
        return Mark(name, graded(str(path)))
    except ParseError as error:
        return Mark(
            name, None, f"line {error.line}, column {error.column}: " * bool(error.text) + error.cause
        )
    except ValueError as error:
        return Mark(name, None, str(error).removeprefix(f"{path}: "))


def save_marks(marks: Sequence[Mark], path: Path) -> None:
    save_table(path, COLUMNS, map(Mark.cells, marks))


def report_on_class(marks: Sequence[Mark], saved: Path | None) -> Reply:
    counts = Counter(mark.verdict for mark in marks)
    tally = ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS if counts[verdict])
    total = f"{counted(len(marks), 'file')}: {tally}." + f" The marks are in {saved}." * bool(saved)
    details = [] if saved else [line for mark in marks for line in mark.lines()]
    return Reply([*details, [(total, "bold")]], {"files": [mark.to_dict() for mark in marks]})
