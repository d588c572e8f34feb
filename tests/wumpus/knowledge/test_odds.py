from dataclasses import replace
from itertools import combinations, product
from math import gamma

import pytest

from tests.wumpus.closure import beside
from wumpus import COURSE, TEXTBOOK, Cave, Percept, random_cave
from wumpus.episode import Run
from wumpus.generate import random_textbook_cave
from wumpus.knowledge.atoms import PIT, WUMPUS
from wumpus.knowledge.commentary import Commentator
from wumpus.knowledge.odds import Odds
from wumpus.world import brief


def stuck(cave, rules, tell_counts=False):
    """The knowledge of an agent without arrows when it has seen all that it safely can."""
    run = Run(replace(cave, gold=frozenset()), "logical", replace(rules, arrows=0), tell_counts=tell_counts)
    list(run)
    return run.agent.knowledge


def posterior(cave, truth, visited, prior):
    """Each unvisited room's chance of a hazard, by weighing every layout that gives the same percepts."""
    rooms = sorted(set(product(range(1, cave.width + 1), range(1, cave.height + 1))) - set(visited))
    near = [set(beside(cave, room)) for room in visited]
    layouts = [set(chosen) for size in range(len(rooms) + 1) for chosen in combinations(rooms, size)]
    fitting = [each for each in layouts if all(each.isdisjoint(n) == truth.isdisjoint(n) for n in near)]
    total = sum(prior(len(each)) for each in fitting)
    return {room: sum(prior(len(each)) for each in fitting if room in each) / total for room in rooms}


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("prior", ["textbook", "counted", "learnt"])
def test_chances_equal_those_from_weighing_every_layout(seed, prior):
    cave = random_textbook_cave(seed=seed) if prior == "textbook" else random_cave(2, 2, 0, size=4, seed=seed)
    rules = replace(TEXTBOOK, pit_chance=None) if prior == "learnt" else TEXTBOOK
    known = stuck(cave, rules, tell_counts=prior == "counted")
    if len(known.visited) < 3 and seed % 5:
        known = stuck(cave := replace(cave, pits=cave.pits - {(1, 2), (2, 1)}), rules, prior == "counted")
    priors = {
        "textbook": (lambda k: 0.25**k, lambda k: k == 1),
        "counted": (lambda k: k == len(cave.pits), lambda k: k == 2),
        "learnt": (lambda k: gamma(1 + k) * gamma(11 + 16 - k),) * 2,
    }[prior]
    odds = Odds(known, (1, 1))
    for hazard, truth, weight in zip((PIT, WUMPUS), (cave.pits, cave.wumpuses), priors, strict=True):
        expected = posterior(cave, truth, known.visited, weight)
        assert {room: odds.chance(hazard, room) for room in expected} == pytest.approx(expected)


def test_in_a_cave_larger_than_the_window_the_chance_is_called_approximate():
    odds = Odds(stuck(Cave(40, 40, (1, 1), {(2, 1)}, {(9, 9)}), TEXTBOOK), (1, 1))
    assert odds.say(odds.chance(PIT, (2, 1))) == "about 56%, counting only nearby clues"


def test_the_chances_shown_keep_a_pit_and_a_wumpus_apart_where_the_rules_do():
    commentator = Commentator(brief(Cave(4, 4, pits=[(2, 1)], wumpuses=[(1, 2)]), COURSE)[0])
    commentator.follow(None, Percept(breeze=True, stench=True))
    # Two rooms must explain both signs, so one holds the pit and the other the Wumpus.
    assert commentator.odds([]) == {room: pytest.approx((0.5, 0.5)) for room in [(1, 2), (2, 1)]}
