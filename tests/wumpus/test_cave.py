import pickle
from dataclasses import FrozenInstanceError, replace

import pytest

from wumpus.cave import Cave, MapError

CAVE = Cave(4, 3, (1, 1), pits=[(3, 3), (3, 1)], wumpuses=[(1, 3)], gold=[(2, 3)])


def test_rooms_may_come_from_any_iterable():
    cave = Cave(4, 3, [1, 1], pits=iter([[3, 1], [3, 3], [3, 1]]), wumpuses={(1, 3)}, gold=((2, 3),))
    assert cave == CAVE
    assert cave.pits == frozenset({(3, 1), (3, 3)})


def test_a_cave_is_a_value_whatever_its_notes():
    noted = replace(CAVE, notes=["a warning"])
    assert noted.notes == ("a warning",)
    assert {CAVE, noted, pickle.loads(pickle.dumps(CAVE))} == {CAVE}
    with pytest.raises(FrozenInstanceError):
        CAVE.width = 5


def test_the_dictionary_lists_rooms_in_order():
    assert CAVE.to_dict() == {
        "width": 4,
        "height": 3,
        "start": [1, 1],
        "pits": [[3, 1], [3, 3]],
        "wumpuses": [[1, 3]],
        "gold": [[2, 3]],
    }


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"width": 0}, "cannot be 0x3"),
        ({"height": 1001}, "1 to 1000"),
        ({"width": 4.5}, "cannot be 4.5x3"),
        ({"start": (0, 1)}, r"the start \(0,1\) lies outside the 4x3 cave"),
        ({"pits": [(5, 1)]}, r"the pit \(5,1\) lies outside"),
        ({"wumpuses": [(1, 4)]}, r"the Wumpus \(1,4\) lies outside"),
        ({"gold": [(1.5, 2)]}, "not a room"),
        ({"gold": (1, 2)}, "not a room"),
    ],
)
def test_an_impossible_cave_is_refused(change, message):
    with pytest.raises(MapError, match=message):
        replace(CAVE, **change)


@pytest.mark.parametrize(("start", "hazard"), [((3, 1), "a pit"), ((1, 3), "a Wumpus")])
def test_a_deadly_start_is_refused_only_when_checked(start, hazard):
    cave = replace(CAVE, start=start)
    with pytest.raises(MapError, match=f"holds {hazard}. Choose another start"):
        cave.check_start()


def test_gas_potions_and_stacks_follow_the_gold_by_position():
    cave = Cave(4, 4, (1, 1), (), (), [(2, 2)], [(3, 3)], [(4, 4)], {"gold": {(2, 2): 3}})
    assert (cave.gas, cave.potions, cave.count("gold"), cave.notes) == ({(3, 3)}, {(4, 4)}, {(2, 2): 3}, ())
