import json
import signal
from pathlib import Path

import pytest

from planners.arena import Arena, game_seed

AGENTS = """
import random, time

class East:
    def __init__(self, game, player, random):
        print("made")
        self.reason = "<b>\\x1b[2J"

    def act(self, state):
        return "East"

class Moody(East):
    def __init__(self, game, player, luck, *, fault):
        self.fault = fault if random.random() < 0.5 else None
        if self.fault == "init":
            raise ValueError("no")

    def act(self, state):
        time.sleep(60 * (self.fault == "hang"))
        return {"illegal": "North", None: "East"}[self.fault]
"""
WIN = 2 * (10 - 1) + 500


@pytest.fixture(autouse=True)
def hall(folder):
    Path("hall.lay").write_text("%%%%%%%%\n%P..  G%\n%%%%%%%%\n")
    Path("pac.py").write_text(AGENTS)


def test_a_pipe_gets_the_final_board_and_the_result(wumpus):
    code, out, err = wumpus("pacman play hall --agent pac.py:East --seed 4")
    assert (code, out.splitlines()) == (
        0,
        [
            "Maze     hall.lay, 8x3, 2 dots",
            "Game     pac.py:East against 1 random ghost",
            "",
            "%%%%%%%%%%%%%%%%",
            "%%    (<  G1  %%",
            "%%%%%%%%%%%%%%%%",
            "",
            "Seed     4",
            "Outcome  win: Pac-Man ate every dot",
            "Moves    2",
            f"Score    {WIN}",
        ],
    ), err


def test_a_lost_game_has_no_winners(wumpus):
    Path("trap.lay").write_text("%%%%%\n%PG.%\n%%%%%\n")
    report = json.loads(wumpus("pacman play trap --agent pac.py:East --json").out)
    [game] = report["games"]
    assert (report["version"], game["seed"], game["scores"], game["winners"]) == (
        1,
        report["seed"],
        [-501],
        [],
    )


def test_a_batch_is_the_same_whatever_the_jobs_and_each_game_replays_from_its_seed(wumpus):
    line = "pacman play RANDOM7 --agent random --ghost-kind directional --json"
    one, two = (json.loads(wumpus(f"{line} --games 6 --seed 1 --jobs {n}").out)["games"] for n in (1, 2))
    assert one == two and len({game["moves"] for game in one}) > 1
    assert json.loads(wumpus(f"{line} --seed {one[3]['seed']}").out)["games"] == [one[3]]


def test_a_batch_sums_up_its_wins_and_scores(wumpus):
    row = wumpus("pacman play hall --games 3 --quiet").out.splitlines()[-1].split()
    assert " ".join(row[:-1]) == f"champion 3 (100.0%) 43.9% to 100.0% {WIN}.0 {WIN}.0 to {WIN}.0 0"


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("init", "ValueError"), ("raise", "KeyError"), ("illegal", "not a legal"), ("hang", "time limit")],
)
def test_a_failing_agent_forfeits_only_that_game(wumpus, fault, cause):
    result = wumpus(
        f"pacman play hall --agent pac.py:Moody:fault={fault} --games 4 --seed 1 --time-limit 1 --json"
    )
    games = json.loads(result.out)["games"]
    assert {(game["outcome"], *game["scores"]) for game in games} == {("win", WIN), ("forfeited", -500)}
    assert all(cause in game["cause"] for game in games if not game["winners"])


def test_ctrl_c_keeps_the_finished_games(wumpus, monkeypatch):
    def play_two(arena, jobs, journal, play=Arena.play):
        yield from play(arena, list(jobs)[:2])
        signal.default_int_handler(signal.SIGINT, None)

    monkeypatch.setattr(Arena, "play", play_two)
    code, out, err = wumpus("pacman play hall --games 9 --seed 5 --json")
    assert (code, json.loads(out)["complete"]) == (130, False)
    assert [game["seed"] for game in json.loads(out)["games"]] == [game_seed(5, 1), game_seed(5, 2)]
    assert "2 of 9 games" in err


def test_a_replay_gives_the_report_and_the_page_that_the_game_gave(wumpus):
    played = wumpus("pacman play small --agent expectimax --record game.json --html played.html")
    assert wumpus("replay game.json --html again.html --output report.txt") == (0, played.out, "")
    assert Path("again.html").read_bytes() == Path("played.html").read_bytes()
    assert Path("report.txt").read_text() == played.out


def test_asking_for_more_ghosts_than_the_maze_holds_gets_a_warning(wumpus):
    assert "only 1 of the 3 ghosts" in wumpus("pacman play hall --ghosts 3 --quiet").err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--agent nobody", "there is no agent 'nobody'"),
        ("--agent pac.py:West", "has no class 'West'"),
        ("--agent minimax:depth=0 --games 5", "depth must be"),
        ("--agent expectimax:weights=hall.lay --games 5", "not a whole file of weights"),
        ("--agent human --games 2", "one game at a time"),
        ("--games 2 --record game.json", "show one game"),
        ("--gui --json", "--json prints one object"),
        ("--record hall.lay", "already uses that file"),
        ("--agent pac.py:East --html pac.py", "already uses that file"),
        ("--html nowhere/page.html", "there is no folder"),
    ],
)
def test_bad_input_gets_one_message_before_any_game(wumpus, options, message):
    code, out, err = wumpus(f"pacman play hall {options}")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_a_saved_page_names_no_folder(wumpus):
    assert wumpus("pacman play small --html page.html", f"--agent={Path('pac.py').resolve()}:East").code == 0
    page = Path("page.html").read_text("utf-8")
    assert "pac.py:East" in page
    assert Path.cwd().name not in page
