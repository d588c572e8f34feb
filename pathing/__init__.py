"""Routes: grids as networkx graphs, and search over any problem with a start, successors and a goal test."""

from pathing.grid import GridProblem, HeadingProblem, distances, grid_graph, manhattan, turn_left, turn_right
from pathing.search import Problem, Route, astar, bfs, ucs
from pathing.tour import Tour

__all__ = [
    "GridProblem",
    "HeadingProblem",
    "Problem",
    "Route",
    "Tour",
    "astar",
    "bfs",
    "distances",
    "grid_graph",
    "manhattan",
    "turn_left",
    "turn_right",
    "ucs",
]
