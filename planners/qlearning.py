"""Approximate Q-learning (Russell and Norvig, chapter 22): Q(s, a) is a weighted sum of features.

It knows no game. A state is given as its options: the features of each legal action.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

Action = TypeVar("Action")
Vector = Sequence[float]

LARGEST_WEIGHT = 1e9


class Divergence(ValueError):
    """The weights are growing without bound."""


@dataclass
class QLearner:
    """
    >>> learner = QLearner([0.0, 1.0], alpha=0.5)
    >>> learner.learn([1, 0], reward=3, options={"wait": [0, 1], "leave": [0, -1]})
    >>> learner.weights
    [2.0, 1.0]
    """

    weights: Vector
    alpha: float = 0.01  # the learning rate
    gamma: float = 1.0  # the discount
    epsilon: float = 0.0  # the chance of a random action

    def __post_init__(self) -> None:
        for name, value in ("alpha", self.alpha), ("gamma", self.gamma), ("epsilon", self.epsilon):
            if not 0 <= value <= 1:
                raise ValueError(f"{name} must be from 0 to 1, not {value:g}.")

    def q(self, features: Vector) -> float:
        return sum(weight * feature for weight, feature in zip(self.weights, features, strict=True))

    def choose(self, options: Mapping[Action, Vector], random: Random) -> Action:
        """Pick one of the actions with the greatest Q or, with chance epsilon, any."""
        if random.random() < self.epsilon:
            return random.choice(list(options))
        best = max(map(self.q, options.values()))
        return random.choice([action for action, features in options.items() if self.q(features) == best])

    def learn(self, features: Vector, reward: float, options: Mapping[Action, Vector]) -> None:
        """Learn from an action, its reward, and the options that it led to: none if the episode ended."""
        error = reward + self.gamma * max(map(self.q, options.values()), default=0) - self.q(features)
        weights = [w + self.alpha * error * f for w, f in zip(self.weights, features, strict=True)]
        if not all(abs(weight) <= LARGEST_WEIGHT for weight in weights):
            raise Divergence("the weights are growing without bound. Lower alpha or gamma.")
        self.weights = weights
