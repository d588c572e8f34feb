"""The rows of benchmarks/calls.py: each call or command, with its input, its size and its baseline."""

from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from random import Random
from typing import Any, NamedTuple
from unittest.mock import patch

from benchmarks.call_inputs import (
    Input,
    cases,
    cells,
    chain,
    classroom,
    closed,
    derivation,
    forest,
    forked,
    ladder,
    loose,
    queens,
    rows,
    scattered,
    sorts,
)
from kb import KB, FolKB
from kb.formula import TRUE
from kb.syntax.problem import read_problem
from wumpus_ui.grammar import build_parser
from wumpus_ui.main import main as wumpus

PARSER = build_parser()
ONE_BY_ONE = "one by one"  # a baseline: the call at size 1, times the size
Family = Callable[[int, Random], Input]
Call = Callable[[Any, Input], object]


class Row(NamedTuple):
    name: str  # the call or the command, then perhaps a comma and how it is used
    family: Family
    size: int
    call: Call
    baseline: str = "tell"  # a peer, or the time that the sentences take to tell


def assume_each(kb: Any, given: Input) -> None:
    for probe in given.probes:
        with kb.assuming(probe):
            kb.ask(probe)


def retract_oldest(kb: Any, given: Input) -> None:
    for sentence, probe in zip(given.sentences[4:], given.probes, strict=False):
        kb.retract(sentence)
        kb.tell(sentence)
        kb.ask(probe)


def tell_and_ask(kb: Any, given: Input) -> None:
    for probe in given.probes:
        kb.tell(probe)
        kb.ask(probe)


def tell_each(kb: Any, given: Input) -> None:
    new = type(kb)()
    for sentence in given.sentences:
        new.tell(sentence)


def add_clauses(_: KB, given: Input) -> None:
    kb = KB()
    for sentence in given.sentences:
        kb.add_clause(sentence.split(" | "))


def read(name: str) -> Call:
    return lambda kb, _: getattr(kb, name)


def command(line: str, typing: Callable[[Input], list[str]] = lambda _: []) -> Call:
    """Run a command in this process. Starting Python and building the parser would hide its growth."""

    def run(_: object, given: Input) -> None:
        words = [word.format(**vars(given), size=len(given.sentences)) for word in line.split()]
        with (
            redirect_stdout(StringIO()),
            redirect_stderr(StringIO()) as errors,
            patch("sys.stdin", StringIO("\n".join(typing(given)))),
            patch("wumpus_ui.main.build_parser", lambda: PARSER),
        ):
            if wumpus(["logic", *words]) or "error:" in errors.getvalue():
                raise ValueError(errors.getvalue())

    return run


# `i` is the input, whose sentences `kb` was told. They are also in the file in.kb.
CHANGING: dict[str, Call] = {
    "tell": lambda kb, i: type(kb)().tell(*i.sentences),
    "tell, one at a time": tell_each,
    "retract": lambda kb, i: kb.retract(*i.sentences[4:]),
    "retract, one at a time": lambda kb, i: [kb.retract(each) for each in i.sentences[4::5]],
}
TELLING: dict[str, Call] = CHANGING | {
    "of": lambda kb, i: type(kb).of(read_problem(i.sentences, i.query)),
    "load": lambda kb, i: kb.load("in.kb"),
    "save": lambda kb, i: kb.save("out.kb"),
    "copy": lambda kb, i: kb.copy(),
    "written": lambda kb, i: kb.written(),
    "read": lambda kb, i: [kb.read(probe) for probe in i.probes],
    "sentences": read("sentences"),
}
DECIDING: dict[str, Call] = {
    "ask": lambda kb, i: kb.ask(i.query),
    "classify": lambda kb, i: kb.classify(i.query),
    "decide": lambda kb, i: kb.decide(i.other).verdict,
    "consistent": lambda kb, i: kb.consistent(),
    "prove": lambda kb, i: kb.prove(i.query),
    "why": lambda kb, i: kb.why(i.query),
}
ASKING = DECIDING | {
    "counterexample": lambda kb, i: kb.counterexample(i.other),
    "model": lambda kb, i: kb.model(),
}
IN_TURN: dict[str, Call] = {  # a question for each tenth sentence
    "ask, many": lambda kb, i: [kb.ask(probe) for probe in i.probes],
    "assuming, many": assume_each,
    "tell, between questions": tell_and_ask,
    "retract, the oldest between questions": retract_oldest,
}
FINDING: dict[str, Call] = {"find": lambda kb, i: kb.find(i.pattern)}
COSTING: dict[str, Call] = {"best_model": lambda kb, i: kb.best_model({i.pattern: 1})}
COUNTING: dict[str, Call] = {
    "count": lambda kb, i: kb.count(),
    "probability": lambda kb, i: kb.probability(i.other),
}
LISTING: dict[str, Call] = {
    "models": lambda kb, i: list(kb.models()),
    "facts": lambda kb, i: kb.facts(),
    "explain": lambda kb, i: list(kb.explain()),
}
KB_PROPERTIES = ["engine", "lexicon", "statistics", "measure", "atoms", "declared", "clauses"]
FOL_PROPERTIES = ["names", "reading", "signature"]
AT_THE_PROMPT: dict[str, Call] = {
    "ask": command("repl in.kb", lambda i: [f"ask {probe}" for probe in i.probes]),
    "tell": command("repl", lambda i: [f"tell {sentence}" for sentence in i.sentences]),
    "retract": command("repl in.kb", lambda i: [f"retract {sentence}" for sentence in i.sentences[4::10]]),
}


def each(prefix: str, calls: dict[str, Call], family: Family, size: int, baseline: str = "tell") -> list[Row]:
    return [Row(f"{prefix}{name}", family, size, call, baseline) for name, call in calls.items()]


def logic(line: str, family: Family, size: int, baseline: str = "tell") -> Row:
    name, *rest = line.split()
    return Row(
        f"logic {name}, {' '.join(word for word in rest if word.isalpha())}".rstrip(", "),
        family,
        size,
        command(line),
        baseline,
    )


ROWS = [
    *each("KB.", TELLING | {name: read(name) for name in KB_PROPERTIES}, chain, 1000),
    *each("KB.", ASKING, chain, 1000, "PySAT"),
    *each("KB.", IN_TURN, loose, 500, "PySAT, each"),
    *each("KB.", IN_TURN, chain, 200, "PySAT, each"),
    *each("KB.", COUNTING, loose, 50, "Ganak"),
    Row("KB.probability, many", scattered, 1, lambda kb, i: [*map(kb.probability, i.probes)], "Ganak, each"),
    Row("KB.probability, many", loose, 30, lambda kb, i: [*map(kb.probability, i.probes)]),
    Row("KB.weighted_count", loose, 50, lambda kb, i: kb.weighted_count({"P1": 0.3}), "Ganak"),
    Row("KB.marginals", loose, 50, lambda kb, i: kb.marginals(), "Ganak"),
    Row("KB.models", chain, 200, LISTING["models"], "PySAT, models"),
    Row("KB.facts", chain, 500, LISTING["facts"], "PySAT, all"),
    Row("KB.facts", loose, 300, LISTING["facts"], "PySAT, all"),
    Row("KB.explain", chain, 100, LISTING["explain"]),
    Row("KB.best_model", chain, 500, lambda kb, i: kb.best_model(dict.fromkeys(i.probes, 1)), "RC2"),
    Row("KB.add_clause", chain, 1000, add_clauses),
    Row("KB.check_spellings", chain, 1000, lambda kb, i: kb.check_spellings()),
    Row("KB.deciding_pair", chain, 1000, lambda kb, i: kb.deciding_pair([("P1", "P2")], TRUE), "PySAT"),
    # The rule engine
    *each("FolKB.", TELLING | {name: read(name) for name in FOL_PROPERTIES}, forest, 500),
    *each("FolKB.", CHANGING, closed, 300),
    *each("FolKB.", CHANGING, ladder, 90),  # from 1,000 sentences on, `tell` also translates the rules
    *each("FolKB.", ASKING | FINDING | IN_TURN, forest, 200, "clingo"),
    *each("FolKB.", DECIDING | FINDING | IN_TURN, closed, 200, "clingo"),  # too large for a model
    *each("FolKB.", ASKING | FINDING | IN_TURN, ladder, 50, "clingo"),
    Row("FolKB.tell_rows", forest, 1000, lambda kb, i: FolKB().tell_rows("Row", enumerate(i.sentences))),
    # The prover
    *each("FolKB.", ASKING | FINDING, cases, 80, "E"),
    *each("FolKB.", ASKING | FINDING, forked, 50, "E"),
    *each("FolKB.", CHANGING | IN_TURN, cases, 60),
    Row("FolKB.question", cases, 100, lambda kb, i: kb.question(i.query)),
    # Finite worlds
    *each("FolKB.", ASKING | FINDING | COUNTING | LISTING | COSTING, sorts, 100, "clingo"),
    *each("FolKB.", ASKING | FINDING | COUNTING | LISTING | COSTING | IN_TURN, cells, 50, "clingo"),
    *each("FolKB.", CHANGING, cells, 100),
    *each("FolKB.", COUNTING | {"models": LISTING["models"]}, queens, 40, "clingo"),
    # The commands
    logic("ask in.kb {other}", chain, 500, "PySAT"),
    logic("ask in.kb {query}", forest, 500, "clingo"),
    logic("ask in.kb {query}", cases, 100, "E"),
    logic("ask in.kb {query}", sorts, 200, "clingo"),
    logic("prove in.kb {query}", chain, 300, "PySAT"),
    logic("prove in.kb {query}", ladder, 100, "clingo"),
    logic("prove in.kb {query} --style natural", derivation, 30),
    logic("why in.kb {query}", chain, 300, "PySAT"),
    logic("find in.kb {pattern}", forest, 500, "clingo"),
    logic("explain in.kb", chain, 50),
    logic("explain in.kb", sorts, 50, "clingo"),
    *(logic(f"trace {method} in.kb {{query}}", derivation, 50) for method in ("forward", "backward", "dpll")),
    logic("trace resolution in.kb {query}", derivation, 4),
    logic("trace walksat in.kb --seed 1", loose, 30),
    logic("trace tt in.kb P1", rows, 128),
    logic("cnf in.kb", chain, 100),
    logic("cnf in.kb", cases, 40),
    logic("dnf in.kb", rows, 25),
    logic("table in.kb", rows, 128),
    logic("models in.kb", chain, 200, "PySAT, models"),
    logic("models in.kb", cells, 100, "clingo"),
    logic("facts in.kb", chain, 500, "PySAT, all"),
    logic("count in.kb", loose, 50, "Ganak"),
    *each("logic repl, ", AT_THE_PROMPT, chain, 100),
    *each("logic repl, ", AT_THE_PROMPT, forest, 50),
    logic("solve course.txt --method fc", derivation, 500),
    logic("solve course.txt --method bc", derivation, 500),
    logic("solve in.p", cases, 100, "E"),
    logic("grade in.kb {query} proof.txt", derivation, 100),
    logic("compare {query} {other} in.kb", chain, 300, "PySAT"),
    logic("exercise knights --count {size} --seed 1", chain, 5, ONE_BY_ONE),
    logic("mark sheet.toml class", classroom, 40, ONE_BY_ONE),
]
