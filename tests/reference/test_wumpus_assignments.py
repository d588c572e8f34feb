"""The files of four courses' assignments, against an independent reading of each."""

import gzip
import json
import re

import pytest

from wumpus import RULES, MapError, load_cave
from wumpus.formats import format_cave, parse_cave
from wumpus.formats.uci import PITS_OUTSIDE
from wumpus.world import brief

KINDS = "pits", "wumpuses", "gold", "gas", "potions"


@pytest.fixture(scope="module")
def caves(reference):
    """Every file that loads, with its expected reading. Only an ambiguous one may be refused."""
    folder, found = reference / "assignments", []
    for name, reading in json.loads((folder / "expected.json").read_text(encoding="utf-8")).items():
        try:
            found.append((name, load_cave(folder / name), reading))
        except MapError as error:
            assert reading.get("may_refuse"), error
            assert re.search(r":\d+: ", str(error))
    assert found
    return found


def is_read_as(cave, reading):
    found, start = cave.to_dict(), reading["start"]
    return (
        (cave.width, cave.height) == (reading["width"], reading["height"])
        and all(found.get(kind, []) == reading.get(kind, []) for kind in KINDS)
        and found.get("stacks", {}) == reading.get("stacked", {})
        and (found["start"] == start if start else cave.start == (1, 1) or cave.is_deadly((1, 1)))
    )


def test_every_file_is_read_as_expected(caves):
    assert [name for name, cave, reading in caves if not is_read_as(cave, reading)] == []


def test_every_cave_survives_being_written_and_read(caves):
    for name, cave, _ in caves:
        again = parse_cave(format_cave(cave))
        assert (again, again.notes) == (cave, ()), name


def test_an_assignments_own_rules_drop_nothing_from_its_files(caves):
    for name, cave, reading in caves:
        warnings = brief(cave, RULES[reading["rules"]])[1]
        assert not [warning for warning in warnings if "dropped" in warning], name


def test_every_world_of_irvines_generator_loads_with_the_pits_that_lie_inside(reference):
    with gzip.open(reference / "assignments" / "uci-worlds.jsonl.gz", "rt", encoding="utf-8") as lines:
        for world in map(json.loads, lines):
            (width, height), _, _, _, *listed = (map(int, row.split()) for row in world["text"].splitlines())
            pits = {(x + 1, y + 1) for x, y in listed}
            inside = {(x, y) for x, y in pits if x <= width and y <= height}
            cave = parse_cave(world["text"], "world")
            assert cave.pits == inside, world["name"]
            assert cave.notes == (() if pits == inside else (f"world: {PITS_OUTSIDE}",)), world["name"]
