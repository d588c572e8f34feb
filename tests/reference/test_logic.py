import json

import pytest

from kb import KB


@pytest.fixture(scope="module")
def exercises(reference):
    found = json.loads((reference / "logic" / "exercises.json").read_text(encoding="utf-8"))
    assert found
    return found


def test_every_exercise_gets_its_answer(exercises, engine, shortcuts):
    for exercise in exercises:
        kb = KB(*exercise["tell"], engine=engine, timeout=20, shortcuts=shortcuts)
        assert kb.classify(exercise["ask"]).value == exercise["answer"], exercise["name"]


def test_every_exercise_that_follows_has_a_proof_and_a_reason(exercises, engine, shortcuts):
    for exercise in exercises:
        kb, query = KB(*exercise["tell"], engine=engine, timeout=20, shortcuts=shortcuts), exercise["ask"]
        if exercise["answer"] in ("entailed", "inconsistent"):
            assert kb.prove(query).check(), exercise["name"]
            assert KB(*kb.why(query)).ask(query), exercise["name"]
        else:
            assert kb.prove(query) is None, exercise["name"]
