import io
import signal
import sys
from pathlib import Path

import pytest

from kb import KB


@pytest.fixture
def piped(wumpus, monkeypatch):
    def run(*lines):
        monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines)))
        return wumpus("logic repl")

    return run


@pytest.fixture
def typed(wumpus, monkeypatch):
    """Run the prompt as on a terminal, in a home folder of its own."""
    monkeypatch.setenv("HOME", str(Path.cwd()))

    def run(*lines):
        monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines)))
        monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
        result = wumpus("logic repl")
        return result._replace(out=result.out.replace("kb> ", ""))

    return run


def test_a_piped_script_prints_only_its_answers(piped):
    script = (
        "tell A -> B",
        "",
        "TELL A  # a fact",
        "ask B",
        "facts",
        "retract 2",
        "count",
        "list",
        "quit",
        "list",
    )
    out = "1. A -> B\n2. A\nyes: B follows.\nA B\nretracted A\n3 models\n1. A -> B\n"
    assert piped(*script) == (0, out, "")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("lsit", "Did you mean list?"),
        ("A -> B", "put tell before it"),
        ("tell A ^ B", "Write & or xor"),
        ("tell", "tell SENTENCE"),
        ("count A", "write it as: count"),
        ("retract B", "was not told"),
        ("retract 0", "no sentence 0"),
        ("models many", "how many models"),
        ("load nothing.kb", "no such file"),
        ("load cave.txt", "cave.txt:1:1: "),
        ("save nowhere/a.kb", "there is no folder"),
    ],
)
def test_a_mistake_loses_nothing(piped, line, message):
    code, out, err = piped("tell A", line, "list")
    assert (code, out) == (0, "1. A\n1. A\n") and message in err


def test_loading_adds_to_what_was_told(piped):
    piped("tell A", 'save "my rules.kb"')
    assert piped("tell B", "load my rules.kb", "list").out.endswith("1. B\n2. A\n")


def test_a_long_list_of_models_is_cut_short(piped):
    assert piped("tell A | B", "models 2").out.splitlines()[3:] == ["and more: count says how many"]


def test_why_alone_names_the_clash(piped):
    assert piped("tell A", "tell B", "tell ~A", "why").out.endswith("clash:\n  A\n  ~A\n")


def test_ctrl_c_stops_only_the_question(typed, monkeypatch):
    monkeypatch.setattr(KB, "count", lambda _: signal.raise_signal(signal.SIGINT))
    code, out, err = typed("tell A", "count", "list")
    assert (code, out) == (0, "1. A\n1. A\n") and "interrupted" in err


def test_history_is_kept_between_runs(typed):
    readline = pytest.importorskip("readline")
    readline.clear_history()
    readline.add_history("tell Été")
    typed("quit")
    readline.clear_history()
    typed("quit")
    assert readline.get_history_item(1) == "tell Été"


def test_the_prompt_needs_neither_a_home_nor_readline(typed, monkeypatch):
    monkeypatch.setenv("HOME", str(Path("missing").resolve()))
    assert typed("tell A")[:2] == (0, "1. A\n")
    monkeypatch.setitem(sys.modules, "readline", None)
    assert typed("tell A")[:2] == (0, "1. A\n")
