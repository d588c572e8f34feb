"""The view Explain: empty tables, and the steps that fill them in."""

import time
from itertools import takewhile

from kb import FALSE, KB, FolKB, Formula
from kb.explaining.step import Step
from kb.output.documents import Document, Paragraph
from kb.syntax.first_order.formulas import free_variables
from wumpus_ui.logic.answers import finite
from wumpus_ui.logic.explaining import outcome, steps_to
from wumpus_ui.logic.sheet import Sheet, entries
from wumpus_ui.logic.workbench.views import Json, shown, typeset_all

SPARE_SECONDS = 0.3  # for finding further steps, so that the page need not ask for each one


def explain(kb: KB | FolKB, query: Formula, hints: int, seconds: float) -> Json:
    """Give the steps that only repeat a told literal, and at least `hints` further ones if there are any."""
    finite(kb, "this view")
    if free_variables(query):
        raise ValueError("an explanation needs a query with no free variable. Bind each, or leave it empty.")
    began, answer, asked = time.monotonic(), kb.decide(query), None if query == FALSE else query
    steps, records, ending = list[Step](), list[Json](), None
    try:
        for step in steps_to(kb, asked, answer):
            records.append(record(step))
            steps.append(step)
            has_enough = len(steps) - given(steps) >= max(hints, 1)
            if time.monotonic() - began > (seconds if not has_enough else SPARE_SECONDS):
                break
        else:
            clashes = bool(steps) and FALSE in steps[-1].conclusions
            words = outcome(None if asked is None else answer, clashes, bool(steps))
            ending = shown(Document(Paragraph(words)))
    except TimeoutError:
        if not steps:
            raise
    if ending is None and len(steps) - given(steps) < hints:
        raise TimeoutError  # the page asks again, for longer
    sheet = Document() if isinstance(kb, KB) else Sheet(kb).document(str)
    return shown(sheet) | {
        "steps": records,
        "given": given(steps),
        "ending": ending,
        "warnings": answer.warnings,
    }


def given(steps: list[Step]) -> int:
    return len([*takewhile(lambda step: step.sentences == step.conclusions[:1], steps)])


def record(step: Step) -> Json:
    """Give a step's words, the cells that it fills, and those that it rests on."""
    return shown(step.document()) | {
        "fills": typeset_all(entries(step.conclusions)),
        "uses": [*entries(step.facts)],
    }
