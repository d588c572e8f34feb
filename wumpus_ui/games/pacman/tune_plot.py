"""A run of `pacman tune` as a chart: everyone's fitness, generation by generation."""

from pathlib import Path

from matplotlib.ticker import MaxNLocator

from wumpus_ui.common.messages import printable
from wumpus_ui.common.plots import BLUE, GREY, INK, ORANGE, chart, dress
from wumpus_ui.games.pacman.tune_report import Report, mean_fitness


def save_plot(report: Report, path: Path) -> None:
    history = report.history
    everyone = [(number, each.fitness) for number, generation in enumerate(history) for each in generation]
    with chart(path, 5) as figure:
        axes = figure.subplots()
        axes.plot([generation[0].fitness for generation in history], "o-", color=BLUE, label="Best")
        axes.plot([mean_fitness(generation) for generation in history], "s-", color=ORANGE, label="Mean")
        numbers, fitness = zip(*everyone, strict=True)
        axes.scatter(numbers, fitness, 14, GREY, alpha=0.5, label="Individuals")

        dress(axes, printable(f"{report.task}; seed {report.settings['seed']}"), grid="y")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.set_xlabel("Generation (each plays new games, so even the best may fall)", color=INK)
        axes.set_ylabel(f"Fitness: mean score of {report.settings['games']:,} games", color=INK)
        figure.legend(loc="outside lower center", ncols=3, frameon=False, labelcolor=INK)
