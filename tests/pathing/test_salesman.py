"""Bit sets and the fixed-set tour, against networkx and brute force."""

from itertools import combinations, pairwise, permutations

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pathing import BitGrid, Salesman, grid_graph

seeded = settings(derandomize=True, deadline=None, max_examples=40)


@st.composite
def errands(draw):
    """A connected grid with holes, and some of its cells."""
    holes = draw(st.sets(st.tuples(st.integers(0, 6), st.integers(0, 4)), max_size=10))
    graph = grid_graph((x, y) for x in range(7) for y in range(5) if (x, y) not in holes)
    cells = sorted(max(nx.connected_components(graph), key=len))
    return grid_graph(cells), draw(st.lists(st.sampled_from(cells), min_size=1, max_size=6, unique=True))


@seeded
@given(errands())
def test_the_spanning_length_is_that_of_networkx(errand):
    graph, cells = errand
    links = nx.Graph()
    links.add_weighted_edges_from(
        (*pair, nx.shortest_path_length(graph, *pair)) for pair in combinations(cells, 2)
    )
    grid = BitGrid(graph)
    assert grid.spanning_length(grid.pack(cells)) == nx.minimum_spanning_tree(links).size("weight")
    assert list(grid.unpack(grid.pack(cells))) == sorted(cells)


@seeded
@given(errands())
def test_a_small_tour_becomes_the_shortest_walk(errand):
    graph, (start, *stops) = errand
    steps = dict(nx.all_pairs_shortest_path_length(graph))
    least = min(sum(steps[a][b] for a, b in pairwise([start, *order])) for order in permutations(stops))
    salesman = Salesman(graph, start, stops)
    for _ in range(400):
        salesman.improve()
    walk = salesman.walk()
    assert walk[0] == start and set(stops) <= set(walk) and nx.is_path(graph, walk)
    assert len(walk) - 1 == salesman.length == least


def test_a_stop_that_is_cut_off_is_refused():
    graph = grid_graph([(0, 0), (2, 0)])
    with pytest.raises(ValueError, match=r"no way from \(0, 0\) to the stop \(2, 0\)"):
        Salesman(graph, (0, 0), [(2, 0)])
    grid = BitGrid(graph)
    with pytest.raises(ValueError, match="no target"):
        grid.distance(grid.bit((0, 0)), grid.bit((2, 0)))
