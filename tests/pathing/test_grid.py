from itertools import product

import networkx as nx
from hypothesis import given
from hypothesis import strategies as st

from pathing import GridProblem, HeadingProblem, astar, bfs, distances, grid_graph, ucs
from pathing.bitgrid import BitGrid, first_ring
from pathing.grid import Floor

SIZE = 6
COMPASS = [(1, 0), (0, 1), (-1, 0), (0, -1)]  # anticlockwise from east

cells = st.tuples(st.integers(0, SIZE - 1), st.integers(0, SIZE - 1))
walls = st.sets(cells, max_size=14)
goal_sets = st.sets(cells, max_size=3)


def networkx_maze(walls):
    maze = nx.grid_2d_graph(SIZE, SIZE)
    maze.remove_nodes_from(walls)
    return maze


def networkx_poses(maze, step_cost, turn_cost):
    poses = nx.DiGraph()
    for (x, y), (index, (dx, dy)) in product(maze, enumerate(COMPASS)):
        pose = (x, y), (dx, dy)
        for side in (1, -1):
            poses.add_edge(pose, ((x, y), COMPASS[(index + side) % 4]), weight=turn_cost)
        if (x + dx, y + dy) in maze:
            poses.add_edge(pose, ((x + dx, y + dy), (dx, dy)), weight=step_cost)
    return poses


@given(walls, cells)
def test_a_grid_has_the_edges_and_distances_of_networkx(walls, start):
    maze = networkx_maze(walls - {start})
    assert nx.utils.edges_equal(grid_graph(maze.nodes).edges, maze.edges)
    assert distances(grid_graph(maze.nodes), start) == nx.single_source_dijkstra_path_length(maze, start)


@given(walls, cells, goal_sets)
def test_every_search_reaches_the_nearest_of_several_goals(walls, start, goals):
    maze = networkx_maze(walls - {start})
    lengths = nx.shortest_path_length(maze, start)
    nearest = min((lengths[goal] for goal in goals if goal in lengths), default=None)
    problem = GridProblem(grid_graph(maze.nodes), start, goals)
    routes = bfs(problem), ucs(problem), astar(problem, problem.heuristic)
    assert [route and route.cost for route in routes] == [nearest] * 3


@given(walls, cells, st.sampled_from(COMPASS), goal_sets, st.integers(0, 10), st.integers(0, 10))
def test_turns_are_priced_as_in_the_graph_of_poses(walls, start, heading, goals, step_cost, turn_cost):
    maze = networkx_maze(walls - {start})
    costs = nx.single_source_dijkstra_path_length(
        networkx_poses(maze, step_cost, turn_cost), (start, heading)
    )
    cheapest = min((cost for (cell, _), cost in costs.items() if cell in goals), default=None)
    problem = HeadingProblem(grid_graph(maze.nodes), (start, heading), goals, step_cost, turn_cost)
    assert [route and route.cost for route in (ucs(problem), astar(problem, problem.heuristic))] == [
        cheapest
    ] * 2


def test_north_is_a_left_turn_from_east():
    problem = HeadingProblem(grid_graph(product(range(3), repeat=2)), ((0, 0), (1, 0)), {(2, 2)})
    assert astar(problem, problem.heuristic).actions == ["forward", "forward", "left", "forward", "forward"]


def test_in_the_open_astar_expands_only_its_route_and_ucs_everything():
    problem = GridProblem(grid_graph(product(range(10), repeat=2)), (0, 0), {(9, 9)})
    assert astar(problem, problem.heuristic).expanded == 18
    assert ucs(problem).expanded == bfs(problem).expanded == 99


def test_rings_meet_an_obstacle_but_do_not_lead_on_from_it():
    grid = BitGrid([(x, 0) for x in range(6)])
    start, obstacle = grid.bit((1, 0)), grid.bit((3, 0))
    rings = grid.rings(start, ~obstacle)
    assert [list(grid.unpack(ring)) for ring in rings] == [[(1, 0)], [(0, 0), (2, 0)], [(3, 0)]]
    assert grid.rings(start, ~obstacle, depth=1) == rings[:2]
    assert [first_ring(rings, grid.bit((x, 0)), 99) for x in range(6)] == [1, 0, 1, 2, 99, 99]


@given(st.lists(cells, unique=True))
def test_a_floor_has_the_edges_of_a_graph_of_the_same_cells_and_in_the_same_order(opened):
    floor, graph = Floor(), grid_graph(opened)
    for cell in opened:
        floor.add(cell)
    assert [floor.neighbors(cell) for cell in opened] == [list(graph.neighbors(cell)) for cell in opened]
    for cell, other in product(opened, product(range(SIZE), repeat=2)):
        assert floor.has_edge(cell, other) == floor.has_edge(other, cell) == graph.has_edge(cell, other)
