"""A verdict: whether a query follows, whether sentences are satisfiable, or which of three a query is."""

import re
from collections.abc import Mapping
from functools import partial

from kb import FALSE, KB, Formula, Not
from kb.assignments.outcome import RIGHT, Marker, Outcome, wrong
from kb.assignments.table import Table
from kb.assignments.writing import final_answer, not_understood
from kb.deadline import WORK_PER_SECOND
from kb.syntax.problem import Problem

WORK = 5 * WORK_PER_SECOND  # for the first-order prover. Seconds would give other marks on another machine
NOT = r"(?:not|n't|no) (?:an? |logically )?"
WORDINGS = {  # for each thing that may be asked, the verdicts and the words for them
    "follows": {
        "no": rf"{NOT}(?:follow|entail(?:ed)?|valid|tautology|hold)|invalid",
        "yes": "follows|entailed|entails|valid|tautology|holds",
    },
    "satisfiable": {
        "no": rf"{NOT}(?:satisfiable|consistent)|unsat(?:isfiable)?|inconsistent",
        "yes": "sat(?:isfiable)?|consistent",
    },
    "status": {
        "entailed": "entailed|follows|valid|tautology",
        "contradicted": "contradicted|contradiction|contradictory|unsatisfiable",
        "unknown": "unknown|neither|contingent|contingency|undetermined",
    },
}
ALONE = {"yes": "yes", "y": "yes", "true": "yes", "t": "yes", "no": "no", "n": "no", "false": "no", "f": "no"}
HEDGE = re.compile(r"(?i)\b(?:not|no|never|nor|cannot|or|if|whether|maybe|perhaps|negation)\b|n't|\?")


def follows(problem: Problem, query: Formula) -> bool | None:
    """None: a first-order search has not settled it."""
    if not problem.is_first_order:
        return KB.of(problem).ask(query)
    from kb.fol.question import short_search  # which takes a while to load

    if len(problem.given) > len(problem.sentences):
        from kb.fol.base import FolKB

        return FolKB.of(problem).ask(query)  # declarations change what follows
    question = short_search(problem.sentences, query, WORK)
    return question.follows if question else None


def verdict(table: Table) -> Marker:
    asks = table.choice("asks", WORDINGS, "follows")
    if "key" in table:
        return partial(_outcome, WORDINGS[asks], table.choice("key", WORDINGS[asks]))
    if asks == "satisfiable" and ("query" in table or not table.texts("given")):
        raise ValueError("list the sentences under given, with no query.")
    problem = table.problem(None if asks == "satisfiable" else table.text("query"))
    query = FALSE if problem.query is None else problem.query
    entailed = follows(problem, query)
    contradicted = asks == "status" and follows(problem, Not(query))
    if entailed is None or contradicted is None:
        raise ValueError(
            f'the prover could not settle this. State the verdict: key = "{min(WORDINGS[asks])}"'
        )
    if entailed and contradicted:
        raise ValueError("the given sentences contradict each other, so the query has no one status.")
    if asks == "status":
        key = "entailed" if entailed else "contradicted" if contradicted else "unknown"
    else:
        key = "yes" if entailed == (asks == "follows") else "no"
    return partial(_outcome, WORDINGS[asks], key)


def _outcome(wordings: Mapping[str, str], key: str, text: str) -> Outcome:
    said = _stated(wordings, final_answer(text)[0])
    return RIGHT if said == key else wrong(f'the verdict is not "{said}".')


def _stated(wordings: Mapping[str, str], lines: list[str]) -> str:
    """Take the verdict from the opening words or the last line, if they do not differ."""
    opening = re.split(r"[,.;:!(]| - | because | since ", lines[0])[0]
    closing = re.split(r"[,.;:] | so ", lines[-1].rstrip("."))[-1]
    first, last = (_verdict_in(words.strip().lower(), wordings) for words in (opening, closing))
    if closing.lower() in ("true", "false", "t", "f", "y", "n"):  # it may be the value of an atom
        last = None
    if (said := first or last) and last in (None, said):
        return said
    raise not_understood(" ".join(lines), list(wordings)[-1])


def _verdict_in(words: str, wordings: Mapping[str, str]) -> str | None:
    if ALONE.get(words) in wordings:
        return ALONE[words]
    found, words = set(), re.sub(r"^(?:yes|no) (?=it\b|the)", "", words.replace("’", "'"))
    for name, pattern in wordings.items():
        words, count = re.subn(rf"(?:\b|(?=n't))(?:{pattern})\b", "", words)
        if count:
            found.add(name)
    return found.pop() if len(found) == 1 and not HEDGE.search(words) else None
