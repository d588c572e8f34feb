from collections import Counter
from dataclasses import replace

import pytest

from wumpus import RULES, draw_cave
from wumpus.cave import MapError
from wumpus.generate import random_cave, random_textbook_cave


def test_a_random_cave_has_the_counts_asked_for_in_separate_rooms():
    cave = random_cave(7, 5, 3, seed=0)
    assert (cave.width, cave.height, cave.start) == (10, 10, (1, 1))
    assert (len(cave.pits), len(cave.wumpuses), len(cave.gold)) == (7, 5, 3)
    assert len(cave.pits | cave.wumpuses | cave.gold) == 15


def test_a_full_cave_leaves_only_the_start_empty():
    cave = random_cave(3, 3, 2, size=3, start=(2, 3), seed=0)
    everywhere = {(x, y) for x in (1, 2, 3) for y in (1, 2, 3)}
    assert everywhere - cave.pits - cave.wumpuses - cave.gold == {(2, 3)}


def test_the_seed_fixes_the_cave():
    assert random_cave(7, 7, 7, seed=0) == random_cave(7, 7, 7, seed=0) != random_cave(7, 7, 7, seed=1)
    assert (
        random_textbook_cave(8, seed=0) == random_textbook_cave(8, seed=0) != random_textbook_cave(8, seed=1)
    )


def test_every_arrangement_is_equally_likely():
    drawn = Counter(random_cave(1, 1, 1, size=2, seed=seed) for seed in range(3000))
    assert list(drawn.values()) == pytest.approx([500] * 6, abs=80)


@pytest.mark.parametrize(
    ("counts", "options", "message"),
    [
        ((50, 40, 10), {}, "number 100, but a 10x10 cave has room for 99"),
        ((1, -1, 1), {}, "cannot have -1 Wumpuses"),
        ((1, 1, 1), {"start": (11, 1)}, r"start \(11,1\) lies outside"),
        ((0, 0, 0), {"size": 0}, "cannot be 0x0"),
        ((1, 1, 1), {"size": 10**9}, "1 to 1000"),
    ],
)
def test_an_impossible_request_is_refused(counts, options, message):
    with pytest.raises(MapError, match=message):
        random_cave(*counts, **options)


def test_textbook_caves_follow_the_textbooks_prior():
    caves = [random_textbook_cave(seed=seed) for seed in range(3000)]
    assert {(len(cave.wumpuses), len(cave.gold)) for cave in caves} == {(1, 1)}
    assert not any((1, 1) in cave.pits | cave.wumpuses | cave.gold for cave in caves)
    assert sum(len(cave.pits) for cave in caves) / 3000 == pytest.approx(15 * 0.2, abs=0.1)
    assert sum(cave.gold <= cave.pits for cave in caves) / 3000 == pytest.approx(0.2, abs=0.03)
    assert sum(cave.wumpuses <= cave.pits for cave in caves) / 3000 == pytest.approx(0.2, abs=0.03)
    assert sum(cave.gold == cave.wumpuses for cave in caves) / 3000 == pytest.approx(1 / 15, abs=0.02)


def test_a_textbook_cave_needs_a_second_room():
    with pytest.raises(MapError, match="size of 2 or more"):
        random_textbook_cave(1)


def test_irvines_caves_come_in_the_tournaments_mix_with_pits_only_in_the_square():
    caves = [draw_cave(RULES["uci"], seed=seed) for seed in range(1000)]
    shapes = Counter((cave.width, cave.height) for cave in caves)
    assert (len(shapes), shapes[4, 4]) == (16, pytest.approx(250, abs=45))
    assert all(max(room) <= min(cave.width, cave.height) for cave in caves for room in cave.pits)


def test_2025_caves_keep_their_hazards_apart_and_their_gold_in_any_safe_room():
    caves = [draw_cave(RULES["hcmus-2025"], seed=seed) for seed in range(300)]
    assert {(cave.width, len(cave.wumpuses), len(cave.gold)) for cave in caves} == {(8, 2, 1)}
    assert not any(
        cave.pits & cave.wumpuses or any(map(cave.is_deadly, {(1, 1), *cave.gold})) for cave in caves
    )
    assert any((1, 1) in cave.gold for cave in caves)
    assert sum(len(cave.pits) for cave in caves) / (300 * 61) == pytest.approx(0.2, abs=0.01)


def test_a_variant_with_gas_gets_some_whatever_its_recipe():
    rules = replace(RULES["wsu"], things=RULES["hcmus-2024"].things)
    assert draw_cave(rules, seed=0).gas and len(draw_cave(rules, counts={"gas": 4}, seed=0).gas) == 4
