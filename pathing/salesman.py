"""A short walk through a fixed set of stops: the travelling salesman, who need not come home."""

from __future__ import annotations

from collections.abc import Collection
from functools import cache
from itertools import pairwise
from math import exp
from random import Random
from typing import TYPE_CHECKING

from pathing.bitgrid import BitGrid
from pathing.grid import Cell, GridProblem
from pathing.search import bfs

if TYPE_CHECKING:
    import networkx as nx

NEIGHBOURS = 8  # a change links a stop to one of about this many nearest
TEMPERATURE = 0.2  # in average legs: how readily a change for the worse is accepted


class Salesman:
    """It begins by always going to the nearest stop. Each call of `improve` then tries one change.

    >>> from pathing.grid import grid_graph
    >>> salesman = Salesman(grid_graph((x, 0) for x in range(10)), (3, 0), [(1, 0), (4, 0), (9, 0)])
    >>> salesman.length
    12
    >>> for _ in range(50):
    ...     salesman.improve()
    >>> salesman.length, salesman.order
    (10, [(3, 0), (1, 0), (4, 0), (9, 0)])
    """

    def __init__(self, graph: nx.Graph[Cell], start: Cell, stops: Collection[Cell], seed: int = 0) -> None:
        self._graph, self._grid, self._random = graph, BitGrid(graph), Random(seed)
        self._distance, self._neighbours = cache(self._measure), cache(self._find_neighbours)
        self.order, self.length = [start], 0  # the best so far
        left = set(stops) - {start}
        while left:
            leg = self._leg(self.order[-1], left)
            self.order.append(leg[-1])
            self.length += len(leg)
            left.remove(leg[-1])
        self._stops = self._grid.pack(self.order)
        self._trial, self._trial_length = self.order, self.length  # the current order, which may be worse

    def walk(self) -> list[Cell]:
        """List every cell of the best walk so far. It ends as soon as the last stop has been passed."""
        cells, left = self.order[:1], set(self.order[1:])
        for stop in self.order:
            if stop in left:
                cells += (leg := self._leg(cells[-1], {stop}))
                left.difference_update(leg)
        return cells

    def improve(self) -> None:
        """Cut the order in three places and rejoin it in the best other way (3-opt), by Metropolis's rule."""
        order = self._trial
        if len(order) < 3:
            return
        first = self._random.randint(1, len(order))
        second = self._cut_near(first)
        i, j, k = sorted([first, second, self._cut_near(second)])
        if not i < j < k:
            return
        head, one, two, tail = order[:i], order[i:j], order[j:k], order[k:]
        ones, twos = (one, one[::-1]), (two, two[::-1])
        now, *others = [(a, b) for a in ones for b in twos] + [(b, a) for a in ones for b in twos]
        best = min((way for way in others if way != now), key=lambda way: self._joints(head, *way, tail))
        added = self._joints(head, *best, tail) - self._joints(head, *now, tail)
        if added <= 0 or self._random.random() < exp(-added / (TEMPERATURE * self.length / len(order))):
            self._trial, self._trial_length = head + best[0] + best[1] + tail, self._trial_length + added
            if self._trial_length < self.length:
                self.order, self.length = self._trial, self._trial_length

    def _cut_near(self, cut: int) -> int:
        """Choose a cut beside a neighbour of a stop that is beside this cut. Cut i comes before stop i."""
        order, choice = self._trial, self._random.choice
        stop = choice(order[cut - 1 : cut + 1])
        if (neighbour := choice(self._neighbours(stop))) == stop:
            return len(order)  # so that any stop may become the last
        return max(1, order.index(neighbour) + choice((0, 1)))

    def _joints(self, *pieces: list[Cell]) -> int:
        return sum(self._distance(a[-1], b[0]) for a, b in pairwise(pieces) if b)

    def _measure(self, a: Cell, b: Cell) -> int:
        return self._grid.distance(self._grid.bit(a), self._grid.bit(b))

    def _find_neighbours(self, stop: Cell) -> list[Cell]:
        """List a stop and its nearest neighbours."""
        near = self._grid.bit(stop)
        while (near & self._stops).bit_count() < min(1 + NEIGHBOURS, len(self.order)):
            near = self._grid.spread(near)
        return list(self._grid.unpack(near & self._stops))

    def _leg(self, here: Cell, goals: Collection[Cell]) -> list[Cell]:
        if (route := bfs(GridProblem(self._graph, here, goals))) is None:
            raise ValueError(f"there is no way from {here} to the stop {min(goals)}")
        return route.states[1:]
