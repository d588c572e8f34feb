import io
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from wumpus_ui.common import progress
from wumpus_ui.main import main

CLI = Path(__file__).parents[3] / "cli.py"
COLOUR = re.compile(r"\x1b\[[\d;]*m")


class Screen(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def on_screen(monkeypatch):
    """Run the program on a colour terminal, and return its standard output and standard error."""

    def run(*arguments, **environment):
        with monkeypatch.context() as patch:
            for name, value in {"TERM": "xterm", "COLUMNS": "100", **environment}.items():
                patch.setenv(name, value)
            patch.setattr("rich.console.detect_legacy_windows", lambda: False)  # that has one column less
            patch.setattr(sys, "stdout", out := Screen())
            patch.setattr(sys, "stderr", err := Screen())
            main(arguments)
        return out.getvalue(), err.getvalue()

    return run


def test_a_screen_gets_the_text_of_a_pipe_in_colour(on_screen, wumpus):
    coloured, piped = on_screen("file", "cave.txt")[0], wumpus("file cave.txt").out
    assert COLOUR.search(coloured)
    assert COLOUR.sub("", coloured) == piped


def test_no_color_leaves_no_escapes(on_screen):
    assert "\x1b" not in on_screen("file", "cave.txt", NO_COLOR="1")[0]


@pytest.mark.parametrize("columns", [30, 45, 80])
def test_the_report_fits_a_narrow_screen(on_screen, columns):
    out, _ = on_screen("file", "original.txt", COLUMNS=str(columns), NO_COLOR="1")
    assert max(map(len, out.splitlines())) == columns


def test_users_text_is_neither_markup_nor_escapes(on_screen):
    out, _ = on_screen("file", "cave.txt", "--agent", "mine.py:Script:reason=[red]hot[/bold] \x1b[2J")
    assert r"climb    [red]hot[/bold] \x1b[2J" in COLOUR.sub("", out)
    assert on_screen("file", "\x1b[2J.txt")[1].startswith(r"error: \x1b[2J.txt")


def test_a_large_cave_is_cropped_on_the_page_but_whole_in_the_file(wumpus):
    out = wumpus("random 0 0 0 0 1 --size 120 --seed 1 --agent mine.py:Script --output all.txt").out
    assert "only (1,81) to (24,120) fits here" in out
    assert max(map(len, out.splitlines())) <= 100
    assert " 119 120\n" in Path("all.txt").read_text()


def test_progress_is_shown_only_when_the_steps_are_not(on_screen, monkeypatch):
    monkeypatch.setattr(progress, "PROGRESS_DELAY", 0)
    assert "rooms visited" in on_screen("file", "cave.txt", "--json")[1]
    assert on_screen("file", "cave.txt")[1] == ""


def test_a_console_without_unicode_still_gets_the_report(start, monkeypatch):
    Path("cave.txt").rename("höhle.txt")
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    console = start("file höhle.txt")
    assert r"h\xf6hle.txt" in console.read_until("Score")
    assert console.process.wait(30) == 0


@pytest.mark.parametrize("colour", [{}, {"FORCE_COLOR": "1", "TERM": "xterm"}])
def test_a_closed_pipe_is_silent_and_the_report_is_still_saved(colour):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, CLI, "file", "original.txt", "--output", "result.txt"]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, env={**os.environ, **colour})
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")
    assert "5 of 6 gold" in Path("result.txt").read_text()


def test_a_python_without_the_libraries_is_told_what_to_install():
    result = subprocess.run([sys.executable, "-S", CLI, "file", "cave.txt"], capture_output=True, text=True)
    assert result.returncode == 2
    assert re.match(r"error: .*networkx, python-sat, rich.*\n(.*\n)?.*pip install -e \.\n", result.stderr)


def test_a_cave_game_in_a_pipe_loads_only_what_it_needs():
    program = f"""
import sys
sys.path.insert(0, {str(CLI.parent)!r})
from wumpus_ui.main import main
main(["file", "cave.txt"])
print(*sys.modules)
"""
    output = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
    loaded = set(output.splitlines()[-1].split())
    others = {f"planners.{name}" for name in ("arena", "pacman", "azul", "pommerman")}
    assert "wumpus.episode" in loaded
    assert not loaded & {"rich", "uvicorn", "starlette", "wumpus.knowledge.commentary", *others}
