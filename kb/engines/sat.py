"""The `sat` engine: one incremental Glucose solver, asked under assumptions."""

from collections.abc import Sequence
from typing import Any

from kb.clauses.cnf import Encoding
from kb.clauses.vocabulary import Clause, Literal, Vocabulary
from kb.deadline import Deadline
from kb.engines.engine import CoreFinder, Engine, Refutation
from kb.engines.last_model import LastModel

SLICE = 2000  # conflicts between two looks at the clock
SWITCHED = 32  # how many of the latest sentences can be retracted without starting a new solver
DEAD_SWITCHES = 2000  # how many retractions one solver outlives: each leaves it a useless variable


def new_solver() -> Any:
    from pysat.solvers import Glucose4

    return Glucose4()


def solve(solver: Any, assumptions: Sequence[Literal], deadline: Deadline) -> bool:
    """Solve in slices: PySAT's plain solve() never looks at the clock, and Ctrl-C inside it corrupts it."""
    while True:
        solver.conf_budget(SLICE)
        answer: bool | None = solver.solve_limited(assumptions, expect_interrupt=True)
        if answer is not None:
            return answer
        deadline.check()


class SatEngine(Engine):
    """A solver cannot forget a clause, so the latest sentences are given to it as "switch -> sentence".

    The switches are assumed with each question. Retracting a sentence turns its switch off for good.
    When a sentence is no longer among the latest, its switch is turned on for good.
    """

    def __init__(self, vocabulary: Vocabulary, model: LastModel) -> None:
        super().__init__(vocabulary, model)
        self._solver: Any = None  # made when a question first needs it
        self._unsent: dict[Encoding, None] = {}
        self._switches: dict[Encoding, Literal] = {}
        self._spent: list[Literal] = []  # switches that are on or off for good

    def added(self, encoding: Encoding) -> None:
        if self._solver is not None:
            self._unsent[encoding] = None

    def removed(self, encoding: Encoding) -> None:
        if encoding in self._unsent:
            del self._unsent[encoding]
        elif encoding in self._switches and len(self._spent) < DEAD_SWITCHES + len(self.model.true) // 2:
            self._fix(-self._switches.pop(encoding))
        elif self._solver is not None:
            self.vocabulary.release([*self._spent, *self._switches.values()])
            self._solver, self._unsent, self._switches, self._spent = None, {}, {}, []

    def search(self, assumptions: Sequence[Literal], deadline: Deadline) -> bool:
        self._send_clauses()
        if not solve(self._solver, [*self._switches.values(), *assumptions], deadline):
            return False
        self.model.true = set(self._solver.get_model() or ())
        self.model.extend(len(self.vocabulary.names))
        return True

    @staticmethod
    def decide(clauses: Sequence[Clause], deadline: Deadline) -> Refutation | set[Literal]:
        from pysat.solvers import Glucose4

        variables = list(dict.fromkeys(abs(literal) for clause in clauses for literal in clause))
        small = {sign * variable: sign * n for n, variable in enumerate(variables, 1) for sign in (1, -1)}
        large = {str(n): literal for literal, n in small.items()}
        with Glucose4(with_proof=True) as solver:
            for clause in clauses:
                solver.add_clause([*map(small.__getitem__, clause)])
            if solve(solver, [], deadline):
                return {large[str(literal)] for literal in solver.get_model()}
            lines = [line.split()[:-1] for line in solver.get_proof() if not line.startswith("d")]
        return [tuple(map(large.__getitem__, line)) for line in lines if line] + [()]

    @staticmethod
    def core_finder(sentences: Sequence[Encoding], always: Encoding, deadline: Deadline) -> CoreFinder:
        # A solver's size follows its highest variable, so these few sentences get small numbers of their own.
        clauses = [clause for sentence in (always, *sentences) for clause in sentence.clauses]
        variables = list(dict.fromkeys(abs(literal) for clause in clauses for literal in clause))
        small = {sign * variable: sign * n for n, variable in enumerate(variables, 1) for sign in (1, -1)}
        switches = {sentence: switch for switch, sentence in enumerate(sentences, len(variables) + 1)}
        solver = new_solver()
        for sentence in always, *sentences:
            off = [-switches[sentence]] if sentence in switches else []
            for clause in sentence.clauses:
                solver.add_clause([*map(small.__getitem__, clause), *off])

        def examine(chosen: Sequence[Encoding]) -> list[Encoding] | set[Literal]:
            if solve(solver, [switches[sentence] for sentence in chosen], deadline):
                values = zip(variables, solver.get_model() or (), strict=False)
                return {variable if value > 0 else -variable for variable, value in values}
            core = set(solver.get_core() or ())
            return [sentence for sentence in chosen if switches[sentence] in core]

        return examine

    def _send_clauses(self) -> None:
        if self._solver is None:
            self._solver, self._unsent = new_solver(), dict.fromkeys(self.store)
        add_clause, unsent = self._solver.add_clause, list(self._unsent)
        self._unsent.clear()
        for encoding in unsent[:-SWITCHED]:
            for clause in encoding.clauses:
                add_clause(clause)
        for encoding in unsent[-SWITCHED:]:
            switch = self._switches[encoding] = self.vocabulary.auxiliary()
            for clause in encoding.clauses:
                add_clause((*clause, -switch))
        for encoding in list(self._switches)[:-SWITCHED]:
            self._fix(self._switches.pop(encoding))

    def _fix(self, switch: Literal) -> None:
        self._solver.add_clause([switch])
        self._spent.append(abs(switch))
