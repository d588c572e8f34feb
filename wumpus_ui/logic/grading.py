"""The command `logic grade`."""

import os
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from kb import Formula, ParseError, grading, parse
from kb.files.sentences import LABEL, content_lines, read_visible_text
from wumpus_ui.common.messages import warn
from wumpus_ui.common.text import Line, counted
from wumpus_ui.logic.answers import NO, YES, Answer, respond
from wumpus_ui.logic.inputs import build_kb, names_a_file, opening, read_query
from wumpus_ui.logic.marks import data_of, mark_all, report_on_class, save_marks, submissions

EXCERPT_SHOWN = 80  # characters
NOTES = {"skipped": "skipped as prose:", "not_understood": "justifications not understood, or only in part:"}
# Some of these hold text among their markup, and would pass for a proof with wrong steps or none.
NOT_PLAIN = ".doc", ".docx", ".odt", ".pages", ".rtf", ".pdf", ".htm", ".html", ".ipynb", ".xlsx", ".zip"


def grade(arguments: Namespace) -> None:
    is_folder = os.path.isdir(arguments.inputs[-1])  # noqa: PTH112 - Path fails on a long sentence
    if len(arguments.inputs) < 2 or not (is_folder or names_a_file(arguments.inputs[-1])):
        raise ValueError(
            'end with the query and the file with the proof, or a folder: grade rules.kb "Wet" proof.txt'
        )
    *sources, text, place = arguments.inputs
    query = read_query(text)
    kb = build_kb(sources, arguments.engine, arguments.timeout)
    sentences, labels = kb.sentences, dict(labels_in(sources))

    def graded(file: str) -> grading.Grade:
        return grading.grade(read_proof(file), sentences, query, file, labels=labels)

    if not (is_folder or arguments.csv):
        respond(lambda: report_on(graded(place), query), as_json=arguments.json)
        return
    files = submissions(Path(place), [Path(file) for file in filter(names_a_file, sources)], arguments.csv)
    if not kb.ask(query):
        warn(f"{query} does not follow from the sentences, so no proof of it can be correct.")
    marks = mark_all(files, graded)
    if arguments.csv:
        save_marks(marks, arguments.csv)
    respond(lambda: report_on_class(marks, arguments.csv), as_json=arguments.json)


def read_proof(file: str) -> str:
    if (suffix := Path(file).suffix.lower()) in NOT_PLAIN:
        raise ValueError(f"{file}: a {suffix} file is not plain text. Save the proof as a .txt file.")
    with opening(file):
        return read_visible_text(file)


def report_on(result: grading.Grade, query: Formula) -> Answer:
    return Answer([verdict_on(result, query), *notes_on(result)], data_of(result), result.warnings)


def labels_in(sources: Sequence[str]) -> Iterator[tuple[str, Formula]]:
    """Find the sentences that have a label in their .kb file, since a proof may cite them by it."""
    for file in sources:
        if Path(file).suffix.lower() in (".kb", ".txt") and names_a_file(file) and Path(file).is_file():
            for _, _, content in content_lines(read_visible_text(file)):
                if label := LABEL.match(content):
                    with suppress(ParseError):
                        yield label[0], parse(content[label.end() :])


def verdict_on(result: grading.Grade, query: Formula) -> Line:
    if result.correct:
        return [("correct", YES), (f": {query} is proved in {counted(result.steps, 'step')}.", "")]
    if result.line is None:
        return [("unfinished", NO), (f": {result.fault}", "")]
    step = "a step" if result.step is None else f"step {result.step}"
    return [(f"{step} is wrong", NO), (f" (line {result.line}): {result.fault}", "")]


def notes_on(result: grading.Grade) -> Iterator[Line]:
    for key, heading in NOTES.items():
        if excerpts := getattr(result, key):
            yield [(heading, "bold")]
        for line, text in excerpts:
            shown = " ".join(text.split())
            yield [(f"  line {line}: {shown[:EXCERPT_SHOWN]}{'...' * (len(shown) > EXCERPT_SHOWN)}", "")]
