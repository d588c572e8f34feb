"""The results of a batch as a chart: the mean scores, and under them the paired differences."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.axes import Axes

from planners.harness.statistics import Estimate
from wumpus_ui.common.messages import printable
from wumpus_ui.common.plots import BLUE, GREY, INK, ORANGE, chart, dress
from wumpus_ui.games.cave.bench_report import Report, describe_caves, describe_game, short_names

Row = tuple[str, Estimate, str]  # a label, a value and a colour


def save_plot(report: Report, path: Path) -> None:
    short = short_names(report.batch.agents)
    means = [(short[each.agent], each.score, INK) for each in report.standings]
    gains = [
        (f"{short[each.agent]} − {short[each.baseline]}", each.score, colour_of(each.score))
        for each in report.differences
    ]
    heights = [0.4 * len(rows) + 0.2 for rows in (means, gains) if rows]
    batch = report.batch
    setting = f"{describe_game(batch)}, seed {batch.seed}" + ("" if report.complete else " (unfinished)")
    title = printable(f"Caves: {describe_caves(batch)}") + f"\n{setting}\n"
    with chart(path, sum(heights) + len(heights) + 0.5) as figure:
        gap = {"hspace": 0.1}
        grid = figure.subplots(len(heights), squeeze=False, height_ratios=heights, gridspec_kw=gap)
        figure.suptitle(title, color=INK, fontsize=11)
        draw_intervals(grid[0, 0], "Mean score", means, sign="")
        if gains:
            draw_intervals(grid[1, 0], "Difference in the same caves", gains, sign="+")
            grid[1, 0].axvline(0, color=INK, linewidth=0.8, zorder=1)
        grid[-1, 0].set_xlabel("Points a game, with 95% intervals", color=INK)


def draw_intervals(axes: Axes, title: str, rows: Sequence[Row], sign: str) -> None:
    for y, (_, (mean, margin), colour) in enumerate(rows):
        axes.errorbar(mean, y, xerr=margin, fmt="o", color=colour, linewidth=2, capsize=4)
        figures = f"{mean:{sign}z,.1f}" + ("" if margin is None else f" ± {margin:,.1f}")
        axes.text(1.02, y, figures, transform=axes.get_yaxis_transform(), va="center", color=colour)
    axes.set_yticks(range(len(rows)), [label for label, _, _ in rows])
    axes.set_ylim(len(rows) - 0.4, -0.6)
    dress(axes, title, grid="x")


def colour_of(difference: Estimate) -> str:
    if not difference.excludes_zero:
        return GREY
    return BLUE if difference.mean > 0 else ORANGE
