"""Marking a class: a folder of proofs becomes a row for each."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from kb.errors import ParseError
from kb.files import File
from kb.files.sentences import read_visible_text
from kb.formula import Formula
from kb.grading import LONG_FORM, Fault, Grade
from kb.grading.read.notation import CASELESS
from kb.syntax.passage import Passage
from kb.syntax.problem import Problem

COLUMNS = "file", "verdict", "steps", "right_steps", "wrong_steps", "soundly_refuted", "faults", "notes"
VERDICTS = "correct", "long form", "wrong", "partly read", "unfinished", "no steps", "unreadable"
LITTER = re.compile(r"\..*|~\$.*|__MACOSX|Thumbs\.db|desktop\.ini", re.IGNORECASE)
# The start of a table of proofs or of an assignment, even after a spreadsheet has saved it again.
SAVED_MARKS = re.compile(r"\W*+file\W++(?:verdict\W++steps\W++right_steps|points\W++out_of)")
# Some of these hold text among their markup, and would pass for a proof with wrong steps or none.
NOT_PLAIN = ".doc", ".docx", ".odt", ".pages", ".rtf", ".pdf", ".htm", ".html", ".ipynb", ".xlsx", ".zip"

Grader = Callable[..., Grade]  # the `grade` of either logic, already given its exercise


class UnreadableFile(ValueError):
    def __init__(self, file: File, cause: str) -> None:
        super().__init__(file, cause)
        self.file, self.cause = file, cause

    def __str__(self) -> str:
        return f"{self.file}: {self.cause}"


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
        if grade.correct and LONG_FORM in grade.warnings:  # one lemma can skip a whole exercise
            return "long form"
        return "correct" if grade.correct else "unfinished" if grade.steps else "no steps"

    def faults(self) -> list[str]:
        if not self.grade:
            return [self.error]
        faults = self.grade.faults
        if not faults and self.grade.fault and self.grade.line:  # a derivation that stops too early
            faults = (Fault(self.grade.fault, self.grade.step, self.grade.line),)
        return [
            f"{'a step' if step is None else f'step {step}'} (line {line}): {text}"
            for text, step, line in faults
        ]

    def notes(self) -> Iterator[str]:
        if grade := self.grade:
            yield from (f"Not read: line {line}: {text}" for text, _, line in grade.unread)
            for heading, excerpts in (
                ("Skipped as prose", grade.skipped),
                ("Not understood", grade.not_understood),
            ):
                if lines := [str(excerpt.line) for excerpt in excerpts]:
                    yield f"{heading}: {'lines' if len(lines) > 1 else 'line'} {', '.join(lines)}."
            yield from grade.warnings

    def row(self) -> list[object]:
        """Give a value for each of the COLUMNS."""
        counts: list[object] = ["", "", "", ""]
        if grade := self.grade:
            counts = [grade.steps, grade.right_steps, len(grade.faults), "yes" if grade.refuted else "no"]
        return [self.file, self.verdict, *counts, " ".join(self.faults()), " ".join(self.notes())]

    def to_dict(self) -> dict[str, Any]:
        data = {"file": self.file, "verdict": self.verdict}
        if not (grade := self.grade):
            return data | {"error": self.error}
        more = {"right_steps": grade.right_steps, "warnings": grade.warnings}
        return data | grade.to_dict() | more | {"correct": self.verdict == "correct"}


def mark(name: str, path: Path, grader: Grader) -> Mark:
    if path.is_dir():
        return Mark(name, None, "the folder holds no file that can be read.")
    if not path.is_file():  # a pipe would be waited on for ever
        return Mark(name, None, "it is a broken link, or no ordinary file.")
    try:
        return Mark(name, grader(read_submission(path), file=str(path), keep_going=True))
    except ParseError as error:
        place = f"line {error.line}, column {error.column}: " if error.text else ""
        return Mark(name, None, place + error.cause)
    except UnreadableFile as error:
        return Mark(name, None, error.cause)
    except ValueError as error:
        return Mark(name, None, str(error))


def labels_in(problem: Problem) -> dict[str, Formula]:
    """A proof may cite a sentence by the label that it has in its file."""
    passages = ((given, formula) for given, formula in problem.pairs() if isinstance(given, Passage))
    return {given.label: formula for given, formula in passages if given.label}


# Finding and reading the proofs


def read_submission(file: File) -> str:
    if (suffix := Path(file).suffix.lower()) in NOT_PLAIN:
        raise UnreadableFile(file, f"a {suffix} file is not plain text. Save the proof as a .txt file.")
    try:
        return read_visible_text(file)
    except FileNotFoundError:
        raise UnreadableFile(file, "no such file. Check its name and folder.") from None
    except OSError as error:
        raise UnreadableFile(file, f"cannot read it: {error.strerror}.") from None


def has_caseless_proof(place: Path) -> bool:
    """Say whether this file, or one in this folder, is in the format of FER Zagreb."""
    return has_proof(place, lambda proof: CASELESS in proof)


def has_proof(place: Path, is_wanted: Callable[[str], bool]) -> bool:
    for path in contents(place) if place.is_dir() else [place]:
        with suppress(ValueError):
            if path.is_file() and is_wanted(read_submission(path)):
                return True
    return False


def submissions(
    place: Path, sources: Sequence[Path], what: str = "proofs"
) -> tuple[dict[str, Path], list[Path]]:
    """Give the files to mark, by the name that each row will have, and the tables of marks among them."""
    if not place.exists():
        raise UnreadableFile(place, "no such file or folder. Check its name.")
    files, tables = {place.name: place}, []
    if place.is_dir():
        files = {}
        for path in contents(place):
            if holds_marks(path):
                tables.append(path)
            else:
                files[path.relative_to(place).as_posix()] = path
    for source in sources:
        files = {name: path for name, path in files.items() if not (path.exists() and path.samefile(source))}
    if not files:
        raise UnreadableFile(place, f"the folder holds no {what}.")
    return files, tables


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
