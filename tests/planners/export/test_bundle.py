import ast
import sys
from functools import partial
from importlib import import_module

import pytest

from planners.export.backport import Backport
from planners.export.bundle import bundle, quoted

MODULES = {
    "__init__": "raise_if_bundled = 1 / __name__.startswith('toy')",
    "player": "from toy import sums\nclass Player:\n    def __init__(self, *, n): self.n = sums.twice(n)",
    "sums": "from .two import TWO\ndef twice(n): return TWO * n",
    "two": "import math\nTWO = math.isqrt(4)",
    "greedy": "import rich\nclass Player: pass",
}


@pytest.fixture
def toy(tmp_path, monkeypatch):
    (tmp_path / "toy").mkdir()
    for name, text in MODULES.items():
        (tmp_path / "toy" / f"{name}.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", list(sys.meta_path))
    yield
    for name in [name for name in sys.modules if name.partition(".")[0] == "toy"]:
        del sys.modules[name]


def test_a_bundle_holds_just_the_modules_needed_and_clashes_with_no_others(toy):
    text = bundle(partial(import_module("toy.player").Player, n=float("inf")), "toy.two", "A toy.")
    first, second = {}, {}
    exec(text, first)
    exec(text.replace("TWO * n", "-n"), second)
    assert sorted(first["SOURCES"]) == ["toy.player", "toy.sums", "toy.two"]
    assert (first["PLAYER"]().n, first["PLAYER"](n=4).n, second["PLAYER"](n=4).n) == (float("inf"), 8, -4)
    ast.parse(text, feature_version=(3, 8))


def test_a_library_that_a_server_lacks_is_refused(toy):
    with pytest.raises(ValueError, match=r"toy\.greedy: it imports rich"):
        bundle(partial(import_module("toy.greedy").Player), "toy.two", "")


@pytest.mark.parametrize("text", ["a = '\\n'\n", "'''doc'''\n", "''''''''\n", "x = 1 + \\\n", "é'\n"])
def test_any_text_survives_quoting(text):
    assert ast.literal_eval(quoted(text)) == text


NEW = """
from typing import Generic, NamedTuple, TypeVar
T = TypeVar("T")
Pair = tuple[int, int]
class Box(NamedTuple, Generic[T]):
    content: T | None
table = same = {1: 1} | {2: 2}
table |= {1: 3}
masks = [1]
masks[0] |= 4 | 8
answer = same, masks[0].bit_count(), list(zip("a", "b", strict=True)), Box({1} | {2}), Pair([1, 2])
"""


def test_the_backport_leaves_no_new_form_and_keeps_the_meaning():
    old = ast.unparse(ast.fix_missing_locations(Backport((3, 8)).visit(ast.parse(NEW))))
    assert [form for form in ("|", "strict", ".bit_count", "Generic[", "tuple[") if form in old] == []
    Backport((3, 8)).run(NEW, "new.py", names := {"__name__": __name__})
    assert names["answer"] == ({1: 3, 2: 2}, 3, [("a", "b")], ({1, 2},), (1, 2))
