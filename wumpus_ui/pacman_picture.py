"""A state of Pac-Man as text, two columns to a cell so that cells look square."""

from collections.abc import Iterator

from pathing.grid import Cell
from planners.pacman.rules import EAST, LOST, NORTH, SOUTH, STOP, WEST, Pacman, State, cell_of
from wumpus_ui.cave_report import window
from wumpus_ui.terminal import Line, Span

CELL = 2  # columns
WALL, PLAIN_WALL = ("██", "blue"), ("%%", "blue")
FLOOR, DOT, CAPSULE, CAUGHT = ("  ", ""), (" .", ""), ("()", "bold"), ("XX", "bold reverse yellow")
MOUTHS = {EAST: "(<", WEST: ">)", NORTH: "\\/", SOUTH: "/\\", STOP: "(<"}
GHOST_COLOURS = "red", "magenta", "green", "cyan"
LEGEND = "(< Pac-Man   G1 ghost   g1 scared ghost   . dot   () capsule"


def draw(game: Pacman, state: State, columns: int, rows: int, encoding: str = "ascii") -> Iterator[Line]:
    """Draw as much of the maze around Pac-Man as fits."""
    layout, (x, y) = game.layout, cell_of(state.pacman)
    wall = WALL if encoding.lower().startswith("utf") else PLAIN_WALL
    marks = _marks(game, state)
    xs, ys = _around(x, layout.width, columns // CELL), _around(y, layout.height, rows)
    for y in reversed(ys):
        yield [wall if (x, y) in layout.walls else marks.get((x, y), FLOOR) for x in xs]


def _around(centre: int, length: int, most: int) -> list[int]:
    return [place - 1 for place in window(centre + 1, length, max(most, 1))]  # a cave counts from 1


def _marks(game: Pacman, state: State) -> dict[Cell, Span]:
    marks = dict.fromkeys(game.food_in(state), DOT) | dict.fromkeys(game.capsules_in(state), CAPSULE)
    for i, (place, _, scared) in enumerate(state.ghosts):
        colour, digit = GHOST_COLOURS[i % len(GHOST_COLOURS)], (i + 1) % 10
        marks[cell_of(place)] = (f"g{digit}", colour) if scared else (f"G{digit}", f"bold reverse {colour}")
    alive = MOUTHS[state.direction], "bold reverse yellow"
    marks[cell_of(state.pacman)] = CAUGHT if state.outcome == LOST else alive
    return marks
