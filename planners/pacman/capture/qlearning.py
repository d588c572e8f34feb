"""The team `qlearning`: the attacker of `astar`, and a defender that plays the move with the greatest Q."""

from pathlib import Path
from random import Random

from planners.harness.weights import WeightsFile
from planners.pacman.capture.astar import AStarTeam
from planners.pacman.capture.goals import Plan
from planners.pacman.capture.lookout import SENSIBLE, Features
from planners.pacman.capture.rules import Capture, State
from planners.qlearning import QLearner

DEFENDER_FILE = WeightsFile("wumpus-kb capture defender", Features._fields, "capture train")


def defender_json(weights: Features) -> str:
    return DEFENDER_FILE.text(weights)


def load_defender(path: Path) -> Features:
    return Features(*DEFENDER_FILE.load(path))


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
        reason = f"Defend: this move has the greatest Q, {self.learner.q(options[action]):.1f}."
        return Plan(action, self.lookout.name_post(view, reason))
