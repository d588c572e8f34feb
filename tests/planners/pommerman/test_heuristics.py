from random import Random

import pytest

from planners.pommerman import Pommerman, parse_state
from planners.pommerman.board import cell_at
from planners.pommerman.state import Bomb


def value(name, root, state, mode="ffa"):
    return Pommerman(mode=mode).advice().heuristics[name](root, 0)(state)


def test_custom_is_the_default_and_adds_up_its_terms():
    assert next(iter(Pommerman().advice().heuristics)) == "custom"
    root = parse_state(["0www123"])
    state = parse_state(["0.ww1.3"])._replace(blast=(4, 2, 2, 2), kicks=(True,) * 4)
    rest = 0.1 * 1 / 4 + 0.15 * 2 / 10 + 0.15
    assert value("custom", root, state) == pytest.approx(0.5 / 3 + rest)
    assert value("custom", root, state, "team") == pytest.approx(-0.1 + rest)


@pytest.mark.parametrize("name", ["custom", "advanced", "win-score", "player-count"])
def test_a_win_is_1_and_a_loss_is_minus_1(name):
    root = parse_state(["01"])
    ends = [root._replace(outcomes=(outcome,) * 4) for outcome in ("win", "loss")]
    assert [value(name, root, end) for end in ends] == [1, -1]


def test_player_count_is_one_over_the_others():
    assert value("player-count", parse_state(["0123"]), parse_state(["012"])) == 1 / 2


def test_advanced_reads_the_board_the_right_way_round():
    root, nearer = parse_state([".0...A..1"]), parse_state(["..0..A..1"])
    assert value("advanced", root, nearer) == pytest.approx((0.1 / 10 + 0.05 / 10) / 2)


def test_advanced_counts_a_bomb_in_line_as_a_threat_and_a_safe_move_less():
    game, root = Pommerman(), parse_state([".0..#1"])
    state = game.suppose(root._replace(bombs=(Bomb(cell_at(3, 0), 9, 2, 1),)), {})
    assert value("advanced", root, state) == pytest.approx((-0.2 / 4 - 0.2 / 4) / 2)


def test_the_rollout_policy_tries_all_but_a_step_into_flames():
    game, random = Pommerman(), Random(0)
    state = game.suppose(parse_state([".0..#1"])._replace(bombs=(Bomb(cell_at(3, 0), 0, 2, 1),)), {})
    chosen = {game.advice().policies["off-flames"](state, 0, random) for _ in range(100)}
    assert chosen == {"stop", "up", "down", "left", "bomb"}
