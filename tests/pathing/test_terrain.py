from itertools import product
from random import Random

import networkx as nx
import pytest

from pathing import grid_graph
from pathing.terrain import Terrain


@pytest.mark.parametrize("seed", range(10))
def test_a_changing_terrain_gives_the_ways_that_dijkstra_finds(seed):
    random, home, cells = Random(seed), (0, 0), list(product(range(6), repeat=2))
    terrain, cost = Terrain(home), {home: 1}
    terrain.update(cost)
    for turn in range(8):
        news = {cell: min(cost.get(cell, 50), random.choice([1, 1, 50])) for cell in random.sample(cells, 9)}
        cost |= news
        terrain.update(news)
        if turn == 5:
            terrain.remove(beyond := [cell for cell in cost if cell[0] == 5])
            cost = {cell: price for cell, price in cost.items() if cell not in beyond}
        graph, start = grid_graph(cost).to_directed(), random.choice(list(cost))
        nx.set_edge_attributes(graph, {edge: cost[edge[1]] for edge in graph.edges}, "weight")
        assert terrain.to_home == nx.single_source_dijkstra_path_length(graph.reverse(), home)
        there, ways = nx.single_source_dijkstra_path_length(graph, start), terrain.ways_from(start)
        for goal, way in there.items():
            assert nx.path_weight(graph, ways.path_to(goal), "weight") == way
        assert ways.costs_of(cost) == there


def test_a_search_goes_no_farther_than_its_reach():
    terrain = Terrain((0, 0))
    terrain.update({(x, 0): 1 for x in range(9)})
    assert terrain.ways_from((0, 0), reach=2).costs_of([(3, 0), (4, 0)]) == {(3, 0): 3}
    assert terrain.ways_from((0, 0)).costs_of([(4, 0)]) == {(4, 0): 4}
