import pytest

from wumpus import RULES, Cave, play
from wumpus.generate import draw_cave


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_the_seed_fixes_its_game_and_every_action_has_a_reason(rules):
    cave = draw_cave(rules, seed=3)
    first, again, *others = (play(cave, "random", rules, seed=seed) for seed in (0, 0, 1, 2, 3))
    assert first.steps == again.steps and any(other.steps != first.steps for other in others)
    assert all(step.reason for step in first.steps)


@pytest.mark.parametrize("gold", [[], [(2, 2)]])
def test_it_finds_its_way_out_of_a_harmless_cave_with_any_gold(gold):
    episodes = [play(Cave(2, 2, gold=gold), "random", RULES["hcmus-2024"], seed=seed) for seed in range(10)]
    assert {(episode.outcome, episode.gold) for episode in episodes} == {("climbed", len(gold))}
