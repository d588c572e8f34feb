from random import Random

import pytest

from planners.pacman.capture import Capture, Match
from planners.pacman.capture.champion import Champion
from planners.pacman.capture.mazes import capture_maze
from planners.pacman.capture.rules import RED
from planners.pacman.capture.tracker import Tracker
from tests.planners.pacman.capture.scenes import capture, run, scene, seen

# A ring, with a dead end in each half. Blue's half begins at x = 11.
GAME = capture("""
%%%%%%%%%%%%%%%%%%%%%%
%1  ..         ...  2%
% %%%%%% %%%% %%%%%% %
% %%%%%%.%%%%.%%%%%% %
% %%%%%%.%%%%.%%%%%% %
% %%%%%%%%%%%%%%%%%% %
%3  ...         ..  4%
%%%%%%%%%%%%%%%%%%%%%%
""")


class Chaser:
    """A ghost that always steps towards player 0, and never leaves its half."""

    def __init__(self, game):
        self.game = game

    def act(self, view):
        moves, prey = self.game.moves[view.cell_of(view.turn)], view.runners[0].cell
        at_home = [action for action in moves if self.game.side(moves[action]) == view.turn % 2]
        return min(at_home, key=lambda a: self.game.layout.distances(prey)[moves[a]]) if prey else "Stop"


def champion(game, state):
    team = Champion(game, RED, Random(0))
    team.tracker.beliefs = {other: {state.cell_of(other): 1.0} for other in (1, 3)}
    return team


@pytest.mark.parametrize("seed", range(2))
def test_the_tracker_never_loses_an_opponent_and_knows_more_than_one_view_does(seed):
    game = Capture(capture_maze(seed), limit=400)
    match, tracker = Match(game, "astar", "astar", seed, timed=False), Tracker(game, RED)
    tracked = glimpsed = 0
    before = match.state
    for move in match:
        if before.turn % 2 == RED:
            [view] = match.views[-1]
            tracker.observe(view)
            for other, belief in tracker.beliefs.items():
                assert before.cell_of(other) in belief
                if not view.runners[other].cell:
                    tracked += len(belief)
                    glimpsed += sum(game.could_be_at(view, view.turn, other, cell) for cell in game.moves)
            tracker.acted(view, move.actions[0])
        before = move.state
    assert 0 < tracked < glimpsed / 2


def test_a_vanished_dot_gives_a_hidden_invader_away():
    state = scene(GAME, 3, {0: (18, 6), 2: (18, 1), 3: (8, 5)})
    tracker = Tracker(GAME, RED)
    tracker.beliefs[3] = dict.fromkeys([(8, 5), (8, 6), (7, 6), (9, 1)], 0.25)
    tracker.observe(seen(GAME, GAME.result(state, ["South"])))
    assert tracker.beliefs[3] == {(8, 4): 1.0}


def test_a_raider_stays_out_of_a_dead_end_that_a_ghost_would_close():
    state = scene(GAME, 0, {0: (13, 6), 1: (16, 6)})
    states = run(GAME, state, {0: champion(GAME, state), 1: Chaser(GAME)}, 40)
    assert all(after.cell_of(0) not in [(13, 4), GAME.starts[0]] for after in states)


def test_a_defender_shuts_an_invader_in_a_dead_end_and_catches_it():
    state = scene(GAME, 0, {0: (5, 6), 1: ((8, 3), {"carrying": 2}), 2: (18, 1)})
    team = champion(GAME, state)
    states = run(GAME, state, {0: team, 2: team}, 28)
    assert states[-1].cell_of(1) == GAME.starts[1]


def test_a_load_is_taken_home_before_the_time_is_up():
    state = scene(GAME, 0, {0: ((14, 6), {"carrying": 1})}, moves_left=24)
    team = champion(GAME, state)
    assert run(GAME, state, {0: team}, 24)[-1].score == 1


def test_a_ghost_that_holds_the_only_way_home_is_lured_round_a_loop():
    game = capture("""
        %%%%%%%%%%%%%%%%%%
        %1......%%%     2%
        %3..        %%%% %
        %%%%%%%%%%%      %
        %%%%%%%%%%%%%%%% %
        %%%%%%%%%.....  4%
        %%%%%%%%%%%%%%%%%%
    """)
    state = scene(game, 0, {0: ((13, 5), {"carrying": 9}), 1: (11, 4)}, capsules=frozenset())
    states = run(game, state, {0: champion(game, state), 1: Chaser(game)}, 400)
    assert states[-1].score >= 9


def test_a_team_that_leads_defends_and_one_that_trails_attacks_at_the_end():
    for score, defenders in (10, 2), (-10, 0):
        state = scene(GAME, 0, {0: (9, 6), 2: (9, 1)}, score=score, moves_left=200)
        team = champion(GAME, state)
        team.act(seen(GAME, state))
        assert len(team.marking) == defenders
