from random import Random

import pytest

from planners.game import CHANCE
from planners.pacman import LayoutError
from planners.pacman.capture import Capture
from planners.pacman.capture.mazes import open_capture_layout
from planners.pacman.capture.rules import Runner
from tests.planners.pacman.capture.scenes import capture, scene

# Blue's half begins at x = 10. Ten dots, so three win.
GAME = capture("""
%%%%%%%%%%%%%%%%%%%%
%1 ....        ...2%
%        .o.   %   %
%3      o   .     4%
%%%%%%%%%%%%%%%%%%%%
""")


def after(action, turn, places, **fields):
    return GAME.result(scene(GAME, turn, places, **fields), [action])


def test_a_coin_picks_the_team_that_starts_and_turns_go_upward():
    start = GAME.start()
    assert GAME.movers(start) == (CHANCE,)
    state, order = GAME.result(start, ["blue"]), []
    for _ in range(5):
        order.append(state.turn)
        state = GAME.result(state, ["Stop"])
    assert (order, state.moves_left) == ([1, 2, 3, 0, 1], 1195)


def test_walls_bar_the_way_and_stop_keeps_the_direction():
    assert GAME.actions(scene(GAME, 0, {}), 0) == ("South", "East", "Stop")
    assert after("Stop", 0, {0: ((2, 2), {"direction": "West"})}).runners[0].direction == "West"


def test_only_the_other_sides_dots_are_eaten_and_they_score_nothing_yet():
    assert after("East", 0, {0: (8, 2)}).food == GAME.start().food
    state = after("East", 0, {0: (10, 2)})
    assert (GAME.start().food - state.food, state.runners[0].carrying, state.score) == ({(11, 2)}, 1, 0)


@pytest.mark.parametrize(
    ("player", "cell", "action", "score"), [(0, (10, 3), "West", 2), (1, (9, 3), "East", -2)]
)
def test_dots_score_when_they_cross_the_border(player, cell, action, score):
    state = after(action, player, {player: (cell, {"carrying": 2})})
    assert state.runners[player][2:] == (False, 0, 0, 2) and (state.score, state.over) == (score, False)


def test_a_team_wins_by_returning_all_but_two_dots_between_its_players():
    assert after("West", 0, {0: ((10, 3), {"carrying": 2}), 2: ((1, 1), {"returned": 1})}).over


def test_in_a_maze_with_hardly_a_dot_the_first_to_come_home_wins():
    game = capture("%%%%%%%%\n%13..24%\n%%%%%%%%")
    state = game.result(scene(game, 0, {0: ((4, 1), {"carrying": 1})}), ["West"])
    assert (game.dots_to_win, state.over) == (1, True)


def test_the_last_move_ends_the_game_and_carried_dots_count_for_nothing():
    state = after("Stop", 0, {0: ((12, 3), {"carrying": 2})}, moves_left=1)
    assert (GAME.movers(state), state.score) == ((), 0)


def test_a_capsule_scares_both_opponents_for_forty_of_their_own_moves():
    state = after("East", 0, {0: (9, 2), 3: (2, 2)})
    assert ([each.scared for each in state.runners], state.capsules) == ([0, 40, 0, 40], {(8, 1)})
    assert [each.scared for each in GAME.result(state, ["Stop"]).runners] == [0, 39, 0, 40]


def test_a_team_walks_over_its_own_capsule():
    assert after("East", 0, {0: (7, 1)}).capsules == GAME.start().capsules


@pytest.mark.parametrize(("turn", "action"), [(0, "East"), (1, "West")])
@pytest.mark.parametrize(("scared", "loser"), [(0, 0), (1, 1)])
def test_a_ghost_wins_a_meeting_unless_it_is_scared_even_on_its_last_such_move(turn, action, scared, loser):
    state = after(action, turn, {0: (12, 3), 1: ((13, 3), {"scared": scared})})
    assert state.runners[loser] == Runner(GAME.starts[loser]) and state.score == 0
    assert state.cell_of(1 - loser) == ((13, 3), (12, 3))[turn]


def test_a_ghost_catches_both_pacmen_in_a_cell():
    state = after("West", 1, {0: (12, 3), 2: (12, 3), 1: (13, 3)})
    assert (state.cell_of(0), state.cell_of(2)) == ((1, 3), (1, 1))


def test_a_dump_skips_the_other_side_dots_capsules_and_players():
    state = after("West", 1, {0: ((10, 1), {"carrying": 4}), 1: (11, 1), 3: (11, 3)})
    # The first ring offers only (11, 1), which the ghost has just left; the second, column by column:
    assert state.food - GAME.start().food == {(11, 1), (10, 3), (12, 2), (12, 3)}
    assert state.runners[0].carrying == 0


def test_a_dump_with_too_little_room_ends():
    game = capture("%%%%%%%%\n%13 . 2%\n%%%%%%4%\n%%%%%%%%")
    state = game.result(scene(game, 1, {0: ((5, 2), {"carrying": 9})}), ["West"])
    assert state.food == {(4, 2), (6, 2)}


@pytest.mark.parametrize(
    ("cell", "visible"), [((17, 2), True), ((17, 3), False), ((5, 2), True), ((6, 2), False)]
)
def test_sight_reaches_five_cells_through_walls_from_either_teammate(cell, visible):
    view = GAME.view(scene(GAME, 0, {0: (12, 2), 1: cell}), 0, Random(0))
    assert view.runners[1].cell == (cell if visible else None)


def test_a_view_tells_nothing_of_a_hidden_opponents_place_or_direction():
    def view(cell, direction):
        state = scene(GAME, 0, {1: (cell, {"direction": direction, "scared": 3, "carrying": 2})})
        return GAME.view(state, 0, Random(0))

    assert view((8, 3), "West") == view((7, 2), "North")  # equally far from the viewer
    assert view((8, 3), "West").runners[1] == Runner(None, None, True, 3, 2, 0)


def test_noise_is_uniform_from_minus_six_to_six_and_not_clamped():
    state, random = scene(GAME, 0, {}), Random(1)
    readings = [GAME.view(state, 0, random).noisy for _ in range(1300)]
    for player, distance in enumerate([0, 17, 2, 19]):
        errors = [noisy[player] - distance for noisy in readings]
        assert set(errors) == set(range(-6, 7)) and all(60 < errors.count(e) < 140 for e in range(-6, 7))


def test_random_play_keeps_every_dot_and_a_guess_fits_its_view():
    game, random = Capture(open_capture_layout("skirmish")), Random(3)
    state = game.result(game.start(), ["red"])
    while not state.over:
        view = game.view(state, state.turn, random)
        guess = game.guess(view, state.turn, random)
        assert game.view(guess, state.turn, random).runners == view.runners
        state = game.result(state, [random.choice(game.actions(state, state.turn))])
        held = sum(each.carrying + each.returned for each in state.runners)
        assert len(state.food) + held == len(game.layout.food)
    assert state.food != game.start().food


@pytest.mark.parametrize("row", ["%P....G%", "%12..34%", "%13...2%"])
def test_a_maze_without_two_starts_in_each_half_is_refused(row):
    with pytest.raises(LayoutError, match="starts 1 and 3"):
        capture(f"%%%%%%%%\n{row}\n%%%%%%%%")
