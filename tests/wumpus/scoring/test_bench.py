import pytest

from planners.arena import Result
from wumpus import COURSE, TEXTBOOK
from wumpus.scoring.bench import Batch, Game, RandomCaves, TextbookCaves, differences, standings


def games(agent, scores, **more):
    return [Game(n, "cave", n, agent, "climbed", score, **more) for n, score in enumerate(scores, start=1)]


def test_every_agent_gets_the_same_seeds():
    seeds = [job.seed for job in Batch([TextbookCaves()], ["a", "b"], games=5, seed=1).jobs()]
    assert seeds[::2] == seeds[1::2] and len(set(seeds)) == 5


def test_larger_caves_get_more_time():
    batch = Batch([TextbookCaves(), RandomCaves(1, 1, 1, size=100)], ["a"], games=1, seed=1)
    assert [job.time_limit for job in batch.jobs()] == [10, 110]


@pytest.mark.parametrize(("rules", "price"), [(COURSE, -10_000), (TEXTBOOK, -1000)])
def test_any_forfeit_scores_as_a_death_without_gold(rules, price):
    batch = Batch([TextbookCaves()], ["a", "b"], games=1, seed=1, rules=rules)
    raised, crashed = (job.key for job in batch.jobs())
    results = {
        raised: Result(raised, {"outcome": "forfeited", "score": 300, "gold": 3, "cause": "raised"}),
        crashed: Result(crashed, failure="crashed"),
    }
    assert [(game.outcome, game.score, game.gold, game.cause) for game in batch.finished(results)] == [
        ("forfeited", price, 0, "raised"),
        ("forfeited", price, 0, "crashed"),
    ]


def test_a_standing_counts_deaths_and_weighs_time_by_actions():
    played = [
        *games("a", [10], gold=3, actions=9, seconds=1),
        Game(2, "cave", 2, "a", "died", -30, actions=1),
    ]
    [standing] = standings(played, ["a", "has not played yet"])
    assert (standing.score.mean, standing.gold, standing.deaths, standing.forfeits) == (-10, 1.5, 1, 0)
    assert standing.seconds_per_action == 0.1


def test_pairing_finds_a_small_gain_among_wild_scores_and_skips_unpaired_games():
    played = games("old", [-900, 0, 900, 5000]) + games("new", [-895, 5, 905])
    assert differences(played, ["old", "new"]) == [("new", "old", (5, 0), 3, 0, 0)]
