"""The bundled caves are what their names and the manual say."""

import pytest

from wumpus.cave import Cave
from wumpus.episode import play
from wumpus.formats import bundled_caves, load_cave
from wumpus.rules import COURSE
from wumpus.world import Outcome

SAFE_GOLD = {
    "cavern.txt": 20,
    "coin-toss.txt": 0,
    "corridors.txt": 2,
    "fumes.txt": 2,
    "gallery.txt": 4,
    "guarded-door.txt": 3,
    "hoard.txt": 3,
    "moat.txt": 2,
    "original.txt": 5,
    "textbook.txt": 1,
    "twin-stench.txt": 3,
}


def test_the_original_cave_is_the_courses():
    pits = [(1, 6), (2, 7), (5, 8), (5, 9), (5, 10), (7, 4), (9, 2)]
    gold = [(1, 9), (1, 10), (2, 9), (2, 10), (8, 3), (9, 9)]
    assert load_cave("original.txt") == Cave(10, 10, (1, 1), pits, [(3, 8)], gold)


def test_the_textbook_cave_is_that_of_figure_7_2():
    assert load_cave("textbook.txt") == Cave(4, 4, (1, 1), [(3, 1), (3, 3), (4, 4)], [(1, 3)], [(2, 3)])


@pytest.mark.parametrize("name", bundled_caves())
def test_a_bundled_cave_loads_cleanly_and_yields_its_safe_gold(name):
    cave = load_cave(name)
    episode = play(cave, rules=COURSE)
    assert cave.notes == ()
    assert episode.outcome in (Outcome.CLIMBED, Outcome.CLEARED)
    assert episode.gold == SAFE_GOLD[name]


def test_the_guarded_door_opens_only_with_an_arrow():
    episode = play(load_cave("guarded-door.txt"))
    assert episode.arrows == 1 and (4, 4) in episode.path
