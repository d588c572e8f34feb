"""PySAT's solvers, run in slices so that the clock and Ctrl-C are heeded.

A plain `solve()` heeds neither the clock nor, safely, Ctrl-C. MiniSat and CaDiCaL stop when their budget is
spent, and can go on later. Glucose looks at its budget only when it restarts, which may be seconds away, and
Kissat cannot go on, so neither is used.
"""

import os
import struct
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import IO, Any

from kb.clauses.vocabulary import Clause, Literal
from kb.deadline import Deadline
from kb.engines import parity

FIRST_SLICE = 5000  # propagations in MiniSat's first slice, and ten more for each clause
SLICE = 300_000  # propagations in any slice of MiniSat's, at most
SLICE_CONFLICTS = 6000  # and conflicts, since long learned clauses make each propagation slow
SLICE_WORK = 800  # what a slice counts for in a `Deadline`
CLAUSES_A_SLICE = 20_000  # so many take about as long to hand over as a slice takes to run
CONFLICTS = 2000  # in a slice of CaDiCaL's, or fewer among very many clauses
# PySAT reads MiniSat's 64-bit budget as a C long. Where that has 32 bits, as on Windows and in WebAssembly,
# MiniSat may never stop. CaDiCaL does.
CADICAL_FIRST = struct.calcsize("l") < 8


class Solver:
    """Clauses, and three ways to decide them. A question goes on to the next if it outlasts one.

    MiniSat starts soonest, Gaussian elimination settles xors, and CaDiCaL is the strongest in a long search.
    """

    def __init__(self, small_cores: bool = False, patience: int = 0) -> None:
        import pysolvers
        from pysat.solvers import Cadical195, Minisat22

        self.clauses: list[Clause] = []  # add to it freely
        self.core: Sequence[Literal] = ()  # after no model was found: assumptions that suffice for that
        self._small_cores = small_cores  # if not, `core` may be all the assumptions
        self._patience = patience  # further slices that MiniSat gets before the other two
        self._minisat: Any = Cadical195() if CADICAL_FIRST else Minisat22()
        self._add = (  # PySAT's method only passes a clause on, and adds a third to the time
            self._minisat.add_clause
            if CADICAL_FIRST
            else partial(pysolvers.minisat22_add_cl, self._minisat.minisat)
        )
        self._sent = 0  # how many of the clauses MiniSat has

    def solve(self, assumptions: Sequence[Literal], deadline: Deadline) -> list[Literal] | None:
        """Give a model in which the assumptions are true, as a literal for each variable from 1 up."""
        solver, add, self.core = self._minisat, self._add, assumptions
        for clause in deadline.pace(self.clauses[self._sent :]):
            add(clause)
            self._sent += 1
        answer = self._try_minisat(assumptions, min(FIRST_SLICE + 10 * len(self.clauses), SLICE))
        for _ in range(self._patience + len(self.clauses) // CLAUSES_A_SLICE if answer is None else 0):
            deadline.check(SLICE_WORK)
            if (answer := self._try_minisat(assumptions, SLICE)) is not None:
                break
        if answer is None and parity.refutes(self.clauses, assumptions, deadline):
            return None
        while answer is None:
            deadline.check(SLICE_WORK)
            if (answer := self._try_minisat(assumptions, SLICE)) is None and (cadical := _new_cadical()):
                cadical.configure({"stabilizeonly": 1})  # few restarts: each slice brings one anyway
                # Assumptions find their way into every learned clause, which slows a long search severalfold.
                units, assumed = ([], assumptions) if self._small_cores else ([*zip(assumptions)], [])
                solver, answer = cadical, _run_cadical(cadical, units + self.clauses, assumed, deadline)
        if answer:
            return solver.get_model() or []
        if self._small_cores:
            self.core = solver.get_core() or ()
        return None

    def _try_minisat(self, assumptions: Sequence[Literal], budget: int) -> bool | None:
        if CADICAL_FIRST:  # a conflict takes some 20 propagations
            return _slice_of_cadical(self._minisat, assumptions, min(budget // 20, CONFLICTS))
        self._minisat.conf_budget(SLICE_CONFLICTS)
        self._minisat.prop_budget(budget + 2 * self._minisat.nof_vars())  # a model takes one for each
        answer: bool | None = self._minisat.solve_limited(assumptions, expect_interrupt=True)
        return answer


def certify(clauses: Sequence[Clause], deadline: Deadline) -> list[Clause] | set[Literal] | None:
    """Give CaDiCaL's model or its lemmas, or None if there is no CaDiCaL or no file for it to write to."""
    from tempfile import TemporaryFile

    import pysolvers

    if not (hasattr(pysolvers, "flushpr") and (solver := _new_cadical())):
        return None
    with ExitStack() as stack:
        try:
            log = stack.enter_context(TemporaryFile())
            with _tracing(solver, log):
                if _run_cadical(solver, clauses, [], deadline):
                    return set(solver.get_model() or ())
        except TimeoutError:
            raise
        except (OSError, SystemError, pysolvers.error):
            return None
        log.seek(0)
        added = (line.split()[:-1] for line in deadline.pace(log) if not line.startswith(b"d"))
        return [tuple(map(int, lemma)) for lemma in added if lemma] + [()]


@contextmanager
def _tracing(solver: Any, log: IO[bytes]) -> Iterator[None]:
    """Have a CaDiCaL write its lemmas to a file. Afterwards the solver is deleted, and the file is complete.

    PySAT opens a C stream for this and never closes it, so we do. Windows allows only 512 streams, and
    crashes at exit if one of them still holds text for a file that is closed.
    """
    import ctypes

    import pysolvers

    fclose = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None).fclose
    pointer_type = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    pointer_in = pointer_type(("PyCapsule_GetPointer", ctypes.pythonapi))
    # PySAT's own `with_proof` asks for a binary log, which it then decodes without a look at the clock.
    solver.configure({"binary": 0})
    with open(descriptor := os.dup(log.fileno()), "wb", closefd=False) as file:
        try:
            stream = pysolvers.cadical195_tracepr(solver.cadical, file)
        except (SystemError, pysolvers.error):
            os.close(descriptor)
            raise
        solver.prfile = file  # only now: deleting the solver releases a reference that the call above took
        try:
            yield
        finally:
            solver.delete()
            failed = fclose(ctypes.c_void_p(pointer_in(stream, None)))  # this closes the descriptor too
    if failed:
        raise OSError("the solver's log could not be written")


def _new_cadical() -> Any:
    """Give a CaDiCaL, or None if PySAT was built without it."""
    import pysolvers
    from pysat.solvers import Cadical195

    return Cadical195() if hasattr(pysolvers, "cadical195_new") else None


def _run_cadical(
    solver: Any, clauses: Sequence[Clause], assumptions: Sequence[Literal], deadline: Deadline
) -> bool:
    for clause in deadline.pace(clauses):
        solver.add_clause(clause)
    conflicts, answer = max(CONFLICTS // (1 + len(clauses) // CLAUSES_A_SLICE), CONFLICTS // 20), None
    while answer is None:
        deadline.check(SLICE_WORK)
        answer = _slice_of_cadical(solver, assumptions, conflicts)
    return answer


def _slice_of_cadical(solver: Any, assumptions: Sequence[Literal], conflicts: int) -> bool | None:
    from pysolvers import cadical195_solve_lim

    solver.conf_budget(conflicts)
    # `solve_limited` makes this call too, but has it handle Ctrl-C by jumping out of C++, which corrupts
    # the solver. With the final 0, Python raises KeyboardInterrupt when the slice ends.
    outcome = cadical195_solve_lim(solver.cadical, assumptions, 0)
    solver.status, solver.prev_assumps = outcome > 0 if outcome else None, assumptions
    return outcome > 0 if outcome else None
