"""A Prolog file as the source of the commands and the workbench."""

import pytest

from wumpus_ui.logic.workbench.exercise import read_exercise
from wumpus_ui.logic.workbench.session import text_of

FAMILY = r"""
parent(tom, bob). parent(tom, liz).
child(X, Y) :- parent(Y, X).
sibling(X, Y) :- parent(P, X), parent(P, Y), X \= Y.
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "family.pl").write_text(FAMILY, "utf-8")
    return tmp_path / "family.pl"


@pytest.mark.parametrize("command", ["ask", "why", "prove", "trace forward", "trace backward"])
def test_each_command_takes_a_prolog_file(wumpus, file, command):
    code, out, _ = wumpus(f"logic {command}", str(file), "?- child(liz, 'tom').")
    assert code == 0 and "child(liz, tom)" in out


@pytest.mark.parametrize("text", [FAMILY, "parent(tom, bob). parent(tom, liz)."])
def test_the_workbench_knows_prolog_without_the_files_name(file, text):
    file.write_text(text, "utf-8")
    exercise = read_exercise(text_of(file), r"parent(tom, X), X \= bob.", "auto")
    assert exercise.kb(5).find(exercise.query) == [{"X": "liz"}]
