"""Lines of styled text, and the places where they go: the screen, a pipe or a file."""

import json
import os
import sys
import textwrap
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text

from wumpus_ui.common.messages import printable

Span = tuple[str, str]  # some text and its style, such as "bold red". The text is never read as markup.
Line = list[Span]

PAGE_WIDTH = 100  # of a pipe or a file, and the most that is used of a wide screen
NARROWEST = 30
PROGRESS_DELAY = 0.5  # seconds; a run that is over by then shows no progress


def plain(lines: Iterable[Line]) -> str:
    """Write lines without their styles."""
    return "".join("".join(printable(text) for text, _ in line).rstrip() + "\n" for line in lines)


def fill(items: Iterable[str], width: int, separator: str = "") -> list[str]:
    """Pack items into rows, breaking only an item that is longer than a row.

    >>> fill(["A | B", "~A", "B => C"], 12, ";")
    ['A | B; ~A;', 'B => C']
    """
    width -= len(separator)
    rows: list[str] = []
    for item in map(printable, items):
        if rows:
            rows[-1] += separator
        if rows and len(rows[-1]) + 1 + len(item) <= width:
            rows[-1] += " " + item
        else:
            rows += [item] if len(item) <= width else textwrap.wrap(item, width, break_on_hyphens=False)
    return rows


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # rich would exit, but the command may still have a file to save


class Terminal:
    """Standard output. Colour is for screens only, and NO_COLOR turns it off."""

    def __init__(self) -> None:
        self._stream = sys.stdout
        self._console = _Console(file=self._stream, no_color=bool(os.environ.get("NO_COLOR")))
        self.is_screen = self._stream.isatty()
        self.width = max(NARROWEST, min(self._console.width, PAGE_WIDTH)) if self.is_screen else PAGE_WIDTH

    def show(self, lines: Iterable[Line]) -> None:
        if self._console.color_system is None or self._console.no_color:
            self._write(plain(lines))
            return
        segments = []  # the lines are laid out already, and rich's own layout would cost more than the game
        for line in lines:
            segments += [Segment(printable(text), Style.parse(style)) for text, style in line]
            segments.append(Segment.line())
        self._console.print(Segments(segments), crop=False)

    def clear(self) -> None:
        """Wipe a screen. Anything else is left as it is."""
        if self.is_screen:
            self._console.clear()

    def show_json(self, result: dict[str, Any]) -> None:
        self._write(json.dumps({"version": 1, **result}) + "\n")

    def _write(self, text: str) -> None:
        self._stream.write(text)
        self._stream.flush()


@contextmanager
def progress(*, wanted: bool = True) -> Iterator[Callable[[str], None]]:
    """Give a function that shows how far a long run has come, in a line that is wiped at the end."""
    wanted = wanted and sys.stderr.isatty()
    due = time.monotonic() + PROGRESS_DELAY
    status = None

    def update(message: str) -> None:
        nonlocal due, status
        if wanted and time.monotonic() >= due:
            due = time.monotonic() + 0.1
            status = status or stack.enter_context(Console(stderr=True).status(Text(message), spinner="line"))
            status.update(Text(message))

    with ExitStack() as stack:
        yield update
