"""A game as it goes on, on the terminal's second screen."""

import signal
import sys
import textwrap
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from rich.console import Console
from rich.text import Text

from wumpus_ui.common.messages import printable
from wumpus_ui.common.text import Line, styled
from wumpus_ui.play.agents import diverting_prints
from wumpus_ui.play.match.description import Space
from wumpus_ui.play.match.keys import key_by_key
from wumpus_ui.play.match.run import Run

Show = Callable[[int, str], None]  # given the number of a step, and lines that say what the keys do


def animate(run: Run) -> None:
    with screen(run) as show:
        show(0, "Ctrl-C: stop")
        due = time.monotonic()
        for number in run.follow():
            time.sleep(max(due - time.monotonic(), 0))
            due = time.monotonic() + run.description.pace
            show(number, "Ctrl-C: stop")


@contextmanager
def screen(run: Run) -> Iterator[Show]:
    """Give a function that shows a step. Any exit restores the terminal."""
    console, description = Console(file=sys.stdout if sys.stdout.isatty() else sys.stderr), run.description
    subtitle = f"  {description.line_up(run.setting.specs)}, seed {run.setting.seed}"
    head: list[Line] = [[(description.title, "bold"), (subtitle, "dim")]]

    def show(number: int, keys: str) -> None:
        if not console.file.isatty():
            return
        state = run.seen(number, run.viewer).state
        deed, reason = run.caption(number, run.viewer) if number else ("", "")
        foot = [description.looks.status(run.game, state, number)]
        foot += _caption(deed, reason, console.width, description.caption_rows)
        foot += styled(description.looks.legend.split("\n"), "dim")
        foot += styled(keys.split("\n"), "dim" if description.keys else "")
        space = Space(console.width, console.height - len(head) - len(foot), console.encoding)
        person = next(iter(run.awaited or run.hands), None)
        second.update(_text([*head, *description.picture(state, space, person), *foot]))

    with _taming_signals(), key_by_key(), console.screen() as second, diverting_prints():
        yield show


def _caption(deed: str, reason: str, width: int, rows: int) -> list[Line]:
    """Fill so many rows, whatever there is to say, so that the picture stays where it is."""
    if rows == 1:
        return [[(f"{deed:<5} ", "bold"), (reason, "")]]
    reasons = textwrap.wrap(reason, max(width, 20), max_lines=rows - 1, placeholder=" ...")
    return [[(deed, "bold")], *styled(reasons + [""] * (rows - 1 - len(reasons)))]


def _text(lines: list[Line]) -> Text:
    rows = (Text.assemble(*((printable(text), style) for text, style in line)) for line in lines)
    return Text("\n", no_wrap=True, overflow="crop").join(rows)


@contextmanager
def _taming_signals() -> Iterator[None]:
    """Left alone, each of these would strand the shell on the second screen, with no cursor and no echo."""
    with ExitStack() as restore:
        if sys.platform != "win32":
            for number in signal.SIGTERM, signal.SIGQUIT, signal.SIGTSTP:
                handler = signal.SIG_IGN if number == signal.SIGTSTP else signal.default_int_handler
                restore.callback(signal.signal, number, signal.signal(number, handler))
        yield
