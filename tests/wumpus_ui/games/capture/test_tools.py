"""`capture scan`, `capture train` and `capture export`."""

import json
from pathlib import Path

import pytest

from planners.pacman.capture.export import export_team
from planners.pacman.capture.qlearning import load_defender

MAZE = """
%%%%%%%%%%%%
%13    . %.%
% %%%% % %%%
%    o   ..%
%%%%%%24%%%%
%%%%%%%%%%%%
"""
TEAMS = """
import signal

class Quitter:
    games = 0

    def __init__(self, game, team, random, *, how="ctrl-c", after=1):
        print("set up")
        Quitter.games += 1
        self.how = how if Quitter.games > after else ""

    def act(self, view):
        if self.how == "ctrl-c":
            signal.raise_signal(signal.SIGINT)
        return self.how or "Stop"

class Unready:
    def __init__(self):
        pass
"""
TRAIN = "capture train --seed 1"


@pytest.fixture(autouse=True)
def files(folder):
    Path("maze.lay").write_text(MAZE)
    Path("teams.py").write_text(TEAMS)


def test_scan_sorts_the_dots_and_finds_the_pockets(wumpus):
    blue = json.loads(wumpus("capture scan maze.lay --json").out)["blue"]
    assert (blue["safe"], blue["dangerous"], blue["unreachable"]) == ([[7, 4]], [[9, 2], [10, 2]], [[10, 4]])
    assert blue["pockets"] == [{"choke": [8, 2], "depth": 2, "cells": [[9, 2], [10, 2]], "dots": 2}]


def test_scan_draws_them(wumpus):
    lines = wumpus("capture scan maze.lay").out.splitlines()
    assert lines[1] == "  4 %%             .  %% ?%%"
    assert lines[3] == "  2 %%         o    +  x x%%"
    assert lines[-1] == "Blue     1 safe dot, 2 dangerous, 1 unreachable; 1 pocket"
    assert wumpus("capture scan maze.lay --quiet").out.splitlines() == lines[-3:]


def test_scan_names_the_random_maze_that_it_drew(wumpus):
    first = wumpus("capture scan --json").out
    assert wumpus(f"capture scan --json {json.loads(first)['layout']}").out == first
    assert (
        wumpus("capture scan --seed 7") == wumpus("capture scan --seed -7") == wumpus("capture scan RANDOM7")
    )


def test_a_seed_fixes_the_training_and_the_weights_are_saved_and_plotted(wumpus):
    run = json.loads(wumpus(f"{TRAIN} --games 2 --json --plot curve.svg").out)
    assert load_defender(Path("defender.json"))._asdict() == run["weights"] != run["start"]
    assert (len(run["games"]), run["interrupted"]) == (2, False)
    assert "eaten_distance" in Path("curve.svg").read_text()

    text = wumpus(f"{TRAIN} --games 2 --weights again.json").out
    assert Path("again.json").read_text() == Path("defender.json").read_text()
    assert "qlearning:weights=again.json" in text and f"{run['weights']['stop']:.2f}" in text


@pytest.mark.parametrize(("how", "code", "message"), [("ctrl-c", 130, "interrupted"), ("Up", 2, "in game 2")])
def test_a_run_that_is_cut_short_keeps_its_finished_games_and_can_be_continued(wumpus, how, code, message):
    result = wumpus(f"{TRAIN} --json --opponent teams.py:Quitter:how={how}")
    run = json.loads(result.out)
    assert (result.code, len(run["games"]), run["interrupted"]) == (code, 1, True)
    assert message in result.err and "--start defender.json" in result.err
    again = f"{TRAIN} --games 1 --json --start defender.json"
    assert "would replace defender.json" in wumpus(again).err
    assert json.loads(wumpus(f"{again} --weights more.json").out)["start"] == run["weights"]


def test_ctrl_c_in_the_first_game_leaves_earlier_weights_alone(wumpus):
    wumpus(f"{TRAIN} --games 1")
    earlier = Path("defender.json").read_text()
    assert wumpus(f"{TRAIN} --opponent teams.py:Quitter:after=0").code == 130
    assert Path("defender.json").read_text() == earlier


def test_export_writes_the_team(wumpus):
    assert wumpus("capture export astar --style camel myTeam.py").code == 0
    assert Path("myTeam.py").read_text("utf-8") == export_team("astar", "camel")


@pytest.mark.parametrize(("name", "warned"), [("my_team.py", True), ("myTeam.py", False), ("ours.py", False)])
def test_export_warns_of_a_file_named_for_the_other_framework(wumpus, name, warned):
    assert ("--style snake" in wumpus(f"capture export baseline --style camel {name}").err) == warned


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("scan small", "starts 1 and 3"),
        ("scan random7", "no such file. Name a .lay file, arena, skirmish, or RANDOM and a seed"),
        ("scan arena --seed 1", "Leave out"),
        ("train --alpha 2", "alpha must be from 0 to 1"),
        ("train --alpha 1 --seed 1", "without bound"),
        ("train --opponent nobody", "Choose baseline"),
        ("train --opponent teams.py:Unready", "in its set-up"),
        ("train --opponent teams.py:Quitter --weights teams.py", "already uses"),
        ("train --start maze.lay", "not a whole file"),
        ("train --weights a,b.json", "without a comma"),
        ("train --weights no/w.json", "no folder"),
        ("train --plot curve.txt", "format"),
        ("export teams.py:Quitter --style snake t.py", "not a built-in team"),
        ("export astar:depth=2 --style snake t.py", "no option"),
        ("export qlearning:weights=none.json --style snake t.py", "cannot read none.json"),
        ("export qlearning:weights=maze.lay --style snake t.py", "not a whole file"),
        ("export qlearning:weights=maze.lay --style snake maze.lay", "already uses"),
    ],
)
def test_bad_input_gets_one_message_and_writes_nothing(wumpus, line, message):
    before = {path: path.read_bytes() for path in Path().glob("*.*")}
    code, out, err = wumpus(f"capture {line}")
    assert (code, out, err.count("\n")) == (2, "", 1) and message in err
    assert {path: path.read_bytes() for path in Path().glob("*.*")} == before
