"""The command `logic mark`."""

import csv
import io
import json
from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from kb.assignments.assignment import Assignment, load
from kb.assignments.outcome import Status
from kb.assignments.results import Result, mark_file, plain
from kb.files.text import read_text, write_text
from kb.grading.marks import submissions
from wumpus_ui.common.messages import printable, warn
from wumpus_ui.common.outputs import check_outputs, checksum, is_stream, same_file
from wumpus_ui.common.progress import progress
from wumpus_ui.common.spreadsheets import LARGEST_TABLE, check_table, inert, save_table
from wumpus_ui.common.text import Line, counted, styled
from wumpus_ui.logic.marks import as_text, shortened
from wumpus_ui.logic.replies import Reply, respond

SIGNATURE = "Marked by wumpus-kb"
FEEDBACK_SUFFIX = ".feedback.txt"


def mark(arguments: Namespace) -> None:
    table, gradescope, folder = arguments.csv, arguments.gradescope, arguments.feedback
    if arguments.assignment.is_dir():
        raise ValueError(
            f"{arguments.assignment} is a folder. Name the assignment first: mark week3.toml class/"
        )
    assignment = load(arguments.assignment)
    files = files_to_mark(arguments.place, arguments.assignment, table, gradescope)
    if gradescope and len(files) > 1:
        raise ValueError(f"--gradescope is for one submission, but there are {len(files):,} files. Name one.")
    letters = {name: folder / f"{name}{FEEDBACK_SUFFIX}" for name in files} if folder else {}
    check_outputs([table, gradescope], inputs := [arguments.assignment, *filter(Path.exists, files.values())])
    for path in letters.values():
        path.parent.mkdir(parents=True, exist_ok=True)
    check_outputs([path for path in letters.values() if path.exists()], [*inputs, table, gradescope])
    check_table(table, columns_of(assignment))
    check_unedited(table, gradescope, letters)

    results: list[Result] = []
    with progress() as show:
        for name, path in files.items():
            show(f"marked {len(results):,} of {len(files):,}")
            results.append(mark_file(assignment, name, path))

    check_unedited(table, gradescope, letters)  # they may have been edited while the work went on
    if table:
        save_table(table, columns_of(assignment), map(row_of, results))
    if gradescope:
        write_text(gradescope, json.dumps(for_gradescope(results[0]), indent=2) + "\n")
    for result in results if folder else ():
        write_text(letters[result.file], letter_for(result, assignment.title))
    saved = {"marks are": table, "feedback is": folder, "results are": gradescope}
    data = {"title": assignment.title, "files": [result.to_dict() for result in results]}
    respond(lambda: Reply(list(report(results, saved)), data), as_json=arguments.json)


def files_to_mark(place: Path, assignment: Path, table: Path | None, results: Path | None) -> dict[str, Path]:
    """Find the students' files. What this command wrote earlier is not among them."""
    files, tables = submissions(place, [assignment], "answers")
    for path in tables:
        if not (table and same_file(path, table)):
            warn(f"{path} is left out: it is a table of marks.")
    ours = [name for name, path in files.items() if name.endswith(FEEDBACK_SUFFIX) or is_our_results(path)]
    if len(ours) == len(files):
        raise ValueError(f"{place} holds feedback, but no answers. Name the students' files.")
    return {name: path for name, path in files.items() if name not in ours}


def report(results: Sequence[Result], saved: Mapping[str, Path | None]) -> Iterator[Line]:
    if not any(saved.values()):
        for result in results:
            yield [(f"{result.file}: {result.summary()}", "bold")]
            yield from styled(result.feedback(), indent=2)
        if len(results) == 1:
            return
    pending = sum(len(result.to_review) for result in results)
    if pending:
        yield [("To review, with no mark yet:", "bold")]
    for result in results:
        causes: dict[str, list[str]] = {}
        for question, outcome in result.to_review:
            causes.setdefault(" ".join(outcome.feedback), []).append(question.number)
        for cause, numbers in causes.items():
            which = f"question{'s' if numbers[1:] else ''} {', '.join(numbers)}"
            yield [(f"  {result.file}, {which}: {cause}", "")]
    places = "".join(f" The {what} in {path}." for what, path in saved.items() if path)
    yield [
        (
            f"{counted(len(results), 'file')} marked, with {counted(pending, 'answer')} to review.{places}",
            "bold",
        )
    ]


# The files. A teacher adds marks and remarks to them, so a checksum tells whether one may be replaced.


def columns_of(assignment: Assignment) -> list[str]:
    numbers = [f"Q{question.number}" for question in assignment.questions]
    return ["file", "points", "out_of", "points_to_review", *numbers, "feedback", "checksum"]


def row_of(result: Result) -> list[str]:
    marks = ["review" if each.points is None else plain(each.points) for each in result.answers]
    feedback = " ".join(
        " ".join(
            [f"Q{question.number} {outcome.status}{':' if outcome.feedback else '.'}", *outcome.feedback]
        )
        for question, outcome in result.answers
        if outcome.status is not Status.RIGHT
    )
    cells = as_text(result.file), *result.totals().values(), *marks, shortened(feedback)
    row = [inert(str(cell)) for cell in cells]
    return [*row, f"#{checksum(row)}"]


def letter_for(result: Result, title: str) -> str:
    lines = [*([title] if title else []), f"{result.file}: {result.summary()}", "", *result.feedback()]
    return signed("".join(f"{printable(line)}\n" for line in lines))


def signed(text: str) -> str:
    return f"{text}\n{SIGNATURE} (#{checksum(text)})\n"


def for_gradescope(result: Result) -> dict[str, Any]:
    """A question that is left for the teacher has no score, and is not shown as failed."""
    tests = []
    for marked in result.answers:
        (number, _, out_of, _), (status, feedback) = marked
        test: dict[str, Any] = {"name": f"Question {number}", "number": number, "output_format": "text"}
        test["output"] = "\n".join([status.capitalize(), *feedback])
        if marked.points is not None:
            test |= {"score": plain(marked.points), "max_score": plain(out_of)}
            test["status"] = "passed" if status is Status.RIGHT else "failed"
        tests.append(test)
    extra = {"generator": SIGNATURE, "to_review": [each.question.number for each in result.to_review]}
    data = {"score": result.totals()["points"], "output": result.summary(), "output_format": "text"}
    return data | {"tests": tests, "extra_data": extra}


def is_our_results(path: Path) -> bool:
    with suppress(ValueError, OSError, LookupError, TypeError, RecursionError):
        if path.suffix.lower() == ".json" and path.is_file():
            return bool(json.loads(read_text(path, LARGEST_TABLE))["extra_data"]["generator"] == SIGNATURE)
    return False


def is_our_table(path: Path) -> bool:
    _, *rows = csv.reader(io.StringIO(read_text(path, LARGEST_TABLE)))
    return all(row[-1] == f"#{checksum(row[:-1])}" for row in rows if row)


def is_our_letter(path: Path) -> bool:
    text = read_text(path, LARGEST_TABLE)
    return text == signed(text.rpartition(f"\n{SIGNATURE}")[0])


def check_unedited(table: Path | None, results: Path | None, letters: Mapping[str, Path]) -> None:
    checks = [(table, is_our_table), (results, is_our_results)]
    for path, is_ours in [*checks, *((path, is_our_letter) for path in letters.values())]:
        if path and path.is_file() and path.stat().st_size and not (is_stream(path) or is_ours(path)):
            problem = "this command did not write it, or it has been edited since"
            raise ValueError(f"cannot replace {path}: {problem}. Choose another name, or remove the file.")
