import json

from kb.homework.format import Options
from kb.homework.source import Source
from kb.homework.szs import solve


def test_no_status_is_wrong_and_many_come_at_once(reference):
    folder = reference / "first-order" / "tptp"
    expected = json.loads((folder / "expected.json").read_text("utf-8"))
    solved = 0
    for name, facts in expected.items():
        status = solve([Source.read(folder / name)], Options("", timeout=0.1)).data["status"]
        assert status in (facts["status"], "Timeout", "GaveUp"), name
        solved += status == facts["status"]
    assert solved > len(expected) / 4
