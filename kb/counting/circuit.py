"""Compiling constraints into a circuit on which models can be counted without being listed.

This is DPLL that keeps its search tree (a decision-DNNF). Two things make the tree a small graph: constraints
that share no variable are counted apart and multiplied, and a component that comes up again is looked up.

To project, it decides the shown variables first. Where only hidden ones are left, one model is enough.

It is hard to tell which method suits a component, so three take turns: this search (for clauses alone,
its fast relative in `masks`), a `Sweep`, and a SAT solver's `FewModels`. The first to finish gives the node.
"""

from collections.abc import Callable, Sequence, Set
from decimal import Decimal
from typing import TypeVar

from kb.clauses.recursion import Recursive, run
from kb.clauses.vocabulary import Literal
from kb.counting.constraints import (
    Branch,
    Constraint,
    Index,
    Nodes,
    connected,
    index_of,
    propagate,
    variables_of,
)
from kb.counting.few_models import FewModels
from kb.counting.masks import MaskSearch, fits_masks
from kb.counting.sweep import Sweep
from kb.deadline import Deadline

Component = frozenset[Constraint]
Number = TypeVar("Number", int, Decimal)
Turn = Callable[[int], None]  # told the search's effort, it lets the other methods work


class _Overtaken(Exception):
    """Ends the search, at whatever depth it is, because another method has made the node."""

    def __init__(self, node: int) -> None:
        self.node = node


class Circuit:
    """The nodes of all components so far. With `only_count` they are made sooner, but cannot be weighed."""

    def __init__(
        self, constraints: Sequence[Constraint], hidden: Set[int] = frozenset(), only_count: bool = False
    ) -> None:
        self.nodes, self._only_count = Nodes(), only_count
        self._hidden = hidden  # such a variable is never listed as free, since its value makes no new model
        self._known: dict[Component, int] = {}
        self._tallies: dict[tuple[Literal, ...], dict[tuple[int, int, int], int]] = {}
        clauses = [constraint for constraint in constraints if constraint[0] == 1]
        ordered = (abs(n) for group in connected(clauses) for _, literals in group for n in literals)
        self._rank = {variable: rank for rank, variable in enumerate(dict.fromkeys(ordered))}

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
        key = frozenset(component)
        if key in self._known:
            return self._known[key]
        variables = variables_of(component)
        listing, sweep = FewModels(component, self._hidden), Sweep(component, self._only_count)
        all_shown = self._hidden.isdisjoint(variables)

        def turn(effort: int) -> None:
            if all_shown and sweep.take_turn(effort, deadline):
                raise _Overtaken(sweep.node(self.nodes, deadline))
            if all_shown and listing.models:  # once under way, the solver matches the sweep's time too
                effort += effort * sweep.share
            if listing.take_turn(effort, deadline):
                raise _Overtaken(self.nodes.add([Branch(model, (), ()) for model in listing.models]))

        try:
            if fits_masks(component, variables):
                search = MaskSearch(component, self._hidden, self.nodes, self._only_count)
                self._known[key] = search.compile(turn, deadline)
            else:
                self._known[key] = run(self._node(component, turn, deadline))
        except _Overtaken as overtaken:
            self._known[key] = overtaken.node
        return self._known[key]

    def _node(self, component: Sequence[Constraint], turn: Turn, deadline: Deadline) -> Recursive[int]:
        """Give the node for connected constraints, none of which forces a literal."""
        key = frozenset(component)
        if key in self._known:
            return self._known[key]
        deadline.check()
        if (node := self._tally(component, deadline)) is None:
            turn(sum(len(literals) for _, literals in component) // 2)
            index, branches = index_of(component), []
            shown = {v: index[v] for v in index if v not in self._hidden} if self._hidden else index
            variable = self._choose(component, shown or index)
            for literal in variable, -variable:
                if outcome := propagate(component, index, [literal]):
                    true, remaining = outcome
                    parts = []
                    for part in connected(remaining):
                        parts.append((yield self._node(part, turn, deadline)))
                        if not self.nodes[parts[-1]]:  # it has no model, so neither has this branch
                            break
                    else:
                        free = shown.keys() - map(abs, true) - variables_of(remaining)
                        branches.append(Branch(tuple(true), tuple(free), parts))
                if branches and not shown:
                    break
            node = self.nodes.add(branches)
        self._known[key] = node
        return node

    def _choose(self, component: Sequence[Constraint], index: Index) -> int:
        if any(needed > 1 for needed, _ in component):
            # A cardinality constraint links all variables, so no components form. But if we go
            # from one side to the other, the same subproblems recur, and the cache answers them.
            return min(index, key=lambda variable: self._rank.get(variable, len(self._rank)))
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
                nodes[agenda.pop()] = self.nodes.add([] if low > high else [Branch((), (), ())])
                continue
            after = state(place + 1, low - 1, high - 1), state(place + 1, low, high)
            if missing := [following for following in after if following not in nodes]:
                agenda.append(missing[0])
                continue
            values = literals[place], -literals[place]
            branches = [Branch((v,), (), (nodes[then],)) for v, then in zip(values, after, strict=True)]
            nodes[agenda.pop()] = self.nodes.add(branches)
        return nodes[start]
