"""Pac-Man's goal problems. Only the walls matter: there are no ghosts, and he never stops."""

from collections.abc import Callable, Collection, Iterator
from functools import cache
from itertools import pairwise, permutations

from pathing.bitgrid import BitGrid, Cells
from pathing.grid import Cell, manhattan
from planners.pacman.layout import Layout, LayoutError

Errand = tuple[Cell, Cells]  # where Pac-Man is, and the targets that he has yet to visit
StepCost = Callable[[Cell], float]  # paid on entering a cell

FEW = 4  # so few targets have at most 24 orders


class ReachAny:
    """Walk to any one of the targets. A state is a cell."""

    def __init__(self, layout: Layout, targets: Collection[Cell], step_cost: StepCost | None = None) -> None:
        self.layout, self.start, self.targets = layout, layout.pacman, frozenset(targets)
        self._step_cost = step_cost or (lambda cell: 1)
        self._cheapest_step = min(map(self._step_cost, layout.graph))
        self.equal_steps = self._cheapest_step == max(map(self._step_cost, layout.graph))

    def successors(self, cell: Cell) -> list[tuple[Cell, str, float]]:
        return [(to, action, self._step_cost(to)) for action, to in self.layout.exits(cell).items()]

    def is_goal(self, cell: Cell) -> bool:
        return cell in self.targets

    def heuristic(self, cell: Cell) -> float:
        """Pretend that there are no walls, and that every step is the cheapest."""
        return self._cheapest_step * min((manhattan(cell, target) for target in self.targets), default=0)

    def cell(self, state: Cell) -> Cell:
        return state


class VisitAll:
    """Walk through all the targets, in any order. A state is an `Errand`."""

    equal_steps = True

    def __init__(self, layout: Layout, targets: Collection[Cell]) -> None:
        self.layout, self.targets, self._grid = layout, frozenset(targets), BitGrid(layout.graph)
        self.start = layout.pacman, self._grid.pack(self.targets - {layout.pacman})
        self._exits, self._spanning_length = cache(layout.exits), cache(self._grid.spanning_length)

    def successors(self, errand: Errand) -> Iterator[tuple[Errand, str, float]]:
        cell, left = errand
        for action, beside in self._exits(cell).items():
            visited = left & self._grid.bit(beside)
            yield (beside, left ^ visited if visited else left), action, 1

    def is_goal(self, errand: Errand) -> bool:
        return not errand[1]

    def heuristic(self, errand: Errand) -> float:
        """Any walk must reach a first target and then link them all, as a spanning tree does most cheaply.

        When the targets are few, it is quicker to try them in every order, which gives the exact cost.
        """
        cell, left = errand
        if len(self.targets) <= FEW:
            return min(self._length(cell, *order) for order in permutations(self._grid.unpack(left)))
        return left and self._grid.distance(self._grid.bit(cell), left) + self._spanning_length(left)

    def cell(self, state: Errand) -> Cell:
        return state[0]

    def _length(self, *stops: Cell) -> int:
        return sum(self.layout.distances(there)[here] for here, there in pairwise(stops))


def position(layout: Layout, target: Cell = (1, 1), step_cost: StepCost | None = None) -> ReachAny:
    """Reach one cell."""
    return ReachAny(layout, _reachable(layout, [target], "target"), step_cost)


def nearest(layout: Layout, targets: Collection[Cell] | None = None) -> ReachAny:
    """Reach the nearest of some cells: the dots, unless others are given. Some may be cut off."""
    kind, targets = ("dot", layout.food) if targets is None else ("target", targets)
    _check_open(layout, targets, kind)
    if layout.distances(layout.pacman).keys().isdisjoint(targets):
        raise LayoutError(f"{layout.name}: there is no {kind} that Pac-Man can reach. Choose another goal.")
    return ReachAny(layout, targets)


def corners(layout: Layout) -> VisitAll:
    """Visit the four corners."""
    cells = [(x, y) for x in (1, layout.width - 2) for y in (1, layout.height - 2)]
    return VisitAll(layout, _reachable(layout, cells, "corner"))


def all_food(layout: Layout) -> VisitAll:
    """Eat every dot."""
    return VisitAll(layout, _reachable(layout, layout.food, "dot"))


def _reachable(layout: Layout, cells: Collection[Cell], kind: str) -> Collection[Cell]:
    """Pass the cells on, or say what is wrong with one that Pac-Man cannot reach."""
    _check_open(layout, cells, kind)
    reached = layout.distances(layout.pacman)
    if cut_off := [cell for cell in cells if cell not in reached]:
        raise LayoutError(
            f"{layout.name}: the {kind} {cut_off[0]} is walled off from Pac-Man. "
            "Open a way to it, or choose another goal."
        )
    return cells


def _check_open(layout: Layout, cells: Collection[Cell], kind: str) -> None:
    for cell in cells:
        if cell in layout.walls:
            raise LayoutError(f"{layout.name}: the {kind} {cell} is a wall. Open it, or choose another goal.")
        if cell not in layout.graph:
            raise LayoutError(
                f"{layout.name}: the {kind} {cell} is outside the maze. "
                f"Choose from (1, 1) to {layout.width - 2, layout.height - 2}."
            )
