"""A game of Pac-Man as it goes on, on the terminal's second screen: animated, or played by hand."""

import signal
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout

from rich.console import Console
from rich.text import Text

from planners.pacman import Match, Pacman
from planners.pacman.match import Round
from planners.pacman.recording import Setting
from wumpus_ui.messages import printable
from wumpus_ui.pacman_game import move_by_hand
from wumpus_ui.pacman_keys import HELP, key_by_key, read_moves
from wumpus_ui.pacman_picture import LEGEND, draw
from wumpus_ui.pacman_play_report import describe_players
from wumpus_ui.terminal import Line

FRAME = 0.08  # seconds


def animate(game: Pacman, setting: Setting, rounds: Iterable[Round]) -> None:
    with _screen(game, setting, "Ctrl-C: stop") as show:
        due = time.monotonic()
        for number, latest in enumerate(rounds, 1):
            time.sleep(max(due - time.monotonic(), 0))
            due = time.monotonic() + FRAME
            show(number, latest)


def play_by_hand(match: Match, setting: Setting) -> None:
    """The ghosts move only when the person has."""
    if sys.platform == "win32":
        raise ValueError("on Windows, a person plays in the browser. Add --gui.")
    with _screen(match.game, setting, HELP) as show:
        for action in read_moves():
            move_by_hand(match, action)
            if match.outcome:
                return
            if match.rounds:
                show(len(match.rounds), match.rounds[-1])


@contextmanager
def _screen(game: Pacman, setting: Setting, keys: str) -> Iterator[Callable[[int, Round], None]]:
    """Show the start, and give a function that shows a later round. Any exit restores the terminal."""
    console = Console(file=sys.stdout if sys.stdout.isatty() else sys.stderr)
    title = f"  {describe_players(game, setting)}, seed {setting.seed}"
    head: list[Line] = [[(game.layout.name, "bold"), (title, "dim")]]

    def show(number: int, latest: Round) -> None:
        if console.file.isatty():
            foot = [*_status(number, latest), [(LEGEND, "dim")], [(keys, "dim")]]
            room = console.height - len(head) - len(foot)
            lines = [*head, *draw(game, latest.state, console.width, room, console.encoding), *foot]
            screen.update(_text(lines))

    with _taming_signals(), key_by_key(), console.screen() as screen, redirect_stdout(sys.stderr):
        show(0, Round((), "", game.start()))
        yield show


def _status(number: int, latest: Round) -> list[Line]:
    actions, reason, state = latest
    facts = f"   Move {number:,}   Dots left {state.food.bit_count():,}"
    if scared := max((ghost.scared for ghost in state.ghosts), default=0):
        facts += f"   Scared for {scared}"
    move: Line = [(f"{actions[0]:<6}", "bold"), (reason, "")] if actions else []
    return [[(f"Score {state.score:,}", "bold"), (facts, "")], move]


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
