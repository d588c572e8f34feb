"""A maze, and its text. A cell is (x, y), with (0, 0) at the bottom left."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from pathlib import Path

import networkx as nx

from pathing.grid import Cell, distances, grid_graph
from planners.pacman.state import DIRECTIONS

MAX_SIZE = 300  # cells along one side
REMEMBERED = 4_000_000  # distances, which bounds the memory that a large maze takes
AGENT_NUMBERS = {"G": 1, "1": 1, "2": 2, "3": 3, "4": 4}

_ROOT = Path(__file__).resolve().parents[2]
_IN_WHEEL = _ROOT / "wumpus" / "maps"
BUNDLED = _IN_WHEEL if _IN_WHEEL.is_dir() else _ROOT / "maps"


class LayoutError(ValueError):
    """A maze that cannot be read or played. The message gives the place, the cause and the remedy."""


@dataclass(frozen=True)
class Layout:
    """`rows` are the text, top row first; the rest is read from them."""

    rows: tuple[str, ...]
    name: str = field(default="<text>", compare=False)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def cells_with(self, symbols: str) -> list[Cell]:
        """List the cells that show one of these symbols, by x and then y."""
        cells = product(range(self.width), range(self.height))
        return [(x, y) for x, y in cells if self.rows[-1 - y][x] in symbols]

    @cached_property
    def walls(self) -> frozenset[Cell]:
        return frozenset(self.cells_with("%"))

    @cached_property
    def food(self) -> tuple[Cell, ...]:
        return tuple(self.cells_with("."))

    @cached_property
    def capsules(self) -> tuple[Cell, ...]:
        return tuple(self.cells_with("o"))

    @property
    def pacman(self) -> Cell:
        if not (found := self.cells_with("P")):
            raise LayoutError(f"{self.name}: this maze has no Pac-Man. Put a P in it.")
        return found[0]

    @cached_property
    def ghosts(self) -> tuple[Cell, ...]:
        """The starts of the other agents, in the order in which they move."""
        starts = self.cells_with("G1234")
        return tuple(sorted(starts, key=lambda cell: AGENT_NUMBERS[self.rows[-1 - cell[1]][cell[0]]]))

    @cached_property
    def graph(self) -> nx.Graph[Cell]:
        cells = product(range(self.width), range(self.height))
        return grid_graph(cell for cell in cells if cell not in self.walls)

    def exits(self, cell: Cell) -> dict[str, Cell]:
        """Give each action that leads to an open cell, in the order North, South, East, West."""
        (x, y), walls = cell, self.walls
        return {way: to for way, (dx, dy) in DIRECTIONS.items() if (to := (x + dx, y + dy)) not in walls}

    def distances(self, source: Cell) -> dict[Cell, int]:
        """Give the maze distance to every cell that can be reached, nearest first. It is remembered."""
        if source not in self._distances:
            if len(self._distances) * self.width * self.height > REMEMBERED:
                del self._distances[next(iter(self._distances))]
            self._distances[source] = distances(self.graph, source)
        return self._distances[source]

    @cached_property
    def largest_distance(self) -> int:
        """The greatest maze distance between two cells that Pac-Man can reach, and at least 1."""
        return max(nx.diameter(grid_graph(self.distances(self.pacman)), usebounds=True), 1)

    @cached_property
    def _distances(self) -> dict[Cell, dict[Cell, int]]:
        return {}

    def __reduce__(self) -> tuple[type[Layout], tuple[tuple[str, ...], str]]:
        return Layout, (self.rows, self.name)  # without what it has worked out

    def __str__(self) -> str:
        return "\n".join(self.rows) + "\n"


def parse_layout(text: str, name: str = "<text>") -> Layout:
    """Read a maze: % wall, . dot, o capsule, P Pac-Man, G or 1 to 4 another agent, anything else floor.

    >>> parse_layout("%%%%\\n%P.%\\n%%%%").food
    ((2, 1),)
    """
    lines = [(number, row) for number, line in enumerate(text.splitlines(), 1) if (row := line.strip())]
    if not lines:
        raise LayoutError(f"{name}: this file is empty. Draw a maze in it, with % for a wall.")
    width, pacmen = len(lines[0][1]), 0
    if max(width, len(lines)) > MAX_SIZE:
        raise LayoutError(
            f"{name}: this maze is {width}x{len(lines)}, but the limit is {MAX_SIZE}x{MAX_SIZE}."
        )
    for number, row in lines:
        if len(row) < width:
            raise LayoutError(
                f"{name}:{number}: this row has {len(row)} cells, but the first has {width}. Lengthen it."
            )
        border = range(width) if number in (lines[0][0], lines[-1][0]) else (0, width - 1)
        if gaps := [x for x in border if row[x] != "%"]:
            cause = f"the border is open in column {gaps[0] + 1}, at {row[gaps[0]]!r}"
            raise LayoutError(f"{name}:{number}: {cause}. Surround the maze with %.")
        if (pacmen := pacmen + row[:width].count("P")) > 1:
            raise LayoutError(f"{name}:{number}: this is a second Pac-Man. Keep one P.")
    return Layout(tuple(row[:width] for _, row in lines), name)


def bundled_layouts() -> list[str]:
    return sorted(path.stem for path in BUNDLED.glob("*.lay"))


def layout_file(name: str | os.PathLike[str]) -> Path | None:
    """Try a name as a path, then under ./maps/, then as a bundled maze; each with or without `.lay`."""
    paths = (folder / file for folder in (Path(), Path("maps"), BUNDLED) for file in (name, f"{name}.lay"))
    return next((path for path in paths if path.exists() and not path.is_dir()), None)


def find_layout(name: str | os.PathLike[str]) -> Path:
    if path := layout_file(name):
        return path
    choices = ", ".join(bundled_layouts())
    raise LayoutError(f"{name}: there is no such file. Name a .lay file, or one of: {choices}.")
