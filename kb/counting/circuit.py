"""Compiling constraints into a circuit on which models can be counted without being listed.

This is DPLL that keeps its search tree (a decision-DNNF). Two things make the tree a small graph: constraints
that share no variable are counted apart and multiplied, and a component that comes up again is looked up.

To project, it decides the shown variables first. Where only hidden ones are left, one model is enough.

A SAT solver meanwhile lists the models of each component. If it finishes first, each model is one branch.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence, Set
from decimal import Decimal
from typing import NamedTuple, TypeVar

from kb.clauses.recursion import Recursive, run
from kb.clauses.vocabulary import Literal
from kb.counting.listing import Listing
from kb.deadline import Deadline

Constraint = tuple[int, tuple[Literal, ...]]  # at least so many of these are true; for a clause, 1
Component = frozenset[Constraint]
Index = dict[int, list[int]]  # a variable -> the places of the constraints that mention it
Number = TypeVar("Number", int, Decimal)


class Branch(NamedTuple):
    """The models that have these literals, any values of the free variables, and a model of each part."""

    literals: Sequence[Literal]
    free: Sequence[int]
    parts: Sequence[int]  # nodes


class _AllListed(Exception):
    """Ends the compiler's search, at whatever depth it is."""


def variables_of(constraints: Iterable[Constraint]) -> set[int]:
    return {abs(literal) for _, literals in constraints for literal in literals}


def index_of(constraints: Sequence[Constraint]) -> Index:
    index = defaultdict(list)
    for place, (_, literals) in enumerate(constraints):
        for literal in literals:
            index[abs(literal)].append(place)
    return index


def propagate(
    constraints: Sequence[Constraint], index: Index, chosen: Iterable[Literal]
) -> tuple[set[Literal], list[Constraint]] | None:
    """Give all the literals that the chosen ones force, and the constraints that remain. None: a conflict."""
    true: set[Literal] = set()
    remaining, agenda = list(constraints), list(chosen)
    for literal in agenda:
        if literal in true:
            continue
        if -literal in true:
            return None
        true.add(literal)
        for place in index.get(abs(literal), ()):
            needed, literals = remaining[place]
            if needed > 0 and (needed := needed - literals.count(literal)) > 0:
                literals = tuple([other for other in literals if other != literal and other != -literal])
                if len(literals) < needed:
                    return None
                if len(literals) == needed:
                    agenda += literals
            remaining[place] = needed, literals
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
                for place in index.pop(abs(literal), ()):
                    if place not in seen:
                        seen.add(place)
                        group.append(constraints[place])
        groups.append(group)
    return groups


class Circuit:
    """A node is a list of branches that share no model. It is known by its place, after its parts."""

    def __init__(self, constraints: Sequence[Constraint], hidden: Set[int] = frozenset()) -> None:
        self.nodes: list[list[Branch]] = []
        self._hidden = hidden  # such a variable is never listed as free, since its value makes no new model
        self._known: dict[Component, int] = {}
        self._tallies: dict[tuple[Literal, ...], dict[tuple[int, int, int], int]] = {}
        clauses = [constraint for constraint in constraints if constraint[0] == 1]
        swept = (abs(n) for group in connected(clauses) for _, literals in group for n in literals)
        self._sweep = {variable: rank for rank, variable in enumerate(dict.fromkeys(swept))}

    def branch(
        self, forced: set[Literal], remaining: Sequence[Constraint], variables: set[int], deadline: Deadline
    ) -> Branch:
        """Compile what `simplify` left. Those of the variables that it does not mention are free."""
        free = variables - set(map(abs, forced)) - variables_of(remaining) - self._hidden
        parts = [self._compile(part, deadline) for part in connected(remaining)]
        return Branch(list(forced), list(free), parts)

    def evaluate(
        self, value: Callable[[Branch, list[Number]], Number], values: list[Number], zero: Number
    ) -> list[Number]:
        """Extend the values of the nodes, bottom-up, to those that have none yet."""
        for node in self.nodes[len(values) :]:
            values.append(sum([value(branch, values) for branch in node], zero))
        return values

    def _compile(self, component: Sequence[Constraint], deadline: Deadline) -> int:
        listing = Listing(component, self._hidden)
        try:
            return run(self._node(component, listing, deadline))
        except _AllListed:
            node = self._add([Branch(model, (), ()) for model in listing.models])
            self._known[frozenset(component)] = node
            return node

    def _node(self, component: Sequence[Constraint], listing: Listing, deadline: Deadline) -> Recursive[int]:
        """Give the node for connected constraints, none of which forces a literal."""
        key = frozenset(component)
        if key in self._known:
            return self._known[key]
        deadline.check()
        if (node := self._tally(component, deadline)) is None:
            if listing.take_turn(len(component), deadline):
                raise _AllListed
            index, branches = index_of(component), []
            shown = {v: index[v] for v in index if v not in self._hidden} if self._hidden else index
            variable = self._choose(component, shown or index)
            for literal in variable, -variable:
                if outcome := propagate(component, index, [literal]):
                    true, remaining = outcome
                    parts = []
                    for part in connected(remaining):
                        parts.append((yield self._node(part, listing, deadline)))
                        if not self.nodes[parts[-1]]:  # it has no model, so neither has this branch
                            break
                    else:
                        free = shown.keys() - map(abs, true) - variables_of(remaining)
                        branches.append(Branch(tuple(true), tuple(free), parts))
                if branches and not shown:
                    break
            node = self._add(branches)
        self._known[key] = node
        return node

    def _choose(self, component: Sequence[Constraint], index: Index) -> int:
        if any(needed > 1 for needed, _ in component):
            # A cardinality constraint links all variables, so no components form. But if we go
            # from one side to the other, the same subproblems recur, and the cache answers them.
            return min(index, key=lambda variable: self._sweep.get(variable, len(self._sweep)))
        most = max(map(len, index.values()))
        busiest = sorted(variable for variable, places in index.items() if len(places) == most)
        return busiest[len(busiest) // 2]  # the middle of a chain cuts it in two

    def _tally(self, component: Sequence[Constraint], deadline: Deadline) -> int | None:
        """If the component only bounds how many of some literals are true, build Pascal's triangle for it."""
        (fewest, literals), *others = component
        size, most = len(literals), len(literals)
        if len(others) > 1 or len(set(map(abs, literals)) - self._hidden) < size:
            return None
        if others:
            spare, negations = others[0]
            if negations != tuple(-literal for literal in literals):
                return None
            most -= spare
        nodes = self._tallies.setdefault(literals, {})

        def state(place: int, low: int, high: int) -> tuple[int, int, int]:
            return place, max(low, 0), min(high, size - place)

        agenda = [start := state(0, fewest, most)]
        while start not in nodes:
            deadline.check()
            place, low, high = agenda[-1]
            if low > high or place == size:
                nodes[agenda.pop()] = self._add([] if low > high else [Branch((), (), ())])
                continue
            after = state(place + 1, low - 1, high - 1), state(place + 1, low, high)
            if missing := [following for following in after if following not in nodes]:
                agenda.append(missing[0])
                continue
            values = literals[place], -literals[place]
            branches = [Branch((v,), (), (nodes[then],)) for v, then in zip(values, after, strict=True)]
            nodes[agenda.pop()] = self._add(branches)
        return nodes[start]

    def _add(self, branches: list[Branch]) -> int:
        self.nodes.append(branches)
        return len(self.nodes) - 1
