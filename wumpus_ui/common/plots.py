"""What all charts share: their colours, their look, and the way to a file.

Matplotlib is optional and slow to import, so a command imports the module of its chart only to draw it.
"""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any, Literal

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from kb.files.text import write_bytes

BLUE, ORANGE, GREY, INK = "#0072b2", "#d55e00", "#8a8f98", "#33373d"  # apart for colour-blind eyes too
STYLE: dict[Any, bool] = {"text.parse_math": False, "text.usetex": False, "axes.unicode_minus": False}


@contextmanager
def chart(path: Path, height: float) -> Iterator[Figure]:
    """Give an empty figure of so many inches, and save it once it is drawn."""
    picture = BytesIO()
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the font may lack the letters of a file's name
        yield (figure := Figure(figsize=(9, height), layout="constrained"))
        figure.savefig(picture, format=path.suffix[1:].lower(), dpi=150, bbox_inches="tight")
    write_bytes(path, picture.getvalue())


def dress(axes: Axes, title: str, grid: Literal["x", "y"]) -> None:
    axes.set_title(title, loc="left", fontweight="bold", color=INK)
    axes.grid(axis=grid, color="#e4e6ea")
    axes.set_axisbelow(True)
    axes.tick_params(length=0, pad=6, colors=INK)
    axes.spines[["top", "left", "right"]].set_visible(False)
    axes.spines["bottom"].set_color(GREY)
