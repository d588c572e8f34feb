"""Random mazes from a seed, and the names by which a maze is asked for."""

import os
import re
from collections.abc import Callable
from itertools import product
from random import Random

import networkx as nx

from pathing.grid import Cell, distances, grid_graph, manhattan
from planners.pacman.files import load_layout
from planners.pacman.layout import MAX_SIZE, Layout, LayoutError, layout_file

MIN_SIZE = 5  # the border, and a ring round one wall
RANDOM_NAME = re.compile(r"RANDOM([0-9]{1,100})")


def open_layout(name: str | os.PathLike[str], generate: Callable[[int], Layout] | None = None) -> Layout:
    """Load a maze's file. If there is none, a name such as RANDOM7 gives the random maze of that seed."""
    if (match := RANDOM_NAME.fullmatch(os.fspath(name))) and not layout_file(name):
        return (generate or random_maze)(int(match[1]))
    return load_layout(name)


def random_maze(seed: int, width: int = 21, height: int = 11, ghosts: int = 2) -> Layout:
    """Make a connected maze without dead ends, full of dots, with capsules in two opposite corners."""
    if not (MIN_SIZE <= width <= MAX_SIZE and MIN_SIZE <= height <= MAX_SIZE):
        raise LayoutError(f"a maze cannot be {width}x{height}. Give sides from {MIN_SIZE} to {MAX_SIZE}.")
    floor = corridors(width, height, Random(f"maze {seed}"))
    capsules = (1, height - 2), (width - 2, 1)
    free = sorted(floor.difference(capsules))
    pacman = min(free, key=lambda cell: manhattan(cell, (width // 2, 0)))
    room = len(free) - 2  # Pac-Man and one dot need a cell each
    if not 0 <= ghosts <= room:
        raise LayoutError(f"this {width}x{height} maze cannot hold {ghosts} ghosts. Ask for 0 to {room}.")
    farthest = sorted(free, key=distances(grid_graph(floor), pacman).__getitem__, reverse=True)
    symbols = dict.fromkeys(floor, ".") | dict.fromkeys(capsules, "o") | dict.fromkeys(farthest[:ghosts], "G")
    symbols[pacman] = "P"
    rows = ("".join(symbols.get((x, y), "%") for x in range(width)) for y in reversed(range(height)))
    return Layout(tuple(rows), f"RANDOM{seed}")


def corridors(width: int, height: int, random: Random, *, dead_ends: bool = False) -> set[Cell]:
    """Join a lattice of junctions by a random spanning tree. An unwanted dead end gets a second exit."""
    xs, ys = _lanes(width), _lanes(height)
    lattice = grid_graph(product(range(len(xs)), range(len(ys))))
    nx.set_edge_attributes(lattice, {edge: random.random() for edge in lattice.edges}, "weight")
    maze = nx.minimum_spanning_tree(lattice)
    for junction in lattice:
        if len(maze[junction]) == 1 and not dead_ends:
            closed = [beside for beside in lattice[junction] if beside not in maze[junction]]
            maze.add_edge(junction, random.choice(closed))
    return {
        cell
        for (left, bottom), (right, top) in map(sorted, maze.edges)
        for cell in product(range(xs[left], xs[right] + 1), range(ys[bottom], ys[top] + 1))
    }


def _lanes(size: int) -> list[int]:
    """Place corridors along a side, with a wall between each two. An even side gets one thick wall.

    >>> _lanes(9), _lanes(10)
    ([1, 3, 5, 7], [1, 3, 6, 8])
    """
    count = (size - 1) // 2
    return [2 * lane + (2 if size % 2 == 0 and lane >= count // 2 else 1) for lane in range(count)]
