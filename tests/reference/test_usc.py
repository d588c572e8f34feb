"""Small inputs in the forms that USC's CSCI 561 has used."""

import json
import re

from wumpus_ui.main import main


def test_each_form_of_the_homework_gets_its_output(reference, monkeypatch, capsys):
    monkeypatch.chdir(folder := reference / "rules")
    cases = [
        case for case in json.loads((folder / "cases.json").read_bytes()) if case["kind"] == "usc-homework"
    ]
    assert cases
    for case in cases:
        assert main(case["run"]) == 0
        assert re.search(case["stdout"], capsys.readouterr().out), case
