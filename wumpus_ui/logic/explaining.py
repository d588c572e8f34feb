"""The command `logic explain`: a solution in small steps, each printed as soon as it is found."""

from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from kb import FALSE, KB, Answer, Formula, Not, Verdict
from kb.explaining.step import Step
from kb.output.documents import Document, Paragraph, notation
from wumpus_ui.common.text import Line
from wumpus_ui.logic import answers
from wumpus_ui.logic.commands import put
from wumpus_ui.logic.inputs import names_a_file
from wumpus_ui.logic.replies import Reply, written

if TYPE_CHECKING:
    from kb import FolKB

UNKNOWN = "?"  # in a cell whose value does not follow


def explain(arguments: Namespace) -> None:
    """The last input is the query, unless it is a file or the only input. An empty one is no query."""
    *sources, last = arguments.inputs
    if sources and not last.strip():
        arguments.inputs = sources
    has_query = True if sources and last.strip() and not names_a_file(last) else None
    put(partial(explained, form=None if arguments.json else arguments.format), arguments, has_query=has_query)


def explained(kb: "KB | FolKB", query: Formula | None, form: str | None = "text") -> Reply:
    """Explain in one written form, or for None as data."""
    answer = answers.finite(kb, "explain").decide(FALSE if query is None else query)
    steps = steps_to(kb, query, answer)
    if form is None:
        return as_data(steps, {"query": None} if query is None else answer.to_dict(), answer)
    if query is not None and answer.verdict is Verdict.UNKNOWN and form == "text":
        return answers.ask(answer)
    return Reply([], {}, answer.warnings, later=pieces(kb, steps, None if query is None else answer, form))


def steps_to(kb: "KB | FolKB", query: Formula | None, answer: Answer) -> Iterator[Step]:
    """For a query that is false in every model, the steps lead to its negation."""
    if query is not None and query != FALSE and answer.verdict is Verdict.CONTRADICTED:
        query = query.operands[0] if isinstance(query, Not) else Not(query)
    yield from kb.explain(query)


def as_data(steps: Iterator[Step], data: dict[str, Any], answer: Answer) -> Reply:
    """After Ctrl-C or a time-out, give the steps so far."""
    found, stop = list[dict[str, Any]](), None
    try:
        found.extend(step.to_dict() for step in steps)
    except (KeyboardInterrupt, TimeoutError) as error:
        stop = error
    return Reply([], data | {"steps": found, "finished": stop is None}, answer.warnings, stop)


def pieces(kb: "KB | FolKB", steps: Iterator[Step], answer: Answer | None, form: str) -> Iterator[list[Line]]:
    """Yield each step. End with the verdict or, if there is no query, with the tables as they are filled."""
    gap: list[Line] = [] if form == "text" else [[]]
    known: list[Formula] = []
    for step in steps:
        known += step.conclusions
        yield [*written(step, form), *gap]
    ending = Document(Paragraph(outcome(answer, FALSE in known, bool(known))))
    if answer is None and known and FALSE not in known and not isinstance(kb, KB):
        from wumpus_ui.logic.sheet import Sheet, entries  # which takes a while to load

        filled = entries(known)
        ending = Document(ending, Sheet(kb).document(lambda cell: filled.get(cell, UNKNOWN)))
    yield [*written(ending, form)]


def outcome(answer: Answer | None, clashes: bool, has_steps: bool) -> str:
    if clashes:
        return "The sentences clash."
    if answer is None:
        return "No other literal follows." if has_steps else "No literal follows."
    return "The sentences do not clash." if answer.query == FALSE else answer.summary(notation)
