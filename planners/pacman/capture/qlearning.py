"""The team `qlearning`: the attacker of `astar`, and a defender that plays the move with the greatest Q."""

from pathlib import Path
from random import Random

from planners.pacman.capture.astar import AStarTeam
from planners.pacman.capture.defender_weights import load_defender
from planners.pacman.capture.goals import Plan
from planners.pacman.capture.lookout import SENSIBLE
from planners.pacman.capture.rules import Capture, State
from planners.qlearning import QLearner


class QLearningTeam(AStarTeam):
    """`weights` is a file that `capture train` saved. The team learns nothing more as it plays."""

    def __init__(self, game: Capture, team: int, random: Random, *, weights: Path | None = None) -> None:
        super().__init__(game, team, random)
        self.random, self.lookout = random, self.defender.lookout
        self.learner = QLearner(SENSIBLE if weights is None else load_defender(weights))

    def defend(self, view: State) -> Plan:
        self.lookout.observe(view)
        options = self.lookout.options(view)
        action = self.learner.choose(options, self.random)
        return Plan(action, f"Defend: this move has the greatest Q, {self.learner.q(options[action]):.1f}.")
