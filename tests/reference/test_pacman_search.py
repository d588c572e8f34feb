"""The goal problems on Berkeley's mazes, against costs and counts from its own engine."""

import json
import re

import pytest

from planners.harness.budget import Budget
from planners.pacman import load_layout
from planners.pacman.problems import all_food, corners, position
from planners.pacman.solver import Solver


@pytest.fixture(scope="module")
def known(reference):
    return json.loads((reference / "pacman" / "known-values.json").read_text())


@pytest.fixture(scope="module")
def mazes(reference):
    return {path.stem: load_layout(path) for path in (reference / "pacman" / "layouts").glob("*/*.lay")}


def solve(problem, algorithm="astar"):
    solver = Solver(problem, algorithm)
    solution = solver.solve()
    assert solution.optimal
    return solution.cost, solver.expanded


def test_positions_cost_what_is_known_and_ucs_expands_as_many(known, mazes):
    assert known["position"]
    for name, entry in known["position"].items():
        problem = position(mazes[name], tuple(entry["goal"]))
        assert solve(problem, "ucs") == solve(problem, "bfs") == (entry["cost"], entry["expanded_ucs"]), name
        cost, expanded = solve(problem)
        assert cost == entry["cost"] and expanded <= entry["expanded_astar_manhattan"], name


def test_weighted_positions_cost_what_is_known(known, mazes):
    assert known["position_weighted"]
    for entry in known["position_weighted"]:
        base = float(re.fullmatch(r"([\d.]+)\*\*x", entry["step_cost"])[1])
        problem = position(mazes[entry["layout"]], step_cost=lambda cell, base=base: base ** cell[0])
        cost = pytest.approx(entry["cost"], rel=1e-12)
        assert solve(problem, "ucs") == (cost, entry["expanded_ucs"]), entry
        assert solve(problem)[0] == cost, entry


@pytest.mark.parametrize(("section", "pose"), [("corners", corners), ("all_food", all_food)])
def test_visits_are_proven_to_cost_what_is_known(known, mazes, section, pose):
    costs = {name: entry["cost"] for name, entry in known[section].items()}
    assert costs and {name: solve(pose(mazes[name]))[0] for name in costs} == costs


@pytest.mark.parametrize(
    ("section", "pose", "most"), [("corners", corners, 200), ("all_food", all_food, 400)]
)
def test_the_graded_mazes_take_few_expansions(known, mazes, section, pose, most):
    graded = {key: entry for key, entry in known["autograder"].items() if key.startswith(f"{section}_")}
    assert graded
    for key, entry in graded.items():
        cost, expanded = solve(pose(mazes[key.removeprefix(f"{section}_")]))
        assert cost == entry["cost"] and expanded <= most, key


def test_a_small_budget_still_eats_every_dot_of_every_search_maze(reference):
    layouts = [load_layout(path) for path in (reference / "pacman" / "layouts" / "search").glob("*.lay")]
    assert layouts
    for layout in layouts:
        cells = Solver(all_food(layout), budget=Budget(calls=50, iterations=200)).solve().cells
        assert set(layout.food) <= set(cells) and layout.walls.isdisjoint(cells), layout.name
