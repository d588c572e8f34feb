"""The file in which `capture train` keeps a defender's weights."""

from pathlib import Path

from planners.harness.weights import WeightsFile
from planners.pacman.capture.lookout import Features

DEFENDER_FILE = WeightsFile("wumpus-kb capture defender", Features._fields, "capture train")


def defender_json(weights: Features) -> str:
    return DEFENDER_FILE.text(weights)


def load_defender(path: Path) -> Features:
    return Features(*DEFENDER_FILE.load(path))
