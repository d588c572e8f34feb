"""A run of `pacman tune` as a chart: everyone's fitness, generation by generation."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wumpus_ui.common.messages import printable
from wumpus_ui.common.plots import BLUE, GREY, INK, ORANGE, dress
from wumpus_ui.games.pacman.tune_report import Report, mean_fitness

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def draw_fitness(report: Report) -> Figure:
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    figure = Figure(figsize=(9, 5), layout="constrained")
    axes, history = figure.subplots(), report.history
    axes.plot([generation[0].fitness for generation in history], "o-", color=BLUE, label="Best")
    axes.plot([mean_fitness(generation) for generation in history], "s-", color=ORANGE, label="Mean")
    everyone = [(number, each.fitness) for number, generation in enumerate(history) for each in generation]
    axes.scatter([x for x, _ in everyone], [y for _, y in everyone], 14, GREY, alpha=0.5, label="Individuals")

    dress(axes, printable(f"{report.task}; seed {report.settings['seed']}"), grid="y")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_xlabel("Generation (each plays new games, so even the best may fall)", color=INK)
    axes.set_ylabel(f"Fitness: mean score of {report.settings['games']:,} games", color=INK)
    figure.legend(loc="outside lower center", ncols=3, frameon=False, labelcolor=INK)
    return figure
