"""Gas, potions, stacks and the other habits of the courses' files."""

from dataclasses import replace

import pytest

from wumpus import COURSE, RULES, Cave, MapError
from wumpus.formats import format_cave, parse_cave
from wumpus.formats.uci import PITS_OUTSIDE
from wumpus.world import brief

HCMUS = RULES["hcmus-2024"]
CAVE = Cave(
    3, 2, wumpuses=[(1, 2)], gold=[(1, 2)], gas=[(3, 2)], potions=[(1, 2)], stacks={"wumpuses": {(1, 2): 2}}
)


def warnings(text, rules):
    cave = parse_cave(text)
    return [*cave.notes, *brief(cave, rules)[1]]


@pytest.mark.parametrize(
    "text",
    [
        "2\nGWWH_P.-.P_G\nA.-.-",
        "W,W,C,H_P.-.P_G\nA.-.-",
        "2\nH_P W G W.-.p_g\nA.-.-",
        "2\nH_PGWW.G_L,W_H.P_G\nA,G_L.-.W_H",
        "2\nWWHPG.-.PG\nA.-.-",
        "2\nhp,w,w,g.-.pg\nA.-.-",
        '"W,W,G,H_P",,P_G\nA,,',
        "W, W, G, HP\t-\tPG\nA\t-\t-",
    ],
)
def test_gas_potions_and_stacks_are_kept_however_they_are_spelt(text):
    assert parse_cave(text) == CAVE
    assert brief(parse_cave(text), HCMUS)[1] == []


@pytest.mark.parametrize("text", ["A.HP.P,G", "A.HP.P G", "A.HP.GP", 'A,HP,"P,G"', "A.H_P.PG"])
def test_a_pit_and_gold_are_gas_only_when_joined_in_a_file_that_writes_hp(text):
    assert parse_cave(text) == Cave(3, 1, pits=[(3, 1)], gold=[(3, 1)], potions=[(2, 1)])


def test_a_pit_beside_a_potion_is_no_pg():
    assert parse_cave("A.PG_L.HP") == Cave(3, 1, pits=[(2, 1)], potions=[(3, 1)])


def test_pg_is_doubted_only_under_rules_that_have_gas():
    (warning,) = warnings("A.P,G.PG", HCMUS)
    assert warning.startswith("PG was read as a pit and gold in (3,1). Write P_G")
    assert warnings("A.P,G.PG", COURSE) == []


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("A.GP_G.P_G", "gas is no part of these rules, and was dropped from (2,1), (3,1)."),
        ("A.H_P.H_P.H_P.H_P", "dropped from (2,1), (3,1), (4,1) and 1 more"),
        ("A.WW.G,G,C", "the stack in (2,1), (3,1) counts as one"),
        ("size 3\npit 3 2\npit 3 2", "the stack in (3,2) counts as one"),
    ],
)
def test_what_the_rules_lack_is_warned_of_once(text, warning):
    (given,) = warnings(text, COURSE)
    assert warning in given
    assert warnings(text, HCMUS) == []


def test_too_high_a_stack_is_refused_with_its_room():
    with pytest.raises(MapError, match=r"cave.txt: the stack of gold in \(2,1\) cannot hold 101"):
        parse_cave("A." + "G" * 101, "cave.txt")


def test_a_saved_cave_has_every_percept_marked():
    assert format_cave(CAVE) == "2\nW,W,G,H_P.S,W_H,G_L.P_G\nA,S,G_L.-.W_H\n"


def test_a_pit_with_gold_is_saved_so_that_it_cannot_be_taken_for_gas():
    assert warnings(format_cave(replace(CAVE, pits=[(1, 2)])), HCMUS) == []


def test_irvines_pits_outside_the_cave_are_dropped_with_one_warning():
    cave = parse_cave("3 2\n1 1\n2 1\n3\n0 2\n2 0\n1 2", "world.txt")
    assert cave == Cave(3, 2, pits=[(3, 1)], wumpuses=[(2, 2)], gold=[(3, 2)])
    assert cave.notes == (f"world.txt: {PITS_OUTSIDE}",)
