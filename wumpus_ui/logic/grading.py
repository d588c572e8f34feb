"""The command `logic grade`."""

import os
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from kb import FALSE, KB, Formula, ParseError, grading
from kb.files import File
from kb.files.sentences import LABEL, read_visible_text
from kb.grading.notation import CASELESS
from kb.syntax.passage import Passage
from kb.syntax.problem import Problem, read_problem
from wumpus_ui.common.messages import warn
from wumpus_ui.common.text import Line, counted
from wumpus_ui.logic.inputs import Posed, names_a_file, opening, pose, variables_note
from wumpus_ui.logic.marks import contents, data_of, mark_all, report_on_class, save_marks, submissions
from wumpus_ui.logic.replies import NO, YES, Reply, respond

if TYPE_CHECKING:
    from kb.fol.base import FolKB

EXCERPT_SHOWN = 80  # characters
NOTES = {"skipped": "skipped as prose:", "not_understood": "justifications not understood, or only in part:"}
# Some of these hold text among their markup, and would pass for a proof with wrong steps or none.
NOT_PLAIN = ".doc", ".docx", ".odt", ".pages", ".rtf", ".pdf", ".htm", ".html", ".ipynb", ".xlsx", ".zip"
CHECK_SECONDS = 2  # to see whether a first-order query follows at all


def grade(arguments: Namespace) -> None:
    is_folder = os.path.isdir(arguments.inputs[-1])  # noqa: PTH112 - Path fails on a long sentence
    if len(arguments.inputs) < 2 or not (is_folder or names_a_file(arguments.inputs[-1])):
        raise ValueError(
            'end with the query and the file with the proof, or a folder: grade rules.kb "Wet" proof.txt'
        )
    *sources, text, place = arguments.inputs
    problem, kb = read_exercise([*sources, text], Path(place), arguments)
    query, as_class = problem.query, bool(is_folder or arguments.csv)
    assert query is not None
    judge = grader_of(problem, kb)

    def graded(file: str) -> grading.Grade:
        return judge(read_proof(file), file=file, keep_going=as_class)

    if problem.taken_as_variables:
        warn(variables_note(problem.taken_as_variables))
    if not as_class:
        respond(lambda: report_on(graded(place), query), as_json=arguments.json)
        return
    files = submissions(
        Path(place), [Path(file) for file in filter(names_a_file, [*sources, text])], arguments.csv
    )
    with suppress(TimeoutError):
        if not kb.ask(query):
            warn(f"{query} does not follow from the sentences, so no proof of it can be correct.")
    marks = mark_all(files, graded)
    if arguments.csv:
        save_marks(marks, arguments.csv)
    respond(lambda: report_on_class(marks, arguments.csv), as_json=arguments.json)


def read_exercise(inputs: Sequence[str], place: Path, arguments: Namespace) -> Posed:
    """A proof in the fer format may be of clauses that only that format allows, such as 2b v c."""
    if not arguments.first_order and any(map(is_caseless, contents(place) if place.is_dir() else [place])):
        from kb.homework import fer  # seldom needed, so loaded only here

        with suppress(ParseError):
            *told, query = (read_proof(text) if names_a_file(text) else text for text in inputs)
            problem = read_problem(fer.clauses_in("\n".join(told)), fer.clauses_in(query)[0])
            return Posed(problem, KB.of(problem))
    problem, kb = pose(inputs, arguments, has_query=True)
    kb.timeout = CHECK_SECONDS if problem.is_first_order else None
    return Posed(problem, kb)


def grader_of(problem: Problem, kb: "KB | FolKB") -> Callable[..., grading.Grade]:
    """Give the function that grades a proof. It may cite a sentence by the label that it has in its file."""
    query = kb.read(FALSE if problem.query is None else problem.query)
    passages = ((given, formula) for given, formula in problem.pairs() if isinstance(given, Passage))
    labels = {
        found[0]: formula for given, formula in passages if (found := LABEL.match(given.line, 0, given.start))
    }
    if isinstance(kb, KB):
        return partial(grading.grade, sentences=kb.sentences, query=query, labels=labels)
    from kb.fol.grading import grade  # which takes a while to load

    return partial(grade, sentences=kb, query=query, labels=labels)


def is_caseless(proof: Path) -> bool:
    with suppress(ValueError):
        return proof.is_file() and CASELESS in read_proof(str(proof))
    return False


def read_proof(file: File) -> str:
    if (suffix := Path(file).suffix.lower()) in NOT_PLAIN:
        raise ValueError(f"{file}: a {suffix} file is not plain text. Save the proof as a .txt file.")
    with opening(str(file)):
        return read_visible_text(file)


def report_on(result: grading.Grade, query: Formula) -> Reply:
    return Reply([verdict_on(result, query), *notes_on(result)], data_of(result), result.warnings)


def verdict_on(result: grading.Grade, query: Formula) -> Line:
    if result.correct:
        return [("correct", YES), (f": {query} is proved in {counted(result.steps, 'step')}.", "")]
    if result.line is None:
        return [("unfinished", NO), (f": {result.fault}", "")]
    step = "a step" if result.step is None else f"step {result.step}"
    return [(f"{step} is wrong", NO), (f" (line {result.line}): {result.fault}", "")]


def notes_on(result: grading.Grade) -> Iterator[Line]:
    for text, _, line in result.unread:
        yield [("not read", "bold"), (f" (line {line}): {text}", "")]
    for key, heading in NOTES.items():
        if excerpts := getattr(result, key):
            yield [(heading, "bold")]
        for line, text in excerpts:
            shown = " ".join(text.split())
            yield [(f"  line {line}: {shown[:EXCERPT_SHOWN]}{'...' * (len(shown) > EXCERPT_SHOWN)}", "")]
