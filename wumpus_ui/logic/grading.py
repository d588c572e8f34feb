"""The command `logic grade`."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from kb import KB, Formula, ParseError, grading, parse
from kb.files.sentences import LABEL, content_lines, read_visible_text
from wumpus_ui.common.text import Line, counted
from wumpus_ui.logic.answers import NO, YES, Answer
from wumpus_ui.logic.commands import answer
from wumpus_ui.logic.inputs import names_a_file, opening, read_query

EXCERPT_SHOWN = 80  # characters
NOTES = {"skipped": "skipped as prose:", "not_understood": "justifications not understood, or only in part:"}


def grade(arguments: Namespace) -> None:
    if len(arguments.inputs) < 2 or not names_a_file(arguments.inputs[-1]):
        raise ValueError('end with the query and the file with the proof: grade rules.kb "Wet" proof.txt')
    *sources, text, file = arguments.inputs
    query = read_query(text)
    with opening(file):
        proof = read_visible_text(file)

    def graded(kb: KB) -> Answer:
        result = grading.grade(proof, kb.sentences, query, file, labels=dict(labels_in(sources)))
        notes = {key: [excerpt._asdict() for excerpt in getattr(result, key)] for key in NOTES}
        data = {"correct": result.correct, **asdict(result), **notes}
        warnings = list(data.pop("warnings"))
        return Answer([verdict_on(result, query), *notes_on(result)], data, warnings)

    answer(graded, sources, arguments)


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
