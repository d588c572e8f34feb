"""`file`, `random` and `replay` under the assignments' rules."""

import io
import json
import re
from pathlib import Path

import pytest

from wumpus import RULES, draw_cave, load_cave

FUMES = "2\nP_G,H_P.G,G\nA.W,W\n"
RAID = (
    "--agent=mine.py:Script:actions=forward grab heal right forward grab left left forward left forward climb"
)
LEARNER = """
class Learner:
    def __init__(self, briefing):
        self.action = "forward"

    def act(self, percept):
        return self.action

    def restart(self):
        self.action = "climb"
"""


def played(wumpus, line, *more):
    code, out, err = wumpus(f"{line} --json", *more)
    assert code == 0, err
    return json.loads(out)


@pytest.mark.parametrize("name", RULES)
def test_a_drawn_game_is_repeated_by_its_seed_and_by_its_recording(wumpus, monkeypatch, name):
    line = f"random --rules {name} --agent random --seed 3 --tries 2"
    game = played(wumpus, f"{line} --record game.json --save drawn.txt --output report.txt")
    assert game["cave"] == draw_cave(RULES[name], seed=3).to_dict() == load_cave("drawn.txt").to_dict()
    assert game == played(wumpus, line) == played(wumpus, "replay game.json")
    assert wumpus("replay game.json").out == Path("report.txt").read_text()
    monkeypatch.setattr("sys.stdin", io.StringIO("r\n"))
    assert wumpus("replay game.json --watch --html page.html").code == 0
    assert "This is try 2" in Path("page.html").read_text("utf-8")


def test_a_map_with_moving_wumpuses_gets_a_seed_that_fixes_their_moves(wumpus):
    def moves(game):
        return [step["wumpus_moves"] for step in game["steps"] if "wumpus_moves" in step]

    line, wait = "file cavern --rules hcmus-2025-moving", "--agent=mine.py:Script:actions=" + "left " * 5
    game = played(wumpus, line, wait)
    assert moves(game) and moves(game) == moves(played(wumpus, f"{line} --seed {game['seed']}", wait))
    assert moves(played(wumpus, f"{line} --seed 1", wait)) != moves(played(wumpus, f"{line} --seed 2", wait))
    assert re.search(r"unseen +a Wumpus moves from.*Wumpuses ended in", wumpus(line, wait).out, re.DOTALL)


@pytest.mark.parametrize("name", RULES)
def test_options_change_the_size_the_counts_and_the_start(wumpus, name):
    options = "--size 5 --pits 9 --wumpuses 3 --gold 2 --start 3,3 --seed 1 --agent mine.py:Script"
    cave = played(wumpus, f"random --rules {name} {options}")["cave"]
    assert [len(cave[kind]) for kind in ("pits", "wumpuses", "gold")] == [9, 3, 2]
    assert (cave["width"], cave["height"], cave["start"]) == (5, 5, [3, 3])


def test_the_chance_of_a_pit_can_be_chosen(wumpus):
    line = "random --rules hcmus-2025 --size 20 --seed 1 --agent mine.py:Script --pit-chance"
    counts = [len(played(wumpus, f"{line} {chance}")["cave"]["pits"]) for chance in ("0", "0.5")]
    assert counts == [0, pytest.approx(200, abs=30)]


def test_an_option_may_stand_between_the_five_numbers(wumpus):
    assert played(wumpus, "random 0 0 --size 6 3 2 1")["cave"]["width"] == 6


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("random 7 7 7", "give all of ROW COL"),
        ("random 0 0 1 1 1 --pits 2", "not both"),
        ("random --rules uci --gas 1", "the uci rules have no gas"),
        ("random --rules wsu --pits 16", "room for 15 pits"),
        ("random --rules wsu --start 5,5", "outside the 4x4 cave"),
        ("random --pit-chance 0.1", "Use --pits N"),
        ("random --rules wsu --pit-chance 20", "not a probability"),
        ("file cave.txt --tries 0", "1 or more"),
        ("file cave.txt --actions cave.txt", "already uses"),
    ],
)
def test_a_request_that_cannot_be_met_gets_one_message(wumpus, line, cause):
    code, out, err = wumpus(line)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_the_hand_in_log_names_the_room_before_each_action(wumpus):
    Path("fumes.txt").write_text(FUMES)
    wumpus("file fumes.txt --rules hcmus-2024 --actions result.txt", RAID)
    lines = Path("result.txt").read_text().splitlines()
    assert lines[:4] == ["(1,1): move forward", "(1,2): grab", "(1,2): heal", "(1,2): turn right"]
    assert lines[-2:] == ["(1,1): climb", f"Score: {11 * -10 + 5000 + 10}"]


def test_the_report_shows_gas_potions_stacks_and_health(wumpus):
    Path("fumes.txt").write_text(FUMES)
    report = re.sub(" +", " ", wumpus("file fumes.txt --rules hcmus-2024", RAID).out)
    assert "2 Wumpuses, 2 gold, 1 gas, 1 potion" in report
    assert " 2 XH G2\n 1 A W2\n" in report
    assert re.findall(r"health (\d+)%", report) == ["75", "100", "75", "75"]
    assert "1 of 2 gold" in report


def test_tries_keep_the_agent_and_report_each_score_and_the_mean(wumpus):
    Path("pit.txt").write_text("size 2\npit 2 1\nwumpus 2 2\ngold 1 2\n")
    Path("learner.py").write_text(LEARNER)
    line = "file pit.txt --rules wsu --agent learner.py:Learner --tries 4"
    game = played(wumpus, f"{line} --actions log.txt")
    assert ([each["score"] for each in game["tries"]], game["mean_score"]) == ([-1001, -1, -1, -1], -251)
    assert Path("log.txt").read_text().startswith("Try 1\n(1,1): move forward\nScore: -1001\nTry 2\n")
    assert re.search(
        r"1 +died +0 +1 +-1001\n2 +climbed.*Mean +-251.0", wumpus(f"{line} --quiet").out, re.DOTALL
    )
    assert re.findall(r"Try +(\d) of 4", wumpus(line).out) == list("1234")


def test_watching_shows_gas_and_explains_it(wumpus, monkeypatch):
    Path("lane.txt").write_text("3\nG.-\nP_G.-\nA.-\n")
    monkeypatch.setattr("sys.stdin", io.StringIO("1,2\n\n1,2\nq\n"))
    out = wumpus("file lane.txt --rules hcmus-2024 --watch", RAID).out
    assert re.search(
        r"w\^.*health +75%.*\(1,2\) holds no pit or Wumpus.*\(1,2\) holds poisonous gas", out, re.DOTALL
    )
    assert "not deadly" not in out  # gas kills at low health


def test_watching_does_not_give_away_a_hidden_size(wumpus, monkeypatch):
    def first_board(size):
        Path("hidden.txt").write_text(f"size {size}\nwumpus 4 4\ngold 3 3\n")
        monkeypatch.setattr("sys.stdin", io.StringIO("q\n"))
        return wumpus("file hidden.txt --rules wsu --watch --tries 2").out.partition("Outcome")[0]

    assert first_board(4) == first_board(9)
    assert "east wall not found" in first_board(4)


@pytest.mark.parametrize("name", RULES)
def test_a_solvable_drawn_cave_gives_up_all_its_gold(wumpus, name):
    rules = name.removesuffix("-moving")  # nothing is promised of Wumpuses that move
    wumpus(
        f"random --rules {name} --size 6 --gold 1 --wumpuses 1 --solvable --seed 2 --save easy.txt --quiet"
    )
    assert played(wumpus, f"file easy.txt --rules {rules}")["gold"] == 1
