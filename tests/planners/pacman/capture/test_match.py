"""What the referee of a capture game shows a team, and the time that it allows."""

import pytest

from pathing.grid import manhattan
from planners.pacman.capture import Capture, Match
from planners.pacman.capture.baseline import Baseline
from planners.pacman.capture.mazes import open_capture_layout

ARENA = open_capture_layout("arena")


def test_a_team_is_shown_an_opponent_only_within_five_cells():
    views = []

    class Witness(Baseline):
        def act(self, view):
            views.append(view)
            return super().act(view)

    match, sightings = Match(Capture(ARENA, limit=400), Witness, Witness, 1, timed=False), set()
    truth = match.state
    for move in match:
        view = views.pop()
        ours = truth.runners[view.turn % 2 :: 2]
        for real, shown in zip(truth.runners, view.runners, strict=True):
            near = any(manhattan(real.cell, own.cell) <= 5 for own in ours)
            assert shown == (real if near else real._replace(cell=None, direction=None))
            sightings.add((near, real in ours))
        truth = move.state
    assert sightings == {(True, True), (True, False), (False, False)}


@pytest.mark.parametrize(
    ("set_up", "move", "score", "warnings"),
    [(14.9, 0.9, 0, [0, 0]), (15.1, 0, -1, [0, 0]), (0, 1.1, -1, [3, 2]), (0, 3.1, -1, [1, 0])],
)
def test_red_has_fifteen_seconds_to_set_up_and_one_a_move(monkeypatch, set_up, move, score, warnings):
    spent = []
    monkeypatch.setattr("planners.harness.clock.perf_counter", lambda: sum(spent))

    class Slow:
        def __init__(self, game, team, random):
            spent.append(set_up)

        def act(self, view):
            spent.append(move)
            return "Stop"

    match = Match(Capture(ARENA, limit=20), Slow, "baseline", 1).finish()
    assert (match.score, match.warnings[::2]) == (score, warnings)
