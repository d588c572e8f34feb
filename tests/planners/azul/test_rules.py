"""The rules, against worked examples and a plain reading of the rule book."""

from collections import Counter
from random import Random

import pytest

from planners.azul import Azul, describe
from planners.azul.board import CELL, COLOURS, FLOOR, bonus, make_board, place, points, tile_wall, wall_rows
from planners.azul.playout import playout
from planners.azul.state import MAX_ROUNDS, NOBODY, OVER
from planners.azul.table import CENTRE, NO_TILES, can_deal, draw_deal, spell
from planners.game import CHANCE

GAME = Azul()


def dealt(*factories, **changes):
    state = GAME.result(GAME.start(), [(0,)])
    return GAME.result(state, [(*factories, *[""] * (5 - len(factories)))])._replace(**changes)


def random_states(game, seed):
    random, state = Random(seed), game.start()
    while state.turn != OVER:
        yield state
        moves = [game.roll(state, random)] if state.turn == CHANCE else game.actions(state, state.turn)
        state = game.result(state, [random.choice(moves)])
    yield state


@pytest.mark.parametrize(("players", "factories"), [(2, 5), (3, 7), (4, 9)])
def test_the_first_deal_fills_every_factory(players, factories):
    state = next(each for each in random_states(Azul(players), 0) if each.round)
    assert list(map(len, state.factories)) == [4] * factories


@pytest.mark.parametrize("players", [1, 5])
def test_other_numbers_of_players_are_refused(players):
    with pytest.raises(ValueError, match="2 to 4"):
        Azul(players)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_no_tile_is_ever_lost_or_made(players):
    for state in random_states(Azul(players), players):
        tiles = [spell(state.bag), spell(state.lid), state.centre, *state.factories]
        for board in state.boards:
            tiles += [*board.lines, *wall_rows(board.wall), board.floor]
        assert ["".join(tiles).count(colour) for colour in COLOURS] == [20] * 5


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_moves_are_those_that_the_rule_book_allows(players):
    game = Azul(players)
    for state in filter(lambda state: state.turn >= 0, random_states(game, 7)):
        board = state.boards[state.turn]
        rows = list(enumerate(zip(board.lines, wall_rows(board.wall), strict=True)))
        allowed = [
            (source, colour, row)
            for source, tiles in [(CENTRE, state.centre), *enumerate(state.factories)]
            for colour in set(tiles)
            for row, (line, wall) in [*rows, (FLOOR, (None, ""))]
            if row == FLOOR or (set(line) <= {colour} and len(line) <= row and colour not in wall)
        ]
        assert sorted(game.actions(state, state.turn)) == sorted(allowed)


def test_a_tile_scores_the_runs_through_it():
    random = Random(0)
    for _ in range(300):
        row, column = random.randrange(5), random.randrange(5)
        tiled = {(r, c) for r in range(5) for c in range(5) if random.random() < 0.6} - {(row, column)}
        runs = [1, 1]
        for axis, down, right in (0, 0, 1), (0, 0, -1), (1, 1, 0), (1, -1, 0):
            r, c = row + down, column + right
            while (r, c) in tiled:
                runs[axis], r, c = runs[axis] + 1, r + down, c + right
        wall = sum(1 << 5 * r + c for r, c in tiled)
        assert points(wall, CELL[row][COLOURS[(column - row) % 5]]) == (
            sum(run for run in runs if run > 1) or 1
        )


def test_lines_are_tiled_from_the_top_and_unfinished_ones_stay():
    board, spent = tile_wall(make_board(5, ["B", "WW", "KKK", "RR", ""], floor="1Y"))
    assert board == make_board(5 + 1 + 2 + 3 - 2, ["", "", "", "RR", ""], ["B", "W", "K"])
    assert sorted(spent) == sorted("WKK1Y")


def test_a_score_never_falls_below_nothing():
    assert tile_wall(make_board(2, ["B", "", "", "", ""], floor="YYYY"))[0].score == 0


def test_tiles_overflow_from_line_to_floor_to_lid_after_the_marker():
    board, lid = place(make_board(floor="YYYY"), "RRRRRR", 1, marker=True)
    assert (board.lines[1], board.floor, lid) == ("RR", "YYYY1RR", "RR")


def test_whoever_first_takes_from_the_centre_starts_the_next_round():
    state = GAME.result(dealt("BYYR"), [(0, "B", 0)])
    assert (state.centre, state.marker) == ("YYR", NOBODY)
    state = GAME.result(state, [(CENTRE, "Y", 1)])
    assert state.boards[1].floor == "1"
    state = GAME.result(state, [(CENTRE, "R", 2)])
    assert (state.turn, state.first, GAME.scores(state)) == (CHANCE, 1, [1, 0])


def test_if_nobody_takes_the_marker_the_same_player_starts():
    state = GAME.result(dealt("BBBB"), [(0, "B", 3)])
    assert (state.turn, state.first, GAME.scores(state)) == (CHANCE, 0, [1, 0])


def test_rows_columns_and_colours_earn_their_bonuses():
    assert bonus(make_board(wall=["BYRKW", "BW", "BK", "BR", "BY"]).wall) == 2 + 7 + 10


def test_a_complete_row_ends_the_game_and_breaks_a_tie():
    state = GAME.result(
        dealt(centre="W", boards=(make_board(wall=["BYRK"]), make_board(6))), [(CENTRE, "W", 0)]
    )
    assert (GAME.movers(state), GAME.scores(state), GAME.winners(state)) == ((), [5 - 1 + 2, 6], [0])


def test_players_who_never_tile_a_wall_still_finish_and_share_the_win():
    random, state = Random(0), GAME.start()
    while state.turn != OVER:
        moves = [GAME.roll(state, random)] if state.turn == CHANCE else GAME.actions(state, state.turn)
        state = GAME.result(state, moves[-1:])
    assert (state.round, GAME.winners(state)) == (MAX_ROUNDS, [0, 1])


def test_a_deal_empties_the_bag_before_the_lid_and_may_run_short():
    bag, lid = (6, 0, 0, 0, 0), (0, 5, 0, 0, 0)
    assert draw_deal(bag, lid, 4, Random(0)) == ("BBBB", "BBYY", "YYY", "")
    assert can_deal(bag, lid, 4, ("BBBB", "BBYY", "YYY", ""))
    assert not can_deal(bag, lid, 4, ("BBBY", "BBBY", "YYY", ""))


def test_a_state_does_not_fix_the_next_deal():
    state = GAME.result(GAME.start(), [(0,)])
    deals = {GAME.roll(state, Random(seed)) for seed in range(20)}
    assert len(deals) == 20 and (state.bag, state.lid) == ((20,) * 5, NO_TILES)


@pytest.mark.parametrize(
    "action", [(), (0, "W", 0), (0, "B", 5), (0.0, "B", 0), (CENTRE, "B", 0), ([], "B", 0)]
)
def test_a_malformed_or_illegal_move_is_not_allowed(action):
    assert not GAME.allows(dealt("BYYR"), action)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_playout_is_a_legal_game_from_any_state(players):
    game = Azul(players)
    for seed, state in enumerate(list(random_states(game, 1))[::9]):
        end, actions = playout(game, state, Random(seed))
        for action in actions:
            assert game.allows(state, action)
            state = game.result(state, [action])
        assert state == end and not game.movers(end)


def test_a_playout_favours_no_move():
    state = dealt("BYYR", boards=(make_board(lines=["B", "B", "RR", "B", ""]),) * 2, round=MAX_ROUNDS)
    random, moves = Random(0), GAME.actions(state, 0)
    counts = Counter(playout(GAME, state, random)[1][0] for _ in range(300 * len(moves)))
    assert set(counts) == set(moves) and all(240 < count < 360 for count in counts.values())


def test_moves_are_put_into_words_that_count_from_one():
    assert GAME.phrase((2, "K", FLOOR)) == "black from factory 3 to the floor"
    words = "3 red from the centre to line 2, 1 of them to the floor, with the marker"
    assert describe(dealt(centre="RRR"), (CENTRE, "R", 1)) == words
