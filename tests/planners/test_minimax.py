from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planners import CHANCE, Budget, Game, alphabeta, expectimax, minimax, play
from planners.game import Forfeit
from planners.minimax import Search


class Lattice(Game):
    """A random game on few states, so that lines often meet: with turns, joint moves and chance."""

    players = 3

    def __init__(self, seed):
        self.seed = seed

    def noise(self, key, size):
        return hash((self.seed, key)) // 7 % size  # the hash of integers is the same in every run

    def start(self):
        return 0, 0

    def movers(self, state):
        tick, place = state
        if tick and self.noise(state, 20) == 0:
            return ()
        possible = [(0,), (0, 1), (2, 0)] if tick % 2 == 0 else [(1,), (CHANCE,), (1, 2)]
        return possible[(place + self.seed) % 3]

    def actions(self, state, player):
        return range(2 + (state[1] + player) % 2)

    def chances(self, state, player):
        return [(0, 0.25), (1, 0.75)] if player == CHANCE else super().chances(state, player)

    def result(self, state, actions):
        return state[0] + 1, self.noise((state, tuple(actions)), 5)

    def scores(self, state):
        return [self.noise((state, 0, 0), 9) - 4, 0, 0]


def by_definition(game, state, depth, averaging, only=None):
    """The value for player 0, written straight from the definition."""
    movers = game.movers(state)
    counts = 0 in movers or len(movers) > 1
    if not movers or (counts and not depth):
        return game.scores(state)[0]
    others = [mover for mover in movers if mover != 0]

    def after(own):
        total, worst = 0, float("inf")
        for replies in product(*(game.chances(state, mover) for mover in others)):
            chosen, chance = {0: own}, 1
            for mover, (action, p) in zip(others, replies, strict=True):
                chosen[mover], chance = action, chance * p
            following = game.result(state, [chosen[mover] for mover in movers])
            value = by_definition(game, following, depth - counts, averaging)
            total, worst = total + chance * value, min(worst, value)
        return total if averaging or others == [CHANCE] else worst

    return max(map(after, (game.actions(state, 0) if only is None else [only]) if 0 in movers else [None]))


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.integers(1, 3))
def test_every_search_gives_the_values_of_the_definition(seed, depth):
    game = Lattice(seed)
    for search in minimax, alphabeta, expectimax:
        expected = {
            a: by_definition(game, (0, 0), depth, search is expectimax, a) for a in game.actions((0, 0), 0)
        }
        assert search(game, (0, 0), 0, depth).values == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(12))
def test_the_table_and_the_ordering_save_calls_and_change_no_value(seed):
    game = Lattice(seed)
    plain = Search(game, 0, remember=False).decide((0, 0), 4)
    assert alphabeta(game, (0, 0), 0, 4).calls <= plain.calls
    assert alphabeta(game, (0, 0), 0, Budget(iterations=4)).values == plain.values


def test_a_counted_budget_is_kept_and_gives_the_last_whole_depth():
    game = Lattice(1)
    decision = alphabeta(game, (0, 0), 0, Budget(calls=300))
    assert (decision.calls, decision.values) == (300, minimax(game, (0, 0), 0, decision.depth).values)
    assert alphabeta(game, (0, 0), 0, Budget(calls=1)).depth == 0


def test_a_time_budget_ends_the_deepening(monkeypatch):
    ticks = iter(range(10**6))
    monkeypatch.setattr("planners.harness.budget.perf_counter", lambda: next(ticks))
    assert 100 < expectimax(Lattice(1), (0, 0), 0, Budget(seconds=200)).calls <= 200


@pytest.mark.parametrize("limits", [{}, {"seconds": 0}, {"calls": -1}, {"seconds": float("nan")}])
def test_a_budget_needs_a_positive_limit(limits):
    with pytest.raises(ValueError, match="budget"):
        Budget(**limits)


class Pennies(Game):
    """Chance hides a coin from player 1; then both call it at once."""

    def start(self):
        return None, None

    def movers(self, state):
        return (CHANCE,) if state[0] is None else () if state[1] else (0, 1)

    def actions(self, state, player):
        return "heads", "tails"

    def result(self, state, actions):
        return (actions[0], None) if state[0] is None else (state[0], tuple(actions))

    def scores(self, state):
        return [call == state[0] for call in state[1] or (None, None)]

    def view(self, state, player, random):
        return ("?", None) if player else state


class Caller:
    def act(self, view):
        self.reason = f"I see {view[0]}"
        return view[0] if view[0] != "?" else "heads"


def test_the_referee_rolls_for_chance_and_shows_each_agent_only_its_view():
    ends = [list(play(Pennies(), [Caller(), Caller()], Random(seed)))[-1] for seed in range(20)]
    assert {tuple(Pennies().scores(move.state)) for move in ends} == {(True, True), (True, False)}
    assert {move.reasons[1] for move in ends} == {"I see ?"}


@pytest.mark.parametrize(("act", "cause"), [(lambda view: "edge", "not a legal action"), (abs, "raised")])
def test_an_agent_that_fails_forfeits(act, cause):
    faulty = Caller()
    faulty.act = act
    with pytest.raises(Forfeit, match=f"player 1 .*{cause}"):
        list(play(Pennies(), [Caller(), faulty], Random(0)))


class Monologue(Game):
    """Player 0 moves once, and then player 1 moves `length` times; and so on, for ever."""

    def __init__(self, length):
        self.length = length

    def start(self):
        return 0

    def movers(self, moves):
        return (1,) if moves % (self.length + 1) else (0,)

    def actions(self, moves, player):
        return ["speak"]

    def result(self, moves, actions):
        return moves + 1

    def scores(self, moves):
        return moves, -moves


def test_deepening_stops_at_the_last_depth_that_the_stack_can_hold():
    decision = alphabeta(Monologue(99), 0, 0, Budget(calls=10**6))
    assert decision.value == 100 * decision.depth > 0


@pytest.mark.parametrize("limit", [1, Budget(calls=10**6)])
def test_a_turn_that_never_comes_back_is_named(limit):
    with pytest.raises(ValueError, match="without player 0"):
        minimax(Monologue(10**9), 0, 0, limit)
