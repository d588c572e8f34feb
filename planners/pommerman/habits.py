"""A model of another agent, learnt in play: how apt it is to take each kind of action."""

from collections.abc import Collection, Mapping
from math import exp
from typing import NamedTuple

FIRST_GUESS = {"safe": 1.0, "daring": 0.5, "fatal": 0.02}  # it would rather live
RATE = 0.5


class Kind(NamedTuple):
    outlook: str  # safe, daring (it ends in a coming blast) or fatal
    deed: str  # stop, bomb, kick, approach or retreat


class Habits:
    """A softmax over the kinds of the actions on offer, fitted by gradient ascent on what the agent does.

    >>> habits, offered = Habits(), {"up": Kind("safe", "kick"), "stop": Kind("safe", "stop")}
    >>> habits.learn(offered, ["stop"])
    >>> round(habits.chances(offered)["stop"], 2)
    0.62
    """

    def __init__(self) -> None:
        self._leanings: dict[Kind, float] = {}

    def chances(self, offered: Mapping[str, Kind]) -> dict[str, float]:
        weights = {
            action: FIRST_GUESS[kind.outlook] * exp(self._leanings.get(kind, 0.0))
            for action, kind in offered.items()
        }
        total = sum(weights.values())
        return {action: weight / total for action, weight in weights.items()}

    def learn(self, offered: Mapping[str, Kind], suspected: Collection[str]) -> None:
        """Take note that it chose one of the suspected actions. A bounce, for one, looks like a stop."""
        chances = self.chances(offered)
        if explained := sum(chances[action] for action in suspected):
            for action, kind in offered.items():
                surprise = chances[action] * ((action in suspected) / explained - 1)
                self._leanings[kind] = self._leanings.get(kind, 0.0) + RATE * surprise
