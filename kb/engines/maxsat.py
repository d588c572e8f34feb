"""PySAT's MaxSAT solver RC2, run so that the clock and Ctrl-C are heeded.

RC2 assumes every soft literal. While that fails, it pays for one literal of the unsatisfiable core, and lets
a counter allow one of them to be false. Its questions go to our `Solver`, which runs in slices everywhere.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pycard
from pysat.card import ITotalizer
from pysat.examples.rc2 import RC2Stratified
from pysat.formula import WCNF

from kb.clauses.vocabulary import Clause, Literal
from kb.deadline import Deadline
from kb.engines.solvers import Solver
from kb.errors import OutOfWork


def maximise(
    hard: Iterable[Clause], soft: Mapping[Literal, int], variables: int, deadline: Deadline
) -> list[Literal] | None:
    """Give a model of the hard clauses, if they have one, in which the true soft literals weigh most."""
    oracle = _Oracle(hard, deadline)
    if not oracle.solve():
        return None
    if not soft:
        return oracle.get_model()
    formula = WCNF()
    formula.nv, formula.soft, formula.wght = variables, [[each] for each in soft], list(soft.values())
    with _RC2(formula, solver="minisat22", exhaust=True, minz=True) as rc2:
        rc2.oracle = oracle
        model: list[Literal] = rc2.compute()
        return model


class _Oracle:
    """A `Solver` with the methods that RC2 calls on one of PySAT's."""

    def __init__(self, clauses: Iterable[Clause], deadline: Deadline) -> None:
        self._solver, self._deadline = Solver(small_cores=True), deadline
        self._solver.clauses += clauses
        self._model: list[Literal] | None = None
        self._status: bool | None = None
        self._has_budget = False  # RC2 sets one while it shrinks a core, which is worth only a short try

    def add_clause(self, clause: Iterable[Literal]) -> None:
        self._solver.clauses.append(tuple(clause))

    def conf_budget(self, budget: int) -> None:
        self._has_budget = budget > 0

    def solve(self, assumptions: Sequence[Literal] = (), expect_interrupt: bool = False) -> bool | None:
        self._deadline.check()
        deadline = self._deadline.part(0) if self._has_budget else self._deadline
        try:
            self._model = self._solver.solve(assumptions, deadline)
            self._status = self._model is not None
        except OutOfWork:
            if not self._has_budget:
                raise
            self._status = None
        return self._status

    solve_limited = solve

    def get_status(self) -> bool | None:
        return self._status

    def get_model(self) -> list[Literal] | None:
        return self._model

    def get_core(self) -> list[Literal]:
        return list(self._solver.core)

    def supports_atmost(self) -> bool:
        return False

    def delete(self) -> None:
        self._solver.clauses.clear()


class _Totalizer(ITotalizer):  # type: ignore[misc]
    """A counter of true literals.

    PySAT's own handles Ctrl-C by jumping out of C++, which can corrupt the heap. With the final 0 in each
    call, Python raises KeyboardInterrupt when the call returns.
    """

    def new(self, lits: Sequence[Literal], ubound: int, top_id: int) -> None:
        self.lits, self.ubound = list(lits), ubound
        self.tobj, self.cnf.clauses, self.rhs, self.top_id = pycard.itot_new(self.lits, ubound, top_id, 0)

    def increase(self, ubound: int, top_id: int) -> None:
        self.top_id, self.nof_new = top_id, 0
        if self.ubound < ubound < len(self.lits):
            self.cnf.clauses, self.rhs, self.top_id = pycard.itot_inc(self.tobj, ubound, top_id, 0)
            self.ubound, self.nof_new = ubound, len(self.cnf.clauses)


class _RC2(RC2Stratified):  # type: ignore[misc]
    def create_sum(self, bound: int = 1) -> Any:
        totalizer = _Totalizer(self.rels, bound, self.pool.top)
        self.pool.top = totalizer.top_id
        for clause in totalizer.cnf.clauses:
            self.oracle.add_clause(clause)
        return totalizer
