"""Answers to questions about a FolKB, in words and as data. Nothing here prints."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from kb import FALSE, Formula, Verdict
from kb.deadline import Deadline
from kb.fol.answers.find import Unfinished
from kb.fol.base import AFTERTHOUGHT, FolKB
from kb.fol.clausify import Namer
from kb.fol.distinct import with_distinct_names
from kb.fol.question import Question
from kb.fol.textbook.cnf_stages import fol_cnf_stages
from kb.fol.textbook.fol_bc_ask import fol_bc_ask
from kb.fol.textbook.fol_fc_ask import fol_fc_ask
from kb.fol.textbook.traces import Chaining
from kb.syntax.confusions import atom_warnings
from kb.syntax.first_order.formulas import free_variables, symbols
from kb.syntax.first_order.signature import signature_of
from wumpus_ui.common.text import Line, styled
from wumpus_ui.logic import answers
from wumpus_ui.logic.answers import CORE_SHOWN, NO, STATUSES, YES, Reply, only_propositional, written

DETAIL = 1.0  # seconds for each thing that adds to a "no": a finite model, and the verdict
PARTIAL_SHOWN = 10  # answers of a list that was cut short
CHAINING: dict[str, Callable[..., Chaining]] = {"forward": fol_fc_ask, "backward": fol_bc_ask}
STANDINGS = {
    Verdict.CONTRADICTED: " It is false in every model.",
    Verdict.UNKNOWN: " It is true in some models, false in others.",
    None: "",
}
SATURATED = (
    "The clauses are saturated: nothing new follows from them and the negated query, and false is not among\n"
    "them. No finite counterexample was found, and there may be none."
)


def ask(kb: FolKB, query: Formula) -> Reply:
    question = kb.question(query)
    if not question.answer():
        return refusal(kb, question)
    return approval(kb, question, [[("yes", YES), (f": {query} follows.", "")]])


def validity(kb: FolKB, sentence: Formula) -> Reply:
    """Ask a KB that knows nothing, and add whether the sentence is valid, satisfiable or unsatisfiable."""
    answer = ask(kb, sentence)
    status = STATUSES.get(answer.data["verdict"])
    lines = [*answer.lines, *styled([f"{sentence} is {status}."] * bool(status))]
    return Reply(lines, answer.data | {"status": status}, answer.warnings)


def prove(kb: FolKB, query: Formula, form: str = "text") -> Reply:
    question = kb.question(query)
    if not question.answer():
        return refusal(kb, question, proof=None)
    proof = question.proof()
    return approval(kb, question, [*written(proof, form)], proof=proof.to_dict())


def why(kb: FolKB, query: Formula) -> Reply:
    question = kb.question(query)
    if not question.answer():
        return refusal(kb, question, sentences=None)
    reasons = kb.why(query) or []
    heading = f"{query} follows from:" if reasons else f"{query} is valid: it needs no sentence."
    heading = "these sentences clash:" if query == FALSE else heading
    lines = [[(heading, "bold")], *styled(f"  {reason}" for reason in reasons)]
    answer = approval(kb, question, lines, sentences=[*map(str, reasons)])
    return Reply(lines, answer.data) if query == FALSE else answer


def approval(kb: FolKB, question: Question, lines: list[Line], **more: object) -> Reply:
    """Say that a query follows, and warn if everything does."""
    clash = clashing(kb) if question.needs_query() and question.query != FALSE else question.used()
    data = facts_of(question, Verdict.INCONSISTENT if clash else Verdict.ENTAILED)
    return Reply(lines, data | more, cautions(kb, question.query, clash))


def refusal(kb: FolKB, question: Question, **missing: None) -> Reply:
    """Say that a query does not follow, and give the reason. Its negation may stay undecided."""
    query, model, verdict = question.query, question.model_within(DETAIL), None
    if model:
        model = question.model = with_distinct_names(model, question)
    with suppress(TimeoutError):
        is_refuted = query == FALSE or Question(kb.sentences, ~query, Deadline(DETAIL)).answer()
        verdict = Verdict.CONTRADICTED if is_refuted else Verdict.UNKNOWN
    reason = f"{query} does not follow.{STANDINGS[verdict]}"
    lines: list[Line] = [
        [("no", NO), (f": {'the sentences do not clash.' if query == FALSE else reason}", "")]
    ]
    lines += written(model, "text") if model else styled(SATURATED.split("\n"))
    return Reply(lines, facts_of(question, verdict) | missing, cautions(kb, query))


def find(kb: FolKB, query: Formula, limit: int | None = None) -> Reply:
    if not (names := [*map(str, free_variables(query))]):
        raise ValueError(f"{query} has no variable to find. Write one, such as x or ?who, or use ask.")
    try:
        found = kb.find(query, limit)
    except Unfinished as stop:
        rows = [*map(binding, stop.answers[:PARTIAL_SHOWN]), *["..."] * bool(stop.answers[PARTIAL_SHOWN:])]
        raise TimeoutError("\n  ".join([str(stop).replace("give a limit", "give --limit"), *rows])) from None
    rows = [*map(binding, found)] or [f"none: {query} follows for no {', '.join(names)} that can be named."]
    rows += [f"Stopped at {limit:,}: there may be more."] if len(found) == limit else []
    data = {"query": str(query), "variables": names, "answers": found, "complete": len(found) != limit}
    return Reply(styled(rows), data, cautions(kb, query, clashing(kb)))


def binding(answer: dict[str, str]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in answer.items())


def cnf(sentences: Sequence[Formula], form: str = "text") -> Reply:
    """Convert the sentences together, so that each has Skolem symbols of its own."""
    return answers.cnf(sentences, form=form, convert=partial(fol_cnf_stages, namer=Namer(symbols(sentences))))


def traced(
    method: str, kb: FolKB, query: Formula, form: str | None = "text", limit: int | None = None
) -> Reply:
    """Give the work of chaining in one written form, or for None as data."""
    if method not in CHAINING:
        raise ValueError(only_propositional(f"trace {method}"))
    work = CHAINING[method](kb, query, timeout=kb.timeout, **{"limit": limit} if limit else {})
    if form is None:
        return Reply([], {"method": method} | work.to_dict(), cautions(kb, query))
    return Reply(written(work, form), {}, cautions(kb, query))


def facts_of(question: Question, verdict: Verdict | None) -> dict[str, Any]:
    return {
        "query": str(question.query),
        "first_order": True,
        "entailed": question.follows,
        "verdict": verdict and verdict.value,
        "counterexample": question.model and question.model.to_dict(),
        "saturated": not question.follows and not question.model,
    }


def clashing(kb: FolKB) -> list[Formula]:
    """Give sentences that contradict each other, if a short search finds some."""
    with suppress(TimeoutError):
        if (question := Question(kb.sentences, FALSE, Deadline(AFTERTHOUGHT))).answer():
            return question.used()
    return []


def cautions(kb: FolKB, query: Formula, clash: Sequence[Formula] = ()) -> list[str]:
    """Point out what may mislead: inconsistency, or a misspelt symbol."""
    rows = [
        *map(str, clash[:CORE_SHOWN]),
        *[f"and {len(clash) - CORE_SHOWN:,} more"] * (len(clash) > CORE_SHOWN),
    ]
    inconsistent = "\n  ".join(["the sentences are inconsistent, so everything follows. These clash:", *rows])
    misspelt = atom_warnings(kb.signature, signature_of([query]))
    return [inconsistent, *misspelt] if clash else misspelt
