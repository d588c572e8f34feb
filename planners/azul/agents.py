"""Azul's built-in players. Each is made as `Class(game, player, random)`, and its options follow."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from planners.agents import PLANNERS
from planners.azul.advice import effect, gain
from planners.azul.rules import Azul
from planners.azul.state import Action, State
from planners.game import CHANCE, Heuristic, Ordering, Policy
from planners.harness.budget import Budget
from planners.mcts import MctsAgent

AGENTS = {
    "champion": "planners.azul.champion:Champion",
    "mcts-classic": "planners.azul.agents:ClassicMcts",
    "greedy": "planners.azul.agents:Greedy",
} | {name: agent for name, agent in PLANNERS.items() if name != "do-nothing"}  # there is no passing


class Greedy:
    """Takes the most points that one move gives, after its floor penalty; of equals, the most tiles."""

    def __init__(self, game: Azul, player: int, random: Random) -> None:
        self.game, self.player, self.random = game, player, random
        self.reason = ""

    def act(self, state: State) -> Action:
        moves = self.game.actions(state, self.player)
        move = max(moves, key=lambda move: (gain(state, move), self.random.random()))
        won, lost, placed = effect(state, move)
        self.reason = f"Best at once: wall +{won}, floor -{lost}, tiles onto a line: {placed}."
        return move


def round_is_over(state: State) -> bool:
    return state.turn == CHANCE


@dataclass(eq=False, kw_only=True)
class ClassicMcts(MctsAgent[State, Action]):
    """MCTS with 300 simulations to the end of the round, rewarded by the difference in scores there."""

    exploration: float = 0.1
    depth: int | None = None
    heuristic: str | Heuristic[State] | None = "round"
    ordering: str | Ordering[State, Action] | None = "completion"
    policy: str | Policy[State, Action] | None = "scoring"
    normalise: bool = False
    until: Callable[[State], bool] | None = round_is_over

    usual_budget = Budget(iterations=300)
