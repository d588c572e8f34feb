"""A run of `capture train` as a chart: the reward and the weights, game by game."""

from pathlib import Path
from statistics import fmean

from matplotlib.ticker import MaxNLocator

from planners.pacman.capture.lookout import Features
from wumpus_ui.common.messages import printable
from wumpus_ui.common.plots import BLUE, GREY, INK, ORANGE, chart, dress
from wumpus_ui.games.capture.train_report import Report

WINDOW = 20  # games in the running mean
LOOKS = (BLUE, "-"), (ORANGE, "-"), (INK, "-"), (BLUE, "--"), (ORANGE, "--"), (INK, "--"), (GREY, "-")


def save_plot(report: Report, path: Path) -> None:
    rewards = [lesson.reward for lesson in report.lessons]
    games = range(1, len(rewards) + 1)
    means = [fmean(rewards[max(game - WINDOW, 0) : game]) for game in games]
    histories = zip(report.start, *(lesson.weights for lesson in report.lessons), strict=True)
    with chart(path, 7) as figure:
        above, below = figure.subplots(2, sharex=True)
        above.scatter(games, rewards, 14, GREY, alpha=0.5, label="One game")
        above.plot(games, means, color=BLUE, label=f"Mean of the last {WINDOW}")
        dress(above, printable(f"Reward against {report.opponent}; seed {report.seed}"), grid="y")

        for name, history, (colour, line) in zip(Features._fields, histories, LOOKS, strict=True):
            below.plot(history, line, color=colour, label=name)
        dress(below, "Weights", grid="y")
        below.xaxis.set_major_locator(MaxNLocator(integer=True))
        below.set_xlabel("Game (each in a new maze)", color=INK)
        for axes in above, below:
            axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False, labelcolor=INK)
