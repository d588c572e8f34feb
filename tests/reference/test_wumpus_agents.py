import json
from statistics import mean

import pytest

from tests.wumpus.test_logical import screams
from wumpus import play
from wumpus.formats import parse_cave


@pytest.fixture(scope="module")
def rows(reference):
    return [json.loads(line) for line in (reference / "wumpus" / "benchmark.jsonl").read_text().splitlines()]


def test_logical_takes_all_the_provable_gold_and_never_dies_or_misses(rows):
    episodes = [play(parse_cave(row["map"]), "logical") for row in rows]
    assert [episode.gold for episode in episodes] == [row["provable_gold"] for row in rows]
    assert {episode.outcome for episode in episodes} <= {"climbed", "cleared"}
    assert all(episode.arrows == screams(episode) for episode in episodes)
    assert mean(episode.score for episode in episodes) >= mean(row["scores"]["greedy"] for row in rows)


def test_hunter_takes_all_the_huntable_gold_and_never_dies(rows):
    episodes = [play(parse_cave(row["map"]), "hunter") for row in rows]
    assert [episode.gold for episode in episodes] == [row["huntable_gold"] for row in rows]
    assert {episode.outcome for episode in episodes} <= {"climbed", "cleared"}
