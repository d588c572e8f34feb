"""Games in a Jupyter or Colab notebook. `page_of` and `stop_serving` are public API."""

import os
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from html import escape
from io import StringIO
from pathlib import Path
from pkgutil import resolve_name
from tempfile import TemporaryDirectory

from wumpus.episode import Episode
from wumpus.recording import Setting, save_recording
from wumpus_ui.grammar import build_parser
from wumpus_ui.web.background import stop_serving

__all__ = ["page_of", "stop_serving"]

FROM_PYTHON = Setting("A game", agent="Python")  # an episode does not say who played it


@dataclass(frozen=True)
class CellPage:
    """A page that a notebook shows in a frame. The sandbox keeps its scripts away from the notebook."""

    html: str = field(repr=False)
    height: int

    def _repr_html_(self) -> str:
        style = f"width:100%;height:{self.height:d}px;border:0"
        frame = f'title="The game" sandbox="allow-scripts" style="{style}" srcdoc="{escape(self.html)}"'
        return f"<iframe {frame}></iframe>"


def page_of(
    game: Episode | str | os.PathLike[str], setting: Setting = FROM_PYTHON, *, height: int = 720
) -> CellPage:
    """Give the page that --html saves, for an episode or for the file of any game's recording.

    The `setting` names an episode's cave and agent. A recording has its own.
    """
    with TemporaryDirectory() as folder:
        page = Path(folder, "game.html")
        if isinstance(game, Episode):
            save_recording(recording := Path(folder, "game.json"), setting, game)
        else:
            recording = Path(game)
        arguments = build_parser().parse_args(["replay", "--quiet", f"--html={page}", "--", str(recording)])
        with redirect_stdout(StringIO()):  # the page tells the result itself
            resolve_name(arguments.command)(arguments)
        return CellPage(page.read_text("utf-8"), height)
