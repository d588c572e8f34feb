import pickle

import pytest

from planners.pacman import LayoutError, Pacman, load_layout, parse_layout
from planners.pacman.ghosts import DirectionalGhost
from planners.pacman.state import Ghost, place_of, point_of


def corridor(row, ghosts=None):
    wall = "%" * (len(row) + 2)
    return Pacman(parse_layout(f"{wall}\n%{row}%\n{wall}"), ghosts)


def after(game, *actions, state=None):
    state = state or game.start()
    for action in actions:
        assert action in game.actions(state, state.turn)
        state = game.result(state, [action])
    return state


def test_a_move_costs_one_a_dot_pays_ten_and_the_last_wins():
    game = corridor("P.. o")
    assert [after(game, *["Stop", "East", "East"][:n]).score for n in (1, 2, 3)] == [-1, 8, 517]
    assert not game.movers(after(game, "East", "East"))


def test_walking_into_two_ghosts_costs_a_thousand():
    game = corridor(".P GG")
    start = game.start()._replace(ghosts=(Ghost(place_of((3, 1))),) * 2)
    assert after(game, "East", state=start)[-2:] == (-1001, "loss")


def test_the_last_dot_wins_even_under_a_ghost():
    game = corridor("P.G")
    start = game.start()._replace(ghosts=(Ghost(place_of((2, 1))),))
    assert after(game, "East", state=start)[-2:] == (509, "win")


def test_a_scared_ghost_walks_half_cells_and_goes_home_when_eaten():
    game = corridor("Po G.")
    state = after(game, "East", "West")
    assert (point_of(state.ghosts[0].place), state.ghosts[0].scared) == ((3.5, 1), 39)
    state = after(game, "East", state=state)
    assert (state.score, state.ghosts) == (198, game.start().ghosts)


@pytest.mark.parametrize(("action", "x"), [("East", 6), ("West", 5)])
def test_the_last_scared_move_ends_on_a_cell_and_a_half_goes_up(action, x):
    game = corridor("P.  G ")
    start = game.start()._replace(turn=1, ghosts=(Ghost(place_of((5, 1)), scared=1),))
    assert after(game, action, state=start).ghosts == (Ghost(place_of((x, 1)), action, 0),)


def test_a_ghost_turns_round_only_in_a_dead_end():
    game = corridor("P.  G  ")
    assert game.actions(after(game, "Stop", "East", "Stop"), 1) == ("East",)
    assert game.actions(after(game, "Stop", "East", "Stop", "East", "Stop"), 1) == ("West",)


def test_a_directional_ghost_chases_or_flees_four_times_in_five():
    game = corridor("Po.  G ")
    assert dict(DirectionalGhost.chances(game, after(game, "Stop"), 1)) == pytest.approx(
        {"West": 0.9, "East": 0.1}
    )
    assert dict(DirectionalGhost.chances(game, after(game, "East"), 1)) == pytest.approx(
        {"West": 0.1, "East": 0.9}
    )


def test_ghosts_move_in_the_order_of_number_and_place_and_four_play_by_default():
    assert corridor("2G.P1").layout.ghosts == ((2, 1), (5, 1), (1, 1))
    assert [corridor("P.GGGGGG", ghosts).players for ghosts in (None, 0, 5, 9)] == [5, 1, 6, 7]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_maze_reads_the_same_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "m.lay").write_bytes("\r\n  %%%%\r\n%P.%extra \r\n%%%%\r\n\r\n".encode(encoding))
    layout = load_layout(tmp_path / "m")
    assert pickle.loads(pickle.dumps(layout)).rows == ("%%%%", "%P.%", "%%%%")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_floor_that_is_not_ascii_takes_one_cell(tmp_path, encoding):
    (tmp_path / "m.lay").write_bytes("%%%%%\n%P·.%\n%%%%%\n".encode(encoding))
    assert load_layout(tmp_path / "m").rows[1] == "%P·.%"


def test_a_maze_that_breaks_its_byte_order_mark_is_refused(tmp_path):
    (tmp_path / "m.lay").write_bytes("%%%%%\n%P·.%\n%%%%%\n".encode("utf-8-sig") + b"\xff")
    with pytest.raises(LayoutError, match="starts as UTF-8, but is damaged"):
        load_layout(tmp_path / "m")


@pytest.mark.parametrize(
    "data",
    [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"%" * 300 + b"\0", b"%\n" * 500_001],
    ids=["image", "null", "huge"],
)
def test_a_file_that_is_not_text_or_is_huge_is_no_maze(tmp_path, data):
    (tmp_path / "m.lay").write_bytes(data)
    with pytest.raises(LayoutError, match="not a text file of at most 1,000,000 bytes"):
        load_layout(tmp_path / "m")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("%%%%\n%P%\n%%%%", "m.lay:2: this row has 3 cells"),
        ("%%%%\n%P..\n%%%%", "m.lay:2: the border is open in column 4"),
        ("%%%\n%P%\n%P%\n%%%", "m.lay:3: this is a second Pac-Man"),
        ("%%%\n%.%\n%%%", "no Pac-Man"),
        ("%" * 301, "the limit is 300x300"),
        (" \n", "empty"),
    ],
)
def test_a_bad_maze_is_refused_with_its_line(text, message):
    with pytest.raises(LayoutError, match=message):
        Pacman(parse_layout(text, "m.lay"))
