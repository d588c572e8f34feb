"""Goal problems: A* to the nearest of some cells, by a way that keeps clear of ghosts."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from pathing.grid import Cell, manhattan
from pathing.search import astar
from planners.pacman.capture.rules import Capture, State, opponents_of
from planners.pacman.state import STOP

REACH = 2  # a cell nearer than this to a ghost is penalised
HARMLESS = 2  # a ghost whose scared timer is at least this cannot bite on its next move


class Plan(NamedTuple):
    action: str
    reason: str


def ghosts_in_sight(view: State) -> list[Cell]:
    """Locate the visible opponents that could eat the mover in their half."""
    opponents = (view.runners[other] for other in opponents_of(view.turn))
    return [each.cell for each in opponents if each.cell and not each.is_pacman and each.scared < HARMLESS]


def invaders_in_sight(view: State) -> list[Cell]:
    opponents = (view.runners[other] for other in opponents_of(view.turn))
    return [each.cell for each in opponents if each.cell and each.is_pacman]


def count_invaders(view: State, team: int) -> int:
    """Count the enemy Pac-Men. That much is known even of those out of sight."""
    return sum(view.runners[other].is_pacman for other in opponents_of(team))


def steps(game: Capture, cell: Cell, targets: Collection[Cell]) -> int:
    """Give the maze distance to the nearest target; more than any real one if none can be reached."""
    distances = game.layout.distances(cell)
    return min((distances[target] for target in targets if target in distances), default=len(game.moves))


@dataclass
class GoalProblem:
    """A step costs 1, plus the toll of the cell entered, plus (5 - d)^5 at a distance d < 2 from a ghost."""

    game: Capture
    start: Cell
    goals: Collection[Cell]
    ghosts: Collection[Cell]
    toll: Callable[[Cell], float]

    def successors(self, cell: Cell) -> list[tuple[Cell, str, float]]:
        moves = self.game.moves[cell].items()
        return [(to, action, 1 + self.toll(to) + self.penalty(to)) for action, to in moves if action != STOP]

    def is_goal(self, cell: Cell) -> bool:
        return cell in self.goals

    def penalty(self, cell: Cell) -> int:
        distances = (steps(self.game, ghost, [cell]) for ghost in self.ghosts)
        return sum((5 - distance) ** 5 for distance in distances if distance < REACH)

    def heuristic(self, cell: Cell) -> int:
        return min(manhattan(cell, goal) for goal in self.goals)


def head_for(
    game: Capture,
    view: State,
    goals: Collection[Cell],
    reason: str,
    toll: Callable[[Cell], float] = lambda _: 0,
) -> Plan | None:
    """Give the first move of a cheapest route to a goal. None: there is no goal to reach, or it is here."""
    if not goals:
        return None
    threats = ghosts_in_sight(view) + (invaders_in_sight(view) if view.runners[view.turn].scared else [])
    problem = GoalProblem(game, view.cell_of(view.turn), frozenset(goals), threats, toll)
    route = astar(problem, problem.heuristic)
    if route is None or not route.actions:
        return None
    options = game.moves[problem.start]
    safest = min(options, key=lambda action: problem.penalty(options[action]))
    if problem.penalty(route.states[1]) > problem.penalty(options[safest]):
        return Plan(safest, f"{reason} The way is blocked, so keep clear for now.")
    return Plan(route.actions[0], f"{reason} The goal is {route.states[-1]}. {spell_route(route.actions)}")


def spell_route(actions: Iterable[str]) -> str:
    """Write a route as the last sentence of a reason, from which the page draws it.

    >>> spell_route(["East", "East", "North"])
    'Route: E2 N1.'
    """
    legs = (f"{action[0]}{len(list(run))}" for action, run in groupby(actions))
    return f"Route: {' '.join(legs)}."
