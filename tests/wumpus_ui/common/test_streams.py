import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

CLI = [sys.executable, str(Path(__file__).parents[3] / "cli.py")]
FULL = "No space left on device"

needs_a_full_disk = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")


@pytest.fixture(autouse=True)
def buffered(monkeypatch):
    """As for most users, a failed write leaves its text in a buffer."""
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)


def in_shell(line, **options):
    return subprocess.run(["sh", "-c", f'"$@" {line}', "sh", *CLI], capture_output=True, text=True, **options)


def as_on_windows(*arguments, piped=b""):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    result = subprocess.run([*CLI, *arguments], input=piped, capture_output=True, env=environment)
    return result.stdout.decode(), result.stderr.decode()


@pytest.mark.parametrize(("mark", "end"), [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
def test_piped_input_and_redirected_output_are_utf_8(mark, end):
    out, err = as_on_windows("logic", "repl", piped=f"{mark}tell ¬Ω → α{end}tell ¬Ω{end}ask α{end}".encode())
    assert (out.splitlines()[-1], err) == ("yes: α follows.", "")


def test_piped_input_in_another_encoding_is_not_misread():
    out, err = as_on_windows("logic", "repl", piped="tell ¬A\nask A\n".encode("cp1252"))
    assert "yes" not in out and "error" in err


def test_a_byte_order_mark_is_no_part_of_the_first_reply():
    out, _ = as_on_windows("file", "cave.txt", "--watch", piped="\ufeffq\n".encode())
    assert "quit" in out and "is not a room" not in out


def test_redirected_errors_are_utf_8():
    assert as_on_windows("file", "hang động.txt")[1].startswith("error: hang động.txt")


def test_what_an_agent_prints_in_a_worker_is_utf_8():
    Path("greek.py").write_text(Path("mine.py").read_text().replace("thinking", "σκέψη"), "utf-8")
    assert "σκέψη" in as_on_windows("bench", "cave.txt", "--jobs", "1", "--agent", "greek.py:Chatty")[1]


@needs_a_full_disk
@pytest.mark.parametrize(
    ("line", "cause", "outcome"),
    [
        ("file cave.txt >/dev/full", FULL, "cleared"),
        ("file cave.txt --json >/dev/full", FULL, "cleared"),
        ("file cave.txt <&- >&-", "It is closed", "cleared"),
        ("azul play random random >&-", "It is closed", "finished"),
    ],
)
def test_a_game_is_saved_whole_when_standard_output_fails(line, cause, outcome):
    result = in_shell(f"{line} --record game.json")
    assert (result.returncode, result.stderr) == (2, f"error: standard output: {cause}.\n")
    assert json.loads(Path("game.json").read_text())["outcome"] == outcome


@needs_a_full_disk
@pytest.mark.parametrize("line", ["--help", "logic ask A A", "logic repl"])
def test_any_command_says_once_that_standard_output_is_full(line):
    result = in_shell(f"{line} >/dev/full", input="tell A\nask A\n")
    assert (result.returncode, result.stderr) == (2, f"error: standard output: {FULL}.\n")


@needs_a_full_disk
@pytest.mark.parametrize("redirection", ["2>/dev/full", "2>&-"])
def test_an_agent_that_prints_does_not_forfeit_when_standard_error_fails(redirection):
    result = in_shell(f"file cave.txt --agent mine.py:Chatty --json {redirection}")
    assert (result.returncode, json.loads(result.stdout)["outcome"]) == (0, "climbed")
    table = in_shell(f"bench cave.txt --jobs 1 --agent mine.py:Chatty {redirection}").stdout
    assert "mine.py:Chatty" in table and "Forfeits of" not in table


@needs_a_full_disk
@pytest.mark.parametrize(
    "line",
    [
        "file cave.txt --output full.txt",
        "file cave.txt --html full.html",
        "random 0 0 1 1 1 --save full.txt",
        "logic cnf A --output full.cnf",
        "bench cave.txt --agent logical --jobs 1 --csv full.csv",
    ],
)
def test_a_failed_write_names_its_file(wumpus, line):
    Path(name := line.split()[-1]).symlink_to("/dev/full")
    code, _, err = wumpus(line)
    assert (code, err.splitlines()[-1]) == (2, f"error: {name}: {FULL}.")


@needs_a_full_disk
def test_a_failed_write_costs_neither_the_other_files_nor_the_result(wumpus):
    code, out, err = wumpus("file cave.txt --quiet --record /dev/full --output report.txt")
    assert (code, err) == (2, f"error: /dev/full: {FULL}.\n")
    assert "1 of 1 gold" in out and "1 of 1 gold" in Path("report.txt").read_text()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_journal_that_cannot_grow_is_named():
    import resource

    line = "bench --random 1 1 1 --size 4 --games 20 --agent logical --jobs 1 --journal kept"
    result = in_shell(line, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
    assert (result.returncode, result.stderr.splitlines()[-1]) == (2, "error: kept: File too large.")
