from random import Random

import pytest

from planners.pacman.capture import Capture, Match
from planners.pacman.capture.astar import AStarTeam
from planners.pacman.capture.baseline import Baseline
from planners.pacman.capture.goals import GoalProblem, ghosts_in_sight, head_for
from planners.pacman.capture.mazes import capture_maze
from planners.pacman.capture.qlearning import QLearningTeam
from tests.planners.pacman.capture.scenes import capture, run, scene, seen

# A ring, with a pocket of dangerous dots below (13, 6). Blue's half begins at x = 11.
GAME = capture("""
%%%%%%%%%%%%%%%%%%%%%%
%1  .   .      ...  2%
% %%%%%%%% %%.%%%%%% %
% %%%%%%%% %%.%%%%%% %
% %%%%%%%% %%.%%%%%% %
% %%%%%%%% %%%%%%%%% %
%3  .   .        o  4%
%%%%%%%%%%%%%%%%%%%%%%
""")
FOOD, POCKET = GAME.start().food, frozenset({(13, 5), (13, 4), (13, 3)})
SCARED = {1: ((20, 6), {"scared": 30}), 3: ((20, 1), {"scared": 30})}


def choice(turn, places, team=None, **fields):
    """Give red's move, and the name of the goal in its reason."""
    team = team or AStarTeam(GAME, 0, Random(0))
    action = team.act(seen(GAME, scene(GAME, turn, places, **fields)))
    return action, team.reason.partition(":")[0]


def test_the_penalty_is_five_minus_the_distance_to_the_fifth_below_two_steps():
    problem = GoalProblem(GAME, (1, 1), [(1, 6)], ghosts=[(13, 3)], toll=lambda _: 0)
    assert [problem.penalty(cell) for cell in [(13, 3), (13, 4), (13, 5), (13, 1)]] == [3125, 1024, 0, 0]


@pytest.mark.parametrize(("scared", "feared"), [(0, True), (1, True), (2, False)])
def test_a_route_goes_round_a_ghost_whose_timer_is_under_two(scared, feared):
    view = seen(GAME, scene(GAME, 0, {0: (12, 6), 1: ((16, 6), {"scared": scared})}))
    assert bool(ghosts_in_sight(view)) == feared
    assert head_for(GAME, view, [(19, 6)], "").action == ("West" if feared else "East")


@pytest.mark.parametrize(
    ("places", "fields", "expected"),
    [
        ({0: (13, 6)}, {}, ("East", "Food")),  # past a nearer, dangerous dot
        ({0: (13, 6), 1: (15, 6)}, {}, ("West", "Escape")),
        ({0: (16, 1), 1: (14, 1), 3: (20, 6)}, {}, ("East", "Escape")),  # to the capsule
        ({0: (13, 4), 1: (17, 6)}, {}, ("North", "Food")),  # the ghost is out of sight
        ({0: (13, 5), 1: (17, 6)}, {}, ("North", "Escape")),  # before the pocket is shut
        ({0: (14, 1)}, {"food": POCKET}, ("East", "Capsule")),
        ({0: (13, 6), **SCARED}, {}, ("South", "Dangerous food")),
        ({0: (13, 6)}, {"food": POCKET, "capsules": frozenset()}, ("South", "Food")),
        ({0: (13, 6)}, {"food": POCKET - {(13, 3)}}, ("West", "Home")),
        ({0: ((14, 6), {"carrying": 1})}, {"moves_left": 40}, ("West", "Home")),
    ],
)
def test_the_attackers_goal(places, fields, expected):
    assert choice(0, places, **fields) == expected


@pytest.mark.parametrize(
    ("places", "fields", "expected"),
    [
        ({2: (13, 6)}, {}, ("East", "Food")),
        ({2: (13, 6), 1: (1, 1), 0: (10, 1)}, {}, ("West", "Home")),
        ({2: (9, 6), 1: (6, 6)}, {}, ("West", "Invader")),
        ({2: (10, 3), 1: (4, 1), 0: (12, 6)}, {"food": FOOD - {(4, 1)}}, ("South", "Last eaten dot")),
        ({2: (7, 6), 1: (1, 1), 0: (12, 6)}, {}, ("East", "Patrol the border. The post is (10, 1).")),
        ({2: ((7, 6), {"scared": 9}), 1: (6, 6)}, {}, ("East", "Patrol the border. The post is (10, 6).")),
    ],
)
def test_the_defenders_goal(places, fields, expected):
    assert choice(2, places, **fields) == expected


@pytest.mark.parametrize(("timer", "goal"), [(7, "Food"), (8, "Dangerous food")])
def test_a_pocket_is_entered_only_if_the_scare_lasts_for_the_way_out_too(timer, goal):
    ghosts = {player: (cell, {"scared": timer}) for player, (cell, _) in SCARED.items()}
    assert choice(0, {0: (13, 6), **ghosts}, food=FOOD - {(13, 5), (13, 4)})[1] == goal  # 3 in, and 3 out


def test_a_cornered_raider_keeps_clear_of_the_ghost():
    assert choice(0, {0: (13, 4), 1: (13, 6)}) in [("South", "Escape"), ("Stop", "Escape")]


def test_an_escape_passes_over_a_capsule_that_the_ghost_would_reach_first():
    team = AStarTeam(GAME, 0, Random(0))
    choice(0, {0: (15, 1), 1: (18, 1)}, team)
    assert choice(0, {0: (14, 1), 1: (19, 1)}, team) == ("West", "Escape")


def test_an_escape_begins_at_three_steps_but_ends_only_beyond_six():
    team, scout = AStarTeam(GAME, 0, Random(0)), (19, 1)  # who keeps the ghost in sight
    goals = [
        choice(0, {0: (12, 1), 1: (12 + gap, 1), 2: scout, 3: (20, 6)}, team)[1] for gap in (4, 3, 4, 6, 7, 4)
    ]
    assert goals == ["Food", "Escape", "Escape", "Escape", "Food", "Food"]


@pytest.mark.parametrize("guard", [(12, 6), (13, 6), (14, 6)])
def test_the_attacker_does_not_dither_before_a_ghost_that_stands_in_its_way(guard):
    states = run(
        GAME, scene(GAME, 0, {0: (10, 6), 1: guard, 3: guard}), {0: AStarTeam(GAME, 0, Random(0))}, 400
    )
    assert any(state.runners[0].carrying for state in states)


def test_the_attacker_does_not_dither_at_the_edge_of_sight():
    """The ghost is seen only from near by, so the short way looks free again after each step back."""
    state = scene(GAME, 0, {0: (10, 6), 1: (16, 6)}, food=frozenset({(18, 6), (19, 6), (20, 5), (20, 4)}))
    state = state._replace(runners=(*state.runners[:3], state.runners[1]))
    assert any(each.runners[0].carrying for each in run(GAME, state, {0: AStarTeam(GAME, 0, Random(0))}, 400))


@pytest.mark.parametrize("kind", [AStarTeam, QLearningTeam, Baseline])
def test_with_no_food_left_anywhere_a_team_brings_its_dots_home(kind):
    team = kind(GAME, 0, Random(0))
    state = scene(GAME, 0, {0: ((16, 6), {"carrying": 2})}, food=frozenset(), capsules=frozenset())
    assert run(GAME, state, {0: team, 2: team}, 120)[-1].score == 2


@pytest.mark.parametrize("kind", [AStarTeam, QLearningTeam])
def test_a_scared_defender_stays_at_home_and_catches_the_invader_afterwards(kind):
    state = scene(GAME, 2, {2: ((10, 3), {"scared": 40}), 1: (6, 6)})
    states = run(GAME, state, {2: kind(GAME, 0, Random(0))}, 240)
    assert all(not each.runners[2].is_pacman and each.runners[1].is_pacman for each in states[:160])
    assert states[155].runners[2].scared  # so it was not eaten
    assert not states[-1].runners[1].is_pacman


def test_a_defender_that_is_scared_on_a_raid_comes_home():
    assert choice(2, {2: ((14, 6), {"scared": 40})}) == ("West", "Home")


def test_a_defender_leaves_a_feast_among_scared_ghosts_when_an_invader_comes():
    assert choice(2, {2: (13, 6), **SCARED}) == ("South", "Dangerous food")
    assert choice(2, {2: (13, 6), **SCARED, 1: ((4, 1), {"scared": 30})}) == ("West", "Home")


def test_the_attacker_stands_in_for_a_scared_defender():
    assert choice(0, {0: (8, 6), 1: (5, 6), 2: ((10, 1), {"scared": 30})}) == ("West", "Invader")


def test_a_team_plays_on_when_the_halves_do_not_meet():
    game = capture("%%%%%%%%%%%%%%\n%13...%%...24%\n%%%%%%%%%%%%%%", limit=40)
    match = Match(game, "astar", "qlearning", 0, timed=False).finish()
    assert (match.forfeited, len(match.moves)) == (None, 40)


@pytest.mark.parametrize(("colour", "team"), [(0, "astar"), (1, "qlearning")])
def test_it_beats_the_baseline(colour, team):
    teams = (team, "baseline") if colour == 0 else ("baseline", team)
    match = Match(Capture(capture_maze(1)), *teams, 1, timed=False).finish()
    assert (match.winner, match.forfeited) == (colour, None)


def test_the_baseline_attacks_the_nearest_dot_and_chases_what_it_sees():
    team = Baseline(GAME, 0, Random(0))
    assert team.best_actions(seen(GAME, scene(GAME, 0, {0: (13, 6)}))) == ["South"]
    assert team.best_actions(seen(GAME, scene(GAME, 2, {2: (10, 6), 1: (10, 3)}))) == ["South"]
