"""A tour through stops that keep appearing and disappearing, as they do for an explorer."""

from collections.abc import Callable
from math import inf

from pathing.grid import Cell, manhattan

HORIZON = 12  # how many of the next stops a change weighs, however long the tour is


class Tour:
    """An order in which to visit stops on the way to an end. Lengths are Manhattan distances.

    >>> tour = Tour(end=(0, 0))
    >>> for stop in (1, 0), (5, 5), (5, 0):
    ...     tour.add(stop, here=(4, 5))
    >>> tour.stops
    [(5, 5), (5, 0), (1, 0)]
    """

    def __init__(self, end: Cell) -> None:
        self.end = end
        self.stops: list[Cell] = []
        self.members: set[Cell] = set()

    def add(self, stop: Cell, here: Cell) -> None:
        """Insert a stop where it lengthens the tour least."""
        if stop in self.members:
            return
        (x, y), (ax, ay) = stop, here
        least, best = inf, 0
        for place, (bx, by) in enumerate([*self.stops[: HORIZON + 1], self.end][: HORIZON + 1]):
            if (ax - x) * (bx - x) <= 0 and (ay - y) * (by - y) <= 0:  # it lies on the way from a to b
                best = place
                break
            if least > 2:  # any detour takes two steps or more
                detour = abs(ax - x) + abs(ay - y) + abs(bx - x) + abs(by - y) - abs(ax - bx) - abs(ay - by)
                if detour < least:
                    least, best = detour, place
            ax, ay = bx, by
        self.stops.insert(best, stop)
        self.members.add(stop)

    def discard(self, stop: Cell) -> None:
        if stop in self.members:
            self.members.remove(stop)
            self.stops.remove(stop)

    def next_stop(self, here: Cell, reluctance: Callable[[Cell], float]) -> Cell:
        """Put first the stop with the least sum of its `reluctance` and the steps that this adds."""
        stops, (x, y) = self.stops, here
        beside = self.members.intersection([(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)])
        places = {0, *map(stops.index, beside)} if beside else range(min(HORIZON, len(stops)))
        if len(places) == 1:
            return stops[0]
        options = []
        for place in places:
            added, reverse = self._bringing_forward(place, here) if place else (0, False)
            options.append((added + reluctance(stops[place]), place, reverse))
        _, place, reverse = min(options)
        if reverse:
            stops[: place + 1] = stops[place::-1]
        else:
            stops.insert(0, stops.pop(place))
        return stops[0]

    def worth_visiting(self, here: Cell, prize: Callable[[Cell], float], step_cost: float) -> list[Cell]:
        """Keep, of the next stops and in their order, those whose prizes best repay the longer way."""
        points = [here, *self.stops[: 2 * HORIZON], self.end]
        best: list[tuple[float, list[Cell]]] = [(0.0, [])]  # for the way up to each point
        for point in points[1:]:
            profit, visited = max(
                (profit - step_cost * manhattan(last, point), visited)
                for last, (profit, visited) in zip(points, best, strict=False)
            )
            best.append((profit + prize(point), [*visited, point]))
        return best[-1][1][:-1]

    def _bringing_forward(self, place: int, here: Cell) -> tuple[int, bool]:
        """Give the steps added by making a stop first, and whether to reverse all up to it (2-opt)."""
        stops = self.stops
        (hx, hy), (fx, fy), (bx, by), (x, y) = here, stops[0], stops[place - 1], stops[place]
        ax, ay = stops[place + 1] if place + 1 < len(stops) else self.end
        # From the stop (x, y) and between the points h(ere), f(irst), b(efore it) and a(fter it).
        both = abs(hx - x) + abs(hy - y) - abs(hx - fx) - abs(hy - fy) - abs(ax - x) - abs(ay - y)
        moved = abs(fx - x) + abs(fy - y) + abs(bx - ax) + abs(by - ay) - abs(bx - x) - abs(by - y)
        reversed_ = abs(fx - ax) + abs(fy - ay)
        return both + min(moved, reversed_), reversed_ <= moved
