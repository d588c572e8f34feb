"""Time every public call and every `logic` command at two sizes: python -m benchmarks.calls [WORD ...]

Only the rows whose names hold one of the words are run. "Growth" is the time at ten times the size over the
time at the size. "Ratio" is the time to tell and to call at the larger size, over the baseline's time.
"""

import gc
import sys
from argparse import _SubParsersAction
from collections.abc import Callable
from contextlib import chdir, redirect_stderr, redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path
from random import Random, randrange
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any, NamedTuple
from unittest.mock import patch

from benchmarks.call_inputs import (
    PEERS,
    Input,
    cases,
    chain,
    classroom,
    derivation,
    forest,
    loose,
    rows,
    sorts,
)
from kb import KB, FolKB
from kb.formula import TRUE
from kb.syntax.problem import read_problem
from wumpus_ui.grammar import build_parser
from wumpus_ui.main import main as wumpus

REPEATS = 3  # the least time counts
LIMIT = 15  # for the growth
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
    for sentence, probe in zip(given.sentences[2:], given.probes, strict=False):
        kb.retract(sentence)
        kb.tell(sentence)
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


def command(line: str) -> Call:
    """Run a command in this process, so that starting Python is not counted."""

    def run(_: object, given: Input) -> None:
        words = [word.format(**vars(given), size=len(given.sentences)) for word in line.split()]
        typed = StringIO("".join(f"ask {probe}\n" for probe in given.probes))
        with redirect_stdout(StringIO()), redirect_stderr(StringIO()) as errors, patch("sys.stdin", typed):
            if wumpus(["logic", *words]):
                raise ValueError(errors.getvalue())

    return run


# `i` is the input, whose sentences `kb` was told. They are also in the file in.kb.
TELLING: dict[str, Call] = {
    "tell": lambda kb, i: type(kb)().tell(*i.sentences),
    "tell, one at a time": tell_each,
    "retract": lambda kb, i: kb.retract(*i.sentences),
    "retract, one at a time": lambda kb, i: [kb.retract(each) for each in i.sentences[::5]],
    "of": lambda kb, i: type(kb).of(read_problem(i.sentences, i.query)),
    "load": lambda kb, i: kb.load("in.kb"),
    "save": lambda kb, i: kb.save("out.kb"),
    "copy": lambda kb, i: kb.copy(),
    "written": lambda kb, i: kb.written(),
    "read": lambda kb, i: [kb.read(probe) for probe in i.probes],
    "sentences": read("sentences"),
}
ASKING: dict[str, Call] = {
    "ask": lambda kb, i: kb.ask(i.query),
    "classify": lambda kb, i: kb.classify(i.query),
    "decide": lambda kb, i: kb.decide(i.other).verdict,
    "consistent": lambda kb, i: kb.consistent(),
    "prove": lambda kb, i: kb.prove(i.query),
    "why": lambda kb, i: kb.why(i.query),
    "counterexample": lambda kb, i: kb.counterexample(i.other),
    "model": lambda kb, i: kb.model(),
}
IN_TURN: dict[str, Call] = {  # a question for each tenth sentence
    "ask, many": lambda kb, i: [kb.ask(probe) for probe in i.probes],
    "assuming, many": assume_each,
    "retract, the oldest between questions": retract_oldest,
}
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


def each(prefix: str, calls: dict[str, Call], family: Family, size: int, baseline: str = "tell") -> list[Row]:
    return [Row(f"{prefix}.{name}", family, size, call, baseline) for name, call in calls.items()]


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
    *each("KB", TELLING | {name: read(name) for name in KB_PROPERTIES}, chain, 400),
    *each("KB", ASKING, chain, 400, "PySAT"),
    *each("KB", IN_TURN, loose, 200, "PySAT, each"),
    *each("KB", COUNTING, loose, 20, "Ganak"),
    Row("KB.weighted_count", loose, 20, lambda kb, i: kb.weighted_count({"P1": 0.3}), "Ganak"),
    Row("KB.marginals", loose, 20, lambda kb, i: kb.marginals(), "Ganak"),
    Row("KB.models", chain, 100, LISTING["models"], "PySAT, models"),
    Row("KB.facts", chain, 200, LISTING["facts"], "PySAT, all"),
    Row("KB.explain", chain, 50, LISTING["explain"]),
    Row("KB.best_model", chain, 200, lambda kb, i: kb.best_model(dict.fromkeys(i.probes, 1)), "RC2"),
    Row("KB.add_clause", chain, 400, add_clauses),
    Row("KB.check_spellings", chain, 400, lambda kb, i: kb.check_spellings()),
    Row("KB.deciding_pair", chain, 400, lambda kb, i: kb.deciding_pair([("P1", "P2")], TRUE), "PySAT"),
    *each("FolKB", TELLING | {name: read(name) for name in ("names", "reading", "signature")}, forest, 300),
    *each("FolKB", ASKING | IN_TURN, forest, 100, "clingo"),
    *each("FolKB", ASKING, cases, 50),
    *each("FolKB", IN_TURN, cases, 60),
    *each("FolKB", ASKING | COUNTING | LISTING, sorts, 60, "clingo"),
    Row("FolKB.tell_rows", forest, 300, lambda kb, i: FolKB().tell_rows("Row", enumerate(i.sentences))),
    Row("FolKB.question", cases, 100, lambda kb, i: kb.question(i.query)),
    Row("FolKB.find", forest, 1000, lambda kb, i: kb.find(i.pattern), "clingo"),
    Row("FolKB.find", cases, 40, lambda kb, i: kb.find(i.pattern)),
    Row("FolKB.find", sorts, 60, lambda kb, i: kb.find(i.pattern), "clingo"),
    Row("FolKB.best_model", sorts, 60, lambda kb, i: kb.best_model({i.pattern: 1}), "clingo"),
    logic("ask in.kb {other}", chain, 200, "PySAT"),
    logic("ask in.kb {query}", forest, 200, "clingo"),
    logic("prove in.kb {query}", chain, 100, "PySAT"),
    logic("prove in.kb {query} --style natural", derivation, 10),
    logic("why in.kb {query}", chain, 100, "PySAT"),
    logic("find in.kb {pattern}", forest, 200, "clingo"),
    logic("explain in.kb", chain, 30),
    logic("trace forward in.kb {query}", derivation, 20),
    logic("trace backward in.kb {query}", derivation, 20),
    logic("cnf in.kb", chain, 50),
    logic("dnf in.kb", rows, 25),
    logic("table in.kb", rows, 128),
    logic("models in.kb", chain, 100, "PySAT, models"),
    logic("facts in.kb", chain, 200, "PySAT, all"),
    logic("count in.kb", loose, 20, "Ganak"),
    logic("repl in.kb", chain, 100, "PySAT, each"),
    logic("solve course.txt --method fc", derivation, 200),
    logic("grade in.kb {query} proof.txt", derivation, 20),
    logic("compare {query} {other} in.kb", chain, 100, "PySAT"),
    logic("exercise knights --count {size} --seed 1", chain, 3),
    logic("mark sheet.toml class", classroom, 20),
]


def missing() -> list[str]:
    """List the public calls and the commands that have no row."""

    def subcommands(parser: Any) -> dict[str, Any]:
        return next(action.choices for action in parser._actions if isinstance(action, _SubParsersAction))

    names = [f"{kind.__name__}.{name}" for kind in (KB, FolKB) for name in dir(kind) if name[0] != "_"]
    names += [f"logic {name}" for name in subcommands(subcommands(build_parser())["logic"])]
    return sorted(set(names) - {row.name.partition(",")[0] for row in ROWS})


def timed(job: Callable[[], Any]) -> tuple[float, Any]:
    """The collector stays on, but does not go through what was there before."""
    gc.collect()
    gc.freeze()
    start = process_time()
    result = job()
    return process_time() - start, result


def measure(row: Row, given: Input) -> tuple[float, float]:
    """Give the time to tell the sentences, and that of the call on a KB that has answered nothing yet."""
    kind = FolKB if row.family in (forest, cases, sorts) else KB
    with TemporaryDirectory() as folder, chdir(folder):
        for name, text in (given.files | {"in.kb": "\n".join(given.sentences)}).items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(text, encoding="utf-8")
        tells, calls = [], []
        for _ in range(REPEATS):
            seconds, kb = timed(partial(kind, *given.sentences))
            tells.append(seconds)
            calls.append(timed(partial(row.call, kb, given))[0])
    return min(tells), min(calls)


def compare(row: Row, random: Random) -> tuple[float, float, float]:
    """Give the call's time at the larger size, its growth, and its ratio to the baseline."""
    _, small = measure(row, row.family(row.size, random))
    tell, large = measure(row, given := row.family(10 * row.size, random))
    peer = PEERS.get(row.baseline)
    baseline = min(timed(partial(peer, given))[0] for _ in range(REPEATS)) if peer else tell
    whole = large if row.name.startswith("logic") or not peer else tell + large
    return large, large / small, whole / baseline


def main() -> None:
    if absent := missing():
        sys.exit(f"These have no row: {', '.join(absent)}")
    print(
        f"seed {(seed := randrange(10**6))}\n{'':54}{'size':>6}{'ms':>9}{'growth':>8}{'ratio':>8}  baseline"
    )
    growths = {}
    for row in ROWS:
        name = f"{row.name} ({row.family.__name__})"
        if any(word in name for word in sys.argv[1:] or [""]):
            seconds, growths[name], ratio = compare(row, Random(seed))
            figures = f"{10 * row.size:6}{1000 * seconds:9.2f}{growths[name]:8.1f}{ratio:8.2f}"
            print(f"{name:54}{figures}  {row.baseline}", flush=True)
    steep = sorted((name for name in growths if growths[name] > LIMIT), key=lambda name: -growths[name])
    print(f"More than {LIMIT}-fold:", *(f"{growths[name]:6.0f}  {name}" for name in steep), sep="\n")


if __name__ == "__main__":
    main()
