"""A grid that grows by the cell, where a step costs 1 but for a step into one of a few dear cells."""

from collections import deque
from collections.abc import Iterable, Mapping
from heapq import heappop, heappush
from math import inf

from pathing.grid import HEADINGS, Cell


class Terrain:
    """It keeps the cost of the way home from every cell. No cell's cost may rise.

    >>> terrain = Terrain(home=(0, 0))
    >>> terrain.update({(0, 0): 1, (1, 0): 9, (0, 1): 1, (1, 1): 1})
    >>> terrain.to_home[1, 1], terrain.ways_from((0, 0)).path_to((1, 1))
    (2, [(0, 0), (0, 1), (1, 1)])
    """

    def __init__(self, home: Cell) -> None:
        self.home = home
        self.cost: dict[Cell, int] = {}  # of a step into each cell
        self.beside: dict[Cell, list[Cell]] = {}  # in the order in which they were joined, which breaks ties
        self.to_home: dict[Cell, int] = {}
        self._last_ways: Ways | None = None

    def update(self, costs: Mapping[Cell, int]) -> None:
        """Open cells, or make them cheaper."""
        changed = [cell for cell, cost in costs.items() if self.cost.get(cell) != cost]
        for cell in changed:
            if cell not in self.cost:
                around = ((cell[0] + dx, cell[1] + dy) for dx, dy in HEADINGS)
                self.beside[cell] = [other for other in around if other in self.cost]
                for other in self.beside[cell]:
                    self.beside[other].append(cell)
            self.cost[cell] = costs[cell]
        if changed:
            self._shorten([near for cell in changed for near in (cell, *self.beside[cell])])

    def remove(self, cells: Iterable[Cell]) -> None:
        for cell in cells:
            del self.cost[cell]
            for other in self.beside.pop(cell):
                self.beside[other].remove(cell)
        self.to_home = {}
        self._shorten([self.home])

    def ways_from(self, start: Cell, reach: float = inf) -> "Ways":
        """Begin a search, or go on with the last one if nothing has changed."""
        if not self._last_ways or (self._last_ways.start, self._last_ways.reach) != (start, reach):
            self._last_ways = Ways(self, start, reach)
        return self._last_ways

    def _shorten(self, cells: list[Cell]) -> None:
        """Spread the cheaper ways home that lead through these cells, as Dijkstra's algorithm does."""
        to_home, self._last_ways = self.to_home, None
        if self.home in self.cost:
            to_home[self.home] = 0
        frontier = sorted({(to_home[cell], cell) for cell in cells if cell in to_home})
        while frontier:
            way, cell = heappop(frontier)
            if way == to_home[cell]:
                way += self.cost[cell]
                for other in self.beside[cell]:
                    if way < to_home.get(other, inf):
                        to_home[other] = way
                        heappush(frontier, (way, other))


class Ways:
    """The cheapest ways from one cell, found only as far as they are asked for.

    A step's cost depends only on the cell entered, so the first way to reach a cell is the cheapest. All
    dear cells must cost the same. Then two queues, each in order of cost, do the work of a heap.
    No way goes on from a cell whose Manhattan distance from the start is more than `reach`.
    """

    def __init__(self, terrain: Terrain, start: Cell, reach: float = inf) -> None:
        self.terrain, self.start, self.reach = terrain, start, reach
        self._reached = {start: (0, 0, start, start)}  # the cost, when it was reached, the cell, its parent
        self._cheap = deque(self._reached.values())
        self._dear: deque[tuple[int, int, Cell, Cell]] = deque()

    def costs_of(self, goals: Iterable[Cell]) -> dict[Cell, int]:
        """Give the cost of the way to each goal that can be reached, the cheapest first."""
        found = [self._reached[goal] for goal in goals if self._search(goal)]
        return {cell: way for way, _, cell, _ in sorted(found)}

    def path_to(self, goal: Cell) -> list[Cell]:
        self._search(goal)
        path = [goal]
        while path[-1] != self.start:
            path.append(self._reached[path[-1]][-1])
        return path[::-1]

    def _search(self, goal: Cell) -> bool:
        reached, cheap, dear = self._reached, self._cheap, self._dear
        beside, cost = self.terrain.beside, self.terrain.cost
        (x, y), reach = self.start, self.reach
        while goal not in reached and (cheap or dear):
            way, _, cell, _ = (dear if not cheap or (dear and dear[0] < cheap[0]) else cheap).popleft()
            if abs(cell[0] - x) + abs(cell[1] - y) > reach:
                continue
            for other in beside[cell]:
                if other not in reached:
                    step = cost[other]
                    reached[other] = entry = way + step, len(reached), other, cell
                    (cheap if step == 1 else dear).append(entry)
        return goal in reached
