import gzip
import json
from random import Random

import pytest

from planners.pacman import parse_layout
from planners.pacman.capture import Capture
from planners.pacman.capture.baseline import Baseline
from planners.pacman.capture.rules import COLOURS, opponents_of
from planners.pacman.capture.tracker import Tracker


@pytest.fixture(scope="module")
def traces(reference):
    with gzip.open(reference / "pacman" / "traces" / "capture.jsonl.gz", "rt") as lines:
        found = [trace for trace in map(json.loads, lines) if not trace["quirks"]]
    assert found
    return found


def turns(trace):
    """Each recorded move, with the game, the mover's view before it, and the states before and after."""
    game = Capture(parse_layout(trace["layout"]), trace["limit"])
    state = game.result(game.start(), [COLOURS[trace["starter"]]])
    for move in trace["moves"]:
        view = game.view(state, state.turn, Random(0))._replace(noisy=tuple(move["noisy"]))
        before, state = state, game.result(state, [move["action"]])
        yield game, move, view, before, state


def described(state):
    cells, directions, pacman, scared, carrying, returned = map(list, zip(*state.runners, strict=True))
    runners = {"pos": list(map(list, cells)), "dir": directions, "pacman": pacman, "scared": scared}
    board = {"score": state.score, "food": len(state.food), "capsules": sorted(map(list, state.capsules))}
    return runners | board | {"carrying": carrying, "returned": returned}


def test_every_game_without_quirks_replays_exactly(traces):
    for trace in traces:
        for number, (game, move, view, before, after) in enumerate(turns(trace)):
            where, player = (trace["id"], number), move["agent"]
            visible = [other for other in opponents_of(player) if view.runners[other].cell]
            eaten, added = (set(map(tuple, move[key])) for key in ("eaten", "added"))
            assert number or described(before) == trace["initial"], where
            assert list(game.movers(before)) == [player], where
            assert list(game.actions(before, player)) == move["legal"], where
            assert visible == move["visible"], where
            assert described(after).items() <= move.items(), where
            assert after.food == before.food - eaten | added, where
            assert after.over == move["over"], where
        assert after.score == trace["final_score"]


def test_the_real_baseline_agents_only_make_moves_that_ours_would(traces):
    checked = 0
    for trace in traces:
        for game, move, view, _, _ in turns(trace):
            team, role = view.turn % 2, ("baseline-offense", "baseline-defense")[view.turn // 2]
            few_dots = len(game.on_side(view.food, 1 - team)) <= 2  # ties then go by the engine's order
            if trace["players"][view.turn] == role and not few_dots:
                assert move["action"] in Baseline(game, team, Random(0)).best_actions(view), trace["id"]
                checked += 1
    assert checked


def test_the_tracker_never_rules_out_the_true_cell(traces):
    for trace in traces:
        for number, (game, move, view, before, _) in enumerate(turns(trace)):
            if number == 0:
                trackers = Tracker(game, 0), Tracker(game, 1)
            tracker = trackers[view.turn % 2]
            tracker.observe(view)
            for other, belief in tracker.beliefs.items():
                assert before.cell_of(other) in belief, (trace["id"], number)
            tracker.acted(view, move["action"])
