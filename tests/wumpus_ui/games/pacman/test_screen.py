import json
import os
import signal
from pathlib import Path

import pytest

from tests.wumpus_ui.games.pacman.test_play import hall  # noqa: F401 - a fixture

termios = pytest.importorskip("termios")

FIRST_SCREEN, CURSOR_SHOWN = "\x1b[?1049l", "\x1b[?25h"


def test_a_screen_shows_each_move_with_its_reason_as_text(start):
    shown = start("pacman play hall --agent pac.py:East").read_until("ate every dot")
    assert "Move 1 " in shown and "Move 2 " in shown
    assert r"<b>\x1b[2J" in shown and "\x1b[2J" not in shown


def test_a_person_steers_with_arrows_and_letters_and_a_wall_costs_no_move(start):
    console = start("pacman play hall --agent human --ghosts 0 --record game.json")
    console.read_until("Q: quit")
    os.write(console.ours, b"\x1b[A\x1b[C x\x1b[15~\x1bODD\x1bd")
    console.read_until("ate every dot")
    moves = json.loads(Path("game.json").read_text())["moves"]
    assert [each["actions"] for each in moves] == [["East"], ["Stop"], ["West"], ["East"], ["East"]]


@pytest.mark.parametrize(("way", "code"), [("q", 0), ("SIGINT", 130), ("SIGTERM", 130)])
def test_any_exit_restores_the_terminal_and_saves_the_game(start, way, code):
    console = start("pacman play hall --agent human --record game.json")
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
