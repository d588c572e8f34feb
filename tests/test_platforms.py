"""What differs on Windows. These tests run everywhere, and .ci/windows runs them under Wine."""

import os
import subprocess
import sys
from pathlib import Path

import pysolvers
import pytest

from benchmarks import hard
from kb import KB
from kb.deadline import NEVER, Deadline
from kb.engines import solvers
from tests.kb import oracle
from wumpus_ui.common import shell
from wumpus_ui.main import main

ROOT = Path(__file__).parents[1]


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("command", ["ask", "prove"])
def test_a_hard_question_times_out_with_exit_code_2(command):
    pigeons = map(str, hard.pigeonhole(13).sentences)
    result = python("cli.py", "logic", command, *pigeons, "false", "--timeout", "0.3")
    assert result.returncode == 2 and "no answer within 0.3 seconds" in result.stderr


def test_two_thousand_traced_proofs_in_one_process_leave_nothing_open():
    def lowest_free_descriptor():
        os.close(descriptor := os.open(os.devnull, os.O_RDONLY))
        return descriptor

    clauses, before = hard.clauses_of(hard.pigeonhole(3)), lowest_free_descriptor()
    for _ in range(2000):
        assert len(solvers.certify(clauses, NEVER)) > 1
    with pytest.raises(TimeoutError):
        solvers.certify(hard.clauses_of(hard.pigeonhole(13)), Deadline(0.05))
    assert lowest_free_descriptor() == before


@pytest.mark.parametrize(("holes", "wants_a_stream"), [(2, False), (5, True)])
def test_a_proof_comes_when_no_stream_can_be_had(monkeypatch, holes, wants_a_stream):
    requests = []

    def refuse(*arguments):
        requests.append(arguments)
        raise pysolvers.error("Cannot create proof file pointer!")

    monkeypatch.setattr(pysolvers, "cadical195_tracepr", refuse)
    assert KB(*oracle.pigeonhole(holes)).prove("false").steps[-1].clause == ()
    assert bool(requests) == wants_a_stream


@pytest.fixture
def typed_on_windows(tmp_path, monkeypatch):
    monkeypatch.setattr(shell, "WINDOWS", True)
    monkeypatch.chdir(tmp_path)
    Path("class [1]").mkdir()
    for name, text in {"class [1]/b.kb": "A -> B", "class [1]/a.kb": "A", "Animals.kB": "C"}.items():
        Path(name).write_text(text, encoding="utf-8")
    return lambda *words: monkeypatch.setattr(sys, "argv", ["wumpus", *words])


def test_wildcards_in_paths_are_expanded_in_order(typed_on_windows):
    typed_on_windows("class [1]/*.kb", "Ani*", "A*B", "missing/*.py", "P(?x)")
    expected = ["class [1]/a.kb", "class [1]/b.kb", "Animals.kB", "A*B", "missing/*.py", "P(?x)"]
    assert [word.replace("\\", "/") for word in shell.arguments()] == expected


def test_the_program_reads_the_files_that_a_wildcard_names(typed_on_windows, capsys):
    typed_on_windows("logic", "why", "*/?.kb", "B")
    assert main() == 0
    assert "A -> B" in capsys.readouterr().out


def test_advice_has_the_quotes_that_cmd_accepts(monkeypatch):
    monkeypatch.setattr(shell, "WINDOWS", True)
    words = ["wumpus", r"runs\a.json", "q:w=my file,depth=2", "R&D", "my folder\\", ""]
    assert shell.join(words) == r'wumpus runs\a.json "q:w=my file,depth=2" "R&D" "my folder\\" ""'
