"""What the counters share: constraints with their unit propagation and components, and a circuit's nodes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kb.clauses.vocabulary import Literal

Constraint = tuple[int, tuple[Literal, ...]]  # at least so many of these are true; for a clause, 1
Index = dict[
    int, list[tuple[int, Literal]]
]  # a variable -> the place of each constraint, and its literal there


class Branch(NamedTuple):
    """The models that have these literals, any values of the free variables, and a model of each part."""

    literals: Sequence[Literal]
    free: Sequence[int]
    parts: Sequence[int]  # nodes
    times: int = 1  # if only the count is wanted, this factor stands for variables that are left out


class Nodes(list[list[Branch]]):
    """A node is a list of branches that share no model. It is known by its place, after its parts."""

    def add(self, branches: list[Branch]) -> int:
        self.append(branches)
        return len(self) - 1

    def add_count(self, models: int) -> int:
        return self.add([Branch((), (), (), models)] if models else [])


def variables_of(constraints: Iterable[Constraint]) -> set[int]:
    return {abs(literal) for _, literals in constraints for literal in literals}


def index_of(constraints: Sequence[Constraint]) -> Index:
    index = defaultdict(list)
    for place, (_, literals) in enumerate(constraints):
        for literal in literals:
            index[abs(literal)].append((place, literal))
    return index


def propagate(
    constraints: Sequence[Constraint], index: Index, chosen: Iterable[Literal]
) -> tuple[set[Literal], list[Constraint]] | None:
    """Give all the literals that the chosen ones force, and the constraints that remain. None: a conflict."""
    true: set[Literal] = set()
    agenda = list(chosen)
    touched: dict[int, tuple[int, int]] = {}  # a place -> how many more must be true, and may be false
    for literal in agenda:
        if literal in true:
            continue
        if -literal in true:
            return None
        true.add(literal)
        for place, other in index.get(abs(literal), ()):
            needed, literals = constraints[place]
            needed, spare = touched.get(place) or (needed, len(literals) - needed)
            if other == literal:
                needed -= 1
            elif (spare := spare - 1) < 0:
                return None
            elif spare == 0 and needed > 0:
                agenda += [n for n in literals if n not in true and -n not in true]
            touched[place] = needed, spare
    remaining = list(constraints)
    for place, (needed, _) in touched.items():
        literals = constraints[place][1] if needed > 0 else ()
        remaining[place] = needed, tuple([n for n in literals if n not in true and -n not in true])
    return true, [constraint for constraint in remaining if constraint[0] > 0]


def simplify(constraints: Sequence[Constraint]) -> tuple[set[Literal], list[Constraint]] | None:
    """Propagate from the constraints that leave no choice."""
    if any(len(literals) < needed for needed, literals in constraints):
        return None
    forced = [literal for needed, literals in constraints if len(literals) == needed for literal in literals]
    return propagate(constraints, index_of(constraints), forced)


def connected(constraints: Sequence[Constraint]) -> list[list[Constraint]]:
    """Group the constraints that shared variables link. Each group comes in breadth-first order."""
    index, seen, groups = index_of(constraints), set(), []
    for first in range(len(constraints)):
        if first in seen:
            continue
        seen.add(first)
        group = [constraints[first]]
        for _, literals in group:
            for literal in literals:
                for place, _ in index.pop(abs(literal), ()):
                    if place not in seen:
                        seen.add(place)
                        group.append(constraints[place])
        groups.append(group)
    return groups
