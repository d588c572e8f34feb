import sys
from functools import partial
from pathlib import Path

import pytest

from planners.harness.loading import load_afresh, settings_for_a_game
from planners.harness.spec import resolve

HELPER = """
import abc, dataclasses, enum, functools, itertools, logging, random, re, sys, typing
open("loads", "a").write("x")
sys.setrecursionlimit(4321)
seen, count, luck = set(), itertools.count(), random.Random(1)
log, word, draw, key = logging.getLogger(), re.compile("a"), random.choice, random.random()
Way = enum.Enum("Way", "UP DOWN")
class Room(typing.NamedTuple):
    x: int
@dataclasses.dataclass
class Map(abc.ABC):
    rooms: list = dataclasses.field(default_factory=list)
    shared = []
    @property
    def size(self): return len(self.rooms)
    @staticmethod
    def note(notes=[]): notes.append(1); return len(notes)
@functools.cache
def store(): return []
def counter(n=0):
    def more():
        nonlocal n
        n += 1
        return n
    return more
more, plan, start = counter(), Map(), Room(1)
"""


@pytest.mark.parametrize(
    ("deed", "loads"),
    [
        ("helper.plan.size, helper.Way(1), helper.Room(2), helper.Map().size, helper.word.match('b')", 1),
        ("helper.draw([1]), helper.draw([2, 2])", 1),
        ("helper.key, helper.seen.add(1)", 3),
        ("len(helper.seen), helper.seen.add(1)", 3),
        ("next(helper.count)", 3),
        ("helper.luck.random()", 3),
        ("len(helper.Map.shared), helper.Map.shared.append(1)", 3),
        ("helper.plan.size, helper.plan.rooms.append(1)", 3),
        ("helper.Map.note()", 3),
        ("len(helper.store()), helper.store().append(1)", 3),
        ("helper.more()", 3),
    ],
)
def test_modules_are_loaded_again_only_after_a_game_has_changed_them(tmp_path, monkeypatch, deed, loads):
    monkeypatch.chdir(tmp_path)
    Path("helper.py").write_text(HELPER)
    Path("mine.py").write_text(f"import helper\nclass Mine:\n    def act(self): return repr(({deed}))")
    spec, find, games = f"{tmp_path}/mine.py:Mine", partial(resolve, built_in={}), []
    for _ in range(3):
        load_afresh([spec], find)
        with settings_for_a_game(spec).entered():
            games.append((find(spec)().act(), sys.getrecursionlimit()))
            sys.setrecursionlimit(5000)
    assert games == [(games[0][0], 4321)] * 3 and Path("loads").read_text() == "x" * loads
    assert sys.getrecursionlimit() not in (4321, 5000)
