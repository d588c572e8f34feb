"""Exported teams, run without this package. Set CONTEST_PYTHON to try them on another interpreter."""

import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from planners.pacman.capture import Capture
from planners.pacman.capture.export import built_in_team, export_team
from planners.pacman.capture.lookout import SENSIBLE
from planners.pacman.capture.mazes import open_capture_layout
from planners.pacman.capture.qlearning import defender_json

PYTHON = os.environ.get("CONTEST_PYTHON", sys.executable)
MOCK = Path(__file__).with_name("mock_contest.py")


def record(spec, team):
    """Play against astar, with the generator that the exported file will make. Note views and actions."""
    game, random = Capture(open_capture_layout("skirmish"), limit=160), Random(1)
    ours = built_in_team(spec)(game, team, Random(Random(0).getrandbits(64)))
    rival = built_in_team("astar")(game, 1 - team, random)
    state, views, actions = game.result(game.start(), ["red"]), [], []
    while not state.over:
        view = game.view(state, state.turn, random)
        action = (ours if state.turn % 2 == team else rival).act(view)
        if state.turn % 2 == team:
            views.append(view._asdict() | {"legal": game.actions(view, view.turn)})
            actions.append(action)
        state = game.result(state, [action])
    maze = {"width": game.layout.width, "height": game.layout.height, "walls": game.layout.walls}
    return maze | {"team": team, "start": game.start()._asdict(), "views": views}, actions


def replay(folder, text, style, game):
    (folder / "team.py").write_text(text, "utf-8")
    (folder / "game.json").write_text(json.dumps(game, default=sorted))
    command = [PYTHON, MOCK, style, "team.py", "game.json"]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout), result.stderr


@pytest.mark.parametrize(
    ("spec", "style", "team"),
    [("astar", "camel", 0), ("astar", "snake", 1), ("baseline", "snake", 0), ("champion", "camel", 1)],
)
def test_an_exported_team_makes_the_same_moves_in_game_after_game(tmp_path, spec, style, team):
    game, actions = record(spec, team)
    assert replay(tmp_path, export_team(spec, style), style, game) == ([actions, actions], "")


def test_weights_travel_inside_the_file(tmp_path):
    (path := tmp_path / "private.json").write_text(defender_json(SENSIBLE._replace(stop=100)))
    spec = f"qlearning:weights={path}"
    text, (game, actions) = export_team(spec, "snake"), record(spec, 0)
    path.unlink()
    assert set(actions[1::2]) == {"Stop"} and "private.json" not in text
    assert replay(tmp_path, text, "snake", game) == ([actions, actions], "")


def test_the_rewriting_for_an_old_python_changes_no_move(tmp_path):
    text, (game, actions) = export_team("astar", "camel"), record("astar", 0)
    assert text.count("Bundle(SOURCES)") == 1
    old = text.replace("Bundle(SOURCES)", "Bundle(SOURCES, (3, 8))")
    assert replay(tmp_path, old, "camel", game) == ([actions, actions], "")


def test_an_error_in_the_team_is_shown_and_costs_only_a_move(tmp_path):
    text, (game, _) = export_team("baseline", "camel"), record("baseline", 0)
    broken = text.replace("self.random.choice(self.best_actions(view))", "1 / 0")
    [actions, _], errors = replay(tmp_path, broken, "camel", game)
    assert all(action in view["legal"] for action, view in zip(actions, game["views"], strict=True))
    assert "ZeroDivisionError" in errors
