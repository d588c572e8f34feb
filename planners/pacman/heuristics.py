"""What a state is worth to Pac-Man: the four-feature evaluation, and its damping of Stop."""

import os
from collections.abc import Iterable
from functools import lru_cache
from math import exp
from pathlib import Path
from typing import NamedTuple

from pathing import GridProblem, astar, manhattan
from pathing.grid import Cell
from planners.harness.weights import WeightsFile
from planners.pacman.layout import Layout
from planners.pacman.state import Place, State, bits_of, cell_of, place_of

NEAR = 2  # steps from a ghost that is not scared


class Weights(NamedTuple):
    food_left: float = -20
    closeness: float = 10
    score: float = 1
    ghost_near: float = -100

    def to_json(self) -> str:
        return WEIGHTS_FILE.text(self)


WEIGHTS_FILE = WeightsFile("wumpus-kb pacman weights", Weights._fields, "pacman tune")


def load_weights(path: str | os.PathLike[str]) -> Weights:
    """Read what `Weights.to_json` wrote, perhaps since edited by hand."""
    return Weights(*WEIGHTS_FILE.load(Path(path)))


class Nearest:
    """Finds the maze distance to the nearest of some dots or capsules, given as a mask."""

    def __init__(self, layout: Layout, cells: Iterable[Cell]) -> None:
        self.layout, self.bit_at = layout, bits_of(cells)
        self._rings: dict[Place, list[tuple[int, int]]] = {}  # each distance, with the mask of those at it

    def __call__(self, place: Place, present: int) -> int | None:
        """None: none of them can be reached."""
        if place not in self._rings:
            rings: dict[int, int] = {}
            for cell, distance in self.layout.distances(cell_of(place)).items():
                if bit := self.bit_at.get(place_of(cell)):
                    rings[distance] = rings.get(distance, 0) | bit
            self._rings[place] = sorted(rings.items())
        for distance, ring in self._rings[place]:
            if ring & present:
                return distance
        return None


class FourFeatures:
    """A weighted sum of the food left, how close the nearest is, the score, and whether a ghost is near."""

    def __init__(self, layout: Layout, weights: Weights) -> None:
        self.layout, self.weights = layout, weights
        self.nearest_food, self.largest = Nearest(layout, layout.food), layout.largest_distance
        self._is_near = lru_cache(maxsize=100_000)(self._is_near_uncached)

    def features(self, state: State) -> tuple[float, float, float, float]:
        ghost_near = any(not scared and self._is_near(state.pacman, at) for at, _, scared in state.ghosts)
        distance = None if ghost_near else self.nearest_food(state.pacman, state.food)
        closeness = 0 if distance is None else exp(1 - distance / self.largest)
        return state.food.bit_count(), closeness, state.score, ghost_near

    def __call__(self, state: State) -> float:
        return sum([weight * value for weight, value in zip(self.weights, self.features(state), strict=True)])

    def _is_near_uncached(self, pacman: Place, ghost: Place) -> bool:
        if manhattan(here := cell_of(pacman), there := cell_of(ghost)) > NEAR:
            return False
        problem = GridProblem(self.layout.graph, here, [there])  # a wall may lie between them
        route = astar(problem, problem.heuristic)
        return route is not None and route.cost <= NEAR


def damp_stop(value: float, moves: int) -> float:
    """Discourage Stop, strongly at first and little after some 600 moves.

    Scaling would make a negative value more attractive, so a share of the value's size is taken off instead.

    >>> [round(damp_stop(value, moves)) for value in (100, -100) for moves in (0, 500, 1000)]
    [0, 45, 90, -200, -155, -110]
    """
    temperature = max(1 - 0.001 * moves, 0)
    heat = 1 / (1 + exp(-12 * (temperature - 0.5)))
    return value - (0.9 * heat + 0.1) * max(abs(value), 1)
