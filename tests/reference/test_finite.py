import json

from kb import FolKB


def test_each_finite_problem_has_its_count_and_its_answers(reference):
    folder = reference / "finite"
    entries = json.loads((folder / "expected.json").read_bytes())
    assert entries
    for entry in entries:
        kb = FolKB.load(folder / entry["file"], timeout=60)
        assert {query: kb.classify(query) for query in entry.get("classify", {})} == entry.get("classify", {})
        assert {query: kb.find(query) for query in entry.get("find", {})} == entry.get("find", {})
        assert kb.count() == entry["count"], entry["file"]
