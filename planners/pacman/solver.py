"""Solve a goal problem within a budget: by search if that finishes, and otherwise by a good tour."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

from pathing.grid import Cell
from pathing.salesman import Salesman
from pathing.search import Route, Watched, astar, bfs, dfs, ucs
from planners.harness.budget import Budget, Meter, OutOfBudget
from planners.pacman.problems import FEW, ReachAny, VisitAll
from planners.pacman.state import DIRECTIONS

ALGORITHMS: dict[str, Callable[[Watched[Any, str], Callable[[Any], float]], Route[Any, str] | None]] = {
    "dfs": lambda problem, _: dfs(problem),
    "bfs": lambda problem, _: bfs(problem),
    "ucs": lambda problem, _: ucs(problem),
    "astar": astar,
}
TOUR = "tour"
ACTIONS = {step: action for action, step in DIRECTIONS.items()}


@dataclass(frozen=True)
class Solution:
    cells: list[Cell]  # from the start to the end
    cost: float
    lower_bound: float  # no route costs less
    method: str  # an algorithm's name, or TOUR

    @property
    def optimal(self) -> bool:
        """Is it proven that no route costs less?"""
        return self.cost <= self.lower_bound

    @property
    def path(self) -> list[str]:
        return [ACTIONS[bx - ax, by - ay] for (ax, ay), (bx, by) in pairwise(self.cells)]


def default_budget(problem: ReachAny | VisitAll) -> Budget:
    """Allow some seconds' work, in counts. Both kinds of step slow down with more targets and more cells."""
    targets, area = len(problem.targets), problem.layout.width * problem.layout.height
    if isinstance(problem, ReachAny) or targets <= FEW:
        return Budget(calls=area * 2**FEW, iterations=1000)  # enough for every state
    size = 1 + area // 2000
    calls = max(1, min(500_000, 10_000_000 // targets) // size)
    return Budget(calls=calls, iterations=min(300 * targets, 60_000 // size))


class Solver:
    """One search. The budget's `calls` are expansions, and its `iterations` are changes tried on the tour.

    If there may be a tour, the search leaves it half of the budget's `seconds`.
    """

    def __init__(
        self, problem: ReachAny | VisitAll, algorithm: str = "astar", budget: Budget | None = None
    ) -> None:
        if algorithm not in ALGORITHMS:
            raise ValueError(f"there is no algorithm {algorithm!r}. Choose from {', '.join(ALGORITHMS)}.")
        self.problem: Any = problem  # its states are cells or errands
        self.algorithm, self.budget = algorithm, budget or default_budget(problem)
        self.expanded = 0
        self.expanded_cells: set[Cell] = set()
        self.salesman: Salesman | None = None

    @cached_property
    def lower_bound(self) -> float:
        return float(self.problem.heuristic(self.problem.start))

    def solve(self, progress: Callable[[], object] = lambda: None) -> Solution | None:
        """Give the best route found, or None if there is none yet. `progress` is called at each step."""
        budget = self.budget
        if budget.seconds and isinstance(self.problem, VisitAll):
            budget = replace(budget, seconds=budget.seconds / 2)
        with suppress(OutOfBudget):
            return self._search(Meter(budget), progress)
        if not (budget.iterations or budget.seconds):  # or the tour would never end
            budget = default_budget(self.problem)
        with suppress(OutOfBudget):
            self._improve_tour(Meter(budget), progress)
        return self.best_so_far()

    def best_so_far(self) -> Solution | None:
        """Give a route without searching on, as after an interruption. Only `VisitAll` has one."""
        if isinstance(self.problem, ReachAny):
            return None
        cells = self._salesman().walk()
        return Solution(cells, len(cells) - 1, self.lower_bound, TOUR)

    def _search(self, meter: Meter, progress: Callable[[], object]) -> Solution | None:
        problem = self.problem

        def watch(state: object) -> None:
            meter.call()
            self.expanded += 1
            self.expanded_cells.add(problem.cell(state))
            progress()

        if (route := ALGORITHMS[self.algorithm](Watched(problem, watch), problem.heuristic)) is None:
            return None
        exact = self.algorithm in ("ucs", "astar") or (self.algorithm == "bfs" and problem.equal_steps)
        bound = route.cost if exact else self.lower_bound
        return Solution(list(map(problem.cell, route.states)), route.cost, bound, self.algorithm)

    def _improve_tour(self, meter: Meter, progress: Callable[[], object]) -> None:
        if isinstance(self.problem, VisitAll):
            salesman = self._salesman()
            while salesman.length > self.lower_bound:
                meter.iterate()
                salesman.improve()
                progress()

    def _salesman(self) -> Salesman:
        layout = self.problem.layout
        self.salesman = self.salesman or Salesman(layout.graph, layout.pacman, self.problem.targets)
        return self.salesman
