"""A position in Pac-Man, with the actions and the points that change it.

A scared ghost walks half a cell at a time, so a place is a point of the half-cell grid, packed into one
integer. Sets of dots are bit masks. A state is then a few integers, cheap to copy and to hash.
"""

from collections.abc import Iterable
from typing import NamedTuple

from pathing.grid import Cell

NORTH, SOUTH, EAST, WEST, STOP = "North", "South", "East", "West", "Stop"
DIRECTIONS = {NORTH: (0, 1), SOUTH: (0, -1), EAST: (1, 0), WEST: (-1, 0)}
REVERSE = {NORTH: SOUTH, SOUTH: NORTH, EAST: WEST, WEST: EAST, STOP: STOP}

MOVE, DOT, WIN, GHOST, LOSS = -1, 10, 500, 200, -500  # points
SCARED_MOVES = 40
WON, LOST = "win", "loss"

Place = int
COLUMN = 1024  # a place is COLUMN * 2x + 2y
HALF_STEP = {STOP: 0} | {action: COLUMN * dx + dy for action, (dx, dy) in DIRECTIONS.items()}
TOUCHING = frozenset(HALF_STEP.values())  # the differences between places at most half a cell apart
BETWEEN_CELLS = COLUMN | 1  # the bits of a place that are set when x or y is a half


def place_of(cell: Cell) -> Place:
    return 2 * (COLUMN * cell[0] + cell[1])


def point_of(place: Place) -> tuple[float, float]:
    return place // COLUMN / 2, place % COLUMN / 2


def cell_of(place: Place) -> Cell:
    """Give the nearest cell; a half goes up."""
    return (place // COLUMN + 1) // 2, (place % COLUMN + 1) // 2


def bits_of(cells: Iterable[Cell]) -> dict[Place, int]:
    """Give each of a layout's dots, or capsules, its bit in a mask."""
    return {place_of(cell): 1 << i for i, cell in enumerate(cells)}


class Ghost(NamedTuple):
    place: Place
    direction: str = STOP
    scared: int = 0  # moves left


class State(NamedTuple):
    turn: int
    pacman: Place
    direction: str
    ghosts: tuple[Ghost, ...]
    food: int  # bit i: the layout's dot i is still there
    capsules: int
    score: int
    outcome: str | None  # WON or LOST
