"""The rule engine, in CPU time: `peers [SEED]` beside clingo and SWI-Prolog, or `changes` or `growth`."""

import gc
import re
import subprocess
import sys
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random, randrange
from statistics import geometric_mean, median
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any, NamedTuple

import clingo

from kb import FolKB

RUNS = 5
RATIOS = "{:.2f} of clingo as one text, {:.2f} of clingo as symbols, {:.2f} of SWI-Prolog"
CLOSURE = ["e(X, Y) -> goal(X, Y)", "e(X, Y) & goal(Y, Z) -> goal(X, Z)"]
SAME_GENERATION = ["e(P, X) & e(P, Y) -> goal(X, Y)", "e(P, X) & goal(P, Q) & e(Q, Y) -> goal(X, Y)"]
JOIN = ["p(A, B) & q(B, C) & r(C, D) & s(D, E) -> goal(A, E)"]
POINTS_TO = [  # Andersen's analysis
    "new(V, H) -> goal(V, H)",
    "assign(V, W) & goal(W, H) -> goal(V, H)",
    "load(V, W, F) & goal(W, G) & field(G, F, H) -> goal(V, H)",
    "store(V, F, W) & goal(V, G) & goal(W, H) -> field(G, F, H)",
]


class Work(NamedTuple):
    """Find all pairs with goal(X, Y)."""

    facts: list[str]
    rules: list[str]

    def as_prolog(self) -> str:
        rules = [re.sub("(.*) -> (.*)", r"\2 :- \1", rule).replace(" &", ",") for rule in self.rules]
        return ".\n".join([*self.facts, *rules, ""])


def tree(random: Random, size: int) -> list[str]:
    return [f"e(n{random.randrange(child)}, n{child})" for child in range(1, size)]


def table(random: Random, name: str, size: int, **columns: int) -> list[str]:
    """Draw facts. Each column has a letter for its values, and their number."""
    rows = ([f"{kind[0]}{random.randrange(count)}" for kind, count in columns.items()] for _ in range(size))
    return [*dict.fromkeys(f"{name}({', '.join(row)})" for row in rows)]


def workloads(random: Random) -> dict[str, Work]:
    draw = partial(table, random)
    program = draw("new", 1000, p=2000, h=500) + draw("assign", 1500, p=2000, p2=2000)
    program += draw("store", 300, p=2000, f=10, p2=2000) + draw("load", 300, p=2000, p2=2000, f=10)
    return {
        "tree": Work(tree(random, 10_000), CLOSURE),
        "graph": Work(draw("e", 900, n=300, n2=300), CLOSURE),
        "same generation": Work(tree(random, 1000), SAME_GENERATION),
        "join": Work([fact for name in "pqrs" for fact in draw(name, 10_000, n=10_000, n2=10_000)], JOIN),
        "points-to": Work(program, POINTS_TO),
    }


def timed(action: Callable[[], Any]) -> tuple[float, Any]:
    gc.collect()
    start = process_time()
    result = action()
    return process_time() - start, result


def load(work: Work) -> FolKB:
    return FolKB(*work.facts, *work.rules, names="prolog")


def ours(work: Work) -> tuple[float, set[tuple[str, ...]]]:
    seconds, answers = timed(lambda: load(work).find("goal(X, Y)"))
    return seconds, {(each["X"], each["Y"]) for each in answers}


def as_one_text(control: clingo.Control) -> list[tuple[str, ...]]:
    """The fastest route that we know: clingo prints all the answers, and Python splits the text."""
    with control.solve(yield_=True) as models:
        shown = next(iter(models)).symbols(shown=True)
        return re.findall(r"goal\((\w+),(\w+)\)", str(clingo.Function("", shown)))


def as_symbols(control: clingo.Control) -> list[tuple[str, ...]]:
    atoms = control.symbolic_atoms.by_signature("goal", 2)
    return [tuple([each.name for each in atom.symbol.arguments]) for atom in atoms]


def by_clingo(work: Work, route: Callable[[clingo.Control], Any]) -> tuple[float, set[tuple[str, ...]]]:
    text = work.as_prolog() + "#show goal/2."

    def answers() -> Any:
        control = clingo.Control()
        control.add(text)
        control.ground()
        return route(control)

    seconds, found = timed(answers)
    return seconds, set(found)


def by_swi_prolog(work: Work) -> tuple[float, int]:
    """It consults the file and collects the answers in a list of its own. Its start is not counted."""
    with TemporaryDirectory() as folder:
        Path(folder, "work.pl").write_text(f":- table goal/2, field/3.\n{work.as_prolog()}", "utf-8")
        goal = "A is cputime, consult(work), findall(X-Y, goal(X, Y), L), T is cputime - A, length(L, N)"
        command = ["swipl", "-g", f"{goal}, format('~f ~d', [T, N])", "-t", "halt"]
        seconds, count = subprocess.check_output(command, cwd=folder, text=True).split()
    return float(seconds), int(count)


def peers(random: Random) -> None:
    ratios = []
    for name, work in workloads(random).items():
        runs = []
        for _ in range(RUNS):
            own, answers = ours(work)
            others = [by_clingo(work, route) for route in (as_one_text, as_symbols)]
            prolog, count = by_swi_prolog(work)
            assert count == len(answers) and all(found == answers for _, found in others)
            runs.append([own, *(own / seconds for seconds, _ in others), own / prolog])
        own, *medians = map(median, zip(*runs, strict=True))
        ratios.append(medians)
        print(f"{name} ({len(work.facts)} facts, {count} answers, {own:.3f} s):", RATIOS.format(*medians))
    print("mean of the first four:", RATIOS.format(*map(geometric_mean, zip(*ratios[:4], strict=True))))


def changes(random: Random, size: int = 100_000) -> None:
    work = Work(tree(random, size), CLOSURE)

    def tell(kb: FolKB, fact: str, query: str) -> None:
        kb.tell(fact)
        assert kb.ask(query)

    def retract(kb: FolKB, fact: str, query: str) -> None:
        tell(kb, fact, query)
        kb.retract(fact)
        assert not kb.ask(query)

    def assume(kb: FolKB, fact: str, query: str) -> None:
        with kb.assuming(fact):
            assert kb.ask(query)

    def in_turn(change: Callable[[FolKB, str, str], None], kb: FolKB) -> None:
        for leaf in range(size, size + 1000):
            change(kb, f"e(n{random.randrange(size)}, n{leaf})", f"goal(n0, n{leaf})")

    for change in tell, retract, assume:
        ratios = []
        for _ in range(3):
            loading, kb = timed(partial(load, work))
            ratios.append(timed(partial(in_turn, change, kb))[0] / loading)
            del kb
        print(f"{change.__name__} and ask, 1000 times: {median(ratios):.2f} of loading ({loading:.2f} s)")


def growth(random: Random) -> None:
    figures = []
    for size in 10_000, 100_000:
        work = Work(tree(random, size), CLOSURE)
        seconds = median(ours(work)[0] for _ in range(3))
        tracemalloc.start()
        count = len(load(work).find("goal(X, Y)"))
        figures.append((count, seconds, tracemalloc.get_traced_memory()[1]))
        tracemalloc.stop()
    for name, small, large in zip(["answers", "seconds", "peak bytes"], *figures, strict=True):
        print(f"{name}: {small:.3g} and {large:.3g}, {large / small:.1f} times")


if __name__ == "__main__":
    part = sys.argv[1] if sys.argv[1:] else "peers"
    print("seed", seed := int(sys.argv[2]) if sys.argv[2:] else randrange(10**6))
    {"peers": peers, "changes": changes, "growth": growth}[part](Random(seed))
