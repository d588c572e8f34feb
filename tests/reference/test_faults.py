"""Small inputs that a release got wrong, each run as a whole process and held to its right result."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

CLI = Path(__file__).parents[2] / "cli.py"


def cases():
    folder = os.environ.get("REFERENCE_DATA")
    listed = json.loads(Path(folder, "faults/cases.json").read_bytes()) if folder else [{"kind": "any"}]
    return [pytest.param(case, id=case["kind"]) for case in listed]


@pytest.mark.parametrize("case", cases())
def test_a_fault_is_mended(reference, case):
    folder = reference / "faults"
    done = subprocess.run(
        [sys.executable, CLI, *case["run"]],
        cwd=folder,
        input=(folder / case["stdin"]).read_bytes() if "stdin" in case else b"",
        env=os.environ | case.get("env", {}),
        capture_output=True,
    )
    out, err = done.stdout.decode(), done.stderr.decode()
    assert done.returncode == case.get("exit", 0), err
    assert re.search(case.get("stdout", ""), out) and re.search(case.get("stderr", ""), err)
    for key, value in case.get("json", {}).items():
        assert json.loads(out)[key] == pytest.approx(value)
