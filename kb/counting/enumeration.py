"""Listing models one at a time."""

from collections.abc import Iterator, Sequence

from kb.clauses.vocabulary import Literal
from kb.deadline import Deadline
from kb.engines.shortcuts import Shortcuts


def each_model(solver: Shortcuts, variables: Sequence[int], timeout: float | None) -> Iterator[list[Literal]]:
    """Yield each assignment to these variables that extends to a model. `timeout` is for each one.

    This walks the tree of assignments depth-first, and asks the solver before it enters a branch, so it meets
    no dead end and has nothing to remember about the models behind it.
    """
    path: list[Literal] = []
    untried: list[int] = []  # the places on the path whose other value is still to be tried
    found = solver.satisfiable(path, Deadline(timeout))
    while found:
        untried += range(len(path), len(variables))
        true = solver.model.true
        path += [variable if variable in true else -variable for variable in variables[len(path) :]]
        yield path
        deadline, found = Deadline(timeout), False
        while untried and not found:
            deadline.check()
            place = untried.pop()
            if path[place] not in solver.store.facts:
                path[place:] = [-path[place]]
                found = solver.satisfiable(path, deadline)
