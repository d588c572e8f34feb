"""The Q-learning defender: its features, its training and its file."""

from itertools import islice
from random import Random
from types import SimpleNamespace

import pytest

from planners.pacman.capture.baseline import Baseline
from planners.pacman.capture.lookout import SENSIBLE, Features, Lookout
from planners.pacman.capture.qlearning import QLearningTeam, defender_json, load_defender
from planners.pacman.capture.training import reward, train
from planners.qlearning import QLearner
from tests.planners.pacman.capture.scenes import capture, scene, seen

GAME = capture("""
%%%%%%%%%%%%%%%%%%%%%%%%
%13 .            ... 24%
%%%%%%%%%%%%%%%%%%%%%%%%
""")
NOTHING = Features(*[0] * 7)


def options(places, **fields):
    view, lookout = seen(GAME, scene(GAME, 2, {0: (16, 1), **places}, **fields)), Lookout(GAME, 0)
    lookout.observe(view)
    return lookout.options(view)


def test_features_of_a_chase():
    home = NOTHING._replace(on_defence=1)
    assert options({2: ((11, 1), {"direction": "East"}), 1: (10, 1)}) == {
        "East": NOTHING._replace(invader_distance=1),
        "West": home._replace(invaders=-1, invader_distance=-1, reverse=1),
        "Stop": home._replace(stop=1),
    }


def test_a_vanished_dot_replaces_the_border_as_the_aim():
    assert options({2: (10, 1), 1: (3, 1)})["West"][-2:] == (1, 0)
    assert options({2: (10, 1), 1: (3, 1)}, food=GAME.start().food - {(4, 1)})["West"][-2:] == (0, -1)


def test_a_scared_defender_gains_nothing_by_touching_the_invader():
    west = options({2: ((9, 1), {"scared": 5}), 1: (8, 1)})["West"]
    assert (west.invaders, west.invader_distance) == (0, 1)


def test_catching_pays_most_and_standing_still_or_being_scared_costs():
    closing = NOTHING._replace(invader_distance=-1)
    assert reward(closing._replace(invaders=-1), False) > reward(closing, False) > reward(NOTHING, False) == 0
    assert reward(NOTHING._replace(stop=1), False) < 0 and reward(NOTHING, True) < 0


def test_from_no_knowledge_it_learns_to_stay_at_home_and_give_chase():
    lessons = list(islice(train(QLearner(NOTHING, epsilon=0.05), Baseline, seed=1), 8))
    weights = lessons[-1].weights
    assert weights.on_defence > 0 > max(weights.invader_distance, weights.stop, weights.border_distance)
    assert len({lesson.maze for lesson in lessons}) == 8


def test_the_weights_stay_small_with_gamma_one():
    *_, last = islice(train(QLearner(SENSIBLE, alpha=0.1, epsilon=0.05), Baseline, seed=2), 6)
    assert max(map(abs, last.weights)) < 12


def test_dots_that_a_straying_defender_brings_home_are_not_counted_as_lost():
    stray = QLearner(SENSIBLE._replace(on_defence=0), alpha=0, epsilon=0.6)
    lessons = train(stray, lambda *_: SimpleNamespace(act=lambda view: "Stop"), seed=1)
    assert [lesson.dots_lost for lesson in islice(lessons, 2)] == [0, 0]


def test_the_team_plays_by_saved_weights(tmp_path):
    (path := tmp_path / "lazy.json").write_text(defender_json(NOTHING._replace(stop=1)))
    view = seen(GAME, scene(GAME, 2, {2: (9, 1), 1: (8, 1)}))
    assert QLearningTeam(GAME, 0, Random(0)).act(view) == "West"
    assert QLearningTeam(GAME, 0, Random(0), weights=path).act(view) == "Stop"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("-0.2", "-0,2", "9:.*JSON breaks here"),
        ("capture defender", "pacman weights", "not a file of weights that `capture train` wrote"),
        ('"stop"', '"halt"', "no feature 'halt'. Use invaders, "),
        ('"stop": -1,', "", "stop needs a number"),
        ("-0.2", "null", "reverse needs a number"),
        ("-0.2", "1e308", "reverse needs a number"),
        ('"version": 1', '"version": 2', "newer release"),
        ("-0.2", "NaN", "reverse needs a number"),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, old, new, message):
    (path := tmp_path / "w.json").write_text(defender_json(SENSIBLE).replace(old, new))
    with pytest.raises(ValueError, match=f"w.json:.*{message}"):
        load_defender(path)
