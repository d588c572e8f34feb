"""The goal problems, their heuristics and the solver."""

from dataclasses import replace

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pathing import Watched, astar, ucs
from planners.harness.budget import Budget
from planners.pacman.layout import parse_layout
from planners.pacman.mazes import open_layout, random_maze
from planners.pacman.problems import ReachAny, VisitAll, all_food, corners, nearest, position
from planners.pacman.solver import Solver

seeded = settings(derandomize=True, deadline=None, max_examples=60)
ROOM = parse_layout("%%%%%\n%...%\n%.P.%\n%...%\n%%%%%")


@st.composite
def problems(draw):
    layout = random_maze(draw(st.integers(0, 999)), draw(st.integers(5, 10)), draw(st.integers(5, 8)), 0)
    cells = draw(st.permutations(sorted(layout.graph)))[: draw(st.integers(1, 7))]
    weighted = ReachAny(layout, cells, lambda cell: 0.5 ** cell[0])
    return draw(st.sampled_from([VisitAll(layout, cells), corners(layout), nearest(layout, cells), weighted]))


@seeded
@given(problems(), st.lists(st.integers(0, 11), max_size=12))
def test_no_heuristic_overestimates(problem, turns):
    for turn in turns:
        successors = list(problem.successors(problem.start))
        problem.start = successors[turn % len(successors)][0]
    least = ucs(problem).cost
    assert problem.heuristic(problem.start) <= least == astar(problem, problem.heuristic).cost


@seeded
@given(problems(), st.sampled_from(["dfs", "bfs", "ucs", "astar"]), st.sampled_from([1, 100_000]))
def test_a_solution_never_claims_more_than_is_true(problem, algorithm, calls):
    solution = Solver(problem, algorithm, Budget(calls=calls, iterations=5)).solve()
    if solution is None:
        assert isinstance(problem, ReachAny) and calls == 1
        return
    assert solution.lower_bound <= ucs(problem).cost <= solution.cost
    assert nx.is_path(problem.layout.graph, solution.cells)


@pytest.mark.parametrize("pose", [position, nearest, corners, all_food])
def test_successors_come_north_south_east_west(pose):
    problem = pose(ROOM)
    assert [action for _, action, _ in problem.successors(problem.start)] == [
        "North",
        "South",
        "East",
        "West",
    ]


def test_the_corner_where_pacman_starts_is_visited_already():
    assert Solver(corners(parse_layout("%%%%\n%  %\n%P %\n%%%%"))).solve().cost == 3


def test_the_solver_counts_every_request_for_successors():
    problem, seen = all_food(open_layout("lure")), []
    astar(Watched(problem, seen.append), problem.heuristic)
    solver = Solver(problem)
    solver.solve()
    assert (solver.expanded, solver.expanded_cells) == (len(seen), {cell for cell, _ in seen})


def test_a_tour_that_meets_the_lower_bound_is_proven():
    solution = Solver(all_food(ROOM), budget=Budget(calls=1)).solve()
    assert (solution.method, solution.cost, solution.optimal) == ("tour", 8, True)


def test_more_tries_shorten_the_tour_and_a_counted_budget_repeats():
    problem, budget = all_food(open_layout("feast")), Budget(calls=10, iterations=3000)
    tour = Solver(problem, budget=budget).solve()
    assert tour == Solver(problem, budget=budget).solve()
    assert tour.cost < Solver(problem, budget=replace(budget, iterations=1)).solve().cost
    assert set(problem.layout.food) <= set(tour.cells) and not tour.optimal
