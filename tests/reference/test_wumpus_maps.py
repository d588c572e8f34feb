"""Students' own cave files, against an independent reading of each."""

import json
import re

import pytest

from wumpus import COURSE
from wumpus.cave import MapError
from wumpus.formats import format_cave, load_cave, parse_cave
from wumpus.world import brief

THINGS = "width", "height", "pits", "wumpuses", "gold"


@pytest.fixture(scope="module")
def files(reference):
    """Every map file, with its expected reading."""
    expected = json.loads((reference / "wumpus" / "expected.json").read_text(encoding="utf-8"))
    found = {path: expected[path.name] for path in sorted((reference / "wumpus" / "maps").iterdir())}
    assert found
    return found


@pytest.fixture(scope="module")
def caves(files):
    return [
        (path.name, load_cave(path), reading) for path, reading in files.items() if "refuse" not in reading
    ]


def test_every_readable_file_gives_the_expected_cave(caves):
    for name, cave, reading in caves:
        found = cave.to_dict()
        assert {key: found[key] for key in THINGS} == {key: reading[key] for key in THINGS}, name


def test_the_start_is_the_files_or_else_a_free_corner(caves):
    for name, cave, reading in caves:
        deadly, top_left = reading["pits"] + reading["wumpuses"], [1, reading["height"]]
        corner = top_left if [1, 1] in deadly and top_left not in deadly else [1, 1]
        assert list(cave.start) == (reading["start"] or corner), name


def test_warnings_are_given_for_the_faults_that_deserve_them(caves):
    for name, cave, reading in caves:
        due = {
            "no agent": reading["start"] is None,
            "is missing": "marks-missing" in reading["quirks"],
            "no hazard beside": "marks-without-cause" in reading["quirks"],
            "gas": bool(reading.get("gas")),
            "potion": bool(reading.get("potions")),
            "stack": bool(reading.get("stacks")),
        }
        notes = " ".join([*(note.partition(": ")[2] for note in cave.notes), *brief(cave, COURSE)[1]])
        assert {phrase: phrase in notes for phrase in due} == due, name


def test_every_ambiguous_file_is_refused_with_its_line(files):
    for path, reading in files.items():
        if "refuse" in reading:
            with pytest.raises(MapError, match=rf"{re.escape(path.name)}:\d+: "):
                load_cave(path)


def test_every_cave_survives_being_written_and_read(caves):
    for name, cave, _ in caves:
        assert parse_cave(format_cave(cave)) == cave, name


def test_the_benchmark_caves_load_without_warnings(reference):
    for line in (reference / "wumpus" / "benchmark.jsonl").read_text(encoding="utf-8").splitlines():
        assert parse_cave(json.loads(line)["map"]).notes == ()
