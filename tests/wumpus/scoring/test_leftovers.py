from wumpus import COURSE, Action, Cave
from wumpus.episode import Run
from wumpus.scoring.leftovers import why_left


def played(cave, *actions):
    class Scripted:
        def __init__(self, briefing):
            self.actions = iter(actions)

        def act(self, percept):
            return next(self.actions)

    run = Run(cave, Scripted, COURSE)
    list(run)
    return run


def test_each_piece_of_gold_gets_its_reason():
    gold = [(1, 1), (1, 2), (4, 4), (4, 3), (1, 4), (3, 2)]
    cave = Cave(4, 4, pits=[(2, 1), (3, 4), (4, 3)], wumpuses=[(1, 4)], gold=gold)
    assert why_left(played(cave, Action.CLIMB)) == {
        "the agent was there, but did not grab it": [(1, 1)],
        "the agent sensed a breeze in each room that it visited next to it": [(1, 2)],
        "a living Wumpus is in that room": [(1, 4)],
        "the agent never came next to it": [(3, 2)],
        "it lies in a pit": [(4, 3)],
        "pits block every way to it": [(4, 4)],
    }


def test_a_death_and_a_room_without_a_warning_are_reasons_too():
    cave = Cave(3, 2, pits=[(3, 1)], gold=[(3, 1), (1, 2), (2, 1)])
    assert why_left(played(cave, Action.FORWARD, Action.GRAB, Action.FORWARD)) == {
        "the agent died in that room": [(3, 1)],
        "the agent came next to it, but did not go in": [(1, 2)],
    }
