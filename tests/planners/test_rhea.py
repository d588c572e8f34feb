from collections import Counter
from random import Random

import pytest

from planners import Game
from planners.breeding import Plan
from planners.game import Advice
from planners.harness.budget import Meter
from planners.rhea import RheaAgent, SimpleEvoAgent


class Walk(Game):
    """One player adds a number at each move. A state is all its moves so far."""

    players, idle = 1, 0

    def __init__(self, moves=100):
        self.moves, self.played = moves, []

    def start(self):
        return ()

    def movers(self, state):
        return (0,) if len(state) < self.moves else ()

    def actions(self, state, player):
        return range(-3, 4)

    def result(self, state, actions):
        self.played.append(after := (*state, *actions))
        return after

    def scores(self, state):
        return [sum(state)]

    def advice(self):
        return Advice(policies={"ones": lambda state, player, random: 1})


def rhea(game=None, seed=0, **options):
    return RheaAgent(game or Walk(), 0, Random(seed), **options)


def evaluated(agent, actions, view=()):
    agent.evaluate(plan := Plan(list(actions)), view, Meter(agent.budget))
    return plan


def plans(*fitness, length=12):
    """Each plan is full of its own fitness, so a child shows where its genes came from."""
    return [Plan([each] * length, [each], each) for each in fitness]


def children(parents, count=300, **options):
    agent = rhea(population=len(parents), **options)
    return [agent.child(parents).actions for _ in range(count)]


def test_evolution_finds_the_best_plan():
    agent = rhea(length=4, iterations=1000)
    assert (agent.act(()), agent.plans[0].actions) == (3, [3] * 4)
    assert "worth 12.00 and begins 3, 3, 3, 3" in agent.reason


def test_population_length_and_offspring_size_a_generation():
    agent = rhea(population=4, offspring=3, length=5, reevaluate=False, keep_parents=False, iterations=7)
    agent.act(())
    lines = [list(state) for state in agent.game.played if len(state) == 5]
    assert len(agent.game.played) == 35
    assert sorted(plan.actions for plan in agent.plans) == sorted([max(lines[:4], key=sum), *lines[4:]])


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [9, 8, 7]),
        ({"keep_parents": False}, [5, 4, 3]),
        ({"keep_parents": False, "elitism": True}, [9, 5, 4]),
        ({"keep_parents": False, "elitism": True, "elites": 2}, [9, 8, 5]),
    ],
)
def test_elitism_and_keeping_parents_say_who_survives(options, expected):
    survivors = rhea(population=3, **options).survivors(plans(7, 9, 8), plans(3, 4, 5))
    assert [plan.fitness for plan in survivors] == expected


def test_operators_say_what_makes_a_child():
    def traits(operators):
        made = children(plans(1, 2), operators=operators)
        return any(None in child for child in made), any({1, 2} <= set(child) for child in made)

    assert [traits(each) for each in ("mutation", "crossover", "both")] == [(1, 0), (0, 1), (1, 1)]


def test_crossovers_cut_once_twice_or_anywhere():
    def cuts(crossover):
        made = children(plans(1, 2), operators="crossover", crossover=crossover)
        return {sum(child[i] != child[i + 1] for i in range(11)) for child in made}

    assert (cuts("one-point"), cuts("two-point")) == ({1}, {2})
    assert max(cuts("uniform")) > 6


def test_mutation_has_a_rate_and_a_count():
    def changes(**options):
        return [child.count(None) for child in children(plans(1), **options)]

    assert sum(changes()) / 300 == pytest.approx(12 * 0.3, abs=0.3)
    assert sum(changes(mutation_rate=0.75)) / 300 == pytest.approx(9, abs=0.3)
    assert (min(changes(mutation_rate=0.1)), min(changes(mutation_rate=0.1, mutation_genes=2))) == (0, 2)
    for mutation in "one-gene", "softmax":
        assert set(changes(mutation=mutation)) == {1}
        assert set(changes(mutation=mutation, mutation_genes=3)) == {3}


def test_softmax_mutation_favours_early_genes():
    def early(mutation):
        return sum(None in child[:3] for child in children(plans(1), mutation=mutation)) / 300

    assert (early("one-gene"), early("softmax")) == pytest.approx((0.25, 0.64), abs=0.08)


def test_a_gene_stays_in_one_piece():
    made = children(plans(1, 2, length=7), length=7, gene_size=3, crossover="uniform")
    assert all(len(child) == 7 and len(set(child[:3])) == len(set(child[3:6])) == 1 for child in made)
    assert any(len(set(child)) == 3 for child in made)


@pytest.mark.parametrize(
    ("options", "shares"),
    [
        ({"selection": "rank"}, [1 / 6, 2 / 6, 3 / 6]),
        ({"selection": "roulette"}, [0, 0.1, 0.9]),
        ({"tournament": 0.4}, [1 / 3] * 3),
        ({"tournament": 0.7}, [0, 1 / 3, 2 / 3]),
        ({"tournament": 1}, [0, 0, 1]),
    ],
)
def test_selection_gives_each_parent_its_share(options, shares):
    made = children(plans(0, 1, 9), 1000, operators="mutation", mutation_rate=0, **options)
    counts = Counter(child[0] for child in made)
    assert [counts[each] / 1000 for each in (0, 1, 9)] == pytest.approx(shares, abs=0.05)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, 12),
        ({"value": "delta"}, 2),
        ({"value": "average"}, 12.25),
        ({"value": "minimum"}, 11),
        ({"value": "maximum"}, 14),
        ({"value": "discounted", "discount": 0.5}, 1 + 3 / 2 - 2 / 4),
    ],
)
def test_a_plan_is_valued_by_the_states_on_its_way(options, expected):
    agent = rhea(Walk(moves=4), length=4, **options)  # the game ends first: 10, then 11, 14, 12 and 12 again
    assert evaluated(agent, [1, 3, -2, 3], view=(10,)).fitness == expected


@pytest.mark.parametrize(
    ("update", "expected"), [("last", 2), ("average", 3), ("minimum", 1), ("maximum", 6)]
)
def test_an_update_joins_the_evaluations(update, expected):
    agent = rhea(length=1, update=update)
    agent.evaluate(plan := Plan([2], [1, 6]), (), Meter(agent.budget))
    assert plan.fitness == expected


def test_only_reevaluation_plays_a_parent_again():
    again, once = rhea(), rhea(reevaluate=False)
    again.act(()), once.act(())
    assert len(again.plans[0].values) > len(once.plans[0].values) == 1


def test_an_illegal_action_is_replaced_for_good():
    plan = evaluated(agent := rhea(length=2), [99, 2])
    assert plan.actions[0] in range(-3, 4) and agent.game.played[-1] == tuple(plan.actions)


def test_extra_rollouts_have_a_length_and_repeats():
    def outcome(**options):
        agent = rhea(length=4, **options)
        return evaluated(agent, [0] * 4).fitness, len(agent.game.played)

    assert (outcome(), outcome(rollouts=True)) == ((0, 4), (2, 6))
    assert outcome(rollouts=True, rollout_length=5, rollout_repeats=3) == (5, 19)
    assert outcome(rollouts=True, rollout_length=50, policy="random")[0] < 50


@pytest.mark.parametrize("shift", [True, False])
def test_the_shift_buffer_starts_from_the_rest_of_the_last_plan(shift):
    agent = rhea(shift=shift, iterations=1)
    state = (agent.act(()),)
    rest = agent.plans[0].actions[1:]
    agent.act(state)
    assert (agent.plans[0].actions[:-1] == rest) == shift


def test_osla_and_mcts_propose_a_better_start_than_chance():
    def start(**options):
        agent = rhea(mutation_rate=0, length=3, iterations=400, **options)  # so the first plan stays
        agent.act(())
        return agent.plans[0].actions

    assert start(init="osla") == [3, 3, 3] != start()
    assert start(init="mcts", init_depth=2)[:2] == [3, 3]


@pytest.mark.parametrize(("budget", "simulations"), [({"iterations": 40}, 10), ({"calls": 80}, 10)])
def test_mcts_gets_its_depth_and_its_share_of_the_budget(budget, simulations):
    agent = rhea(init="mcts", init_depth=2, init_share=0.25, length=3, **budget)
    agent.act(())
    assert [len(state) for state in agent.game.played[:23]] == [1, 2] * simulations + [1, 2, 3]


@pytest.mark.parametrize("steps", [0, 1, 2])
def test_osla_gets_its_share_of_the_iterations(steps):
    agent = rhea(init="osla", init_share=steps / 4, length=3, iterations=4)
    agent.act(())
    assert len(agent.game.played) == steps * len(agent.game.actions((), 0)) + (4 - steps) * 3


@pytest.mark.parametrize("skip", ["repeat", "null", "random", "sequence"])
def test_skipped_frames_are_played_without_thought(skip):
    agent = rhea(frame_skip=5, skip=skip, iterations=9)
    first, thought = agent.act(()), len(agent.game.played)
    following = agent.plans[0].actions[1:6]
    skipped = [agent.act(()) for _ in range(5)]
    kinds = {"repeat": [first] * 5, "null": [0] * 5, "sequence": following}
    assert next((kind for kind in kinds if kinds[kind] == skipped), "random") == skip
    assert len(agent.game.played) == thought
    agent.act(())
    assert len(agent.game.played) == 2 * thought


def test_a_plan_is_played_with_the_frames_that_will_be_skipped():
    evaluated(agent := rhea(length=2, frame_skip=2, skip="repeat"), [1, 2])
    assert agent.game.played[-1] == (1, 1, 1, 2, 2, 2)


def test_opponents_move_at_random_or_by_the_policy():
    class Pair(Walk):
        players = 2

        def movers(self, state):
            return 0, 1

    for opponents, replies in ("policy", {1}), ("random", set(range(-3, 4))):
        rhea(game := Pair(), opponents=opponents, iterations=9).act(())
        assert {state[-1] for state in game.played} == replies


def test_simple_evo_makes_120_evaluations_of_20_moves_and_always_mutates():
    agent = SimpleEvoAgent(Walk(), 0, Random(0))
    agent.act(())
    assert len(agent.game.played) == 120 * 20
    assert (agent.mutation_rate, agent.mutation_genes, agent.value) == (0.4, 1, "discounted")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"population": 0}, "population must be from 1 to 10000, not 0"),
        ({"gene_size": 13}, "gene_size must be from 1 to 12"),
        ({"mutation_genes": 5, "gene_size": 3}, "mutation_genes must be from 0 to 4"),
        ({"discount": float("nan")}, "discount must be from 0 to 1"),
        ({"elitism": True}, "Make population 2 or more"),
        ({"operators": "crossover"}, "needs two parents"),
    ],
)
def test_impossible_options_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        rhea(**options)
