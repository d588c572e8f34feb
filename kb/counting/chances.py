"""The probability that some literals are all true, read off a component's circuit without a new search."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from decimal import Decimal
from functools import cached_property
from math import prod

from kb.clauses.vocabulary import Literal
from kb.counting.constraints import Branch, Constraint, Nodes, simplify
from kb.deadline import Deadline

Cube = set[Literal]  # literals that are all true
ZERO, ONE = Decimal(0), Decimal(1)


def cubes(constraints: Sequence[Constraint]) -> Iterator[Cube]:
    """Yield cubes that share no model, and that together have the models of the constraints.

    >>> [sorted(cube) for cube in cubes([(1, (1, 2))])]
    [[1], [-1, 2]]
    """
    if not (outcome := simplify(constraints)):
        return
    forced, remaining = outcome
    if not remaining:
        yield forced
        return
    _, (first, *_) = remaining[0]
    for literal in first, -first:
        yield from (forced | cube for cube in cubes([*remaining, (1, (literal,))]))


class Chances:
    """The models below one node. `values` has the weight of each node, and `weight` that of each literal."""

    def __init__(
        self, nodes: Nodes, top: int, values: Sequence[Decimal], weight: Mapping[Literal, Decimal]
    ) -> None:
        self._nodes, self._top, self._values, self._weight = nodes, top, values, weight
        self._of_literals: dict[Literal, Decimal] | None = None

    def of(self, cube: Set[Literal], deadline: Deadline) -> Decimal:
        if len(cube) > 1:
            return self._weigh_with(cube, deadline) / self._values[self._top]
        if self._of_literals is None:
            self._of_literals = self._flow(deadline)
        return self._of_literals.get(min(cube), ZERO)

    @cached_property
    def _below(self) -> list[tuple[int, list[tuple[Branch, Decimal]]]]:
        """The nodes, bottom-up. Each branch comes with the weight of its own literals."""
        reached, agenda = {}, [self._top]
        while agenda:
            if (node := agenda.pop()) not in reached:
                branches = self._nodes[node]
                reached[node] = [
                    (b, prod(map(self._weight.__getitem__, b.literals), start=ONE)) for b in branches
                ]
                agenda += [part for branch in branches for part in branch.parts]
        return sorted(reached.items())

    def _weigh_with(self, cube: Set[Literal], deadline: Deadline) -> Decimal:
        """Weigh the circuit again, without the branches that have the opposite of one of the literals."""
        opposites, factors = {-n for n in cube}, {abs(n): self._weight[n] for n in cube}
        values: dict[int, Decimal] = {}
        for node, branches in deadline.pace(self._below):
            total = ZERO
            for (literals, free, parts, _), weight in branches:
                if opposites.isdisjoint(literals):
                    for variable in free:
                        if variable in factors:
                            weight *= factors[variable]
                    for part in parts:
                        weight *= values[part]
                    total += weight
            values[node] = total
        return values[self._top]

    def _flow(self, deadline: Deadline) -> dict[Literal, Decimal]:
        """Give the probability of every literal, by letting the whole probability flow down the circuit."""
        true: defaultdict[Literal, Decimal] = defaultdict(Decimal)
        flow, values = defaultdict(Decimal, {self._top: ONE}), self._values
        for node, branches in deadline.pace(reversed(self._below)):
            if arriving := flow.pop(node, None):
                for (literals, free, parts, _), weight in branches:
                    share = arriving * prod(map(values.__getitem__, parts), start=weight) / values[node]
                    for literal in literals:
                        true[literal] += share
                    for variable in free:
                        true[variable] += share * self._weight[variable]
                        true[-variable] += share * self._weight[-variable]
                    for part in parts:
                        flow[part] += share
        return true
