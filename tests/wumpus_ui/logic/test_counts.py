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
    ("line", "warning"),
    [
        ("alarm.cnf x2|x3 --weight x3=0.1", "so not for x3"),
        ("alarm.cnf --weight Typo=0.1", "Typo has a weight"),
        ("first.kb alarm.cnf", "ignore the weights and the projection of alarm.cnf"),
        ("Wet|wet", "wet"),
    ],
)
def test_what_a_count_leaves_out_or_may_confuse_is_said_once(wumpus, line, warning):
    Path("first.kb").write_text("Rain\n")
    result = wumpus(f"logic count {line}")
    assert (result.code, sum(warning in row for row in result.err.splitlines())) == (0, 1)
