from dataclasses import replace
from random import Random

import pytest

from benchmarks.best_score import exhaustive_best, small_cave
from wumpus import COURSE, RULES, TEXTBOOK, Cave, Outcome, load_cave, random_cave
from wumpus.scoring import bound
from wumpus.scoring.best import best_game, best_score
from wumpus.things import GAS, GOLD, PITS, POTIONS, WUMPUSES

HCMUS_2024 = RULES["hcmus-2024"]
STILL = [rules for rules in RULES.values() if not rules.wumpus_period]


def variant(random):
    things = [replace(PITS, harm=random.choice([100, 100, 50])), GOLD]
    things += [replace(WUMPUSES, harm=random.choice([100, 100, 60]))]
    things += random.choice(
        [[], [replace(GAS, harm=random.choice([40, 50, 100])), replace(POTIONS, heals=50)]]
    )
    random.shuffle(things)
    choices = {
        "every_action": [0, -1],
        "step": [0, -1, -10],
        "turn": [0, -3],
        "arrow": [0, -5, -100],
        "gold_grabbed": [-5, 0, 15, 100],
        "gold_home": [0, 200],
        "climb": [-20, 0, 10],
        "death": [-30, -1000],
        "arrows": [None, 0, 1],
        "arrow_range": [None, 1, 2],
        "ends_when_cleared": [False, True],
        "stacks": [False, True],
        "max_actions": [None, None, 4, 9],
        "min_score": [None, None, -25],
    }
    return replace(
        COURSE, things=tuple(things), **{name: random.choice(each) for name, each in choices.items()}
    )


@pytest.mark.parametrize("rules", STILL, ids=lambda rules: rules.name)
def test_the_best_score_is_that_of_trying_every_action(rules):
    random = Random(1)
    for _ in range(3 if rules.has_health else 10):
        cave = small_cave(rules, random)
        assert best_score(cave, rules) == exhaustive_best(cave, rules), cave


def test_it_is_so_under_variants_of_the_rules_too():
    random = Random(2)
    for _ in range(25):
        rules = variant(random)
        cave = small_cave(rules, random)
        assert best_score(cave, rules) == exhaustive_best(cave, rules), (cave, rules)


def test_the_original_cave_is_best_cleared():
    assert best_game(load_cave("original.txt"), COURSE)[:3] == (200, Outcome.CLEARED, 6)


def test_enough_gold_behind_gas_is_worth_a_death_unless_potions_bring_the_agent_home():
    cave = Cave(5, 1, gas=[(2, 1), (3, 1)], gold=[(4, 1)], stacks={"gold": {(4, 1): 3}})
    assert best_game(cave, HCMUS_2024)[:3] == (15_000 - 10_000 - 110, Outcome.DIED, 3)  # 11 actions
    with_potion = replace(cave, potions={(4, 1)})
    assert best_game(with_potion, HCMUS_2024)[:3] == (15_000 + 20 - 150, Outcome.CLIMBED, 3)


def test_a_limit_on_actions_can_leave_no_time_to_go_home():
    game = best_game(Cave(4, 1, wumpuses=[(4, 1)], gold=[(3, 1)]), replace(COURSE, max_actions=3))
    assert game[:3] == (80, Outcome.STOPPED, 1)


@pytest.mark.parametrize("rules", [RULES["hcmus-2025-moving"], replace(TEXTBOOK, step=5)])
def test_there_is_none_where_luck_decides_or_walking_pays(rules):
    assert best_score(load_cave("textbook.txt"), rules) is None


@pytest.mark.parametrize(("size", "gold"), [(1000, 1), (106, 7), (10, 14)])
def test_a_large_cave_is_refused_before_any_tour_is_tried(size, gold, monkeypatch):
    monkeypatch.delattr(bound.Bound, "points")
    assert best_score(random_cave(0, 0, gold, size=size, seed=1), COURSE) is None


def test_a_search_that_reaches_the_limit_gives_no_score(monkeypatch):
    cave = random_cave(7, 7, 7, seed=3)
    assert best_game.__wrapped__(cave, COURSE)
    monkeypatch.setattr(bound, "MOST_WORK", 7000)
    assert best_game.__wrapped__(cave, COURSE) is None
