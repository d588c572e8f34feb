"""The real program on a pseudo-terminal."""

import json
import os
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.wumpus_ui.test_pacman_play import hall  # noqa: F401 - a fixture

termios = pytest.importorskip("termios")

CLI = [sys.executable, str(Path(__file__).parents[2] / "cli.py")]
FIRST_SCREEN, CURSOR_SHOWN = "\x1b[?1049l", "\x1b[?25h"


class Console:
    def __init__(self, options):
        self.ours, self.theirs = os.openpty()
        self.modes, self.shown = termios.tcgetattr(self.theirs), b""
        self.process = subprocess.Popen(
            [*CLI, "pacman", "play", "hall", *options.split()],
            stdin=self.theirs,
            stdout=self.theirs,
            stderr=self.theirs,
            env=os.environ | {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"},
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        )

    def read_until(self, text):
        while text.encode() not in self.shown:
            assert select.select([self.ours], [], [], 30)[0], self.shown
            self.shown += os.read(self.ours, 65536)
        return self.shown.decode(errors="replace")


@pytest.fixture
def start():
    consoles = []
    yield lambda options: consoles.append(Console(options)) or consoles[-1]
    for console in consoles:
        console.process.kill()
        console.process.wait()
        os.close(console.ours)
        os.close(console.theirs)


def test_a_screen_shows_each_move_with_its_reason_as_text(start):
    shown = start("--agent pac.py:East").read_until("ate every dot")
    assert "Move 1 " in shown and "Move 2 " in shown
    assert r"<b>\x1b[2J" in shown and "\x1b[2J" not in shown


def test_a_person_steers_with_arrows_and_letters_and_a_wall_costs_no_move(start):
    console = start("--agent human --ghosts 0 --record game.json")
    console.read_until("Q: quit")
    os.write(console.ours, b"\x1b[A\x1b[C x\x1b[15~\x1bODD\x1bd")
    console.read_until("ate every dot")
    rounds = json.loads(Path("game.json").read_text())["rounds"]
    assert [each["actions"] for each in rounds] == [["East"], ["Stop"], ["West"], ["East"], ["East"]]


@pytest.mark.parametrize(("way", "code"), [("q", 0), ("SIGINT", 130), ("SIGTERM", 130)])
def test_any_exit_restores_the_terminal_and_saves_the_game(start, way, code):
    console = start("--agent human --record game.json")
    console.read_until("Q: quit")
    assert termios.tcgetattr(console.theirs) != console.modes
    if way == "q":
        os.write(console.ours, b"q")
    else:
        console.process.send_signal(signal.Signals[way])
    shown = console.read_until("stopped before the end")
    assert (console.process.wait(), termios.tcgetattr(console.theirs)) == (code, console.modes)
    assert FIRST_SCREEN in shown and CURSOR_SHOWN in shown
    assert json.loads(Path("game.json").read_text())["outcome"] == "quit"
