from dataclasses import dataclass, field
from itertools import pairwise

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pathing import astar, bfs, ucs


@dataclass
class GraphProblem:
    """A search of a weighted graph that notes every state that is expanded."""

    graph: nx.DiGraph
    start: object
    goals: set
    asked: list = field(default_factory=list)

    def successors(self, state):
        self.asked.append(state)
        return [(after, f"to {after}", edge["weight"]) for after, edge in self.graph[state].items()]

    def is_goal(self, state):
        return state in self.goals


def problem_of(edges, start, goals):
    graph = nx.DiGraph()
    graph.add_nodes_from([start, *goals])
    graph.add_weighted_edges_from(edges)
    return GraphProblem(graph, start, set(goals))


def nearest_goal(problem, state, weight):
    lengths = nx.shortest_path_length(problem.graph, state, weight=weight)
    return min((lengths[goal] for goal in problem.goals if goal in lengths), default=None)


nodes = st.integers(0, 7)
edge_lists = st.lists(st.tuples(nodes, nodes, st.integers(0, 9)), min_size=10, max_size=40)
problems = st.builds(problem_of, edge_lists, nodes, st.sets(nodes, min_size=1, max_size=3))
searches = pytest.mark.parametrize("search", [bfs, ucs, lambda problem: astar(problem, lambda state: 0)])


@given(problems)
def test_bfs_takes_as_few_actions_as_networkx(problem):
    route = bfs(problem)
    assert (route and len(route.actions)) == nearest_goal(problem, problem.start, weight=None)


@given(problems)
def test_ucs_pays_as_little_as_dijkstra(problem):
    route = ucs(problem)
    assert (route and route.cost) == nearest_goal(problem, problem.start, "weight")


@given(problems, st.lists(st.sampled_from([0, 0.5, 1]), min_size=8, max_size=8))
def test_astar_is_optimal_under_any_heuristic_that_never_overestimates(problem, shares):
    route = astar(problem, lambda state: shares[state] * (nearest_goal(problem, state, "weight") or 0))
    assert (route and route.cost) == nearest_goal(problem, problem.start, "weight")


@searches
@given(problem=problems.filter(lambda problem: nearest_goal(problem, problem.start, None) is not None))
def test_a_route_can_be_walked_and_counts_its_expansions(search, problem):
    route = search(problem)
    assert route.states[0] == problem.start
    assert route.states[-1] in problem.goals
    assert route.actions == [f"to {state}" for state in route.states[1:]]
    assert route.cost == sum(problem.graph[a][b]["weight"] for a, b in pairwise(route.states))
    assert route.expanded == len(problem.asked) == len(set(problem.asked))


@searches
def test_a_start_that_is_a_goal_needs_no_search(search):
    route = search(problem_of([("a", "b", 1)], "a", ["a"]))
    assert (route.states, route.actions, route.cost, route.expanded) == (["a"], [], 0, 0)


def test_bfs_and_ucs_part_ways_between_sibiu_and_bucharest():
    roads = [
        ("Sibiu", "Fagaras", 99),
        ("Fagaras", "Bucharest", 211),
        ("Sibiu", "Rimnicu Vilcea", 80),
        ("Rimnicu Vilcea", "Pitesti", 97),
        ("Pitesti", "Bucharest", 101),
    ]
    problem = problem_of(roads, "Sibiu", ["Bucharest"])
    assert (bfs(problem).cost, ucs(problem).cost) == (310, 278)


def test_states_need_no_order():
    start, left, right, goal = (object() for _ in range(4))
    edges = [(start, left, 1), (start, right, 1), (left, goal, 1), (right, goal, 1)]
    assert ucs(problem_of(edges, start, [goal])).cost == 2


def test_a_negative_cost_is_refused():
    with pytest.raises(ValueError, match="no cost may be negative"):
        ucs(problem_of([("a", "b", -1)], "a", ["b"]))
