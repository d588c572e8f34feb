"""The knowledge base beside raw PySAT, z3 and sympy, on Wumpus sentences. Needs the extra `bench`."""

import gc
import tracemalloc
from collections.abc import Callable
from functools import partial
from statistics import median
from time import process_time
from typing import Any

import sympy
import z3
from pysat.formula import IDPool
from pysat.solvers import Glucose4
from sympy.logic.inference import satisfiable

from benchmarks.workload import Workload, ask_raw_pysat, definition_clauses, wumpus_workload
from kb import KB
from kb.engines.shortcuts import Statistics

Timed = tuple[list[bool], float]  # the answers, and the seconds that they took


def timed(job: Callable[[], Any]) -> tuple[Any, float]:
    gc.collect()
    start = process_time()
    return job(), process_time() - start


def tell_kb(work: Workload, **options: Any) -> tuple[KB, float]:
    kb, sentences = KB(**options), work.sentences()
    return kb, timed(lambda: [kb.tell(sentence) for sentence in sentences])[1]


def ask_kb(work: Workload, **options: Any) -> Timed:
    kb, queries = tell_kb(work, **options)[0], [f"~{hazard}" for hazard in work.hazards]
    return timed(lambda: [kb.ask(query) for query in queries])


def tell_z3(work: Workload) -> tuple[Any, float]:
    def build() -> Any:
        solver, atoms = (
            z3.Solver(),
            {name: z3.Bool(name) for name in work.hazards + list(dict(work.definitions))},
        )
        for sign, causes in work.definitions:
            solver.add(atoms[sign] == z3.Or([atoms[cause] for cause in causes]))
        for name, value in work.percepts:
            solver.add(atoms[name] if value else z3.Not(atoms[name]))
        return solver

    return timed(build)


def ask_z3(work: Workload) -> Timed:
    solver, atoms = tell_z3(work)[0], [z3.Bool(hazard) for hazard in work.hazards]
    return timed(lambda: [solver.check(atom) == z3.unsat for atom in atoms])


def ask_sympy(work: Workload) -> Timed:
    symbol = sympy.Symbol
    told = sympy.And(
        *(
            sympy.Equivalent(symbol(sign), sympy.Or(*map(symbol, causes)))
            for sign, causes in work.definitions
        ),
        *(symbol(name) if value else ~symbol(name) for name, value in work.percepts),
    )
    return timed(lambda: [not satisfiable(told & symbol(hazard)) for hazard in work.hazards])


def turns(work: Workload) -> list[tuple[str, list[str], bool]]:
    """What an agent meets, a percept at a time: its atom, its causes and whether it was sensed."""
    causes = dict(work.definitions)
    return [(sign, causes[sign], sensed) for sign, sensed in work.percepts if sign in causes]


def alternate_kb(work: Workload, **options: Any) -> Timed:
    kb = KB(**options)

    def turn(sign: str, causes: list[str], sensed: bool) -> list[bool]:
        kb.tell(f"{sign} <=> {' | '.join(causes)}", sign if sensed else f"~{sign}")
        return [kb.ask(f"~{cause}") for cause in causes]

    return timed(lambda: [answer for arguments in turns(work) for answer in turn(*arguments)])


def alternate_raw_pysat(work: Workload) -> Timed:
    solver, number = Glucose4(), IDPool().id

    def turn(sign: str, causes: list[str], sensed: bool) -> list[bool]:
        solver.append_formula(definition_clauses(number(sign), list(map(number, causes))))
        solver.add_clause([number(sign) if sensed else -number(sign)])
        return [not solver.solve([number(cause)]) for cause in causes]

    return timed(lambda: [answer for arguments in turns(work) for answer in turn(*arguments)])


def each_way(job: Callable[..., Timed]) -> dict[str, Callable[[Workload], Timed]]:
    """Run a job with each engine: behind its shortcuts, and alone."""
    return {
        (engine if shortcuts else f"{engine} alone"): partial(job, engine=engine, shortcuts=shortcuts)
        for shortcuts in (True, False)
        for engine in ("sat", "resolution")
    }


def how_answered(works: list[Workload]) -> None:
    kbs = [tell_kb(work)[0] for work in works]
    for kb, work in zip(kbs, works, strict=True):
        for hazard in work.hazards:
            kb.ask(f"~{hazard}")
    print(" ", Statistics(*map(sum, zip(*(kb.statistics for kb in kbs), strict=True))))


def compare(title: str, works: list[Workload], contenders: dict[str, Callable[[Workload], Timed]]) -> None:
    """Print median times as ratios to the first contender's, whose answers all must match."""
    print(title)
    baseline: list[Timed] = []
    for name, contender in contenders.items():
        results = [contender(work) for work in (works[:1] if name == "sympy" else works)]
        baseline = baseline or results
        if any(ours[0] != theirs[0] for ours, theirs in zip(results, baseline, strict=False)):
            raise SystemExit(f"{name} gave different answers")
        seconds, unit = (median(time for _, time in runs) for runs in (results, baseline))
        print(f"  {name:<17}{seconds * 1000:>10.2f} ms {seconds / unit:>10.3f} x")


def memory_to_tell(work: Workload) -> int:
    sentences = work.sentences()
    tracemalloc.start()
    KB(*sentences)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main() -> None:
    small, large = [wumpus_workload(10, s) for s in range(21)], [wumpus_workload(60, s) for s in range(3)]
    asking = {"raw PySAT": ask_raw_pysat, **each_way(ask_kb)}
    compare("10x10, 200 questions", small, asking | {"z3": ask_z3, "sympy": ask_sympy})
    how_answered(small)
    compare("60x60, 7,200 questions", large, asking)
    alternating = {"raw PySAT": alternate_raw_pysat, **each_way(alternate_kb)}
    telling = {"z3": lambda work: ([], tell_z3(work)[1]), "sat": lambda work: ([], tell_kb(work)[1])}
    for size, works in ("10x10", small), ("60x60", large):
        compare(f"{size}, telling", works, telling)
        compare(f"{size}, telling and asking in turn", works, alternating)

    fewer, more = wumpus_workload(30), wumpus_workload(95)
    times = [median(tell_kb(work)[1] for _ in range(5)) for work in (fewer, more)]
    memory = memory_to_tell(more) / memory_to_tell(fewer)
    print(
        f"{len(more.sentences()) / len(fewer.sentences()):.1f} times the sentences:",
        f"{times[1] / times[0]:.1f} times the time, {memory:.1f} times the memory",
    )


if __name__ == "__main__":
    main()
