from random import Random

import pytest

from benchmarks.tictactoe import TicTacToe
from planners import CHANCE, Budget, Game, alphabeta
from planners.game import Advice
from planners.harness.budget import Meter
from planners.mcts import MctsAgent


class Tree(Game):
    """A game written out: a node is (movers, {actions: node}), and a leaf is a list of scores."""

    def __init__(self, tree):
        self.tree = tree

    def at(self, state):
        node = self.tree
        for actions in state:
            node = node[1][actions]
        return node

    def start(self):
        return ()

    def movers(self, state):
        return () if isinstance(node := self.at(state), list) else node[0]

    def actions(self, state, player):
        movers, branches = self.at(state)
        return sorted({actions[movers.index(player)] for actions in branches})

    def result(self, state, actions):
        return *state, "".join(actions)

    def scores(self, state):
        return node if isinstance(node := self.at(state), list) else [0, 0]


def turn(mover, **branches):
    return (mover,), {action: [b, -b] if isinstance(b, int | float) else b for action, b in branches.items()}


def choices(game, view=(), seeds=8, **options):
    return {MctsAgent(game, 0, Random(seed), **options).act(view) for seed in range(seeds)}


def visits(game, **options):
    agent = MctsAgent(game, 0, Random(0), **options)
    return {arm.action: arm.visits for arm in agent.search(game.start(), Meter(agent.budget)).arms}


@pytest.mark.parametrize("seed", range(20))
def test_it_plays_a_move_that_minimax_finds_best(seed):
    game, random = TicTacToe(), Random(seed)
    state = game.start()
    for ply in range(1 + seed % 4):
        state = game.result(state, [random.choice(game.actions(state, ply % 2))])
    [player] = game.movers(state)
    oracle = alphabeta(game, state, player, 9)
    assert oracle.values[MctsAgent(game, player, random, iterations=3000).act(state)] == oracle.value


@pytest.mark.parametrize("seed", range(10))
def test_with_dice_it_plays_a_move_near_the_best_by_expectiminimax(seed):
    random = Random(seed)

    def grow(movers):
        return turn(movers[0], **{a: grow(movers[1:]) for a in "abc"}) if movers else random.random()

    game = Tree(grow([0, CHANCE, 1, 0]))
    oracle = alphabeta(game, (), 0, 2)
    assert oracle.values[MctsAgent(game, 0, random, iterations=3000).act(())] > oracle.value - 0.03


CALL = turn(CHANCE, h=turn(0, h=1, t=-1), t=turn(0, h=-1, t=1))  # call a coin that has been tossed


def test_it_plans_to_answer_a_roll_that_it_will_see_unless_the_tree_is_open():
    game = Tree(turn(0, c=CALL, s=0.4))
    assert choices(game) == {"c"}
    assert choices(game, tree="open") == {"s"}


def test_it_does_not_plan_to_answer_a_roll_that_will_be_hidden():
    class Covered(Tree):
        def view(self, state, player, random):
            return state[:1]

    assert choices(Covered(turn(0, c=CALL, s=0.4))) == {"s"}


def test_it_averages_over_guesses_and_pays_for_a_look():
    class Dealt(Tree):
        def view(self, state, player, random):
            return state if "l" in state else ("?", *state[1:])

        def guess(self, view, player, random):
            return random.choice("ht"), *view[1:]

    def hand(h):
        return turn(0, h=h, t=-h, w=turn(0, h=h, t=-h), l=turn(0, h=h - 0.4, t=-h - 0.4))

    assert choices(Dealt(turn(CHANCE, h=hand(1), t=hand(-1))), ("?",), iterations=600) == {"l"}


def test_a_simultaneous_opponent_does_not_know_its_choice():
    pennies = {"hh": [1, -1], "ht": [-1, 1], "th": [-1, 1], "tt": [1, -1]}  # worth 0, but -1 to one who shows
    assert choices(Tree(turn(0, p=((0, 1), pennies), s=-0.5)), iterations=2000) == {"p"}


@pytest.mark.parametrize("ordering", ["random", lambda state, player: "ab"])
def test_simultaneous_opponents_play_for_their_own_scores(ordering):
    game = Tree(((0, 1), {"aa": [9, 0], "ab": [0, 1], "ba": [1, 0], "bb": [1, 1]}))  # b is dominant for 1
    assert choices(game, iterations=2000, seeds=3, ordering=ordering, exploration=0.5) == {"b"}
    assert choices(game, opponents="random") == {"a"}


def test_random_opponents_are_expected_to_miss_a_refutation():
    game = Tree(turn(0, r=turn(1, a=1, b=1, c=1, d=-1), s=0))
    assert (choices(game, iterations=500), choices(game, opponents="random")) == ({"s"}, {"r"})


def test_an_open_tree_plays_only_what_is_legal_after_each_roll():
    game = Tree(turn(0, c=turn(CHANCE, h=turn(0, a=1, b=0), t=turn(0, c=0, d=1)), s=0.7))
    assert choices(game, tree="open", iterations=500) == {"c"}


PATIENCE = Tree(turn(0, n=1, w=turn(0, w=turn(0, w=5))))


def test_depth_and_until_end_a_simulation():
    assert (choices(PATIENCE, depth=2), choices(PATIENCE, depth=3)) == ({"n"}, {"w"})
    assert choices(PATIENCE, depth=None) == {"w"}
    assert choices(PATIENCE, depth=None, until=lambda state: len(state) == 2) == {"n"}


def test_exploration_evens_out_the_visits_and_normalising_ignores_the_scale():
    small, large = Tree(turn(0, a=0, b=1)), Tree(turn(0, a=0, b=1024))
    assert 1 == visits(small, exploration=0)["a"] < visits(small)["a"] < visits(small, exploration=20)["a"]
    assert visits(large) == visits(small)
    assert visits(large, normalise=False)["a"] == 1


class Advised(Tree):
    def advice(self):
        return Advice(
            heuristics={"contrary": lambda root, player: lambda state: -self.scores(state)[player]},
            orderings={"backwards": lambda state, player: self.actions(state, player)[::-1]},
            policies={"last": lambda state, player, random: self.actions(state, player)[-1]},
        )


def test_the_games_advice_is_the_default_and_can_be_declined():
    game = Advised(turn(0, a=0, b=1, c=2))
    assert (choices(game), choices(game, heuristic="score")) == ({"a"}, {"c"})
    assert choices(game, iterations=1) == {"c"}
    assert choices(game, iterations=1, ordering="random", seeds=20) == {"a", "b", "c"}
    game = Advised(turn(0, g=turn(0, a=-1, b=1), s=0))
    assert choices(game, heuristic="score", iterations=2) == {"g"}
    assert choices(game, heuristic="score", iterations=2, policy="random") == {"g", "s"}


def test_lead_counts_the_best_opponents_score():
    game = Tree(turn(0, a=[3, 5], b=[2, 0]))
    assert (choices(game), choices(game, heuristic="lead")) == ({"a"}, {"b"})


@pytest.mark.parametrize(
    ("option", "names"),
    [("heuristic", "contrary, score, lead"), ("ordering", "backwards, random"), ("policy", "last, random")],
)
def test_a_wrong_name_lists_the_right_ones(option, names):
    with pytest.raises(ValueError, match=f"no {option} 'x'. Choose from {names}"):
        MctsAgent(Advised([0, 0]), 0, Random(0), **{option: "x"})


def test_the_root_counts_every_simulation_once():
    agent = MctsAgent(TicTacToe(), 0, Random(0))
    root = agent.search(agent.game.start(), Meter(Budget(iterations=77)))
    assert sum(arm.visits for arm in root.arms) == root.visits == 77
