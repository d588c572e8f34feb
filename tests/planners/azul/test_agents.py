"""Azul's agents, and the generic planners playing it."""

from functools import cache
from itertools import count
from random import Random

import pytest

from planners.azul import Azul
from planners.azul.agents import AGENTS
from planners.azul.board import FLOOR, make_board
from planners.azul.draft import WIN, Draft
from planners.azul.outlook import Forecast
from planners.azul.state import OVER
from planners.azul.table import CENTRE
from planners.game import CHANCE, lead, play
from planners.harness import budget
from planners.harness.budget import Budget, Meter
from planners.harness.spec import resolve
from planners.mcts import MctsAgent

GAME = Azul()
EMPTY = make_board()


def position(factories, centre="", ours=EMPTY, theirs=EMPTY, marker=-1):
    factories = (*factories, *[""] * (5 - len(factories)))
    changes = {"factories": factories, "centre": centre, "boards": (ours, theirs), "marker": marker}
    return GAME.start()._replace(turn=0, first=0, round=1, **changes)


def agent(spec, game=GAME, player=0):
    return resolve(spec, AGENTS)(game, player, Random(player))


def moves_of(specs, seed):
    game = Azul(len(specs))
    return list(play(game, [agent(spec, game, n) for n, spec in enumerate(specs)], Random(seed)))


@pytest.mark.parametrize("name", AGENTS)
def test_every_agent_finishes_a_game_of_three_with_a_reason_for_each_move(name):
    moves = moves_of([name if name == "greedy" else f"{name}:calls=30", "greedy", "random"], 0)
    assert moves[-1].state.turn == OVER
    assert all(move.reasons[0] for move in moves if move.movers == (0,))


@pytest.mark.parametrize(
    "specs",
    [
        ("greedy", "random"),
        ("mcts-classic:iterations=15", "random"),
        ("alphabeta:depth=1", "random"),
        ("champion:calls=100", "greedy"),
        ("champion:calls=100", "greedy", "greedy", "greedy"),
    ],
)
def test_the_better_agent_comes_out_ahead(specs):
    assert sum(lead(GAME.scores(moves_of(specs, seed)[-1].state), 0) for seed in range(2)) > 0


def test_greedy_takes_the_most_points_after_the_floor():
    state = position(["YYYY", "RRKK"], ours=make_board(wall=["B", "Y"]))
    assert agent("greedy").act(state) == (1, "R", 1)  # yellow on line 1 also scores 2, but drops three tiles


def test_the_classic_mcts_has_its_stated_settings():
    stated = {"exploration": 0.1, "iterations": 300, "depth": None, "normalise": False}
    advice = {"heuristic": "round", "ordering": "completion", "policy": "scoring"}
    generic = MctsAgent(GAME, 0, Random(0), until=lambda state: state.turn == CHANCE, **stated, **advice)
    classic, state = agent("mcts-classic"), position(["BYRR", "KKWY"], ours=make_board(wall=["B", "Y"]))
    assert (classic.act(state), classic.reason) == (generic.act(state), generic.reason)
    assert classic.random.random() == generic.random.random()


def test_the_champion_stops_well_within_its_limit(monkeypatch):
    readings = count()
    monkeypatch.setattr(budget, "perf_counter", lambda: next(readings) / 1000)
    agent("champion").act(position(["BYRR", "KKWY", "BBRW", "YKWW", "BRKY"]))
    assert 300 < next(readings) < 700


@pytest.mark.parametrize(
    ("wall", "first"),
    [
        (["B", "W", "K", "R", ""], 4),  # one step from a column
        (["B", "W", "K", "", ""], 4),  # two steps from one
        (["B", "W", "K", "BKW", ""], 4),  # a column before a row
        (["", "", "", "", "BRKW"], 4),  # a row
        (["", "", "", "BRKW", "BRK"], 3),  # one step before two
        (["", "", "", "BRK", "BRKW"], 4),
    ],
)
def test_the_classic_ordering_puts_columns_before_rows(wall, first):
    board = make_board(lines=["K", "KK", "BBB", "", ""], wall=wall)
    order = GAME.advice().orderings["completion"](position([], "Y", board, marker=1), 0)
    assert order[0] == (CENTRE, "Y", first)


def test_the_classic_ordering_puts_scoring_first_and_colours_last():
    board = make_board(lines=["", "B", "", "", ""], wall=["YRKW", "Y", "Y", "Y", ""])
    order = GAME.advice().orderings["completion"](position([], "YK", board, marker=1), 0)
    assert order[0] == (CENTRE, "Y", 4)
    assert GAME.advice().orderings["completion"](position([], "BY", board, marker=1), 0)[:3] == [
        (CENTRE, "B", 0),
        (CENTRE, "B", 1),
        (CENTRE, "Y", 4),
    ]


def test_the_classic_rollout_scores_if_it_can_and_else_spares_its_floor():
    policy = GAME.advice().policies["scoring"]
    board = make_board(lines=["K", "KK", "KKK", "KKKK", "BBB"])
    assert policy(position([], "BBBBBYRR", board, marker=1), 0, Random(0)) == (CENTRE, "B", 4)
    assert policy(position([], "YRRWWW", board, marker=1), 0, Random(0)) == (CENTRE, "Y", FLOOR)


def test_the_classic_reward_is_the_difference_in_scores_at_the_end_of_the_round():
    state = position([], "B", make_board(3, ["B", "WW", "", "", ""]), make_board(4, floor="1"))
    assert GAME.advice().heuristics["round"](state, 0)(state) == (3 + 1 + 2) - (4 - 1)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_solved_round_has_the_value_of_plain_minimax_over_the_rules(players):
    game, checked = Azul(players), 0
    for *_, root in moves_of(["greedy"] * players, players):
        if root.turn < 0 or len(set(root.centre)) + sum(len(set(each)) for each in root.factories) != 4:
            continue
        totals = Forecast(root).totals

        @cache
        def value(state, player=root.turn, totals=totals):
            if state.turn < 0:
                ahead = lead(totals(state), player)
                return ahead + WIN * ((ahead > 0) - (ahead < 0)) * (state.turn == OVER)
            values = [value(game.result(state, [move])) for move in game.actions(state, state.turn)]
            return max(values) if state.turn == player else min(values)

        verdict = Draft(root, Meter(Budget(calls=10**6))).decide()
        assert verdict.solved and verdict.lead == pytest.approx(value(root))
        assert value(game.result(root, verdict.line[:1])) == pytest.approx(value(root))
        checked += 1
    assert checked >= 3


def test_the_champion_gives_up_points_to_block_a_column_in_the_last_round():
    theirs = make_board(9, ["W", "", "", "", "YYYY"], ["BYRK", "W", "K", "R"])
    champion, state = agent("champion"), position([], "YRR", make_board(20, wall=["YK", "YK"]), theirs, 1)
    assert agent("greedy").act(state)[1] == "R"
    assert champion.act(state)[1] == "Y"
    assert "Blocks player 2, who needs that yellow for line 5" in champion.reason


def test_the_champion_leaves_the_opponent_a_heap_that_fits_nowhere():
    theirs = make_board(20, ["K", "B", "B", "B", "B"])
    champion, state = agent("champion"), position([], "YRRRRR", make_board(20), theirs, 0)
    assert champion.act(state)[1] == "Y" and "Floor trap: player 2 should lose 8 on red" in champion.reason


def test_the_champion_begins_the_long_line_that_leads_to_a_column():
    ours = make_board(9, ["K", "KK", "BBB", "", ""], ["B", "W", "K", "", "Y"])
    champion = agent("champion")
    assert champion.act(position([], "RRR", ours, marker=1)) == (CENTRE, "R", 3)
    assert "Builds long line 4, which then lacks 1" in champion.reason


@pytest.mark.parametrize(("theirs", "ends"), [(30, True), (45, False)])
def test_the_champion_ends_the_game_only_when_it_would_win(theirs, ends):
    state = position([], "W", make_board(30, wall=["BYRK"]), make_board(theirs), 1)
    assert (GAME.result(state, [agent("champion").act(state)]).turn == OVER) == ends


def test_the_champion_has_a_sound_move_when_there_is_no_time():
    assert agent("champion:seconds=1e-9").act(position(["BBBB"]))[2] in (3, 4)
