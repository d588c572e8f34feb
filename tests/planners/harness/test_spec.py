import sys
from pathlib import Path
from textwrap import dedent

import pytest

from planners.harness.spec import SpecError, resolve

PLAYERS = """
    from __future__ import annotations
    from dataclasses import dataclass
    from typing import Literal

    @dataclass(kw_only=True)
    class Searcher:
        depth: int = 2
        noise: float = 0
        prune: bool = True
        style: Literal["bold", "shy"] = "shy"
        budget: int | None = 5

    class Untyped:
        def __init__(self, seat=0, *, rate=0.5, name=None): ...

    class Checked:
        def __init__(self, board: OnlyForMypy = None, *, depth: int = 1): ...

    class Needy:
        def __init__(self, *, depth: int): ...

    class Plain: ...
"""
BUILT_IN = {name.lower(): f"players:{name}" for name in ["Searcher", "Untyped", "Checked", "Needy", "Plain"]}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "players.py").write_text(dedent(PLAYERS))
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    yield
    sys.modules.pop("players", None)


@pytest.mark.parametrize(
    ("spec", "options"),
    [
        ("searcher", {}),
        ("searcher:depth=4, noise=1", {"depth": 4, "noise": 1.0}),
        ("searcher:prune=False,style=bold", {"prune": False, "style": "bold"}),
        ("searcher:budget=none", {"budget": None}),
        ("searcher:budget=7", {"budget": 7}),
        ("untyped:rate=2,name=weights.py", {"rate": 2.0, "name": "weights.py"}),
        ("checked:depth=3", {"depth": 3}),
        ("players.py:Searcher:depth=9", {"depth": 9}),
    ],
)
def test_options_take_the_type_of_their_annotation_or_default(spec, options):
    assert repr(resolve(spec, BUILT_IN).keywords) == repr(options)


def test_a_default_goes_only_to_a_built_in_player_that_takes_it_and_was_not_given_it():
    specs = ["searcher", "searcher:depth=1", "plain", "players.py:Searcher"]
    assert [resolve(spec, BUILT_IN, depth=7).keywords.get("depth") for spec in specs] == [7, 1, None, None]


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("searchr", "no agent 'searchr'. Choose searcher, untyped, checked, needy, plain or FILE.py:CLASS."),
        ("searcher:dept=1", "no option 'dept'. Choose depth, noise, prune, style or budget."),
        ("untyped:seat=1", "no option 'seat'. Choose rate or name."),
        ("plain:depth=1", "It takes none."),
        ("searcher:depth", "Write searcher:depth=VALUE."),
        ("searcher:depth=1,depth=2", "given twice"),
        ("searcher:depth=1.5", "depth must be a whole number, not '1.5'."),
        ("searcher:prune=maybe", "prune must be true or false"),
        ("searcher:style=rash", "style must be bold or shy, not 'rash'."),
        ("searcher:budget=lots", "budget must be a whole number or none"),
        ("needy", "needy needs the option depth"),
        ("absent.py:Agent", "cannot read absent.py"),
        ("players.py:Absent", "no class 'Absent'. Write players.py:Checked, players.py:Needy"),
        ("players.py", "an agent is a class. Write players.py:Checked"),
    ],
)
def test_a_wrong_spec_is_told_what_is_right(spec, message):
    with pytest.raises(SpecError) as refusal:
        resolve(spec, BUILT_IN)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1\nclass Agent\n", "mine.py:2: SyntaxError"),
        ("\n\nimport no_such_library\n", "mine.py:3: ModuleNotFoundError"),
        ("import json\ndef read():\n    json.loads('')\nread()\n", "mine.py:3: JSONDecodeError"),
        ("raise SystemExit(3)\n", "mine.py:1: SystemExit"),
    ],
)
def test_a_file_that_fails_is_reported_with_its_line(source, message):
    Path("mine.py").write_text(source)
    with pytest.raises(SpecError, match=f"^{message}"):
        resolve("mine.py:Agent", BUILT_IN)


def test_a_file_imports_its_neighbours_and_hides_no_library():
    Path("team").mkdir()
    Path("team/team_settings.py").write_text("DEPTH = 6")
    Path("team/random.py").write_text(
        "import random, team_settings\nclass Agent:\n    depth = random.choice([team_settings.DEPTH])"
    )
    assert resolve("team/random.py:Agent", BUILT_IN)().depth == 6
