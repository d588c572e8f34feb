import json
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def alarm(folder):
    Path("alarm.cnf").write_text("p cnf 3 1\nc ind 1 2 0\nc p weight 1 0.5 0\nc p weight 2 0.2 0\n1 2 0\n")


def test_a_files_projection_and_weights_are_honoured(wumpus):
    lines = ["3 models, projected on 2 variables", "weighted count: 0.6", "P(x1) = 0.833333"]
    assert wumpus("logic count alarm.cnf --probability x1") == (0, "\n".join(lines) + "\n", "")
    assert wumpus("logic cnf alarm.cnf --output packed.cnf.xz").code == 0
    data = json.loads(wumpus("logic count packed.cnf.xz --json").out)
    assert (data["count"], data["weighted_count"]) == (3, 0.6)
    assert data["probabilities"] == pytest.approx({"x1": 5 / 6, "x2": 1 / 3})


def test_a_weighted_count_too_small_for_a_float_is_not_zero(wumpus):
    Path("tiny.cnf").write_text("p cnf 1 1\nc p weight 1 1e-400 0\n1 0\n")
    data = json.loads(wumpus("logic count tiny.cnf --json").out)
    assert (data["weighted_count"], data["probabilities"]) == ("1E-400", {"x1": 1})


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("alarm.cnf x2|x3 --weight x3=0.1", "the weight of x3 would not count"),
        ("alarm.cnf --weight Typo=0.1", "Typo has a weight"),
        ("alarm.cnf other.cnf", "other.cnf: x1 has another weight"),
    ],
)
def test_a_weight_that_would_not_count_is_refused(wumpus, line, cause):
    Path("other.cnf").write_text("p cnf 1 0\nc p weight 1 0.7 0\n")
    result = wumpus(f"logic count {line}")
    assert (result.code, result.out) == (2, "") and cause in result.err


def test_the_weights_and_the_projection_of_a_later_file_count(wumpus):
    Path("first.kb").write_text("x1 | x2\n")
    assert wumpus("logic count first.kb alarm.cnf") == wumpus("logic count alarm.cnf")
