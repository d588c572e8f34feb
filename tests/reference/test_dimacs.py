import json

import pytest

from kb import KB


@pytest.fixture(scope="module")
def instances(reference):
    folder = reference / "logic" / "dimacs"
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    found = {path: expected[path.name] for path in sorted(folder.glob("*.cnf"))}
    assert found
    return found


def test_every_instance_is_satisfiable_or_not_as_expected(instances, engine, shortcuts):
    for path, expected in instances.items():
        kb = KB.load(path, engine=engine, timeout=120, shortcuts=shortcuts)
        assert kb.consistent() == expected["satisfiable"], path.name


def test_every_instance_has_its_number_of_models(instances):
    for path, expected in instances.items():
        assert KB.load(path, timeout=120).count() == expected["models"], path.name
