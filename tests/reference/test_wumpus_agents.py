import json
from contextlib import suppress
from statistics import mean

import pytest

from tests.wumpus.agents.test_logical import screams
from wumpus import MapError, load_cave, play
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


def test_each_engine_alone_takes_all_the_provable_gold(rows, engine):
    sample = rows[::5]
    episodes = [play(parse_cave(row["map"]), "logical:shortcuts=no", engine=engine) for row in sample]
    assert [episode.gold for episode in episodes] == [row["provable_gold"] for row in sample]


def test_hunter_takes_all_the_huntable_gold_and_never_dies(rows):
    episodes = [play(parse_cave(row["map"]), "hunter") for row in rows]
    assert [episode.gold for episode in episodes] == [row["huntable_gold"] for row in rows]
    assert {episode.outcome for episode in episodes} <= {"climbed", "cleared"}


@pytest.mark.parametrize("agent", ["logical", "hunter", "utility:budget=30"])
def test_every_playable_map_is_played_to_the_end(reference, agent):
    for path in sorted((reference / "wumpus" / "maps").iterdir()):
        with suppress(MapError):
            episode = play(load_cave(path), agent)
            assert episode.outcome != "forfeited", (path.name, episode.cause)
