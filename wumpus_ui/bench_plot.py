"""The results of a batch as a chart: the mean scores, and under them the paired differences."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kb.textfile import write_bytes
from planners.statistics import Estimate
from wumpus_ui.bench_report import Report, describe_caves, describe_game
from wumpus_ui.messages import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FORMATS = ".png", ".svg", ".pdf"
BLUE, ORANGE, GREY, INK = "#0072b2", "#d55e00", "#8a8f98", "#33373d"  # apart for colour-blind eyes too
STYLE: dict[Any, bool] = {"text.parse_math": False, "text.usetex": False, "axes.unicode_minus": False}
LONGEST_NAME = 36  # characters

Row = tuple[str, Estimate, str]  # a label, a value and a colour


def check_plot(path: Path) -> None:
    if path.suffix.lower() not in FORMATS:
        raise ValueError(f"cannot tell the format of {path}. End its name with one of {', '.join(FORMATS)}.")
    if find_spec("matplotlib") is None:
        raise OSError('a plot needs Matplotlib, the extra "plot". Run: pip install matplotlib')


def save_plot(report: Report, path: Path) -> None:
    import matplotlib

    picture = BytesIO()
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the font may lack the letters of a file's name
        draw(report).savefig(picture, format=path.suffix[1:].lower(), dpi=150, bbox_inches="tight")
    write_bytes(path, picture.getvalue())


def draw(report: Report) -> Figure:
    from matplotlib.figure import Figure

    means = [(short(each.agent), each.score, INK) for each in report.standings]
    gains = [
        (f"{short(each.agent)} − {short(each.baseline)}", each.score, colour_of(each.score))
        for each in report.differences
    ]
    heights = [0.4 * len(rows) + 0.2 for rows in (means, gains) if rows]
    figure = Figure(figsize=(9, sum(heights) + len(heights) + 0.5), layout="constrained")
    panels = figure.subplots(len(heights), squeeze=False, height_ratios=heights, gridspec_kw={"hspace": 0.1})

    batch = report.batch
    setting = f"{describe_game(batch)}, seed {batch.seed}" + ("" if report.complete else " (unfinished)")
    figure.suptitle(printable(f"Caves: {describe_caves(batch)}") + f"\n{setting}\n", color=INK, fontsize=11)
    draw_intervals(panels[0, 0], "Mean score", means, sign="")
    if gains:
        draw_intervals(panels[1, 0], "Difference in the same caves", gains, sign="+")
        panels[1, 0].axvline(0, color=INK, linewidth=0.8, zorder=1)
    panels[-1, 0].set_xlabel("Points a game, with 95% intervals", color=INK)
    return figure


def draw_intervals(axes: Axes, title: str, rows: Sequence[Row], sign: str) -> None:
    for y, (_, (mean, margin), colour) in enumerate(rows):
        axes.errorbar(mean, y, xerr=margin, fmt="o", color=colour, linewidth=2, capsize=4)
        figures = f"{mean:{sign}z,.1f}" + ("" if margin is None else f" ± {margin:,.1f}")
        axes.text(1.02, y, figures, transform=axes.get_yaxis_transform(), va="center", color=colour)
    axes.set_title(title, loc="left", fontweight="bold", color=INK)
    axes.set_yticks(range(len(rows)), [label for label, _, _ in rows])
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.grid(axis="x", color="#e4e6ea")
    axes.set_axisbelow(True)
    axes.tick_params(length=0, pad=6, colors=INK)
    axes.spines[["top", "left", "right"]].set_visible(False)
    axes.spines["bottom"].set_color(GREY)


def colour_of(difference: Estimate) -> str:
    if not difference.excludes_zero:
        return GREY
    return BLUE if difference.mean > 0 else ORANGE


def short(spec: str) -> str:
    """Keep the end of a long SPEC, where its class and options are."""
    spec = printable(spec)
    return spec if len(spec) <= LONGEST_NAME else "…" + spec[1 - LONGEST_NAME :]
