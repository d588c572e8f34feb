"""Which dots a raider can eat without being cornered: safe cells, and the pockets behind choke points."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import networkx as nx

from pathing.grid import Cell
from planners.pacman.capture.rules import Capture

HOME: Cell = -1, -1  # the raider's whole half, as one node


class Pocket(NamedTuple):
    """Cells from which every way home leads through one other cell, the choke point."""

    choke: Cell
    cells: frozenset[Cell]
    depth: int  # steps from the choke point to the farthest of them


class Survey(NamedTuple):
    safe: frozenset[Cell]  # at least two of their neighbours reach home without crossing them
    pockets: list[Pocket]  # only the outermost, so no two overlap


def survey(game: Capture, team: int) -> Survey:
    """Study the half that `team` raids. A cell that it cannot reach is neither safe nor in a pocket."""
    graph: nx.Graph[Cell] = nx.Graph()
    graph.add_node(HOME)
    for edge in game.layout.graph.edges:
        a, b = (HOME if game.side(cell) == team else cell for cell in edge)
        if a != b:
            graph.add_edge(a, b)
    steps_home = nx.single_source_shortest_path_length(graph, HOME)

    # In a biconnected part with a cycle, each cell has two ways to the part's exit, its cell nearest home.
    parts: Iterable[Any] = nx.biconnected_components(graph.subgraph(steps_home))  # its stub mistypes them
    loops: list[set[Cell]] = [part for part in parts if len(part) > 2]
    safe = frozenset(cell for loop in loops for cell in loop - {min(loop, key=steps_home.__getitem__)})
    in_the_open = {HOME}.union(*(loop for loop in loops if HOME in loop))
    behind = nx.connected_components(graph.subgraph(steps_home.keys() - in_the_open))
    return Survey(safe, [_pocket(game, frozenset(cells)) for cells in sorted(behind, key=min)])


def _pocket(game: Capture, cells: frozenset[Cell]) -> Pocket:
    [choke] = nx.node_boundary(game.layout.graph, cells)
    steps = game.layout.distances(choke)
    return Pocket(choke, cells, max(steps[cell] for cell in cells))
