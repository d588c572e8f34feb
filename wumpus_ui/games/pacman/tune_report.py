"""The result of `pacman tune`, as lines of text and as JSON data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from planners.harness.statistics import estimate
from planners.pacman.fitness import Comparison, Contestant
from planners.pacman.heuristics import Weights
from planners.tuning import Generation
from wumpus_ui.common.estimates import estimate_cells, estimate_data, verdict
from wumpus_ui.common.messages import command_line
from wumpus_ui.common.text import Line, counted, field, table


def mean_fitness(generation: Generation) -> float:
    return fmean(individual.fitness for individual in generation)


@dataclass(frozen=True)
class Report:
    layout: str  # as the user named it
    settings: Mapping[str, Any]
    history: Sequence[Generation]
    comparison: Comparison
    weights_file: Path

    @property
    def task(self) -> str:
        kind = self.settings["ghost-kind"]
        ghosts = counted(self.settings["ghosts"], f"{kind} ghost", commas=True)
        return f"{self.settings['agent']} in {self.layout}, against {ghosts}"

    @property
    def play_command(self) -> str:
        agent = self.settings["agent"].rstrip(":,")
        spec = f"{agent}{',' if ':' in agent else ':'}weights={self.weights_file}"
        ghosts = "--ghosts", str(self.settings["ghosts"]), "--ghost-kind", self.settings["ghost-kind"]
        return command_line("pacman", "play", self.layout, "--agent", spec, *ghosts)

    def in_full(self) -> list[Line]:
        figures = ((each[0].fitness, mean_fitness(each)) for each in self.history)
        rows = [(str(n), f"{best:z,.1f}", f"{mean:z,.1f}") for n, (best, mean) in enumerate(figures)]
        generations = table(["Generation", "Best fitness", "Mean fitness"], rows)
        return [field("Tuning", self.task), *generations, [], *self.summary()]

    def summary(self) -> list[Line]:
        start, tuned = self.comparison
        rows = [
            (name, *(f"{weight:z,.1f}" for weight in weights), *estimate_cells(estimate(scores)))
            for name, (weights, scores) in (("starting best", start), ("tuned", tuned))
        ]
        gain, interval = estimate_cells(self.comparison.gain, sign="+")
        outcome = verdict(self.comparison.gain)
        games = counted(len(tuned.scores), "unseen game", commas=True)
        return [
            field("Seed", str(self.settings["seed"])),
            field("Weights", str(self.weights_file)),
            field("Play", self.play_command),
            *table(["", *Weights._fields, "Mean score", "95% interval"], rows),
            [],
            field("Gain", f"{gain} a game in {games} (95% interval {interval}): {outcome}"),
        ]

    def to_dict(self) -> dict[str, Any]:
        def contestant(each: Contestant) -> dict[str, object]:
            return {"weights": each.weights._asdict(), **estimate_data(estimate(each.scores))}

        return {
            "layout": self.layout,
            "seed": self.settings["seed"],
            "settings": self.settings,
            "generations": [{"best": each[0].fitness, "mean": mean_fitness(each)} for each in self.history],
            "test_games": len(self.comparison.tuned.scores),
            "start": contestant(self.comparison.start),
            "tuned": contestant(self.comparison.tuned),
            "gain": estimate_data(self.comparison.gain),
            "play": self.play_command,
        }
