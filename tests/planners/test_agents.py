import re
from random import Random

import pytest

from benchmarks.tictactoe import TicTacToe
from planners import CHANCE, Game, alphabeta, play
from planners.agents import PLANNERS
from planners.harness import budget
from planners.harness.spec import resolve
from planners.pacman import Match, Pacman
from planners.pacman.mazes import open_layout

THINKERS = [name for name in PLANNERS if name not in ("random", "do-nothing")]
SPECS = [f"{name}:" for name in PLANNERS] + [
    "rhea:init=mcts,",
    "rhea:init=osla,population=3,",
    "mcts:tree=open,",
]


class Auction(Game):
    """Three bid at once, a die is rolled in secret, and a bid of 3 puts the bidder out for the long rest."""

    players, idle = 3, 0

    def __init__(self, rounds=3):
        self.rounds, self.calls = rounds, 0

    def start(self):
        return 0, (0, 1, 2), (0, 0, 0), 1

    def movers(self, state):
        tick, bidders, _, _ = state
        return () if tick == 2 * self.rounds or len(bidders) < 2 else (CHANCE,) if tick % 2 else bidders

    def actions(self, state, player):
        return (1, 2) if player == CHANCE else (0, 1, 3) if state[0] % 4 else (0, 2)

    def result(self, state, actions):
        self.calls += 1
        tick, bidders, scores, die = state
        if tick % 2:
            return tick + 1, bidders, scores, actions[0]
        bids = dict(zip(bidders, actions, strict=True))
        assert all(bid in self.actions(state, bidder) for bidder, bid in bids.items())
        scores = tuple(score + die * bids.get(player, 0) for player, score in enumerate(scores))
        return tick + 1, tuple(bidder for bidder in bidders if bids[bidder] < 3), scores, die

    def scores(self, state):
        return state[2]

    def view(self, state, player, random):
        return *state[:3], None

    def guess(self, view, player, random):
        return *view[:3], random.choice((1, 2))


def make(spec, game, player=0, seed=0):
    return resolve(spec, PLANNERS)(game, player, Random(seed))


@pytest.mark.parametrize("limit", ["iterations=1", "iterations=3", "calls=1", "calls=60", "seconds=0.001"])
@pytest.mark.parametrize("spec", SPECS)
def test_every_planner_plays_a_whole_game_and_gives_reasons(spec, limit):
    game = Auction()
    moves = list(play(game, [make(spec + limit, game, player) for player in range(3)], Random(0)))
    assert all(all(move.reasons) for move in moves if CHANCE not in move.movers)
    assert not game.movers(moves[-1].state)


@pytest.mark.parametrize("spec", [*(f"{name}:" for name in THINKERS if name != "osla"), "osla:samples=999,"])
def test_each_kind_of_budget_is_kept(spec, monkeypatch):
    def calls(limit):
        game = Auction(rounds=500)
        monkeypatch.setattr(budget, "perf_counter", lambda: game.calls / 1000)  # a call takes a millisecond
        make(spec + limit, game).act(game.view(game.start(), 0, None))
        return game.calls

    assert calls("calls=50") == 50
    assert calls("seconds=0.0505") == 51
    assert 0 < calls("iterations=1") < calls("iterations=3")


@pytest.mark.parametrize("name", THINKERS)
def test_every_thinker_takes_a_win(name):
    assert make(name, TicTacToe()).act((0o003, 0o030, (0,))) == 2


@pytest.mark.parametrize("name", THINKERS)
def test_a_reason_names_actions_in_the_games_words(name):
    class Worded(TicTacToe):
        def phrase(self, action):
            return f"square {action + 1}"

    (agent := make(name, Worded())).act((0o003, 0o030, (0,)))
    assert "square 3" in agent.reason


def test_osla_breaks_ties_at_random():
    game = TicTacToe()
    assert {make("osla", game, seed=seed).act(game.start()) for seed in range(80)} == set(range(9))


def test_osla_averages_its_samples():
    game = Auction()
    (agent := make("osla:samples=400", game)).act(game.view(game.start(), 0, None))
    worth = re.fullmatch(r"Depth 1: 2 (.*), 0 0.0.", agent.reason)[1]
    assert float(worth) == pytest.approx(3, abs=0.25)  # one try gives 2 or 4


def test_do_nothing_needs_an_idle_action():
    assert make("do-nothing", game := Auction()).act(game.start()) == 0
    with pytest.raises(ValueError, match="no action that does nothing"):
        make("do-nothing", TicTacToe())


def test_a_search_ends_where_chance_cannot_be_listed():
    class Unlisted(Auction):
        def chances(self, state, player):
            raise AssertionError

        def roll(self, state, random):
            return 1

    assert alphabeta(Unlisted(), Unlisted().start(), 0, 3).values == {0: 0, 2: 2}


def test_a_search_keeps_to_its_depth_when_the_player_is_out():
    game = Auction(rounds=500)
    assert alphabeta(game, (2, (0, 1, 2), (0, 0, 0), 1), 0, 2).values[3] == 3


@pytest.mark.parametrize("spec", ["mcts:iterations=20,depth=3", "rhea:iterations=20,length=3", "osla"])
def test_pacman_is_cleared_with_only_a_heuristic(spec):
    assert Match(Pacman(open_layout("small"), ghosts=0), spec, seed=1).finish().outcome == "win"
