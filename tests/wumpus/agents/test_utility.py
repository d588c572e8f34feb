from dataclasses import replace

import pytest

from tests.wumpus.agents.test_logical import scattered
from wumpus import COURSE, TEXTBOOK, Action, Cave, play, random_cave


@pytest.mark.parametrize("rules", [COURSE, TEXTBOOK], ids=lambda rules: rules.name)
@pytest.mark.parametrize("tell_counts", [False, True])
def test_it_finishes_any_cave_and_dies_only_of_a_risk_that_it_announced(rules, tell_counts):
    for cave in map(scattered, range(50)):
        episode = play(cave, "utility:budget=60", rules, tell_counts=tell_counts)
        assert episode.outcome != "forfeited", episode.cause
        assert all(step.reason for step in episode.steps)
        assert episode.outcome != "died" or "may be deadly" in episode.steps[-1].reason


def test_it_leaves_at_once_when_told_that_a_room_holds_less_than_a_step_costs():
    assert play(random_cave(0, 0, 7, seed=1), "utility", tell_counts=True).score == 10


def test_it_learns_whether_a_cave_is_poor_or_rich():
    poor, rich = (play(random_cave(0, 0, gold, seed=2), "utility") for gold in (0, 45))
    assert poor.moves < 20
    assert rich.gold > 35


def test_it_takes_a_risk_only_when_the_prize_is_worth_it():
    cave = Cave(4, 4, (1, 1), {(1, 2)}, {(4, 4)}, {(3, 1)})  # a breeze at the start: 56% either way
    assert [step.action for step in play(cave, "utility", TEXTBOOK).steps] == [Action.CLIMB]
    bold = play(cave, "utility", replace(TEXTBOOK, gold_home=100_000))
    assert "may be deadly (56%)" in bold.steps[0].reason


def test_it_shoots_to_get_past_a_stench_unless_arrows_are_too_dear():
    cave = Cave(4, 4, (1, 1), (), {(1, 2)}, {(3, 1)})
    assert play(cave, "utility", TEXTBOOK).gold == 1
    assert play(cave, "utility", replace(TEXTBOOK, arrow=-2000)).arrows == 0


def test_it_walks_round_a_wumpus_that_logical_pays_to_kill():
    cave = random_cave(0, 0, 18, size=6, seed=3)
    cave = replace(cave, wumpuses=frozenset({(4, 4)}), gold=cave.gold - {(4, 4)})
    assert (play(cave, "logical").arrows, play(cave, "utility").arrows) == (1, 0)


def test_in_a_large_cave_it_says_that_its_chances_are_approximate():
    cave = random_cave(0, 0, 120, size=15, seed=4)
    cave = replace(cave, wumpuses=frozenset({(1, 2)}))
    episode = play(cave, "utility", tell_counts=True)
    assert "counting only nearby clues" in episode.steps[0].reason
    assert episode.gold > 100


@pytest.mark.parametrize("agent", ["hunter", "utility:budget=30"])
def test_a_cave_that_teems_with_wumpuses_does_not_upset_the_odds(agent):
    for seed in range(4):
        episode = play(random_cave(0, 24, 24, size=7, seed=seed), agent, replace(COURSE, gold_grabbed=5000))
        assert episode.outcome != "forfeited", episode.cause
        assert episode.arrows > 12
