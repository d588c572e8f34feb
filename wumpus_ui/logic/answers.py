"""Answers to questions about a KB, in words and as data. The commands and the prompt share them."""

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kb import FALSE, KB, Formula, Verdict
from kb.proofs.proof import PAGE
from kb.sympy_bridge import minimal_cnf, minimal_dnf
from kb.syntax.confusions import atom_warnings
from kb.textbook.cnf_stages import Stage, Stages, cnf_stages
from kb.textbook.truth_table import truth_table
from wumpus_ui.common.messages import warn
from wumpus_ui.common.progress import progress
from wumpus_ui.common.terminal import Terminal
from wumpus_ui.common.text import PAGE_WIDTH, Line, counted, fill, labelled, styled

if TYPE_CHECKING:
    from kb import FolKB

CORE_SECONDS = 1  # the most that is spent on finding an unsatisfiable core for a mere warning
CORE_SHOWN = 10
YES, NO = "bold green", "bold red"
MINIMAL_FORMS = {"Minimal CNF": minimal_cnf, "Minimal DNF": minimal_dnf}
STATUSES = {Verdict.ENTAILED: "valid", Verdict.UNKNOWN: "satisfiable", Verdict.CONTRADICTED: "unsatisfiable"}


@dataclass
class Reply:
    lines: Iterable[Line]
    data: dict[str, Any]
    warnings: Sequence[str] = ()


def respond(question: Callable[[], Reply], *, as_json: bool = False) -> None:
    """Work out an answer, with a sign of life if that takes long, and print it."""
    with thinking():
        answer = question()
    for warning in answer.warnings:
        warn(warning)
    with any_number_of_digits():
        if as_json:
            Terminal().show_json(answer.data)
        else:
            Terminal().show(answer.lines)


def ask(kb: KB, query: Formula) -> Reply:
    verdict = kb.classify(query)
    if verdict in (Verdict.UNKNOWN, Verdict.CONTRADICTED):
        return refusal(kb, query, verdict)
    line = [("yes", YES), (f": {query} follows.", "")]
    return Reply([line], facts_of(query, verdict), cautions(kb, query))


def prove(kb: KB, query: Formula, form: str = "text", *, full: bool = False, as_data: bool = False) -> Reply:
    """Give a checked proof in words or as data, but not both: it may have a million steps."""
    if (proof := kb.prove(query)) is None:
        return refusal(kb, query, kb.classify(query), proof=None)
    if not proof.check(kb.timeout):
        raise AssertionError(f"the checker rejects the proof of {query}")
    warnings = cautions(kb, query)
    if as_data:
        verdict = Verdict.ENTAILED if kb.consistent() else Verdict.INCONSISTENT
        return Reply([], facts_of(query, verdict) | {"proof": proof.to_dict()}, warnings)
    lines = list(written(proof.in_full() if full else proof, form))
    if form == "text" and len(proof.steps) > PAGE and not full:
        lines.append([("To see them all, run logic prove with --full.", "dim")])
    return Reply(lines, {}, warnings)


def why(kb: KB, query: Formula) -> Reply:
    verdict, reasons = kb.classify(query), kb.why(query)
    if reasons is None:
        return refusal(kb, query, verdict, sentences=None)
    if verdict is Verdict.INCONSISTENT:
        heading = "these sentences clash:"
        warnings = ["the sentences are inconsistent, so everything follows."]
    else:
        heading = f"{query} follows from:" if reasons else f"{query} is valid: it needs no sentence."
        warnings = cautions(kb, query)
    lines = [[(heading, "bold")], *styled(f"  {reason}" for reason in reasons)]
    return Reply(lines, facts_of(query, verdict) | {"sentences": list(map(str, reasons))}, warnings)


def refusal(kb: KB, query: Formula, verdict: Verdict, **missing: None) -> Reply:
    """Say that a query does not follow, and show a model in which it fails."""
    model: Mapping[str, bool] = kb.counterexample(query) or {}
    always = verdict is Verdict.CONTRADICTED
    standing = "false in every model" if always else "true in some models, false in others"
    reason = "the sentences do not clash" if query == FALSE else f"{query} does not follow. It is {standing}"
    lines = [[("no", NO), (f": {reason}.", "")], *witness("counterexample:", model)]
    return Reply(lines, facts_of(query, verdict) | {"counterexample": model, **missing}, cautions(kb, query))


def validity(kb: KB, sentence: Formula) -> Reply:
    """Ask a KB that knows nothing, and add whether the sentence is valid, satisfiable or unsatisfiable."""
    answer, model = ask(kb, sentence), kb.counterexample(~sentence, sentence.atoms)
    status = STATUSES[kb.classify(sentence)]
    lines = [*answer.lines, [(f"{sentence} is {status}.", "")]]
    if model and status == "satisfiable":
        lines += witness("model:", model)
    return Reply(lines, answer.data | {"status": status, "model": model}, answer.warnings)


def witness(label: str, model: Mapping[str, bool]) -> list[Line]:
    indent = len("counterexample: ")
    return labelled(label, fill(literals(model), PAGE_WIDTH - indent), indent=indent)


def written(work: object, form: str) -> Iterator[Line]:
    """Write a proof, a trace or a document in one of the forms that --format names."""
    text: str = getattr(work, f"to_{form}")()
    return ([(row, "")] for row in text.split("\n"))


def cnf(
    sentences: Sequence[Formula],
    *,
    minimal: bool = False,
    form: str = "text",
    convert: Callable[[Formula], Stages] = cnf_stages,
) -> Reply:
    """Convert each sentence. In words, leave out the stages that change nothing."""
    lines: list[Line] = []
    records = []
    for sentence in sentences:
        stages = convert(sentence)
        more = [Stage(title, find(sentence)) for title, find in MINIMAL_FORMS.items() if minimal]
        if form == "text":
            shown = [*stages.worked(), *more]
            width = 2 + max(len(title) for title, _ in shown)
            lines += [[], *([(title.ljust(width), "bold"), (str(formula), "")] for title, formula in shown)]
        else:
            lines += [[], *written(stages.document(*more), form)]
        records.append(
            {"sentence": str(sentence), "stages": [{"title": t, "formula": str(f)} for t, f in stages]}
            | {title.lower().replace(" ", "_"): str(f) for title, f in [("CNF", stages[-1].formula), *more]}
        )
    atoms = [name for sentence in sentences for name in sentence.atoms]
    return Reply(lines[1:], {"sentences": records}, atom_warnings(atoms))


def table(kb: KB, *, as_data: bool = False, form: str = "text") -> Reply:
    """Give a truth table in words or as data, but not both: it may have a million rows."""
    truths = truth_table(kb, unused=kb.declared)
    warnings = atom_warnings(truths.atoms)
    return Reply([], truths.to_dict(), warnings) if as_data else Reply(written(truths, form), {}, warnings)


def save(kb: "KB | FolKB", path: Path) -> Reply:
    kb.save(path)
    return saved(kb, path)


def saved(kb: "KB | FolKB", path: Path) -> Reply:
    return Reply(styled([f"saved {counted(len(kb.sentences), 'sentence')} in {path}"]), {"file": str(path)})


def propositional(kb: "KB | FolKB", what: str) -> KB:
    if not isinstance(kb, KB):
        raise ValueError(only_propositional(what))
    return kb


def only_propositional(what: str) -> str:
    others = "ask, prove, why, find, cnf, or trace forward or backward"
    return f"{what} is for propositional logic only. For first-order sentences, use {others}."


def facts_of(query: Formula, verdict: Verdict) -> dict[str, Any]:
    follows = verdict in (Verdict.ENTAILED, Verdict.INCONSISTENT)
    return {"query": str(query), "entailed": follows, "verdict": verdict.value, "counterexample": None}


def cautions(kb: KB, query: Formula | None = None) -> list[str]:
    """Point out what may make an answer mislead: inconsistent sentences, or a misspelt atom."""
    asked = () if query is None else query.atoms
    if not kb.consistent():
        clash = f"the sentences are inconsistent, so everything follows.{name_the_core(kb)}"
        return [clash, *atom_warnings([*kb.atoms, *asked])]
    return atom_warnings(kb.atoms, asked)


def name_the_core(kb: KB) -> str:
    timeout, kb.timeout = kb.timeout, min(kb.timeout or CORE_SECONDS, CORE_SECONDS)
    try:
        sentences = kb.why() or []
    except TimeoutError:
        return " To see which of them clash, ask why false."
    finally:
        kb.timeout = timeout
    more = [f"and {len(sentences) - CORE_SHOWN:,} more"] if len(sentences) > CORE_SHOWN else []
    return "\n  ".join([" These clash:", *map(str, sentences[:CORE_SHOWN]), *more])


def literals(model: Mapping[str, bool]) -> list[str]:
    return [name if value else f"~{name}" for name, value in model.items()]


def said(*rows: str, warnings: Sequence[str] = ()) -> Reply:
    return Reply(styled(rows), {}, warnings)


@contextmanager
def thinking() -> Iterator[None]:
    """Show the seconds passing. A second thread does it, because a question reports nothing until its end."""
    started, done = time.monotonic(), threading.Event()

    def tick() -> None:
        with progress() as update:
            while not done.wait(0.2):
                update(f"thinking for {time.monotonic() - started:.0f} s; Ctrl-C stops")

    ticker = threading.Thread(target=tick, daemon=True)
    ticker.start()
    try:
        yield
    finally:
        done.set()
        ticker.join()


@contextmanager
def any_number_of_digits() -> Iterator[None]:
    """Lift Python's limit of 4,300 digits, which the models of 15,000 atoms can pass."""
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(limit)
