"""`pacman search`, as a user runs it."""

import json
from pathlib import Path

import pytest

from pathing import Salesman

HOOK = "%%%%%%\n%  P.%\n% %%%%\n%. %.%\n%%%%%%\n"  # the dot at (4, 1) is walled off


@pytest.fixture(autouse=True)
def hook(folder):
    Path("hook.lay").write_text(HOOK)


def test_the_route_and_the_expanded_cells_are_drawn(wumpus):
    code, out, err = wumpus("pacman search hook.lay --algorithm bfs")
    assert (code, err) == (0, "")
    assert out.startswith("%%%%%%\n%v<P:%\n%v%%%%\n%X % %\n%%%%%%\n")
    assert out.endswith("path: W2 S2\ncost 4, optimal; bfs expanded 5\n")


@pytest.mark.parametrize(
    ("options", "path"),
    [
        ("", ["West", "West", "South", "South"]),
        ("--target 3,3", []),
        ("--goal nearest", ["East"]),
        ("--goal nearest --target 1,1 --target 1,3 --target 4,1", ["West", "West"]),
    ],
)
def test_json_gives_the_path_to_the_goal(wumpus, options, path):
    result = json.loads(wumpus(f"pacman search hook --json {options}").out)
    assert (result["version"], result["cost"], result["path"], result["optimal"]) == (
        1,
        len(path),
        path,
        True,
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--target 0,0", "the target (0, 0) is a wall"),
        ("--target 9,9", "the target (9, 9) is outside the maze"),
        ("--target north", "'north' is not a cell"),
        ("--goal food", "the dot (4, 1) is walled off"),
        ("--goal corners", "the corner (4, 1) is walled off"),
        ("--goal nearest --target 4,1", "no target that Pac-Man can reach"),
        ("--goal food --target 1,1", "takes no --target"),
        ("--target 1,1 --target 1,2", "takes one --target"),
        ("--budget 1", "the budget ran out"),
    ],
)
def test_a_goal_that_cannot_be_met_gets_one_message(wumpus, options, cause):
    code, out, err = wumpus(f"pacman search hook {options}")
    assert (code, out, err.count("\n")) == (2, "", 1) and cause in err


@pytest.mark.parametrize("budget", ["--budget 20 --tries 20", "--seconds 0.05"])
def test_a_tour_is_labelled_as_not_proven(wumpus, budget):
    code, out, _ = wumpus(f"pacman search feast --goal food --quiet {budget}")
    assert (code, out.count("\n")) == (0, 1) and "not proven optimal (at least 262)" in out


def test_ctrl_c_leaves_the_best_tour_so_far(wumpus, monkeypatch):
    def interrupt(salesman):
        raise KeyboardInterrupt

    monkeypatch.setattr(Salesman, "improve", interrupt)
    code, out, err = wumpus("pacman search feast --goal food --budget 20 --json")
    result = json.loads(out)
    assert (code, err, result["interrupted"], result["optimal"]) == (130, "interrupted\n", True, False)
    assert len(result["path"]) == result["cost"] >= 262


@pytest.mark.parametrize(("cell", "fault"), [("0,0", "(0, 0) is a wall"), ("99,1", "(99, 1) is outside")])
def test_a_mistaken_target_among_good_ones_is_named(wumpus, cell, fault):
    assert fault in wumpus(f"pacman search lure --goal nearest --target 1,1 --target {cell}").err
