"""Standard output: a screen or a pipe. `rich` is slow to import, so a pipe does without it."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol

from wumpus_ui.common.messages import printable
from wumpus_ui.common.text import PAGE_WIDTH, Line, plain

if TYPE_CHECKING:
    from rich.console import Console

NARROWEST = 30
FORCING = "FORCE_COLOR", "TTY_COMPATIBLE"  # the variables that can make rich treat a pipe as a screen


class Terminal:
    """Colour is for screens only, and NO_COLOR turns it off."""

    def __init__(self) -> None:
        self._stream = sys.stdout
        self.is_screen = self._stream.isatty()

    @property
    def width(self) -> int:
        return max(NARROWEST, min(self._console.width, PAGE_WIDTH)) if self.is_screen else PAGE_WIDTH

    def show(self, lines: Iterable[Line]) -> None:
        if not self._has_colour:
            self._write(plain(lines))
            return
        from rich.segment import Segment, Segments
        from rich.style import Style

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

    @cached_property
    def _has_colour(self) -> bool:
        possible = self.is_screen or any(name in os.environ for name in FORCING)
        return possible and not os.environ.get("NO_COLOR") and self._console.color_system is not None

    @cached_property
    def _console(self) -> "Console":
        from rich.console import Console

        class RaisingConsole(Console):
            def on_broken_pipe(self) -> None:
                raise  # rich would exit, but the command may still have a file to save

        return RaisingConsole(file=self._stream, force_jupyter=False)  # or rich would bypass the stream


class Results(Protocol):
    """What a command has to say at its end, in the three forms that a user can ask for."""

    def in_full(self) -> Iterable[Line]: ...
    def summary(self) -> Iterable[Line]: ...
    def to_dict(self) -> dict[str, Any]: ...


def publish(results: Results, arguments: Namespace) -> None:
    """Print results as --json or --quiet asks. After --gui, the page has already shown the details."""
    if arguments.json:
        Terminal().show_json(results.to_dict())
    else:
        brief = arguments.quiet or getattr(arguments, "gui", False)
        Terminal().show(results.summary() if brief else results.in_full())
