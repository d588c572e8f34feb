import json
from collections import Counter
from random import Random

import networkx as nx
import pytest

from planners.pommerman import ACTIONS, Pommerman, parse_state
from planners.pommerman.board import CELLS, EMPTY, cell_at, point_of, rows_of
from planners.pommerman.state import UNSEEN, Bomb

GAME = Pommerman()
LETTERS = dict(zip(".^v<>b", ACTIONS, strict=True))


def after(state, *ticks, game=GAME):
    """Each tick has a sign for each living agent: . ^ v < > or b."""
    for signs in ticks:
        state = game.result(state, [LETTERS[sign] for sign in signs])
    return state


def wait(state, ticks, game=GAME):
    for _ in range(ticks):
        state = game.suppose(state, {})
    return state


def corner(state, width, height=1):
    return [row[:width] for row in rows_of(state.grid)[:height]]


def hiding(letter, x, y):
    hidden = bytearray(EMPTY)
    hidden[cell_at(x, y)] = ord(letter)
    return bytes(hidden)


@pytest.mark.parametrize("seed", range(40))
def test_a_board_is_mirrored_and_well_connected(seed):
    state = Pommerman(seed).start()
    tiles = {point_of(cell): chr(state.grid[cell]) for cell in CELLS}
    assert Counter(tiles.values()) == {"#": 20, "w": 20, ".": 77, "0": 1, "1": 1, "2": 1, "3": 1}
    assert all(tiles[y, x] == tile for (x, y), tile in tiles.items() if tile in "#w")
    assert rows_of(state.grid)[1][1:10] == "0..www..3" and rows_of(state.grid)[9][1:10] == "1..www..2"
    assert all(tiles[n, n] in ".02" for n in range(11))
    assert [chr(state.grid[cell]) for cell in CELLS if chr(state.hidden[cell]) in "ARK"] == ["w"] * 10
    graph = nx.grid_2d_graph(11, 11).subgraph(point for point, tile in tiles.items() if tile != "#")
    assert sum(tiles[point] == "." for point in set(graph) - nx.node_connected_component(graph, (1, 1))) <= 4


def test_the_seed_fixes_the_board():
    assert len({Pommerman(seed).start() for seed in (1, 1, 2)}) == 2


@pytest.mark.parametrize(
    ("before", "signs", "expected"),
    [("0.1", "><", "0.1"), ("01.", "><", "01."), ("01.", ">>", ".01"), ("0w1", "<<", "0w1")],
)
def test_agents_bounce_off_walls_crowds_and_swaps_but_may_follow(before, signs, expected):
    assert corner(after(parse_state([before]), signs), 3) == [expected]


def test_the_follower_of_a_bounced_agent_shares_its_cell():
    assert after(parse_state(["01.2"]), ">><").cells[:3] == (1, 1, 3)


def test_a_bomb_explodes_nine_ticks_later_and_uncovers_a_power_up_after_five_more():
    state = wait(after(parse_state(["..0ww#1"], hiding("R", 3, 0)), "b.", "<.", "<."), 6)
    assert (corner(state, 5), state.life(state.bombs[0]), state.ammo[0]) == (["0.bww"], 1, 0)
    assert (corner(wait(state, 1), 5), wait(state, 1).ammo[0]) == (["0***w"], 1)
    assert corner(wait(state, 5), 5) == ["0***w"]
    assert after(wait(state, 5), ">.").outcomes[:2] == ("loss", "win")  # the flame kills as it goes out
    assert corner(wait(state, 6), 5) == ["0..Rw"]
    assert after(wait(state, 6), ">.", ">.", ">.").blast[0] == 3


def test_power_ups_are_picked_up():
    state = after(parse_state(["0ARK#1"]), ">.", ">.", ">.")
    assert (state.ammo[0], state.blast[0], state.kicks[0]) == (2, 3, True)


def test_a_chain_passes_through_wood_that_has_just_burnt():
    bombs = Bomb(cell_at(1, 0), 0, 2, 0), Bomb(cell_at(0, 0), 5, 5, 1)
    state = wait(parse_state(["..w...0#1"])._replace(bombs=bombs), 1)
    assert (corner(state, 7), state.bombs, state.ammo[:2]) == (["*****.0"], (), (2, 2))


def test_only_a_kicker_moves_a_bomb_and_it_slides_to_the_wall():
    state = after(parse_state([".0...#1"]), "b.", "<.")
    assert corner(after(state, ">."), 5) == ["0b..."]
    kicked = after(state._replace(kicks=(True,) * 4), ">.")
    assert [corner(wait(kicked, n), 5)[0] for n in range(4)] == [".0b..", ".0.b.", ".0..b", ".0..b"]


def test_a_dead_mate_wins_with_its_team():
    game = Pommerman(mode="team")
    state = wait(after(parse_state(["103#2"]), "b...", game=game), 9, game)
    assert (game.winners(state), game.scores(state), game.movers(state)) == ([0, 2], [1, -1, 1, -1], ())


def test_the_last_to_die_tie_and_so_do_those_alive_at_tick_800():
    assert wait(after(parse_state(["01"]), "b."), 9).outcomes == ("tie", "tie", "loss", "loss")
    late = parse_state(["01"])._replace(tick=799)
    assert wait(late, 1).outcomes == ("tie", "tie", "loss", "loss")
    assert wait(late, 1, Pommerman(mode="team")).outcomes == ("tie",) * 4


def test_the_outer_ring_collapses_in_tick_500_unless_that_is_off():
    state = parse_state(["0..", ".1.", "..2"])._replace(tick=499)
    assert wait(state, 1).living == wait(state, 2, Pommerman(collapse=False)).living == (0, 1, 2)
    assert (wait(state, 2).living, corner(wait(state, 2), 3, 3)) == ((1, 2), ["###", "#1.", "#.2"])


def test_full_vision_hides_only_the_hidden_power_ups():
    state = after(GAME.start(), "bbbb")._replace(blast=(3, 4, 5, 6))
    view = GAME.view(state, 0, Random(0))
    assert state.hidden != EMPTY and view == state._replace(hidden=EMPTY)


def test_a_view_does_not_depend_on_what_is_in_the_fog():
    game = Pommerman(vision=2)
    one, other = (wait(after(game.start(), "." + signs, game=game), 9, game) for signs in ("...", "^<v"))
    other = other._replace(ammo=(1, 4, 4, 4), blast=(2, 5, 5, 5), kicks=(False, True, True, True))
    other = after(other, ".bbb", game=game)
    view = game.view(wait(one, 1, game), 0, Random(0))
    assert view == game.view(other, 0, Random(0))
    assert view.cells[1:] == (UNSEEN,) * 3 and rows_of(view.grid)[1] == rows_of(one.grid)[1][:4] + "?" * 7


def test_in_a_view_fog_is_a_passage_and_unseen_agents_do_nothing():
    game = Pommerman(vision=1)
    state = after(game.view(parse_state(["0.##1"]), 0, Random(0)), ">b", ">b", game=game)
    assert (point_of(state.cells[0]), state.bombs, state.living) == ((2, 0), (), (0, 1))


@pytest.mark.parametrize("seed", range(20))
def test_random_play_repeats_and_loses_no_ammo(seed):
    game, random = Pommerman(seed, mode=["ffa", "team"][seed % 2]), Random(seed)
    state = game.start()._replace(ammo=(3,) * 4, kicks=(True,) * 4)
    while movers := game.movers(state):
        actions = json.loads(json.dumps(random.choices(ACTIONS, [9, 9, 9, 9, 9, 1], k=len(movers))))
        (following,) = {game.result(state, actions), game.result(state, actions)}
        found = state.grid.count(b"A") + state.hidden.count(b"A")
        gained = sum(following.ammo) + len(following.bombs) - sum(state.ammo) - len(state.bombs)
        assert 0 <= gained <= found
        state = following
    assert "undecided" not in state.outcomes


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Pommerman(mode="duel"), "no mode 'duel'"),
        (lambda: Pommerman(vision=-2), "0 or more"),
        (lambda: parse_state(["0" + "." * 11, "1"]), "at most 11"),
        (lambda: parse_state(["0b1"]), "tile 'b'"),
        (lambda: parse_state(["011"]), "once each"),
    ],
)
def test_bad_settings_are_refused(make, message):
    with pytest.raises(ValueError, match=message):
        make()
