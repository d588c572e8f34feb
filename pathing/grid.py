"""Grids as graphs, and two ways of moving on one: freely, or with a heading to turn."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import repeat
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import networkx as nx

Cell = tuple[int, int]
Heading = tuple[int, int]  # the change of x and y in one step; y grows upwards
Pose = tuple[Cell, Heading]

HEADINGS: tuple[Heading, ...] = (1, 0), (0, 1), (-1, 0), (0, -1)


def turn_left(heading: Heading) -> Heading:
    return -heading[1], heading[0]


def turn_right(heading: Heading) -> Heading:
    return heading[1], -heading[0]


def manhattan(a: Cell, b: Cell) -> int:
    """Count the steps between two cells when nothing is in the way."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def grid_graph(cells: Iterable[Cell]) -> nx.Graph[Cell]:
    """Join the open cells that share a side.

    >>> distances(grid_graph([(0, 0), (1, 0), (1, 1), (5, 5)]), (0, 0))
    {(0, 0): 0, (1, 0): 1, (1, 1): 2}
    """
    import networkx as nx  # it takes longer to load than most caves take to play

    graph: nx.Graph[Cell] = nx.Graph()
    for cell in cells:
        add_cell(graph, cell)
    return graph


def add_cell(graph: nx.Graph[Cell], cell: Cell) -> None:
    """Open one more cell of a grid."""
    graph.add_node(cell)
    for dx, dy in HEADINGS:
        if (beside := (cell[0] + dx, cell[1] + dy)) in graph:
            graph.add_edge(cell, beside)


class Floor(dict[Cell, int]):
    """A grid that grows by the cell, and numbers them as they come. Unlike a graph, it stores no edges."""

    def add(self, cell: Cell) -> None:
        """Open one more cell."""
        self.setdefault(cell, len(self))

    def neighbors(self, cell: Cell) -> list[Cell]:
        """List them as a graph built by `add_cell` would, so that a search breaks its ties alike in both."""
        (x, y), number = cell, self[cell]
        beside = filter(self.__contains__, [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)])
        return sorted(beside, key=lambda other: max(self[other], number))  # by when the two were joined

    def has_edge(self, cell: Cell, other: Cell) -> bool:
        return other in self and cell in self and manhattan(cell, other) == 1


def distances(graph: nx.Graph[Cell] | Floor, source: Cell) -> dict[Cell, int]:
    """Count the steps to every cell that can be reached."""
    steps, reached = {source: 0}, [source]
    for cell in reached:
        for beside in graph.neighbors(cell):
            if beside not in steps:
                steps[beside] = steps[cell] + 1
                reached.append(beside)
    return steps


@dataclass
class GridProblem:
    """Walk to any of the goals. An action is the heading of a step, and costs 1."""

    graph: nx.Graph[Cell] | Floor
    start: Cell
    goals: Collection[Cell]

    def successors(self, cell: Cell) -> list[tuple[Cell, Heading, float]]:
        x, y = cell
        return [(beside, (beside[0] - x, beside[1] - y), 1) for beside in self.graph.neighbors(cell)]

    def is_goal(self, cell: Cell) -> bool:
        return cell in self.goals

    def heuristic(self, cell: Cell) -> float:
        return _to_nearest(cell, self.goals)


@dataclass
class HeadingProblem:
    """Reach any of the goals by the actions "forward", "left" and "right"."""

    graph: nx.Graph[Cell] | Floor
    start: Pose
    goals: Collection[Cell]
    step_cost: float = 1
    turn_cost: float = 1

    def successors(self, pose: Pose) -> Iterator[tuple[Pose, str, float]]:
        cell, heading = pose
        if self.graph.has_edge(cell, ahead := (cell[0] + heading[0], cell[1] + heading[1])):
            yield (ahead, heading), "forward", self.step_cost
        yield (cell, turn_left(heading)), "left", self.turn_cost
        yield (cell, turn_right(heading)), "right", self.turn_cost

    def is_goal(self, pose: Pose) -> bool:
        return pose[0] in self.goals

    def heuristic(self, pose: Pose) -> float:
        return self.step_cost * _to_nearest(pose[0], self.goals)


def _to_nearest(cell: Cell, goals: Collection[Cell]) -> int:
    return min(map(manhattan, repeat(cell), goals)) if goals else 0
