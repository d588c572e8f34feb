import json
import re
from pathlib import Path

import pytest

from wumpus import load_cave

FETCH = "--agent=mine.py:Script:actions=forward grab left left forward climb"


@pytest.mark.parametrize("engine", ["sat", "resolution"])
def test_the_original_cave_yields_five_gold_and_the_wumpus(wumpus, engine):
    code, out, err = wumpus(f"file original.txt --json --engine {engine}")
    game = json.loads(out)
    assert (code, err, game["version"], game["seed"]) == (0, "", 1, None)
    assert (game["outcome"], game["gold"], game["arrows"]) == ("climbed", 5, 1)
    assert game["score"] == game["steps"][-1]["score"] == 500 - 100 + 10 - 10 * game["moves"]


def test_the_report_gives_the_cave_the_steps_the_outcome_the_path_and_the_score_by_item(wumpus):
    report = re.sub(" +", " ", wumpus("file cave.txt", FETCH).out)
    parts = [
        " 3 . . W\n 2 . . .\n 1 A G .\n 1 2 3\n",
        " 2 (2,1) facing east, glitter\n grab as scripted 90\n",
        "Outcome climbed",
        "1 of 1 gold, 6 actions, 2 moves, 0 arrows",
        "Path (1,1) (2,1) (1,1)\n",
        "Points steps -20\n gold +100\n climb +10\nScore 90\n",
    ]
    assert re.search(".*".join(map(re.escape, parts)), report, re.DOTALL)


def test_quiet_prints_only_the_result(wumpus):
    out = wumpus("file cave.txt --quiet", FETCH).out
    assert [line.split()[0] for line in out.splitlines()] == ["Seed", "Outcome", "Totals", "Score"]


@pytest.mark.parametrize("mode", ["", "--quiet", "--json"])
def test_output_saves_the_full_report_in_every_mode(wumpus, mode):
    wumpus(f"file cave.txt --output result.txt {mode}")
    assert Path("result.txt").read_text() == wumpus("file cave.txt").out
    assert "learned" in Path("result.txt").read_text()


def test_rules_start_and_counts_reach_the_game(wumpus):
    _, out, err = wumpus(
        "file cave.txt --json --rules textbook --start 1,2 --tell-counts --agent mine.py:Chatty"
    )
    assert (json.loads(out)["score"], json.loads(out)["path"]) == (-1, [[1, 2]])
    assert err == "told of 0 pits\nthinking\n"


@pytest.mark.parametrize(("place", "start"), [("0 0", [1, 6]), ("5 2", [3, 1]), ("0 0 --start 4,4", [4, 4])])
def test_random_counts_rows_and_columns_from_the_top_left(wumpus, place, start):
    row, column, *options = place.split()
    cave = json.loads(wumpus(f"random {row} {column} 3 2 1 --size 6 --seed 0 --json", *options).out)["cave"]
    assert cave["start"] == start
    assert [len(cave[things]) for things in ("pits", "wumpuses", "gold")] == [3, 2, 1]


@pytest.mark.parametrize("game", ["random 0 0 7 7 7", "file cave.txt --agent mine.py:Chatty"])
def test_the_printed_seed_repeats_the_game(wumpus, game):
    first = wumpus(game).out
    seed = re.search(r"Seed +(\d+)", first)[1]
    assert wumpus(f"{game} --seed {seed}").out == first
    assert json.loads(wumpus(f"{game} --seed {seed} --json").out)["seed"] == int(seed)


def test_a_saved_cave_is_the_one_that_was_played(wumpus):
    game = json.loads(wumpus("random 2 3 7 7 7 --seed 4 --json --save saved.txt").out)
    assert load_cave("saved.txt").to_dict() == game["cave"]


def test_a_withdrawn_promise_is_a_warning(wumpus):
    code, out, err = wumpus("file original.txt --rules textbook --json")
    assert (code, json.loads(out)["outcome"]) == (0, "climbed")
    assert err.startswith("warning: the cave has 6 gold")


def test_an_agent_that_fails_forfeits_a_finished_run(wumpus):
    code, out, _ = wumpus("file cave.txt --quiet --agent mine.py:Script:actions=jump")
    assert code == 0
    assert "forfeited: the agent answered 'jump'" in out


def test_ctrl_c_keeps_what_was_played(wumpus):
    code, out, err = wumpus("file cave.txt --json --output result.txt", FETCH.replace("left", "ctrl-c"))
    assert (code, err) == (130, "interrupted\n")
    assert (json.loads(out)["outcome"], len(json.loads(out)["steps"])) == ("quit", 2)
    assert re.search(r"grab.*Outcome  quit.*Score +90", Path("result.txt").read_text(), re.DOTALL)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "required"),
        ("fly", "invalid choice"),
        ("file absent.txt", "no such file"),
        ("file cave.txt --start 9,9", "(9,9)"),
        ("file cave.txt --start 3,3", "Wumpus"),
        ("file cave.txt --start north", "Write X,Y"),
        ("file cave.txt --engine magic", "resolution"),
        ("file cave.txt --agent clever", "Choose logical"),
        ("file cave.txt --agent mine.py:Absent", "mine.py:Chatty"),
        ("file cave.txt --output absent/result.txt", "no folder absent"),
        ("file cave.txt --output .", "it is a folder"),
        ("file cave --output ./cave.txt", "already uses"),
        ("file cave.txt --agent mine.py:Script --output mine.py", "already uses"),
        ("random 0 0 1 1 1 --save new.txt --output new.txt", "already uses"),
        ("random 0 0 1 1 1 --save absent/new.txt", "no folder absent"),
        ("random 0 0 1 1 1 --save cave.txt --agent clever", "Choose logical"),
        ("random 10 0 1 1 1", "Give 0 to 9"),
        ("random 0 0 -1 1 1", "0 or more"),
        ("random 0 0 50 50 0", "room for 99"),
        ("random 0 0 0 0 0 --size 1001", "1000"),
    ],
)
def test_bad_input_gets_one_message_before_the_game_and_changes_no_file(wumpus, line, cause):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    code, out, err = wumpus(line)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_output_may_not_replace_a_map_that_was_found_under_maps(wumpus):
    Path("maps").mkdir()
    Path("cave.txt").rename("maps/cave.txt")
    assert "already uses" in wumpus("file cave.txt --output maps/cave.txt").err


@pytest.mark.parametrize("command", ["file cave.txt --agent hybrid", "bench --agent logical hybrid"])
def test_an_agent_that_does_not_fit_the_rules_is_refused_before_any_game(wumpus, command):
    code, out, err = wumpus(f"{command} --rules uci")
    assert (code, out) == (2, "") and "hybrid needs to be told the size" in err
