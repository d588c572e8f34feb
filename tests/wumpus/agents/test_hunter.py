import pytest

from tests.wumpus.agents.test_logical import scattered
from tests.wumpus.closure import reachable
from wumpus import TEXTBOOK, Cave, play


@pytest.mark.parametrize("seed", range(150))
def test_it_takes_all_the_gold_that_shooting_at_suspects_opens_up(seed):
    cave = scattered(seed)
    episode, allowed = play(cave, "hunter"), reachable(cave, shoot_suspects=True)
    assert episode.outcome in ("climbed", "cleared"), episode.cause
    assert set(episode.path) <= allowed
    assert episode.gold == len(cave.gold & allowed)


@pytest.mark.parametrize("tell_counts", [False, True])
def test_it_never_dies_with_a_single_arrow_either(tell_counts):
    for cave in map(scattered, range(100)):
        episode = play(cave, "hunter", TEXTBOOK, tell_counts=tell_counts)
        assert episode.outcome == "climbed", episode.cause


def test_a_stench_at_the_start_stops_logical_but_not_the_hunter():
    cave = Cave(3, 3, (1, 1), (), {(1, 2)}, {(3, 3)})
    hunted = play(cave, "hunter")
    assert (play(cave, "logical").gold, hunted.gold) == (0, 1)
    assert "may hold a Wumpus" in hunted.steps[0].reason
