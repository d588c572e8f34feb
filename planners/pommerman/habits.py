"""A model of another agent, learnt in play: how apt it is to take each kind of action."""

from collections.abc import Collection, Mapping
from math import exp
from typing import NamedTuple

PRIOR = {"safe": 1.0, "daring": 0.5, "fatal": 0.02}  # the odds of an action before anything is learnt
LEARNING_RATE = 0.5


class Kind(NamedTuple):
    safety: str  # safe, daring (it ends in a coming blast) or fatal
    move: str  # stop, bomb, kick, approach or retreat


class Habits:
    """A softmax over the kinds of the actions on offer, fitted by gradient ascent on what the agent does.

    >>> habits, offered = Habits(), {"up": Kind("safe", "kick"), "stop": Kind("safe", "stop")}
    >>> habits.learn(offered, ["stop"])
    >>> round(habits.chances(offered)["stop"], 2)
    0.62
    """

    def __init__(self) -> None:
        self._logits: dict[Kind, float] = {}

    def chances(self, offered: Mapping[str, Kind]) -> dict[str, float]:
        weights = {a: PRIOR[kind.safety] * exp(self._logits.get(kind, 0.0)) for a, kind in offered.items()}
        total = sum(weights.values())
        return {action: weight / total for action, weight in weights.items()}

    def learn(self, offered: Mapping[str, Kind], candidates: Collection[str]) -> None:
        """Learn that it chose one of the candidates. There may be several: a bounce looks like a stop."""
        chances = self.chances(offered)
        if likelihood := sum(chances[action] for action in candidates):
            for action, kind in offered.items():
                gradient = chances[action] * ((action in candidates) / likelihood - 1)
                self._logits[kind] = self._logits.get(kind, 0.0) + LEARNING_RATE * gradient
