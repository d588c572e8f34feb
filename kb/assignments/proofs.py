"""A proof. `kb.grading` judges it, unless it is a run of forward chaining."""

from functools import partial

from kb import KB, grading
from kb.assignments.chaining import chaining
from kb.assignments.outcome import RIGHT, Marker, Outcome, Status, Unclear, wrong
from kb.assignments.table import Table
from kb.assignments.verdicts import follows
from kb.assignments.writing import without_boxes
from kb.grading.marks import Grader, Mark, labels_in

CALCULI = "resolution", "fitch", "named", "chaining"


def proof(table: Table) -> Marker:
    problem = table.problem(table.text("query"))
    assert problem.query is not None
    if follows(problem, problem.query) is False:
        raise ValueError(f"{problem.query} does not follow from what is given, so no proof can be right.")
    options: dict[str, object] = {"query": problem.query, "labels": labels_in(problem), "keep_going": True}
    if "calculus" in table:
        options["calculus"] = table.choice("calculus", CALCULI)
    if "rules" in table:
        if options.get("calculus") not in ("fitch", "named"):
            raise ValueError('rules needs calculus = "fitch" or calculus = "named".')
        options["rules"] = table.texts("rules")
    if options.get("calculus") == "chaining":
        return chaining(problem)
    if problem.is_first_order:
        from kb.fol.base import FolKB  # which takes a while to load
        from kb.fol.grading import grade

        grader: Grader = partial(grade, sentences=FolKB.of(problem), **options)  # type: ignore[arg-type]
    else:
        grader = partial(grading.grade, sentences=KB.of(problem).sentences, **options)  # type: ignore[arg-type]
    grader("")  # so that an unknown rule is refused now
    return partial(_outcome, grader)


def _outcome(grader: Grader, text: str) -> Outcome:
    grade = grader(without_boxes(text))
    mark = Mark("", grade)
    match mark.verdict:
        case "correct":
            return RIGHT
        case "wrong":
            return wrong(*mark.faults(), *mark.notes())
        case "unfinished":
            return wrong(str(grade.fault), *mark.notes())
        case "no steps":
            raise Unclear("no step of a proof was found. Write one step on each line, and number them.")
    return Outcome(Status.REVIEW, tuple(mark.notes()))
