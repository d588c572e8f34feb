import json
from itertools import islice, repeat

import pytest

from wumpus import COURSE, TEXTBOOK, Briefing, Cave, Percept, play
from wumpus.episode import Run
from wumpus.world import brief


def cave_with(pits=(), wumpuses=(), gold=()):
    return Cave(4, 3, (1, 1), frozenset(pits), frozenset(wumpuses), frozenset(gold))


CAVE = cave_with(pits=[(3, 1)], wumpuses=[(1, 3)], gold=[(2, 1)])
FETCH = ["forward", "grab", "left", "left", "forward", "climb"]


def scripted(answers):
    class Scripted:
        def __init__(self, briefing):
            self.answers = iter(answers)

        def act(self, percept):
            self.reason, self.learned = "it is in the script", ["wind"] if percept.breeze else []
            return next(self.answers)

    return Scripted


def test_a_step_holds_what_came_before_its_action_and_the_score_after():
    episode = play(CAVE, scripted(FETCH))
    assert [step.room for step in episode.steps] == [(1, 1), (2, 1), (2, 1), (2, 1), (2, 1), (1, 1)]
    assert [step.score for step in episode.steps] == [-10, 90, 90, 90, 80, 90]
    assert episode.steps[1].percept == Percept(breeze=True, glitter=True)
    assert episode.path == [(1, 1), (2, 1), (1, 1)]


def test_an_episode_survives_json():
    record = json.loads(json.dumps(play(CAVE, scripted(FETCH)).to_dict()))
    assert [record[key] for key in ("outcome", "score", "gold", "moves", "arrows")] == [
        "climbed",
        90,
        1,
        2,
        0,
    ]
    assert record["steps"][1] == {
        "room": [2, 1],
        "heading": "east",
        "percept": {"breeze": True, "stench": False, "glitter": True, "bump": False, "scream": False},
        "told": [],
        "learned": ["wind"],
        "action": "grab",
        "reason": "it is in the script",
        "route": [],
        "score": 90,
    }


@pytest.mark.parametrize(
    ("answers", "outcome", "cause"),
    [
        (["forward", "forward"], "died", "fell into the pit in (3,1)"),
        (["left", "forward", "forward"], "died", "eaten by the Wumpus in (1,3)"),
        (["left"], "forfeited", "raised StopIteration() at action 2"),
        (["jump"], "forfeited", "answered 'jump'"),
        ([None], "forfeited", "answered None"),
        (None, "forfeited", "when it was made"),
        (repeat("left"), "forfeited", "going in circles"),
    ],
)
def test_a_lost_game_names_its_cause(answers, outcome, cause):
    episode = play(CAVE, scripted(answers))
    assert episode.outcome == outcome
    assert cause in episode.cause


def test_a_game_that_is_left_early_counts_as_quit_and_can_be_taken_up_again():
    run = Run(CAVE, scripted(FETCH))
    assert len(list(islice(run, 2))) == 2
    assert (run.episode().outcome, run.episode().score) == ("quit", 90)
    assert [step.action.value for step in run] == FETCH[2:]


def test_the_counts_are_told_only_on_request():
    cave = cave_with(pits=[(3, 1), (3, 2)], wumpuses=[(1, 3)])
    assert brief(cave, COURSE) == (Briefing(COURSE, 4, 3, (1, 1)), [])
    assert brief(cave, COURSE, tell_counts=True)[0] == Briefing(
        COURSE, 4, 3, (1, 1), pits=2, wumpuses=1, gold=0
    )


@pytest.mark.parametrize(
    ("cave", "rules", "promise", "fact"),
    [
        (
            cave_with(pits=[(3, 3)], wumpuses=[(3, 3)]),
            COURSE,
            "hazards_apart",
            "(3,3) holds a pit and a Wumpus",
        ),
        (cave_with(wumpuses=[(3, 3), (4, 3)], gold=[(2, 2)]), TEXTBOOK, "one_wumpus", "2 Wumpuses"),
        (cave_with(wumpuses=[(3, 3)]), TEXTBOOK, "one_gold", "0 gold"),
        (cave_with(wumpuses=[(3, 3)], gold=[(1, 1)]), TEXTBOOK, "one_gold", "start room holds gold"),
    ],
)
def test_a_promise_that_the_cave_breaks_is_withdrawn_aloud(cave, rules, promise, fact):
    briefing, [warning] = brief(cave, rules)
    assert getattr(rules, promise)
    assert not getattr(briefing.rules, promise)
    assert fact in warning


@pytest.mark.parametrize(
    ("offered", "recorded"), [(None, []), ("all safe", ["all safe"]), ([1, 2], ["1", "2"])]
)
def test_what_a_users_agent_learned_may_be_nothing_one_thing_or_several(offered, recorded):
    class Learner:
        def __init__(self, briefing):
            self.learned = offered

        def act(self, percept):
            return "climb"

    assert play(Cave(2, 2, (1, 1), (), (), ()), Learner).to_dict()["steps"][0]["learned"] == recorded
