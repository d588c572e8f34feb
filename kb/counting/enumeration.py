"""Listing models one at a time."""

from collections.abc import Iterator, Sequence

from kb.clauses.vocabulary import Literal
from kb.deadline import Deadline
from kb.engines.engine import Engine


def each_model(engine: Engine, variables: Sequence[int], timeout: float | None) -> Iterator[list[Literal]]:
    """Yield each assignment to these variables that extends to a model. `timeout` is for each one.

    This walks the tree of assignments depth-first, and asks the engine before it enters a branch, so it meets
    no dead end and has nothing to remember about the models behind it.
    """
    path: list[Literal] = []
    untried: list[int] = []  # the places on the path whose other value is still to be tried
    found = engine.satisfiable(path, Deadline(timeout))
    while found:
        untried += range(len(path), len(variables))
        path += [variable if variable in engine.model else -variable for variable in variables[len(path) :]]
        yield path
        deadline, found = Deadline(timeout), False
        while untried and not found:
            deadline.check()
            place = untried.pop()
            if path[place] not in engine.store.facts:
                path[place:] = [-path[place]]
                found = engine.satisfiable(path, deadline)
