"""Real homework files of four courses, held to the answers of independent readers."""

import json
import os
import re
from pathlib import Path

import pytest

from kb import ParseError, homework
from kb.grading import grade


def entries():
    folder = os.environ.get("REFERENCE_DATA")
    listed = (
        json.loads(Path(folder, "homework/expected.json").read_bytes()) if folder else [{"files": ["any"]}]
    )
    return [pytest.param(entry, id=entry["files"][-1]) for entry in listed]


@pytest.mark.parametrize("entry", entries())
def test_a_real_input_gets_its_output_or_its_refusal(reference, entry):
    files, expected = [reference / "homework" / name for name in entry["files"]], entry["expected"]
    named = "fer" if entry["format"] == "fer" else None
    if "refuse" in expected or "malformed" in expected:
        with pytest.raises(ParseError) as refusal:
            homework.solve(*files, format=named)
        assert refusal.value.text.strip()
        assert re.findall(r"\d+", refusal.value.cause) == re.findall(r"\d+", expected.get("malformed", ""))
        return
    solution = homework.solve(*files, format=named)
    assert solution.data["format"] == entry["format"]
    if "verdict" in expected:
        assert solution.data["verdict"] == expected["verdict"]
    CHECKS[entry["format"]](solution.lines, expected, files)
    if "student_output" in entry:
        difference = solution.check(reference / "homework" / entry["student_output"])
        assert (difference is None) == (entry["student_output_agrees"] == "same-rounds"), difference


def uta(lines, expected, files):
    assert lines == [expected["result"]]


def swinburne(lines, expected, files):
    assert lines == [expected["tt"]]


def hcmus(lines, expected, files):
    rest = iter(lines)
    for clauses in expected["rounds"]:
        assert sorted(next(rest) for _ in range(int(next(rest)))) == sorted(clauses)
    assert list(rest) == [expected["answer"]]


def fer(lines, expected, files):
    conclusions = [line.removeprefix("[CONCLUSION]: ") for line in lines if line.startswith("[")]
    assert conclusions == (expected.get("conclusions") or [expected["conclusion"]])
    if expected.get("verdict") == "entailed":
        *clauses, goal = (line for line in files[0].read_text().splitlines() if line and line[0] != "#")
        assert grade("\n".join(lines), clauses, goal).correct


CHECKS = {check.__name__: check for check in (uta, swinburne, hcmus, fer)}
