"""Pac-Man's built-in players. Each is made as `Class(game, player, random)`, and its options follow."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from planners import agents
from planners.minimax import Decision
from planners.pacman.heuristics import FourFeatures, Weights, damp_stop, load_weights
from planners.pacman.rules import Pacman
from planners.pacman.state import STOP, State

AGENTS = {
    "champion": "planners.pacman.champion:Champion",
    **agents.PLANNERS,
    "expectimax": "planners.pacman.agents:ExpectimaxAgent",
    "alphabeta": "planners.pacman.agents:AlphaBetaAgent",
    "minimax": "planners.pacman.agents:MinimaxAgent",
}


@dataclass(eq=False, kw_only=True)
class AlphaBetaAgent(agents.AlphaBetaAgent[State, str]):
    """Adds weights for the four features, and the damping of Stop. With no limit given, the depth is 2."""

    evaluation: Annotated[Literal["features", "score"], "the heuristic, unless one is given"] = "features"
    weights: Annotated[Path | Weights | None, "a file from `pacman tune`, for evaluation=features"] = None

    usual_budget = None

    def __post_init__(self) -> None:
        if (self.depth, self.seconds, self.iterations, self.calls) == (None, None, None, None):
            self.depth = 2
        if self.heuristic is None:
            self.heuristic = self.evaluation
        elif self.evaluation != "features":
            raise ValueError(
                "evaluation and heuristic both say what a state is worth. Leave out one of them."
            )
        self.damped, self.moves = self.heuristic == "features", 0
        if self.weights is not None:
            if not self.damped:
                raise ValueError("weights belong to evaluation=features. Leave out one of the two options.")
            assert isinstance(self.game, Pacman)
            weights = load_weights(self.weights) if isinstance(self.weights, Path) else self.weights
            features = FourFeatures(self.game.layout, weights)
            self.heuristic = lambda root, player: features
        super().__post_init__()

    def decide(self, view: State) -> Decision[str]:
        decision = super().decide(view)
        if self.damped:
            decision.values[STOP] = damp_stop(decision.values[STOP], self.moves)
        self.moves += 1
        return decision


class MinimaxAgent(AlphaBetaAgent):
    prunes = False


class ExpectimaxAgent(AlphaBetaAgent):
    averages = True
