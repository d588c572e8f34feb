"""The mazes, and the survey of their dots."""

from random import Random

import networkx as nx
import pytest

from planners.pacman import Layout, parse_layout
from planners.pacman.capture import Capture
from planners.pacman.capture.dots import Pocket, survey
from planners.pacman.capture.mazes import capture_maze, open_capture_layout
from tests.planners.pacman.capture.scenes import capture


@pytest.mark.parametrize("name", ["arena", "skirmish", *(f"RANDOM{seed}" for seed in range(20))])
def test_a_maze_is_connected_and_the_same_after_a_half_turn(name):
    layout = open_capture_layout(name)
    turned = "\n".join(layout.rows)[::-1].translate(str.maketrans("1234", "2143"))
    assert parse_layout(turned) == layout and nx.is_connected(layout.graph)
    assert len(Capture(layout).border(0)) >= 3


@pytest.mark.parametrize("seed", range(20, 30))
def test_a_random_maze_has_the_contests_measures(seed):
    layout = capture_maze(seed)
    assert (layout.width, layout.height, len(layout.food), len(layout.capsules)) == (34, 18, 60, 4)
    tips = [cell for cell, degree in layout.graph.degree if degree == 1 and cell not in layout.ghosts]
    bare_tips = [cell for cell in tips if cell[0] not in (16, 17) and cell not in layout.food]
    on_loops = set(layout.food) & set(nx.k_core(layout.graph, 2))
    assert not (bare_tips and on_loops)  # dead ends are filled first


def test_the_seed_fixes_the_maze():
    assert open_capture_layout("RANDOM7") == capture_maze(7) != capture_maze(8)


def rubble(seed):
    """A maze of walls thrown at random, which may well fall into pieces."""
    random = Random(seed)
    rows = ["%" + "".join(random.choices("%.", [1, 2], k=10)) + "%" for _ in range(5)]
    return Capture(Layout(("%" * 12, "%13%%%%%%24%", *rows, "%" * 12)))


def flood(game, seeds, without=None):
    found, pending = set(), list(seeds)
    while pending:
        if (cell := pending.pop()) != without and cell not in found:
            found.add(cell)
            pending += game.moves[cell].values()
    return found


@pytest.mark.parametrize("team", [0, 1])
def test_the_survey_agrees_with_blocking_each_cell_in_turn(team):
    for game in [*map(rubble, range(60)), Capture(capture_maze(1))]:
        home = [cell for cell in game.moves if game.side(cell) == team]
        reachable = flood(game, home)
        free = {cell: flood(game, home, without=cell) for cell in reachable}
        abroad = reachable - set(home)
        cut_off = {cell for cell in abroad if any(cell not in free[other] for other in reachable - {cell})}

        safe, pockets = survey(game, team)
        assert safe == {cell for cell in abroad if len(set(game.moves[cell].values()) & free[cell]) >= 2}
        assert sorted(cell for pocket in pockets for cell in pocket.cells) == sorted(cut_off)
        for choke, cells, depth in pockets:
            assert choke not in cut_off and not cells & free[choke]
            inside = game.layout.graph.subgraph({choke, *cells})
            assert depth == nx.eccentricity(inside, choke)


def test_a_loop_behind_a_choke_point_is_a_pocket_whose_dots_pass_for_safe():
    game = capture("""
        %%%%%%%%%%%%
        %13     %..%
        % %%%%2  ..%
        %     4%%%%%
        %%%%%%%%%%%%
    """)
    safe, pockets = survey(game, 0)
    assert pockets == [Pocket((7, 2), frozenset({(8, 2), (9, 2), (10, 2), (9, 3), (10, 3)}), 4)]
    assert set(game.layout.food) - safe == {(9, 2)}
