"""Exported agents, run without this package. Set CONTEST_PYTHON to try them on another interpreter."""

import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from planners.azul import Azul
from planners.azul.agents import AGENTS, Greedy
from planners.azul.export import export_agent
from planners.game import play
from planners.harness.spec import resolve

PYTHON = os.environ.get("CONTEST_PYTHON", sys.executable)
MOCK = Path(__file__).with_name("mock_framework.py")


def record(spec, players, seat):
    """Play against greedy, with the generator that the exported file will make. Note views and moves."""
    game, views, moves = Azul(players), [], []
    agents = [Greedy(game, player, Random(player)) for player in range(players)]
    agents[seat] = resolve(spec, AGENTS)(game, seat, Random(Random(0).getrandbits(64)))
    state = game.start()
    for move in play(game, agents, Random(1)):
        if state.turn == seat:
            views.append(state._asdict() | {"legal": game.actions(state, seat)})
            moves.append(list(move.actions[0]))
        state = move.state
    return views, moves


def replay(folder, text, views):
    (folder / "myTeam.py").write_text(text, "utf-8")
    (folder / "game.json").write_text(json.dumps(views))
    result = subprocess.run(
        [PYTHON, MOCK, "myTeam.py", "game.json"], cwd=folder, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout), result.stderr


@pytest.mark.parametrize(
    ("spec", "players", "seat"),
    [
        ("champion:calls=60", 2, 0),
        ("champion:calls=20", 4, 3),
        ("greedy", 3, 1),
        ("mcts-classic:iterations=4", 2, 1),
        ("alphabeta:calls=50", 2, 0),
        ("simple-evo:calls=50", 2, 1),
    ],
)
def test_an_exported_agent_makes_the_same_moves_whatever_the_order_of_the_bag(tmp_path, spec, players, seat):
    views, moves = record(spec, players, seat)
    assert replay(tmp_path, export_agent(spec), views) == ([moves, moves], "")


@pytest.mark.parametrize("spec", ["champion:calls=20", "mcts-classic:iterations=2"])
def test_the_rewriting_for_an_old_python_changes_no_move(tmp_path, spec):
    text, (views, moves) = export_agent(spec), record(spec, 2, 1)
    assert text.count("Bundle(SOURCES)") == 1
    old = text.replace("Bundle(SOURCES)", "Bundle(SOURCES, (3, 8))")
    assert replay(tmp_path, old, views) == ([moves, moves], "")


def test_an_error_in_the_agent_is_shown_and_costs_only_a_move(tmp_path):
    text, (views, _) = export_agent("greedy"), record("greedy", 2, 0)
    [moves, _], errors = replay(tmp_path, text.replace("= effect(state, move)", "= 1 / 0"), views)
    assert all(tuple(move) in view["legal"] for move, view in zip(moves, views, strict=True))
    assert "ZeroDivisionError" in errors
