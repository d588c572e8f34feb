"""The peers of benchmarks/calls.py. Each gets its own format, and is timed from loading it to the answer."""

import subprocess
from collections.abc import Callable

import clingo
import pyganak
from pysat.examples.rc2 import RC2
from pysat.formula import WCNF
from pysat.solvers import Glucose4

from benchmarks.call_inputs import Input


def with_glucose(job: Callable[[Glucose4, int], object]) -> Callable[[Input], object]:
    def peer(given: Input) -> object:
        with Glucose4(bootstrap_with=given.clauses) as solver:
            return job(solver, len(given.clauses))

    return peer


def by_ganak(clauses: list[list[int]]) -> object:
    counter = pyganak.Counter()
    counter.add_clauses(clauses)
    return counter.count()


def by_e(given: Input) -> object:
    command = ["eprover", "--auto", "--silent"]
    return subprocess.run(command, input=given.tptp, text=True, capture_output=True, check=True)


def by_rc2(given: Input) -> object:
    problem = WCNF()
    problem.extend(given.clauses)
    for atom in range(1, len(given.clauses), 10):
        problem.append([-atom], weight=1)
    with RC2(problem) as solver:
        return solver.compute()


def by_clingo(given: Input) -> object:
    control = clingo.Control(["0"])
    control.add(given.program)
    control.ground()
    with control.solve(yield_=True) as models:
        return [str(model) for model in models]


PEERS: dict[str, Callable[[Input], object]] = {
    "PySAT": with_glucose(lambda solver, last: solver.solve([-last])),
    "PySAT, each": with_glucose(lambda solver, last: [solver.solve([-n]) for n in range(1, last, 10)]),
    "PySAT, all": with_glucose(lambda solver, last: [solver.solve([-n]) for n in range(1, last + 1)]),
    "PySAT, models": with_glucose(lambda solver, _: list(solver.enum_models())),
    "RC2": by_rc2,
    "Ganak": lambda given: by_ganak(given.clauses),
    "Ganak, each": lambda given: [by_ganak([*given.clauses, clause]) for clause in given.asked],
    "E": by_e,
    "clingo": by_clingo,
}
