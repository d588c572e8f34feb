"""Routes: grids as networkx graphs, and search over any problem with a start, successors and a goal test."""

from pathing.bitgrid import BitGrid
from pathing.grid import GridProblem, HeadingProblem, distances, grid_graph, manhattan, turn_left, turn_right
from pathing.salesman import Salesman
from pathing.search import Route, Watched, astar, bfs, dfs, ucs
from pathing.tour import Tour

__all__ = [
    "BitGrid",
    "GridProblem",
    "HeadingProblem",
    "Route",
    "Salesman",
    "Tour",
    "Watched",
    "astar",
    "bfs",
    "dfs",
    "distances",
    "grid_graph",
    "manhattan",
    "turn_left",
    "turn_right",
    "ucs",
]
