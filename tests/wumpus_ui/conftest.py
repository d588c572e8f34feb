import os
from pathlib import Path
from typing import NamedTuple

import pytest

from wumpus_ui.main import main

AGENTS = """
import random, signal

class Script:
    def __init__(self, briefing, *, actions="climb", reason="as scripted"):
        self.actions, self.reason = iter(actions.split()), reason

    def act(self, percept):
        action = next(self.actions)
        if action == "ctrl-c":
            signal.raise_signal(signal.SIGINT)
        return action

class Chatty:
    def __init__(self, briefing):
        print("told of", briefing.pits, "pits")

    def act(self, percept):
        print("thinking")
        self.reason = str(random.random())
        return "climb"
"""


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Work in a folder with a 3x3 cave (gold in (2,1), a Wumpus in (3,3)) and some agents."""
    monkeypatch.chdir(tmp_path)
    for variable in "NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "COLUMNS":
        monkeypatch.delenv(variable, raising=False)
    Path("cave.txt").write_text("3\n-.S.W\n-.-.S\nA.G.-\n")
    Path("mine.py").write_text(AGENTS)


@pytest.fixture
def wumpus(capsys):
    """Run the program, with a line of plain arguments and then any awkward ones."""

    def run(line, *more):
        try:
            code = main([*line.split(), *more])
        except SystemExit as stop:
            code = stop.code
        return Result(code, *capsys.readouterr())

    return run


@pytest.fixture
def start():
    """Run the program on a pseudo-terminal."""
    from tests.wumpus_ui.console import Console  # which skips the test where there is none

    consoles = []
    yield lambda *arguments: consoles.append(Console(*arguments)) or consoles[-1]
    for console in consoles:
        console.process.kill()
        console.process.wait()
        os.close(console.ours)
        os.close(console.theirs)
