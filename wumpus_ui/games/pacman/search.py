"""The command `pacman search`."""

from argparse import Namespace
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from pathing.grid import Cell
from planners.harness.budget import Budget
from planners.pacman import problems
from planners.pacman.layout import Layout
from planners.pacman.mazes import open_layout
from planners.pacman.problems import ReachAny, VisitAll
from planners.pacman.solver import TOUR, Solution, Solver, default_budget
from wumpus_ui.common.progress import progress
from wumpus_ui.common.terminal import Terminal
from wumpus_ui.common.text import Line, Span, fill, styled

WALL, FLOOR, START, TARGET = ("%", "blue"), (" ", ""), ("P", "bold yellow"), ("*", "bold green")
EXPANDED = (":", "red")
ARROWS = {"North": "^", "South": "v", "East": ">", "West": "<"}
ROUTE = "bold yellow"


def search(arguments: Namespace) -> None:
    problem = choose_problem(open_layout(arguments.layout), arguments.goal, arguments.target)
    solver = Solver(problem, arguments.algorithm, choose_budget(problem, arguments))
    try:
        with progress(wanted=not arguments.quiet) as update:
            solution = solver.solve(lambda: update(status(solver)))
    except KeyboardInterrupt:
        if solution := solver.best_so_far():
            publish(solver, solution, arguments, interrupted=True)
        raise
    if solution is None:
        raise ValueError(
            f"the budget ran out before a route was found (expanded {solver.expanded:,}). "
            "Raise --budget or --seconds."
        )
    publish(solver, solution, arguments)


def choose_problem(layout: Layout, goal: str, targets: list[Cell] | None) -> ReachAny | VisitAll:
    if goal == "nearest":
        return problems.nearest(layout, targets)
    if goal == "position":
        if targets and len(targets) > 1:
            raise ValueError("--goal position takes one --target. For any of several, use --goal nearest.")
        return problems.position(layout, targets[0]) if targets else problems.position(layout)
    if targets:
        raise ValueError(f"--goal {goal} takes no --target. Leave it out, or use --goal position.")
    return problems.corners(layout) if goal == "corners" else problems.all_food(layout)


def choose_budget(problem: ReachAny | VisitAll, arguments: Namespace) -> Budget:
    if arguments.seconds:
        return Budget(seconds=arguments.seconds, calls=arguments.budget, iterations=arguments.tries)
    usual = default_budget(problem)
    return Budget(calls=arguments.budget or usual.calls, iterations=arguments.tries or usual.iterations)


def status(solver: Solver) -> str:
    if solver.salesman:
        return f"shortening a tour of {solver.salesman.length:,} moves"
    return f"{solver.expanded:,} states expanded"


def publish(solver: Solver, solution: Solution, arguments: Namespace, *, interrupted: bool = False) -> None:
    terminal = Terminal()
    if arguments.json:
        terminal.show_json({"goal": arguments.goal, **as_data(solver, solution), "interrupted": interrupted})
        return
    if not arguments.quiet:
        terminal.show(picture(solver, solution))
        terminal.show(styled(fill(["path:", *runs(solution.path)], terminal.width)))
        if solution.method == TOUR:
            cause = "was interrupted" if interrupted else "ran out of budget"
            terminal.show([[(f"The search {cause}, so this is the shortest tour found.", "")]])
    terminal.show([verdict(solver, solution)])


def as_data(solver: Solver, solution: Solution) -> dict[str, Any]:
    return {
        "layout": solver.problem.layout.name,
        "algorithm": solver.algorithm,
        "method": solution.method,
        "cost": round(solution.cost),
        "optimal": solution.optimal,
        "lower_bound": round(solution.lower_bound),
        "expanded": solver.expanded,
        "path": solution.path,
        "expanded_cells": sorted(solver.expanded_cells),
    }


def picture(solver: Solver, solution: Solution) -> Iterator[Line]:
    """Draw the maze. A cell of the route shows the way by which Pac-Man last left it."""
    layout = solver.problem.layout
    looks: dict[Cell, Span] = dict.fromkeys(layout.walls, WALL)
    looks |= dict.fromkeys(solver.expanded_cells, EXPANDED) | dict.fromkeys(solver.problem.targets, TARGET)
    for cell, action in zip(solution.cells, solution.path, strict=False):
        looks[cell] = ARROWS[action], TARGET[1] if cell in solver.problem.targets else ROUTE
    looks |= {solution.cells[-1]: ("X", TARGET[1]), layout.pacman: START}
    for y in reversed(range(layout.height)):
        yield [looks.get((x, y), FLOOR) for x in range(layout.width)]
    spare = "   * other target" if TARGET in looks.values() else ""
    yield [(f"P start   X end   ^v<> route   : expanded{spare}", "dim")]


def runs(path: list[str]) -> list[str]:
    """Shorten a path.

    >>> runs(["West", "West", "North"])
    ['W2', 'N1']
    """
    return [f"{action[0]}{len(list(run))}" for action, run in groupby(path)]


def verdict(solver: Solver, solution: Solution) -> Line:
    doubt = f"not proven optimal (at least {solution.lower_bound:.0f})"
    quality = ("optimal", "green") if solution.optimal else (doubt, "yellow")
    effort = f"; {solver.algorithm} expanded {solver.expanded:,}"
    return [(f"cost {solution.cost:.0f}, ", "bold"), quality, (effort, "")]
