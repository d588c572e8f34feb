"""What all charts share: their colours, their look, and the way to a file."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from kb.files.text import write_bytes

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FORMATS = ".png", ".svg", ".pdf"
BLUE, ORANGE, GREY, INK = "#0072b2", "#d55e00", "#8a8f98", "#33373d"  # apart for colour-blind eyes too
STYLE: dict[Any, bool] = {"text.parse_math": False, "text.usetex": False, "axes.unicode_minus": False}


def check_plot(path: Path) -> None:
    if path.suffix.lower() not in FORMATS:
        raise ValueError(f"cannot tell the format of {path}. End its name with one of {', '.join(FORMATS)}.")
    if find_spec("matplotlib") is None:
        raise OSError('a plot needs Matplotlib, the extra "plot". Run: pip install matplotlib')


def save_figure(draw: Callable[[], Figure], path: Path) -> None:
    import matplotlib

    picture = BytesIO()
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the font may lack the letters of a file's name
        draw().savefig(picture, format=path.suffix[1:].lower(), dpi=150, bbox_inches="tight")
    write_bytes(path, picture.getvalue())


def dress(axes: Axes, title: str, grid: Literal["x", "y"]) -> None:
    axes.set_title(title, loc="left", fontweight="bold", color=INK)
    axes.grid(axis=grid, color="#e4e6ea")
    axes.set_axisbelow(True)
    axes.tick_params(length=0, pad=6, colors=INK)
    axes.spines[["top", "left", "right"]].set_visible(False)
    axes.spines["bottom"].set_color(GREY)
