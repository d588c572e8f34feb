"""The result of `capture train`, as lines of text and as JSON data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from statistics import fmean
from typing import Any

from planners.pacman.capture.lookout import Features
from planners.pacman.capture.training import Lesson
from wumpus_ui.common.messages import command_line
from wumpus_ui.common.text import Line, counted, field, table

STAGES = 10  # the most rows in the table of games


@dataclass(frozen=True)
class Report:
    opponent: str
    seed: int
    settings: Mapping[str, float]
    start: Features
    lessons: list[Lesson]
    weights_file: Path

    @property
    def weights(self) -> Features:
        return self.lessons[-1].weights

    @property
    def length(self) -> str:
        return counted(len(self.lessons), "game", commas=True)

    @property
    def play_command(self) -> str:
        return command_line("capture", "play", "--red", f"qlearning:weights={self.weights_file}")

    def in_full(self) -> list[Line]:
        size = ceil(len(self.lessons) / STAGES)
        rows = [stage(n, self.lessons[n : n + size]) for n in range(0, len(self.lessons), size)]
        games = table(["Games", "Mean reward", "Catches", "Dots lost"], rows)
        return [field("Training", f"{self.length} against {self.opponent}"), *games, [], *self.summary()]

    def summary(self) -> list[Line]:
        weights = zip(Features._fields, self.start, self.weights, strict=True)
        rows = [(name, f"{before:z,.2f}", f"{after:z,.2f}") for name, before, after in weights]
        fields = {"Seed": str(self.seed), "Weights": str(self.weights_file), "Play": self.play_command}
        return [*map(field, fields, fields.values()), *table(["Feature", "Start", "Learned"], rows)]

    def to_dict(self) -> dict[str, Any]:
        return {
            "opponent": self.opponent,
            "seed": self.seed,
            "settings": self.settings,
            "games": [lesson._asdict() | {"weights": lesson.weights._asdict()} for lesson in self.lessons],
            "start": self.start._asdict(),
            "weights": self.weights._asdict(),
            "interrupted": len(self.lessons) < self.settings["games"],
            "play": self.play_command,
        }


def stage(before: int, lessons: Sequence[Lesson]) -> list[str]:
    """Give the means of some games in a row."""
    columns = zip(*((each.reward, each.catches, each.dots_lost) for each in lessons), strict=True)
    games = f"{before + 1}-{before + len(lessons)}" if len(lessons) > 1 else str(before + 1)
    return [games, *(f"{fmean(column):z,.1f}" for column in columns)]
