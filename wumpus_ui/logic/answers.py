"""An `Answer` of either logic, in words and as data. The commands and the prompt share these views."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from kb import FALSE, KB, TRUE, Answer, Formula, Verdict
from wumpus_ui.common.text import PAGE_WIDTH, Line, counted, fill, labelled, styled
from wumpus_ui.logic.replies import NO, YES, Reply, written

if TYPE_CHECKING:
    from kb import FolKB

PARTIAL_SHOWN = 10  # answers of a list that was cut short
STATUSES = {Verdict.ENTAILED: "valid", Verdict.UNKNOWN: "satisfiable", Verdict.CONTRADICTED: "unsatisfiable"}
SATURATED = (
    "The clauses are saturated: nothing new follows from them and the negated query, and false is not among\n"
    "them. No finite counterexample was found, and there may be none."
)
WITH_SORTS = "ask, find, why, prove, explain, models, facts or count"
FAILURES_SHOWN = 20  # rules, in the reason for a "no"
SAME_THING = "two names might be one thing. To rule that out, use --unique-names or the line: unique names"


def ask(answer: Answer, **more: object) -> Reply:
    """Say whether the query follows and, if it does not, show a model in which it fails."""
    word = ("yes", YES) if answer.follows else ("no", NO)
    lines: list[Line] = [[word, (f": {answer.summary()}", "")]]
    reasons = why_not(answer)
    lines += styled("  " * depth + row for depth, row in reasons)
    if isinstance(model := None if answer.is_closed_world else answer.counterexample, Mapping):
        lines += witness("counterexample:", model)
    elif model:
        lines += written(model, "text")
    elif not answer.follows and not reasons:
        lines += styled(SATURATED.split("\n"))
    return Reply(lines, answer.to_dict() | more, answer.warnings)


def why_not(answer: Answer, write: Callable[[Formula], str] = str) -> list[tuple[int, str]]:
    """Give the reason for a "no" that a model does not show, as rows with their depths."""
    if answer.needs_unique_names:
        return [(0, f"It fails only because {SAME_THING}")]
    if (failures := answer.failures) is None:
        is_underived = answer.is_closed_world and not answer.follows
        return [(0, "The facts and rules do not give it.")] if is_underived else []
    from kb.syntax.first_order.formulas import Predication

    query, rows = answer.query, list[tuple[int, str]]()
    if isinstance(query, Predication) and all(rule != query for rule, _ in failures):
        rows.append((0, f"It is not a told fact, and no rule gives it{':' if failures else '.'}"))
    elif not failures or failures[0].rule != query:
        case = "" if query == FALSE else " if the query is false"
        rows.append((0, f"No sentence is broken{case}{':' if failures else '.'}"))
    for rule, condition in failures[:FAILURES_SHOWN]:
        if rule == query:
            rows.append((0, f"It fails at {write(condition)}"))
        else:
            rows += [(1, write(rule)), (2, f"fails at {write(condition)}")]
    if (more := len(failures) - FAILURES_SHOWN) > 0:
        rows.append((1, f"and {more:,} more"))
    return rows


def validity(kb: "KB | FolKB", sentence: Formula) -> Reply:
    """Ask a KB that knows nothing, and add whether the sentence is valid, satisfiable or unsatisfiable."""
    answer = kb.decide(sentence)
    status = STATUSES[answer.verdict] if answer.verdict else None
    reply = ask(answer, status=status)
    lines = [*reply.lines, *styled([f"{sentence} is {status}."] if status else [])]
    if isinstance(kb, KB):
        model = reply.data["model"] = kb.counterexample(~sentence, sentence.atoms)
        if model and answer.verdict is Verdict.UNKNOWN:
            lines += witness("model:", model)
    return Reply(lines, reply.data, reply.warnings)


def prove(answer: Answer, form: str = "text", *, full: bool = False, as_data: bool = False) -> Reply:
    """Give a checked proof in words or as data, but not both: it may have a million steps."""
    if (proof := answer.proof) is None:
        return ask(answer, proof=None)
    if as_data:
        return Reply([], answer.to_dict() | {"proof": proof.to_dict()}, answer.warnings)
    lines = list(written(proof.in_full() if full else proof, form))
    if form == "text" and proof.is_abridged and not full:
        lines.append([("To see them all, run logic prove with --full.", "dim")])
    return Reply(lines, {}, answer.warnings)


def why(answer: Answer) -> Reply:
    if (reason := answer.reason) is None:
        return ask(answer, sentences=None)
    if answer.verdict is Verdict.INCONSISTENT:
        heading, warnings = (
            "these sentences clash:",
            ["the sentences are inconsistent, so everything follows."],
        )
    else:
        how = "follows from:" if reason else "is valid: it needs no sentence."
        heading, warnings = f"{answer.query} {how}", answer.warnings
    lines = [[(heading, "bold")], *styled(f"  {sentence}" for sentence in reason)]
    return Reply(lines, answer.to_dict() | {"sentences": [*map(str, reason)]}, warnings)


def find(kb: "FolKB", query: Formula, limit: int | None = None) -> Reply:
    from kb.fol.answers.find import Unfinished  # which takes a while to load
    from kb.fol.unique_names import finds_more_with_unique_names
    from kb.syntax.first_order.formulas import free_variables

    if not (names := [*map(str, free_variables(query))]):
        example = "X" if kb.names == "prolog" else "x"
        raise ValueError(
            f"{query} has no variable to find. Write one, such as {example} or ?who, or use ask."
        )
    try:
        found = kb.find(query, limit)
    except Unfinished as stop:
        rows = [
            *map(binding, stop.answers[:PARTIAL_SHOWN]),
            *(["..."] if stop.answers[PARTIAL_SHOWN:] else []),
        ]
        raise TimeoutError("\n  ".join([stop.worded("--limit"), *rows])) from None
    rows = [*map(binding, found)] or [f"none: {query} follows for no {', '.join(names)} that can be named."]
    rows += [f"Stopped at {limit:,}: there may be more."] if len(found) == limit else []
    data = {"query": str(query), "variables": names, "answers": found, "complete": len(found) != limit}
    may_lack_some = data["complete"] and not has_sorts(kb)
    if may_lack_some and finds_more_with_unique_names(kb.sentences, query, kb.reading.declared, found):
        rows.append(f"Answers are missing only because {SAME_THING}")
        data["needs_unique_names"] = True
    return Reply(styled(rows), data, cautions(kb, query))


def binding(answer: dict[str, str]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in answer.items())


def witness(label: str, model: Mapping[str, bool]) -> list[Line]:
    indent = len("counterexample: ")
    return labelled(label, fill(literals(model), PAGE_WIDTH - indent), indent=indent)


def cautions(kb: "KB | FolKB", query: Formula | None = None) -> list[str]:
    """Give the warnings of an `Answer` for a question of another kind, such as a count."""
    return kb.decide(TRUE).warnings_for(TRUE if query is None else query)


def save(kb: "KB | FolKB", path: Path) -> Reply:
    kb.save(path)
    return saved(kb, path)


def saved(kb: "KB | FolKB", path: Path) -> Reply:
    return Reply(styled([f"saved {counted(len(kb.sentences), 'sentence')} in {path}"]), {"file": str(path)})


def has_sorts(kb: "KB | FolKB") -> bool:
    return not isinstance(kb, KB) and kb.reading.declared.sorts is not None


def refuse_sorts(kb: "KB | FolKB", what: str, others: str = WITH_SORTS) -> None:
    if has_sorts(kb):
        raise ValueError(f"{what} cannot take a problem with sorts. Use {others}.")


def finite(kb: "KB | FolKB", what: str) -> "KB | FolKB":
    """Give back a KB that has finitely many models, and refuse any other."""
    if not (isinstance(kb, KB) or has_sorts(kb)):
        advice = "Declare the things that exist, as in: sort Person = {Ann, Bob}"
        raise ValueError(f"{what} is for propositional logic, or for a problem with sorts. {advice}")
    return kb


def propositional(kb: "KB | FolKB", what: str) -> KB:
    refuse_sorts(kb, what)
    if not isinstance(kb, KB):
        raise ValueError(only_propositional(what))
    return kb


def only_propositional(what: str) -> str:
    others = "ask, prove, why, find, cnf, or trace forward, backward or resolution"
    return f"{what} is for propositional logic only. For first-order sentences, use {others}."


def literals(model: Mapping[str, bool]) -> list[str]:
    return [name if value else f"~{name}" for name, value in model.items()]
