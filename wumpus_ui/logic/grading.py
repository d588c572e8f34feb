"""The command `logic grade`."""

import os
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from kb import KB, Formula, ParseError, grading, parse
from kb.files.sentences import LABEL, Reader, content_lines, read_visible_text
from kb.grading.notation import CASELESS
from wumpus_ui.common.messages import warn
from wumpus_ui.common.text import Line, counted
from wumpus_ui.logic.answers import NO, YES, Answer, respond
from wumpus_ui.logic.inputs import build_kb, is_first_order, names_a_file, opening, read_query
from wumpus_ui.logic.marks import contents, data_of, mark_all, report_on_class, save_marks, submissions

if TYPE_CHECKING:
    from kb.fol.base import FolKB

EXCERPT_SHOWN = 80  # characters
NOTES = {"skipped": "skipped as prose:", "not_understood": "justifications not understood, or only in part:"}
# Some of these hold text among their markup, and would pass for a proof with wrong steps or none.
NOT_PLAIN = ".doc", ".docx", ".odt", ".pages", ".rtf", ".pdf", ".htm", ".html", ".ipynb", ".xlsx", ".zip"
CHECK_SECONDS = 2  # to see whether a first-order query follows at all


class Exercise(NamedTuple):
    """The sentences and the query, with their logic's way to read a sentence and to grade a proof."""

    kb: "KB | FolKB"
    query: Formula
    read: Reader
    grade: Callable[..., grading.Grade]


def grade(arguments: Namespace) -> None:
    is_folder = os.path.isdir(arguments.inputs[-1])  # noqa: PTH112 - Path fails on a long sentence
    if len(arguments.inputs) < 2 or not (is_folder or names_a_file(arguments.inputs[-1])):
        raise ValueError(
            'end with the query and the file with the proof, or a folder: grade rules.kb "Wet" proof.txt'
        )
    *sources, text, place = arguments.inputs
    exercise = read_exercise(sources, text, Path(place), arguments.first_order)
    kb, query = exercise.kb, exercise.query
    as_class = bool(is_folder or arguments.csv)
    sentences, labels = kb.sentences, dict(labels_in(sources, exercise.read))

    def graded(file: str) -> grading.Grade:
        return exercise.grade(read_proof(file), sentences, query, file, labels=labels, keep_going=as_class)

    if not as_class:
        respond(lambda: report_on(graded(place), query), as_json=arguments.json)
        return
    files = submissions(Path(place), [Path(file) for file in filter(names_a_file, sources)], arguments.csv)
    with suppress(TimeoutError):
        if not kb.ask(query):
            warn(f"{query} does not follow from the sentences, so no proof of it can be correct.")
    marks = mark_all(files, graded)
    if arguments.csv:
        save_marks(marks, arguments.csv)
    respond(lambda: report_on_class(marks, arguments.csv), as_json=arguments.json)


def read_exercise(sources: Sequence[str], query: str, place: Path, first_order: bool) -> Exercise:
    """Whatever propositional logic can read keeps its meaning there, unless --first-order is given."""
    if not first_order:
        try:
            return Exercise(*read_propositional(sources, query, place), parse, grading.grade)
        except ParseError as error:
            if not is_first_order([*sources, query], error):
                raise
    from kb.fol import parser  # these take a while to load
    from kb.fol.grading import grade
    from wumpus_ui.logic.first_order_commands import build_fol_kb

    kb = build_fol_kb(sources, CHECK_SECONDS)
    return Exercise(
        kb, read_query(query, lambda text: parser.parse_query(text, kb.signature)), parser.parse, grade
    )


def read_propositional(sources: Sequence[str], query: str, place: Path) -> tuple[KB, Formula]:
    """A proof in the fer format may be of clauses that only that format allows, such as 2b v c."""
    try:
        goal = read_query(query)
        return build_kb(sources, "sat", None), goal
    except ParseError as error:
        if not any(map(is_caseless, contents(place) if place.is_dir() else [place])):
            raise
        from kb.homework import fer  # seldom needed, so loaded only here

        try:
            told = [read_proof(source) if names_a_file(source) else source for source in sources]
            return KB(*fer.clauses_in("\n".join(told))), fer.clauses_in(query)[0]
        except ParseError:
            raise error from None


def is_caseless(proof: Path) -> bool:
    with suppress(ValueError):
        return proof.is_file() and CASELESS in read_proof(str(proof))
    return False


def read_proof(file: str) -> str:
    if (suffix := Path(file).suffix.lower()) in NOT_PLAIN:
        raise ValueError(f"{file}: a {suffix} file is not plain text. Save the proof as a .txt file.")
    with opening(file):
        return read_visible_text(file)


def report_on(result: grading.Grade, query: Formula) -> Answer:
    return Answer([verdict_on(result, query), *notes_on(result)], data_of(result), result.warnings)


def labels_in(sources: Sequence[str], read: Reader) -> Iterator[tuple[str, Formula]]:
    """Find the sentences that have a label in their .kb file, since a proof may cite them by it."""
    for file in sources:
        if Path(file).suffix.lower() in (".kb", ".txt") and names_a_file(file) and Path(file).is_file():
            yield from labelled(read_visible_text(file), read)


def labelled(text: str, read: Reader) -> Iterator[tuple[str, Formula]]:
    for _, _, content in content_lines(text):
        if label := LABEL.match(content):
            with suppress(ParseError):
                yield label[0], read(content[label.end() :])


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
