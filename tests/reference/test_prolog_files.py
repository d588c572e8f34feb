"""The cases about Prolog files."""

import json
import re

from wumpus_ui.main import main


def test_each_prolog_case_gives_its_answers(reference, monkeypatch, capsys):
    monkeypatch.chdir(reference / "rules")
    listed = json.loads((reference / "rules/cases.json").read_bytes())
    cases = [case for case in listed if case["kind"] == "prolog-file"]
    assert cases
    for case in cases:
        assert main(case["run"]) == 0
        assert re.search(case["stdout"], capsys.readouterr().out)
