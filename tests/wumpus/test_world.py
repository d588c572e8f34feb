import pytest

from wumpus import COURSE, TEXTBOOK, Action, Cave, MapError, Percept
from wumpus.world import World

ACTIONS = {action.value[0]: action for action in Action}


def after(letters, rules=COURSE, *, start=(1, 1), pits=(), wumpuses=(), gold=()):
    """Play actions, given by their first letters, in a 4x4 cave."""
    world = World(Cave(4, 4, start, frozenset(pits), frozenset(wumpuses), frozenset(gold)), rules)
    for letter in letters.replace(" ", ""):
        world.perform(ACTIONS[letter])
    return world


def test_hazards_are_sensed_through_walls_but_not_across_corners():
    assert after("", pits=[(2, 1)], wumpuses=[(1, 2)]).percept() == Percept(breeze=True, stench=True)
    assert after("", start=(2, 2), pits=[(3, 3)], wumpuses=[(1, 1)], gold=[(2, 1)]).percept() == Percept()


@pytest.mark.parametrize(
    ("letters", "room"), [("f", (3, 2)), ("lf", (2, 3)), ("rf", (2, 1)), ("llf", (1, 2))]
)
def test_the_agent_starts_facing_right_and_y_grows_upwards(letters, room):
    assert after(letters, start=(2, 2)).room == room


@pytest.mark.parametrize(("rules", "score"), [(COURSE, 0), (TEXTBOOK, -1)])
def test_a_wall_gives_one_bump_and_is_no_step(rules, score):
    world = after("f", rules, start=(4, 1))
    assert (world.room, world.moves, world.score, world.percept().bump) == ((4, 1), 0, score, True)
    assert not after("fl", rules, start=(4, 1)).percept().bump


@pytest.mark.parametrize("hazard", ["pits", "wumpuses"])
@pytest.mark.parametrize(("rules", "score"), [(COURSE, -10_010), (TEXTBOOK, -1001)])
def test_a_hazard_kills(hazard, rules, score):
    world = after("f", rules, **{hazard: [(2, 1)]})
    assert (world.outcome, world.score) == ("died", score)


def test_gold_glitters_until_it_is_grabbed_and_pays_once():
    gold = [(2, 1), (4, 4)]
    assert after("f", gold=gold).percept().glitter
    world = after("fgg", gold=gold)
    assert (world.percept().glitter, world.gold, world.score) == (False, 1, 90)


def test_a_course_game_is_scored_by_item():
    world = after("s f g ll f c", wumpuses=[(2, 1)], gold=[(2, 1), (4, 4)])
    assert world.points == {"arrows": -100, "steps": -20, "gold": 100, "climb": 10}
    assert (world.outcome, world.score) == ("climbed", -10)


def test_textbook_gold_pays_only_when_it_is_carried_out():
    assert [after(letters, TEXTBOOK, gold=[(2, 1)]).score for letters in ("c", "fg", "fg llf c")] == [
        -1,
        -2,
        994,
    ]


def test_the_only_way_out_is_the_start_room():
    assert after("fc").outcome is None


def test_a_course_arrow_reaches_one_room_and_there_is_always_another():
    wumpuses = [(3, 1), (4, 4)]
    assert not after("s", wumpuses=wumpuses).percept().scream
    world = after("s f s", wumpuses=wumpuses)
    assert (world.percept(), world.arrows, world.score) == (Percept(scream=True), 2, -210)


def test_the_textbook_arrow_flies_on_and_kills_only_the_first_wumpus():
    assert after("s", TEXTBOOK, wumpuses=[(3, 1), (4, 1)]).living == {(4, 1): 1}


def test_there_is_no_second_textbook_arrow():
    world = after("s l s", TEXTBOOK, wumpuses=[(1, 2)])
    assert (world.percept().scream, world.arrows, world.score) == (False, 1, -13)


def test_a_course_stench_outlives_a_kill_only_beside_a_second_wumpus():
    assert not after("s", wumpuses=[(2, 1), (4, 4)]).percept().stench
    assert after("s", wumpuses=[(2, 1), (1, 2)]).percept().stench


def test_a_dead_textbook_wumpus_is_harmless_and_smells_in_its_own_room():
    world = after("sf", TEXTBOOK, wumpuses=[(2, 1)])
    assert (world.outcome, world.percept()) == (None, Percept(stench=True))


@pytest.mark.parametrize("letters", ["s f g", "f g ll f r s"])
def test_the_last_gold_and_the_last_wumpus_clear_a_course_cave_in_either_order(letters):
    world = after(letters, wumpuses=[(2, 1) if letters[0] == "s" else (1, 2)], gold=[(2, 1)])
    assert world.outcome == "cleared"
    assert "climb" not in world.points


def test_a_textbook_cave_is_never_cleared():
    assert after("s f g", TEXTBOOK, wumpuses=[(2, 1)], gold=[(2, 1)]).outcome is None


def test_nothing_happens_after_the_end():
    with pytest.raises(RuntimeError, match="the game is over"):
        after("cf")


def test_no_game_starts_in_a_pit():
    with pytest.raises(MapError):
        after("", pits=[(1, 1)])
