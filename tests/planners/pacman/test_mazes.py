"""The bundled mazes and the random ones."""

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planners.pacman import files
from planners.pacman.layout import LayoutError, bundled_layouts, parse_layout
from planners.pacman.mazes import open_layout, random_maze


@pytest.mark.parametrize("name", bundled_layouts())
def test_a_bundled_maze_is_connected_and_has_dots(name):
    layout = open_layout(name)
    assert nx.is_connected(layout.graph) and layout.food


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(), st.integers(5, 24), st.integers(5, 14), st.integers(0, 4))
def test_a_random_maze_is_connected_without_dead_ends(seed, width, height, ghosts):
    layout = random_maze(seed, width, height, ghosts)
    assert parse_layout(str(layout)) == layout
    assert (layout.width, layout.height, len(layout.ghosts), len(layout.capsules)) == (
        width,
        height,
        ghosts,
        2,
    )
    assert nx.is_connected(layout.graph) and min(degree for _, degree in layout.graph.degree) >= 2
    assert layout.food and layout.pacman in layout.graph


def test_the_seed_fixes_the_maze():
    assert open_layout("RANDOM7") == random_maze(7) != random_maze(8)


def test_a_file_goes_before_the_random_maze_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "RANDOM7.lay").write_text("%%%%\n%P.%\n%%%%\n")
    assert open_layout("RANDOM7").width == 4


@pytest.mark.parametrize("wish", [{"width": 4}, {"height": 301}, {"ghosts": -1}, {"ghosts": 500}])
def test_an_impossible_maze_is_refused(wish):
    with pytest.raises(LayoutError, match="cannot"):
        random_maze(1, **wish)


def test_a_users_maze_among_the_bundled_ones_may_have_any_encoding(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "BUNDLED", tmp_path.resolve())
    (tmp_path / "mine.lay").write_text("%%%%\n%P.%\n%%%%\n", "utf-16")
    assert files.load_layout(tmp_path / "mine").food == ((2, 1),)
