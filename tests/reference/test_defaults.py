"""Inputs that a release got wrong under its default settings, each held to its right result."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from wumpus_ui.main import main

CLI = Path(__file__).parents[2] / "cli.py"
REFUSED = 2


def cases():
    folder = os.environ.get("REFERENCE_DATA")
    listed = json.loads(Path(folder, "defaults/cases.json").read_bytes()) if folder else [{"kind": "any"}]
    return [pytest.param(case, id=case["kind"]) for case in listed]


@pytest.fixture
def folder(reference, tmp_path, monkeypatch):
    """Work in a copy that may be written to, so that no permission saves a file from being lost."""
    original = reference / "defaults"
    for file in filter(Path.is_file, original.rglob("*")):
        copy = tmp_path / file.relative_to(original)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def run_here(arguments, capsys):
    try:
        code = main(arguments)
    except SystemExit as stop:
        code = stop.code
    return code, *capsys.readouterr()


def run_apart(arguments, stdin):
    done = subprocess.run([sys.executable, CLI, *arguments], input=stdin, capture_output=True)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


@pytest.mark.parametrize("case", cases())
def test_a_default_gives_the_right_result(folder, case, capsys):
    if case["run"][0] == "logic" and "stdin" not in case:
        code, out, err = run_here(case["run"], capsys)
    else:  # it reads a keyboard, or runs students' code, which could change this process
        code, out, err = run_apart(case["run"], Path(case["stdin"]).read_bytes() if "stdin" in case else b"")
    for name, pattern in case.get("keeps", {}).items():
        assert re.search(pattern, (folder / name).read_text("utf-8"))
    if code == REFUSED and "or_refused" in case:
        assert re.search(case["or_refused"], err)
        return
    assert code == case.get("exit", 0), err
    assert re.search(case.get("stdout", ""), out) and re.search(case.get("stderr", ""), err)
    for key, value in case.get("json", {}).items():
        assert json.loads(out)[key] == value


def test_nearly_all_of_folio_gets_its_verdict_and_the_rest_is_refused(folder, capsys):
    problems, refusals = json.loads((folder / "folio.json").read_bytes()), []
    for problem in problems:
        code, out, err = run_here(["logic", "ask", *problem["sentences"], problem["query"], "--json"], capsys)
        if code == REFUSED:
            refusals.append(err)
        else:
            assert code == 0 and json.loads(out)["verdict"] == problem["verdict"], problem
    assert problems and len(refusals) <= 0.04 * len(problems), "".join(refusals)
