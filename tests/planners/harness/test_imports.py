import pickle
import subprocess
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from textwrap import dedent

import pytest

import kb
import wumpus
from planners.harness.imports import package_of
from planners.harness.spec import SpecError, resolve


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


def write(folder, files):
    for name, text in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(text))


def load(spec):
    return resolve(spec, {})()


def agent(top="", act="pass"):
    return f"{dedent(top)}\nclass Agent:\n    def act(self):\n        {act}\n"


WAYS_TO_IMPORT = {
    "a module": ("import helper", "helper.WHO", {"helper.py": "WHO = {who!r}"}),
    "our kb's name": ("from kb import WHO", "WHO", {"kb.py": "WHO = {who!r}"}),
    "our wumpus's name": ("import wumpus", "wumpus.WHO", {"wumpus.py": "WHO = {who!r}"}),
    "our planners' name": ("import planners as p", "p.WHO", {"planners.py": "WHO = {who!r}"}),
    "a library's name": ("import queue", "queue.WHO", {"queue.py": "WHO = {who!r}"}),
    "a package": (
        "import kb.base",
        "kb.base.WHO",
        {
            "kb/__init__.py": "from kb import base",
            "kb/base.py": "from .parser import WHO",
            "kb/parser.py": "WHO = {who!r}",
        },
    ),
    "a bare folder": ("import lib.deep.tools as t", "t.WHO", {"lib/deep/tools.py": "WHO = {who!r}"}),
    "a bare folder named kb": ("from kb import base", "base.WHO", {"kb/base.py": "WHO = {who!r}"}),
    "a circle": (
        "import a",
        "a.b.who()",
        {"a.py": "import b\nWHO = {who!r}", "b.py": "import a\ndef who(): return a.WHO"},
    ),
    "a helper's late import": (
        "import a",
        "a.who()",
        {"a.py": "def who():\n import kb\n return kb.WHO", "kb.py": "WHO = {who!r}"},
    ),
    "import_module": (
        "import importlib.util",
        "importlib.import_module('kb').WHO",
        {"kb.py": "WHO = {who!r}"},
    ),
    "a relative import_module": (
        "from importlib import import_module",
        "import_module('.tools', 'lib').WHO",
        {"lib/tools.py": "WHO = {who!r}"},
    ),
    "__import__": ("pass", "__import__('helper').WHO", {"helper.py": "WHO = {who!r}"}),
    "its folder on sys.path": (
        "import os, sys; sys.path.insert(0, os.path.dirname(__file__)); import helper",
        "helper.WHO",
        {"helper.py": "WHO = {who!r}"},
    ),
    "its folder on sys.path for a moment": (
        "import os, sys; d = os.path.dirname(__file__); sys.path.insert(0, d); import kb; sys.path.remove(d)",
        "kb.WHO",
        {"kb.py": "WHO = {who!r}"},
    ),
    "a subfolder on sys.path": (
        "import os, sys; sys.path.append(os.path.dirname(__file__) + '/lib'); import tools",
        "tools.WHO",
        {"lib/tools.py": "WHO = {who!r}"},
    ),
}


@pytest.mark.parametrize("late", [False, True], ids=["at the top", "in a method"])
@pytest.mark.parametrize("way", WAYS_TO_IMPORT)
def test_each_agent_gets_the_modules_beside_it_and_nobody_else_does(way, late):
    statement, value, files = WAYS_TO_IMPORT[way]
    source = agent(act=f"{statement}; return {value}") if late else agent(statement, f"return {value}")
    for who in "ann", "bob":
        write(who, {"agent.py": source} | {name: text.format(who=who) for name, text in files.items()})
    ann, bob = load("ann/agent.py:Agent"), load("bob/agent.py:Agent")
    assert [each.act() for each in (bob, ann, bob, ann)] == ["bob", "ann", "bob", "ann"]
    assert (import_module("kb"), import_module("wumpus")) == (kb, wumpus)
    assert not any(map(find_spec, ["helper", "tools", "lib", "a"]))


def test_an_agent_does_not_find_the_helper_of_another():
    write(".", {"ann/helper.py": "", "ann/agent.py": agent("import helper"), "bob/agent.py": "import helper"})
    load("ann/agent.py:Agent")
    with pytest.raises(SpecError, match=":1: ModuleNotFoundError: No module named 'helper'"):
        load("bob/agent.py:Agent")


def test_an_error_names_a_module_as_the_user_does():
    write(".", {"helper.py": "", "agent.py": "from helper import absent"})
    with pytest.raises(SpecError, match="cannot import name 'absent' from 'helper'"):
        load("agent.py:Agent")


@pytest.mark.parametrize(
    ("file", "beside"),
    [("agent.py", {}), ("kb.py", {}), ("agent.py", {"kb/rules.kb": "A", "kb/convert.py": "", "sys.py": ""})],
    ids=["alone", "itself named kb", "beside a folder of data"],
)
def test_an_agent_without_a_kb_gets_ours(file, beside):
    write(".", {file: agent("from kb import KB; from sys import path", "return KB"), **beside})
    assert load(f"{file}:Agent").act() is kb.KB


def test_an_agent_in_our_checkout_gets_our_packages_and_no_copies():
    package = package_of(Path(kb.__file__).resolve().parents[1] / "scout.py", "")
    assert package.run(b"from wumpus import Action").Action is wumpus.Action


def test_a_helper_is_loaded_once_for_each_agent_of_a_folder():
    source = agent("import helper", "helper.games += 1; return helper.games") + "class Other(Agent): ..."
    write(".", {"helper.py": "games = 0", "one.py": source, "two.py": source})
    specs = "one.py:Agent", "one.py:Agent", "two.py:Agent", "one.py:Other"
    assert [load(spec).act() for spec in specs] == [1, 2, 1, 1]


def test_a_helper_can_import_the_agents_file_as_it_could_a_script():
    source = agent("import helper\nDEPTH = 3", "return helper.DEPTH")
    write(".", {"agent.py": source, "helper.py": "from agent import DEPTH"})
    assert load("agent.py:Agent").act() == 3


NODE = """
    from __future__ import annotations
    from dataclasses import dataclass
    from typing import ClassVar

    @dataclass(frozen=True)
    class Node:
        count: ClassVar[int] = 0
        depth: int
"""


def test_dataclasses_survive_pickling_even_when_an_agent_plays_itself():
    act = "import pickle, kb; nodes = Node(1), kb.Node(2); return pickle.loads(pickle.dumps(nodes)) == nodes"
    for who in "ann", "bob":
        write(who, {"kb.py": NODE, "agent.py": agent(NODE, act)})
    players = [load(f"{who}/agent.py:Agent") for who in ("ann", "bob", "ann")]
    assert [player.act() for player in players] == [True] * 3
    assert type(pickle.loads(pickle.dumps(players[1]))) is type(players[1])


def test_an_agent_reads_what_its_training_script_pickled():
    act = "return pickle.load(BytesIO(Path('table').read_bytes())) == kb.Node(4)"
    top = "import pickle, kb; from io import BytesIO; from pathlib import Path"
    train = f"{top}; Path('table').write_bytes(pickle.dumps(kb.Node(4)))"
    write("ann", {"kb.py": NODE, "agent.py": agent(top, act), "train.py": train})
    subprocess.run([sys.executable, "ann/train.py"], check=True)
    assert load("ann/agent.py:Agent").act()


def test_an_agent_reads_its_own_pickle_after_its_folder_has_moved():
    write("old", {"helper.py": NODE, "agent.py": agent("import helper, pickle", "return helper, pickle")})
    helper, its_pickle = load("old/agent.py:Agent").act()
    saved = its_pickle.dumps(helper.Node(5))
    Path("old").rename("new")
    helper, its_pickle = load("new/agent.py:Agent").act()
    assert its_pickle.loads(saved) == helper.Node(5)
