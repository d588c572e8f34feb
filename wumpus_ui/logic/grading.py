"""The command `logic grade`."""

import os
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kb import FALSE, KB, Formula, ParseError, grading
from kb.grading.derivations import is_derivation, is_fitch, needs_first_order
from kb.grading.marks import Grader, has_caseless_proof, has_proof, labels_in, read_submission
from kb.syntax.problem import Problem, read_problem
from wumpus_ui.common.messages import warn
from wumpus_ui.common.text import Line, counted
from wumpus_ui.logic.answers import refuse_sorts
from wumpus_ui.logic.inputs import Posed, names_a_file, pose, variables_note
from wumpus_ui.logic.marks import files_to_mark, mark_all, report_on_class, save_marks
from wumpus_ui.logic.replies import NO, YES, Reply, respond

if TYPE_CHECKING:
    from kb.fol.base import FolKB

EXCERPT_SHOWN = 80  # characters
NOTES = {"skipped": "skipped as prose:", "not_understood": "justifications not understood, or only in part:"}
CHECK_SECONDS = 2  # to warn if a first-order query does not follow. No mark depends on it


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
    grader = grader_of(problem, kb)
    if problem.taken_as_variables and has_proof(Path(place), lambda proof: not is_fitch(proof)):
        warn(variables_note(problem.taken_as_variables))
    if not as_class:
        respond(lambda: report_on(grader(read_submission(place), file=place), query), as_json=arguments.json)
        return
    files = files_to_mark(
        Path(place), [Path(file) for file in filter(names_a_file, [*sources, text])], arguments.csv
    )
    with suppress(TimeoutError):
        if not kb.ask(query):
            warn(f"{query} does not follow from the sentences, so no proof of it can be correct.")
    marks = mark_all(files, grader)
    if arguments.csv:
        save_marks(marks, arguments.csv)
    respond(lambda: report_on_class(marks, arguments.csv), as_json=arguments.json)


def read_exercise(inputs: Sequence[str], place: Path, arguments: Namespace) -> Posed:
    """A proof in the fer format may be of clauses that only that format allows, such as 2b v c."""
    if not arguments.first_order and has_caseless_proof(place):
        from kb.homework import fer  # seldom needed, so loaded only here

        with suppress(ParseError):
            *told, query = (read_submission(text) if names_a_file(text) else text for text in inputs)
            problem = read_problem(fer.clauses_in("\n".join(told)), fer.clauses_in(query)[0])
            return Posed(problem, KB.of(problem))
    try:
        problem, kb = pose(inputs, arguments, has_query=True)
    except ParseError as error:
        if arguments.names or not has_proof(place, is_derivation):
            raise
        try:  # a derivation settles what the exercise alone leaves in doubt
            problem, kb = pose(inputs, Namespace(**vars(arguments) | {"names": "logic"}), has_query=True)
        except ParseError:
            raise error from None
    kb.timeout = CHECK_SECONDS if problem.is_first_order else None
    return Posed(problem, kb)


def grader_of(problem: Problem, kb: "KB | FolKB") -> Grader:
    """A derivation gets the exercise as it was typed, since the kind of proof decides how names are read."""
    refuse_sorts(kb, "grade")
    by_resolution, labels = resolution_grader_of(problem, kb), labels_in(problem)

    def grader(proof: str, **options: Any) -> grading.Grade:
        if not is_derivation(proof):
            return by_resolution(proof, **options)
        options["labels"] = labels
        query = FALSE if problem.asked is None else problem.asked
        if not (problem.is_first_order or needs_first_order(proof)):
            return grading.grade(proof, problem.given, query, **options)
        from kb.fol.grading import grade  # which takes a while to load

        return grade(proof, problem.given, query, names=getattr(problem.names, "names", None), **options)

    return grader


def resolution_grader_of(problem: Problem, kb: "KB | FolKB") -> Grader:
    query, labels = kb.read(FALSE if problem.query is None else problem.query), labels_in(problem)
    if isinstance(kb, KB):
        return partial(grading.grade, sentences=kb.sentences, query=query, labels=labels)
    from kb.fol.grading import grade  # which takes a while to load

    return partial(grade, sentences=kb, query=query, labels=labels)


def report_on(result: grading.Grade, query: Formula) -> Reply:
    further = [] if result.kind == "resolution" else [*map(wrong_step, result.faults[1:])]
    return Reply([verdict_on(result, query), *further, *notes_on(result)], result.to_dict(), result.warnings)


def verdict_on(result: grading.Grade, query: Formula) -> Line:
    if result.correct:
        return [("correct", YES), (f": {query} is proved in {counted(result.steps, 'step')}.", "")]
    if result.line is None:
        return [("unfinished", NO), (f": {result.fault}", "")]
    if not result.faults:
        return [("unfinished", NO), (f" (line {result.line}): {result.fault}", "")]
    return wrong_step(result.faults[0])


def wrong_step(fault: grading.Fault) -> Line:
    step = "a step" if fault.step is None else f"step {fault.step}"
    return [(f"{step} is wrong", NO), (f" (line {fault.line}): {fault.text}", "")]


def notes_on(result: grading.Grade) -> Iterator[Line]:
    for text, _, line in result.unread:
        yield [("not read", "bold"), (f" (line {line}): {text}", "")]
    for key, heading in NOTES.items():
        if excerpts := getattr(result, key):
            yield [(heading, "bold")]
        for line, text in excerpts:
            shown = " ".join(text.split())
            if len(shown) > EXCERPT_SHOWN:
                shown = f"{shown[:EXCERPT_SHOWN]}..."
            yield [(f"  line {line}: {shown}", "")]
