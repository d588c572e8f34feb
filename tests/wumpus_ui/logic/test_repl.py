import io
import signal
import sys
from pathlib import Path

import pytest

from kb import KB, FolKB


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


def test_saving_keeps_the_comments_and_labels_of_a_loaded_file(piped):
    Path("notes.kb").write_text("# my notes\nR1: A ⇒ B  # a rule\n\nR2: A  # a doubt\n", "utf-8")
    piped("load notes.kb", "retract A", "tell C  # mine", "save notes.kb", "tell D", "save notes.kb")
    assert (
        Path("notes.kb").read_text("utf-8") == "# my notes\nR1: A ⇒ B  # a rule\n\n# a doubt\nC  # mine\nD\n"
    )


def test_saving_replaces_another_file_only_when_told_to(piped):
    Path("other.kb").write_text("Precious\n")
    assert "replace other.kb" in piped("tell A", "save other.kb").err
    assert Path("other.kb").read_text() == "Precious\n"
    piped("tell A", "replace other.kb")
    assert Path("other.kb").read_text() == "A\n"


def test_a_saved_file_means_what_the_kb_did_after_the_evidence_for_its_names_is_retracted(piped):
    piped("tell ∃x Q(x)", "tell Q(m)", "tell P(m) -> Q(m)  # of m", "retract Q(m)", "save kept.kb")
    assert [*map(str, FolKB.load("kept.kb").sentences)] == ["exists x. Q(x)", "P(m) -> Q(m)"]
    assert "# of m" in Path("kept.kb").read_text("utf-8")


def test_a_later_line_may_change_how_the_earlier_ones_are_read(piped):
    _, out, err = piped("tell Man(x) -> Mortal(x)", "tell Man(Ann)", "ask Mortal(Ann)")
    assert "yes: Mortal(Ann)" in out and "first-order from here on" in err
    _, out, err = piped("tell ∃x Q(x)", "tell P(m) -> Q(m)", "tell P(m)", "list")
    assert "2. P(m) -> Q(m)\n3. P(m)" in out and "read anew" in err


def test_a_rule_is_saved_as_first_order_after_its_last_instance_is_retracted(piped):
    piped("tell Dog(x) -> Pet(x)", "tell Dog(Rex)", "retract 2", "save rule.kb")
    assert Path("rule.kb").read_text() == "forall x. (Dog(x) -> Pet(x))\n"
