"""A Prolog file as the source of the commands and the workbench."""

import pytest

from kb import FolKB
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


@pytest.mark.parametrize("text", ["Parent(Ann, Bob)", "parent(Ann, bob).", "parent(x, y) -> kid(y)"])
def test_a_name_that_prolog_would_read_otherwise_is_refused(wumpus, file, text):
    (other := file.with_name("more.kb")).write_text(text, "utf-8")
    for inputs in (str(file), text), (str(other), str(file)):
        code, _, error = wumpus("logic ask", *inputs, "parent(liz, tom)")
        assert code == 2 and "beside a Prolog file" in error
    with pytest.raises(ValueError, match="beside a Prolog file"):
        FolKB.load(file).tell(text)


@pytest.mark.parametrize(
    "more",
    [
        ["kid(Child) :- parent(_, Child)."],
        ["parent(X, Y) -> kid(Y)"],
        ["parent(?x, ?Ann) -> kid(?Ann)"],
        ["forall x, y. parent(x, y) -> kid(y)"],
        ["names prolog", "parent(A, B) -> kid(B)"],
        ['kid(liz) & kid("Ann") & age(liz, 7)'],
    ],
)
def test_clear_names_are_read_beside_a_prolog_file(wumpus, file, more):
    assert wumpus("logic ask", str(file), *more, "kid(liz)").out.startswith("yes")


def test_a_table_keeps_its_values_beside_a_prolog_file(wumpus, file):
    (table := file.with_name("age.csv")).write_text("name,age\nAnn,50\nbob,20\n", "utf-8")
    assert wumpus("logic find", str(file), str(table), "age(X, 50)").out == "X = Ann\n"
    assert wumpus("logic find", str(file), str(table), "age('Ann', X)").out == "X = 50\n"
    code, _, error = wumpus("logic find", str(file), str(table), "age(Ann, X)")
    assert code == 2 and "Ann is the name of a thing" in error


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("loop.pl", "p(a).\n\nq(X) :- p(X), not(q(X)).", "negation inside a loop"),
        ("loose.kb", "closed world\nP(A)\n~P(x) -> Q(x)", "no positive condition"),
        ("cases.kb", "closed world\nP(A)\nP(B) | P(C)", "this is neither"),
    ],
)
def test_a_refused_rule_has_its_file_and_line(wumpus, tmp_path, name, text, cause):
    (path := tmp_path / name).write_text(text, "utf-8")
    code, _, error = wumpus("logic ask", str(path), "true")
    assert code == 2 and f"{name}:3:1: " in error and cause in error
    with pytest.raises(ValueError, match=f"{name}:3:1: "):
        FolKB.load(path)


@pytest.mark.parametrize(
    "inputs",
    [
        ["resolution", "closed world", "P(A)", "~P(B)"],
        ["resolution", "unique names", "P(A)", "P(B)", "A != B"],
        ["backward", "closed world", "Big(A)", "Age(B, 9)", "Age(x, y) & y > 5 -> Big(x)", "Big(x)"],
    ],
)
def test_a_trace_is_refused_if_a_declaration_changes_its_answer(wumpus, inputs):
    code, out, error = wumpus("logic trace", *inputs)
    assert (code, out) == (2, "") and f"ignore `{inputs[1]}`" in error


@pytest.mark.parametrize("command", ["find", "trace forward", "trace backward"])
def test_an_atom_that_looks_like_a_variable_has_no_quotes_in_an_answer(wumpus, file, command):
    file.write_text("edge(a, v0).", "utf-8")
    last = wumpus(f"logic {command}", str(file), "edge(a, X)").out.splitlines()[-1]
    assert "v0" in last and '"' not in last


def test_the_advice_to_write_a_variable_shows_one_of_prolog(wumpus, file):
    code, _, error = wumpus("logic find", str(file), "parent(x, bob)")
    assert code == 2 and "such as X" in error
