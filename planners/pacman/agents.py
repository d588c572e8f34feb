"""Pac-Man's built-in players. Each is made as `Class(game, player, random)`, and its options follow."""

from pathlib import Path
from random import Random
from typing import Literal

from planners.budget import Budget
from planners.minimax import Decision, Search
from planners.pacman.heuristics import FourFeatures, Weights, damp_stop, load_weights
from planners.pacman.rules import STOP, Pacman, State

AGENTS = {
    "champion": "planners.pacman.champion:Champion",
    "expectimax": "planners.pacman.agents:ExpectimaxAgent",
    "alphabeta": "planners.pacman.agents:AlphaBetaAgent",
    "minimax": "planners.pacman.agents:MinimaxAgent",
    "random": "planners.pacman.agents:RandomAgent",
}


def explain(decision: Decision[str]) -> str:
    ranked = sorted(decision.values.items(), key=lambda pair: -pair[1])
    return f"Depth {decision.depth}: " + ", ".join(f"{action} {value:.1f}" for action, value in ranked) + "."


class RandomAgent:
    def __init__(self, game: Pacman, player: int, random: Random) -> None:
        self.game, self.random = game, random
        self.reason = "Chosen at random."

    def act(self, state: State) -> str:
        return self.random.choice(self.game.actions(state, 0))


class AlphaBetaAgent:
    """Searches to `depth` (2 if no limit is given), or ever deeper within `seconds` or `calls`."""

    averages, prunes = False, True

    def __init__(
        self,
        game: Pacman,
        player: int,
        random: Random,
        *,
        depth: int | None = None,
        seconds: float | None = None,
        calls: int | None = None,
        evaluation: Literal["features", "score"] = "features",
        weights: Path | Weights | None = None,
    ) -> None:
        fixed = seconds is None and calls is None
        self.limit = (depth or 2) if fixed else Budget(seconds=seconds, calls=calls, iterations=depth)
        self.damped = evaluation == "features"
        if weights is not None and not self.damped:
            raise ValueError("weights belong to evaluation=features. Leave out one of the two options.")
        chosen = load_weights(weights) if isinstance(weights, Path) else weights or Weights()
        self.search = Search(
            game,
            player,
            FourFeatures(game, chosen) if self.damped else None,
            opponents=game.chances if self.averages else None,
            prune=self.prunes,
            remember=self.prunes,
        )
        if depth is not None:
            self.search.check_depth(depth)
        self.random, self.moves, self.reason = random, 0, ""

    def act(self, state: State) -> str:
        decision = self.search.decide(state, self.limit)
        values = decision.values
        if self.damped:
            values[STOP] = damp_stop(values[STOP], self.moves)
        self.moves += 1
        self.reason, best = explain(decision), decision.value
        return self.random.choice([action for action in values if values[action] == best])


class MinimaxAgent(AlphaBetaAgent):
    prunes = False


class ExpectimaxAgent(AlphaBetaAgent):
    averages = True
