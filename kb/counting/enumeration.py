"""Listing models one at a time. The SAT solver finds one, and a blocking clause then rules it out.

Blocking clauses slow the solver down as they pile up. So when there are many, the search is split on a
variable. Each half gets a new solver, with only the blocking clauses of the models that lie in that half.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from kb.clauses.assignment import Assignment
from kb.clauses.vocabulary import Clause, Literal
from kb.deadline import NEVER, Deadline
from kb.engines.solvers import Solver

BLOCKED_MODELS = 2000  # a search is split when it has so many blocking clauses,
BLOCKED_LITERALS = 1_000_000  # or so many literals in them


def each_model(
    clauses: list[Clause], atoms: Mapping[str, int], facts: Iterable[Literal], timeout: float | None
) -> Iterator[Assignment]:
    """Yield each assignment to these atoms that extends to a model. `timeout` is for each one.

    `atoms` gives each name its variable. `facts` are some literals that the clauses entail.
    """
    fixed = {abs(literal): literal > 0 for literal in facts}
    template = {name: fixed.get(variable, False) for name, variable in atoms.items()}
    names = [name for name, variable in atoms.items() if variable not in fixed]
    for blocking in _blocking_clauses(clauses, [atoms[name] for name in names], timeout):
        model = Assignment(template)
        for name, literal in zip(names, blocking, strict=True):
            if literal < 0:
                model[name] = True
        yield model


def _blocking_clauses(
    clauses: list[Clause], variables: Sequence[int], timeout: float | None
) -> Iterator[Clause]:
    """For each model, yield the clause which says that one of the variables has another value."""
    places, highest = [variable - 1 for variable in variables], max(variables, default=1)
    # A new solver is worth its cost only if the blocking clauses are not few beside the others.
    most = max(min(BLOCKED_MODELS, BLOCKED_LITERALS // (1 + len(places))), len(clauses) // (1 + len(places)))
    searches: list[tuple[list[Clause], list[Clause]]] = [([], [])]  # unit clauses and blocking clauses
    deadline = Deadline(timeout)
    while searches:
        units, blocked = searches.pop()
        solver, enough = Solver(), max(most, 2 * len(blocked), 2)
        solver.clauses += [(highest, -highest), *units, *clauses, *blocked]  # each variable gets a value
        while (model := solver.solve((), deadline)) is not None:
            blocking = tuple([-model[place] for place in places])
            yield blocking
            deadline = NEVER if timeout is None else Deadline(timeout)
            solver.clauses.append(blocking)
            blocked.append(blocking)
            if len(blocked) >= enough:
                searches += _halves(units, blocked)
                break


def _halves(units: list[Clause], blocked: list[Clause]) -> Iterator[tuple[list[Clause], list[Clause]]]:
    """Split a search on the variable that divides its known models most evenly."""
    imbalances = [abs(sum(column) // column[0]) for column in zip(*blocked, strict=True)]
    place = imbalances.index(min(imbalances))
    for literal in blocked[0][place], -blocked[0][place]:
        yield [*units, (literal,)], [clause for clause in blocked if clause[place] == -literal]
