"""The command `logic grade`."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict

from kb import KB, Formula, grading
from kb.files.sentences import read_visible_text
from wumpus_ui.common.text import Line, counted
from wumpus_ui.logic.answers import NO, YES, Answer
from wumpus_ui.logic.commands import answer
from wumpus_ui.logic.inputs import names_a_file, opening, read_query


def grade(arguments: Namespace) -> None:
    if len(arguments.inputs) < 2 or not names_a_file(arguments.inputs[-1]):
        raise ValueError('end with the query and the file with the proof: grade rules.kb "Wet" proof.txt')
    *sources, text, file = arguments.inputs
    query = read_query(text)
    with opening(file):
        proof = read_visible_text(file)

    def graded(kb: KB) -> Answer:
        result = grading.grade(proof, kb.sentences, query, file)
        return Answer(verdict_on(result, query), {"correct": result.correct, **asdict(result)})

    answer(graded, sources, arguments)


def verdict_on(result: grading.Grade, query: Formula) -> Iterator[Line]:
    if result.correct:
        yield [("correct", YES), (f": {query} is proved in {counted(result.steps, 'step')}.", "")]
    elif result.step is None:
        yield [("unfinished", NO), (f": {result.fault}", "")]
    else:
        yield [(f"step {result.step} is wrong", NO), (f" (line {result.line}): {result.fault}", "")]
