"""Course-style exercises, whose answers were checked with other provers."""

import json
import os
from pathlib import Path

import pytest

from kb import FolKB, ParseError


def exercises():
    folder = os.environ.get("REFERENCE_DATA")
    listed = (
        json.loads(Path(folder, "first-order/exercises.json").read_bytes()) if folder else [{"name": "any"}]
    )
    return [pytest.param(exercise, id=exercise["name"]) for exercise in listed]


@pytest.mark.parametrize("exercise", exercises())
def test_an_exercise_gets_its_answer_with_a_reason(reference, exercise):
    try:
        check(exercise)
    except ParseError:
        assert exercise.get("may_refuse")
    if "plain" in exercise:
        check(exercise | exercise["plain"])


def check(exercise):
    kb = FolKB(*exercise["tell"])
    assert FolKB(*map(str, kb.sentences)).sentences == kb.sentences
    if "find" in exercise:
        assert sorted(kb.find(exercise["find"]), key=str) == sorted(exercise["answers"], key=str)
        return
    query, expected = exercise["ask"], exercise["expect"]
    assert kb.classify(query) == expected
    if expected in ("entailed", "inconsistent"):
        assert kb.prove(query).check()
    else:
        assert kb.counterexample(query).size >= exercise.get("countermodel_size", 1)
