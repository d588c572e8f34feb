from math import exp
from random import Random

import pytest

from planners import Budget, alphabeta, minimax
from planners.pacman import Match, Pacman, parse_layout
from planners.pacman.heuristics import FourFeatures, Weights, damp_stop, load_weights
from planners.pacman.state import Ghost, place_of

RINGS = """
%%%%%%%%%%%
%o...%...G%
%.%%...%%.%
%..P.%.%..%
%.%%%%.%%.%
%......G.o%
%%%%%%%%%%%
"""
GAME = Pacman(parse_layout(RINGS))


@pytest.mark.parametrize("seed", range(25))
def test_alphabeta_equals_minimax_on_random_states(seed):
    rounds = Match(GAME, "random", seed).finish().rounds
    state = Random(seed).choice([GAME.start(), *(each.state for each in rounds[:-1])])
    evaluate = FourFeatures(GAME.layout, Weights())
    expected = minimax(GAME, state, 0, 3, evaluate).values
    assert alphabeta(GAME, state, 0, 3, evaluate).values == expected
    assert alphabeta(GAME, state, 0, Budget(iterations=3), evaluate).values == expected


def test_the_features_ignore_a_ghost_behind_a_wall_and_the_food_beside_a_near_one():
    game = Pacman(parse_layout("%%%%%\n%P%G%\n% % %\n%  .%\n%%%%%"))  # a U, six steps long
    features = FourFeatures(game.layout, Weights()).features
    assert features(game.start()) == pytest.approx((1, exp(1 - 4 / 6), 0, False))
    assert features(game.start()._replace(ghosts=(Ghost(place_of((1, 1))),))) == (1, 0, 0, True)
    assert not features(game.start()._replace(ghosts=(Ghost(place_of((1, 1)), scared=5),)))[3]


@pytest.mark.parametrize("value", [-800, -0.1, 0, 3, 800])
def test_stop_is_discouraged_at_any_value_and_ever_less(value):
    early, middle, late = (value - damp_stop(value, moves) for moves in (0, 500, 5000))
    assert early > middle > late > 0
    assert (middle / early, late / early) == pytest.approx((0.55, 0.1), abs=0.005)


def test_weights_of_version_1_load_and_faulty_ones_are_named(tmp_path):
    path = tmp_path / "w.json"
    text = '{"format": "wumpus-kb pacman weights", "version": 1, "weights": '
    text += '{"food_left": 1, "closeness": 2, "score": 3, "ghost_near": 4}}'
    path.write_text(text)
    assert load_weights(path) == (1, 2, 3, 4)
    for faulty, message in (text[:50], "not a whole file"), (text.replace(": 1,", ": 2,"), "newer release"):
        path.write_text(faulty)
        with pytest.raises(ValueError, match=f"w.json:.*{message}"):
            load_weights(path)


@pytest.mark.parametrize(
    "agent", ["minimax", "alphabeta:depth=3", "expectimax:calls=100", "champion:calls=100"]
)
def test_an_agent_clears_a_maze_without_ghosts_and_a_seed_repeats_its_game(agent):
    assert Match(Pacman(GAME.layout, 0), agent, 1).finish().outcome == "win"
    assert Match(GAME, agent, 5).finish().rounds == Match(GAME, agent, 5).finish().rounds


@pytest.mark.parametrize("kind", ["random", "directional"])
def test_the_champion_learns_which_kind_of_ghost_it_faces(kind):
    evidence = Match(GAME, "champion:calls=300", 2, kind).finish().agent.evidence
    assert max(evidence, key=evidence.get).__name__.lower() == f"{kind}ghost"


def test_a_game_that_cannot_end_is_called_off():
    match = Match(Pacman(parse_layout("%%%%%%%\n%P%.%G%\n%%%%%%%")), "champion:calls=5", 0).finish()
    assert (match.outcome, len(match.rounds)) == ("unfinished", 1000)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("-20,", "-20", "w.json:6:5: "),
        ("closeness", "closness", "no feature 'closness'"),
        ('"score": 1,', "", "score needs a number"),
        *(("-20", bad, "food_left needs a number") for bad in ("1e308", "9" * 400, "NaN", '"many"')),
        ("pacman weights", "recording", "not a file of weights"),
    ],
    ids=lambda text: text[:20],
)
def test_a_slip_in_edited_weights_is_named(tmp_path, old, new, message):
    (path := tmp_path / "w.json").write_text(Weights().to_json().replace(old, new))
    with pytest.raises(ValueError, match=message):
        load_weights(path)


def test_the_champion_keeps_to_its_calls_when_it_also_has_seconds():
    both, counted = (Match(GAME, f"champion:calls=50{more}", 1) for more in (",seconds=1", ""))
    assert next(iter(both)) == next(iter(counted))
