from random import Random

import pytest

from planners.qlearning import Divergence, QLearner


def test_with_a_feature_for_each_action_it_learns_the_true_values():
    """A corridor of three cells. Leaving by the right end pays 1; the left end is a wall."""

    def options(cell):
        return {step: [(cell, step) == (c, s) for c in range(3) for s in (-1, 1)] for step in (-1, 1)}

    learner, random, cell = QLearner([0] * 6, alpha=0.5, gamma=0.5, epsilon=1), Random(0), 0
    for _ in range(2000):
        step = learner.choose(options(cell), random)
        to = max(cell + step, 0)
        learner.learn(options(cell)[step], to == 3, {} if to == 3 else options(to))
        cell = to % 3
    assert learner.weights == pytest.approx([1 / 8, 1 / 4, 1 / 8, 1 / 2, 1 / 4, 1])


def test_without_exploration_it_picks_among_the_best():
    options, random = {"a": [1], "b": [0], "c": [1]}, Random(0)
    assert {QLearner([2]).choose(options, random) for _ in range(30)} == {"a", "c"}


def test_divergence_is_reported_and_leaves_finite_weights():
    learner = QLearner([1.0], alpha=1)
    with pytest.raises(Divergence, match="Lower alpha"):
        for _ in range(100):
            learner.learn([1], 0, {"on": [2]})
    assert learner.weights[0] <= 1e9


@pytest.mark.parametrize("setting", [{"alpha": -0.1}, {"gamma": 1.5}, {"epsilon": float("nan")}])
def test_a_setting_out_of_range_is_refused(setting):
    with pytest.raises(ValueError, match=f"{next(iter(setting))} must be from 0 to 1"):
        QLearner([0], **setting)
