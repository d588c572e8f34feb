"""Counting a component by listing its few models. A SAT solver takes turns with the compiler of circuits.

A puzzle has few models and many dead ends. The compiler learns nothing from a dead end, but a SAT solver
does. Nobody can tell beforehand which of them will finish first, so both work on the component.

Effort is counted in constraints that the compiler looks at, so the turns are the same on every machine.
"""

from collections.abc import Sequence, Set
from operator import ne

from kb.clauses.cnf import Clauses, Quota
from kb.clauses.quotas import spell_out_quotas
from kb.clauses.vocabulary import Literal, Vocabulary
from kb.deadline import Deadline
from kb.engines.solvers import SLICE_WORK, Solver
from kb.errors import OutOfWork

HEAD_START = 1000  # the compiler's effort before the solver has a turn: most components need less
EFFORT_OF_WORK = 20  # the effort that takes as long as one unit of a Deadline's work
EFFORT_OF_MODEL, EFFORT_OF_LITERAL = 10, 0.125  # for each model, and for each literal in it
FEW_MODELS = 1000  # with so many found, the solver's turns are half as long, and they go on shrinking
NEAR = 2  # flips. A puzzle's models lie far apart, so a model this near the last suggests very many
NEAR_MODEL = 1000  # and counts as so many
MOST_MODELS = 5000  # with more, the solver leaves the component to the compiler
MOST_LITERALS = 2_000_000  # in all those models together


class FewModels:
    """The `models` found so far, each as literals of the variables that are not hidden."""

    def __init__(self, constraints: Sequence[tuple[int, tuple[Literal, ...]]], hidden: Set[int]) -> None:
        self.models: list[list[Literal]] = []
        self._constraints, self._hidden = constraints, hidden
        self._shown: list[int] = []  # the solver knows these as 1, 2, 3...
        self._solver: Solver | None = None
        self._credit: float = -HEAD_START - sum(needed for needed, _ in constraints)  # effort to spend
        self._plenty = 0  # the models so far, with more for each near one
        self._patience = 0  # the work allowed for one model, after the solver's first short try

    def take_turn(self, effort: int, deadline: Deadline) -> bool:
        """Match the compiler's effort, or less after many models. Say whether all are now listed."""
        self._credit += effort / (1 + self._plenty / FEW_MODELS)
        while self._credit > 0 and not self._has_too_many():
            solver = self._solver = self._solver or self._start(deadline)
            search = deadline.part(self._patience)
            try:
                model = solver.solve([], search)
            except OutOfWork:
                self._patience = 2 * self._patience + SLICE_WORK
                self._credit -= self._patience * EFFORT_OF_WORK // 2  # the compiler goes first again
                continue
            if model is None:
                return True
            values = list(zip(model, self._shown, strict=False))
            self._add([variable if value > 0 else -variable for value, variable in values])
            solver.clauses.append(tuple([-value for value, _ in values]))  # the next model must differ
            self._credit -= (
                EFFORT_OF_MODEL + len(model) * EFFORT_OF_LITERAL + int(search.work) * EFFORT_OF_WORK
            )
        return False

    def _add(self, model: list[Literal]) -> None:
        is_near = self.models and sum(map(ne, model, self.models[-1])) <= NEAR
        self._plenty += NEAR_MODEL if is_near else 1
        self.models.append(model)

    def _has_too_many(self) -> bool:
        return len(self.models) > MOST_MODELS or len(self.models) * len(self._shown) > MOST_LITERALS

    def _start(self, deadline: Deadline) -> Solver:
        variables = {abs(literal) for _, literals in self._constraints for literal in literals}
        self._shown, vocabulary = sorted(variables - self._hidden), Vocabulary()
        small: dict[Literal, Literal] = {}
        for variable in [*self._shown, *sorted(variables & self._hidden)]:
            small[variable] = vocabulary.auxiliary()
            small[-variable] = -small[variable]
        solver, quotas = Solver(), []
        solver.clauses.append((len(variables), -len(variables)))  # so a model has a value for each variable
        for needed, literals in deadline.pace(self._constraints):
            renamed = tuple(map(small.__getitem__, literals))
            if needed == 1:
                solver.clauses.append(renamed)
            else:
                quotas.append(Quota(needed, renamed))
        solver.clauses += spell_out_quotas(Clauses((), quotas), vocabulary, deadline).clauses
        return solver
