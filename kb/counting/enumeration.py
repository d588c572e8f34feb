"""Listing models one at a time. The SAT solver finds one, and a blocking clause then rules it out.

Blocking clauses slow the solver down as they pile up. So when there are many, the search is split on a
variable. Each half gets a new solver, with only the blocking clauses of the models that lie in that half.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress
from operator import ne

from kb.clauses.assignment import Assignment
from kb.clauses.vocabulary import Clause, Literal
from kb.deadline import NEVER, Deadline
from kb.engines.solvers import Solver

BLOCKED_MODELS = 2000  # a search is split when it has so many blocking clauses,
BLOCKED_LITERALS = 1_000_000  # or so many literals in them
PATIENCE = 20  # slices for MiniSat. What it learns serves the next model too, and what CaDiCaL learns is lost
SAMPLE = 100  # models, by which the variable for a split is chosen

Search = tuple[list[Clause], list[Clause]]  # the unit clauses that bound it, and its blocking clauses


class _LatestModel:
    """A model as `values` of the atoms, and as the `blocking` clause which says that one of them differs.

    The next model usually differs in a few variables, and only those are written again.
    """

    def __init__(self, atoms: Mapping[str, int], facts: Iterable[Literal]) -> None:
        fixed = {abs(literal): literal > 0 for literal in facts}
        self.values = {name: fixed.get(variable, False) for name, variable in atoms.items()}
        names = [name for name, variable in atoms.items() if variable not in fixed]
        self.blocking = [atoms[name] for name in names]
        self._places = dict(zip(self.blocking, enumerate(names), strict=True))
        self.highest = max(self.blocking, default=1)
        self._literals: Sequence[Literal] = range(-1, -self.highest - 1, -1)

    def change_to(self, literals: Sequence[Literal]) -> None:
        """Take a solver's model, which has a literal for each variable from 1 up."""
        places, values, blocking = self._places, self.values, self.blocking
        for literal in compress(literals, map(ne, literals, self._literals)):
            if found := places.get(abs(literal)):
                place, name = found
                values[name], blocking[place] = literal > 0, -literal
        self._literals = literals[: self.highest]


def each_model(
    clauses: list[Clause], atoms: Mapping[str, int], facts: Iterable[Literal], timeout: float | None
) -> Iterator[Assignment]:
    """Yield each assignment to these atoms that extends to a model. `timeout` is for each one.

    `atoms` gives each name its variable. `facts` are some literals that the clauses entail.
    """
    latest, deadline = _LatestModel(atoms, facts), Deadline(timeout)
    # A new solver is worth its cost only if the blocking clauses are not few beside the others.
    length = 1 + len(latest.blocking)
    most = max(min(BLOCKED_MODELS, BLOCKED_LITERALS // length), len(clauses) // length)
    searches: list[Search] = [([], [])]
    while searches:
        units, blocked = searches.pop()
        solver, enough = Solver(patience=PATIENCE), max(most, 2 * len(blocked), 2)
        solver.clauses += [(latest.highest, -latest.highest)]  # so that each variable gets a value
        solver.clauses += [*units, *clauses, *blocked]
        while (model := solver.solve((), deadline)) is not None:
            latest.change_to(model)
            yield Assignment(latest.values)
            deadline = NEVER if timeout is None else Deadline(timeout)
            solver.clauses.append(blocking := tuple(latest.blocking))
            blocked.append(blocking)
            if len(blocked) >= enough:
                searches += _halves(units, blocked)
                break


def _halves(units: list[Clause], blocked: list[Clause]) -> Iterator[Search]:
    """Split a search on the variable that divides a sample of its known models most evenly."""
    sample = blocked[:: 1 + len(blocked) // SAMPLE]
    imbalances = [abs(sum(column) // column[0]) for column in zip(*sample, strict=True)]
    place = imbalances.index(min(imbalances))
    for literal in blocked[0][place], -blocked[0][place]:
        yield [*units, (literal,)], [clause for clause in blocked if clause[place] == -literal]
