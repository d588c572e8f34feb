"""The commands `logic ask`, `prove`, `why`, `count`, `cnf`, `table` and `grade`."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path

from kb import KB, Atom, Formula, grading
from kb.files.sentences import DIMACS_SUFFIXES, read_visible_text
from wumpus_ui.common.outputs import check_outputs
from wumpus_ui.common.text import Line, counted
from wumpus_ui.logic import answers
from wumpus_ui.logic.answers import NO, YES, Answer, respond
from wumpus_ui.logic.inputs import build_kb, names_a_file, opening, read_query


def answer_query(question: Callable[..., Answer], arguments: Namespace, **options: object) -> None:
    *sources, text = arguments.inputs
    query = read_query(text)
    answer(lambda kb: question(kb, query, **options), sources, arguments)


ask, why = partial(answer_query, answers.ask), partial(answer_query, answers.why)


def prove(arguments: Namespace) -> None:
    answer_query(answers.prove, arguments, form=arguments.format)


def count(arguments: Namespace) -> None:
    query = None if arguments.probability is None else read_query(arguments.probability)
    weights = {Atom(name).name: chance for name, chance in arguments.weight or ()}
    answer(lambda kb: answers.count(kb, query, weights), arguments.inputs, arguments)


def cnf(arguments: Namespace) -> None:
    if arguments.output is None:
        answer(lambda kb: answers.cnf(kb.sentences, minimal=arguments.minimal), arguments.inputs, arguments)
        return
    if arguments.minimal:
        raise ValueError("--minimal is for reading, and --output for solvers. Give one of them.")
    if arguments.output.suffix.lower() not in DIMACS_SUFFIXES:
        raise ValueError(f"cannot write {arguments.output}: a DIMACS file's name ends in .cnf or .dimacs.")
    check_outputs([arguments.output], inputs=map(Path, filter(names_a_file, arguments.inputs)))
    answer(lambda kb: answers.save(kb, arguments.output), arguments.inputs, arguments)


def table(arguments: Namespace) -> None:
    answer(lambda kb: answers.table(kb.sentences, as_data=arguments.json), arguments.inputs, arguments)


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


def answer(question: Callable[[KB], Answer], sources: list[str], arguments: Namespace) -> None:
    respond(lambda: question(build_kb(sources, arguments.engine, arguments.timeout)), as_json=arguments.json)
