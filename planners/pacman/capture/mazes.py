"""Random capture mazes. Red's half is carved, and blue's is the same after a half turn."""

import os
from itertools import product
from random import Random

from pathing.grid import Cell, grid_graph
from planners.pacman.layout import Layout, LayoutError, layout_file
from planners.pacman.mazes import RANDOM_NAME, corridors, open_layout

NAMES = "arena, skirmish, or RANDOM and a seed, as in RANDOM7"  # the other bundled mazes are Pac-Man's

WIDTH, HEIGHT = 34, 18
FRONT, TOP = WIDTH // 2 - 1, HEIGHT - 2  # red's last column, and the last row
DOTS, CAPSULES = 30, 2  # on each side
MOST_SCREENS = 3  # full-height walls in front of the starts
FLOOR = 148, 164  # the fewest and the most open cells in a half, as in the contest's mazes
CROSSINGS = 4, 7  # pairs of rows in which the halves meet
DEAD_END_DEPTH = 2  # cells of a dead end that get a dot before any other cell does


def open_capture_layout(name: str | os.PathLike[str]) -> Layout:
    """Load a maze by its path or its bundled name, or make the one that a name such as RANDOM7 asks for."""
    if not (RANDOM_NAME.fullmatch(os.fspath(name)) or layout_file(name)):
        raise LayoutError(f"{name}: there is no such file. Name a .lay file, {NAMES}.")
    return open_layout(name, capture_maze)


def capture_maze(seed: int) -> Layout:
    seed = abs(seed)  # so that the maze's name can be typed back in
    random = Random(f"capture maze {seed}")
    screens = random.randint(0, MOST_SCREENS)
    yard, starts = _yard(screens), {(1, 1): "3", (1, 2): "1"}
    field = _field(2 * screens + 1, random.randint(*FLOOR) - len(yard), random)
    floor = yard | field

    free = sorted(cell for cell in field if cell not in starts and cell[0] < FRONT)
    random.shuffle(free)
    dead_ends = _dead_ends(floor | set(map(_turned, floor)))
    free.sort(key=lambda cell: cell not in dead_ends)
    red = dict.fromkeys(floor, " ") | dict.fromkeys(free[:DOTS], ".") | dict.fromkeys(free[-CAPSULES:], "o")
    red |= starts
    symbols = red | {_turned(cell): {"1": "2", "3": "4"}.get(mark, mark) for cell, mark in red.items()}
    rows = ("".join(symbols.get((x, y), "%") for x in range(WIDTH)) for y in reversed(range(HEIGHT)))
    return Layout(tuple(rows), f"RANDOM{seed}")


def _turned(cell: Cell) -> Cell:
    return WIDTH - 1 - cell[0], HEIGHT - 1 - cell[1]


def _yard(screens: int) -> set[Cell]:
    """Wind from the starts past some walls, whose gaps are at the top and the bottom by turns."""
    lanes = product(range(1, 2 * screens, 2), range(1, TOP + 1))
    gaps = ((2 * screen + 2, 1 if screen % 2 else TOP) for screen in range(screens))
    return {*lanes, *gaps, (1, 1), (1, 2)}


def _field(left: int, size: int, random: Random) -> set[Cell]:
    """Carve a tree from the column `left` on, open some crossings, then make loops by knocking out walls."""
    tree = corridors(FRONT - left + 2, HEIGHT, random, dead_ends=True)
    field = {(x + left - 1, y) for x, y in tree}
    for y in random.sample(range(1, HEIGHT // 2), random.randint(*CROSSINGS)):
        field |= set(product((FRONT - 1, FRONT), (y, HEIGHT - 1 - y)))
    walls = [cell for cell in product(range(left, FRONT), range(1, TOP + 1)) if cell not in field]
    random.shuffle(walls)
    for x, y in walls:
        if len(field) < size and field & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}:
            field.add((x, y))
    return field


def _dead_ends(floor: set[Cell]) -> set[Cell]:
    """Find the last few cells of each dead end, by filling in their tips again and again."""
    maze = grid_graph(floor)
    for _ in range(DEAD_END_DEPTH):
        maze.remove_nodes_from([cell for cell in maze if len(maze[cell]) == 1])
    return floor - set(maze)
