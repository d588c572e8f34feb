import json
import os
from pathlib import Path

import pytest

from planners.pacman.capture import Capture, Match
from planners.pacman.capture.mazes import capture_maze
from planners.pacman.layout import parse_layout
from wumpus_ui.games.capture.description import CaptureDescription
from wumpus_ui.games.capture.intents import intent
from wumpus_ui.play.match.playthrough import MatchPlaythrough
from wumpus_ui.play.match.run import Run, Setting
from wumpus_ui.play.session import Document, Session

# Three dots a side, so one wins. Red 0 is three steps from a dot, and two more from home; so is Blue 1.
YARD = """\
%%%%%%%%%%
%  1  ...%
%3%%%%%%4%
%...  2  %
%%%%%%%%%%
"""
TEAMS = """
import os

class Still:
    def __init__(self, game, team, random):
        self.team = team

    def act(self, view):
        return "Stop"

class Thief(Still):
    def act(self, view):
        if view.turn != self.team:
            return "Stop"
        return "West" if bool(view.runners[view.turn].carrying) != bool(self.team) else "East"

class Wrong(Still):
    def act(self, view):
        return "Up"

class Crash(Still):
    def act(self, view):
        os._exit(1)
"""
PLAY = "capture play --layout yard"


@pytest.fixture(autouse=True)
def yard(folder):
    Path("yard.lay").write_text(YARD)
    Path("teams.py").write_text(TEAMS)


def test_a_pipe_gets_the_final_board_and_the_result(wumpus):
    code, out, err = wumpus(f"{PLAY} --red teams.py:Still --blue teams.py:Thief --seed 1")
    assert (code, [line for line in out.splitlines() if not line.startswith("Moves")]) == (
        0,
        [
            "Maze     yard.lay, 10x5, 6 dots",
            "Game     red: teams.py:Still, blue: teams.py:Thief",
            "",
            "%%%%%%%%%%%%%%%%%%%%",
            "%%    R0     . . .%%",
            "%%R2%%%%%%%%%%%%B3%%",
            "%% . .    B1      %%",
            "%%%%%%%%%%%%%%%%%%%%",
            "",
            "Seed     1",
            "Outcome  win: blue led by 1 when enough dots came home",
            "Score    red -1, blue 1",
        ],
    ), err


def test_a_batch_swaps_sides_and_credits_each_team_in_either_colour(wumpus):
    report = json.loads(wumpus(f"{PLAY} --red teams.py:Still --blue teams.py:Thief --games 3 --json").out)
    assert [game["seats"] for game in report["games"]] == [["red", "blue"], ["blue", "red"], ["red", "blue"]]
    assert all((game["scores"], game["winners"]) == ([-1, 1], [1]) for game in report["games"])
    still, thief = report["agents"]
    assert (still["wins"], thief["wins"], thief["win_interval"]) == (
        0,
        3,
        pytest.approx([0.4385, 1], abs=1e-4),
    )
    assert thief["seconds_per_move"] > 0


def test_a_game_of_a_batch_is_the_match_of_its_seed_in_the_maze_of_its_seed(wumpus):
    game = json.loads(wumpus("capture play --red baseline --blue astar --games 2 --seed 5 --json").out)[
        "games"
    ][1]
    match = Match(Capture(capture_maze(game["seed"])), "astar", "baseline", game["seed"]).finish()
    assert (game["scores"], game["moves"]) == ([-match.score, match.score], len(match.moves))


@pytest.mark.parametrize(
    ("team", "cause"), [("Wrong", "blue chose 'Up', which is not a legal"), ("Crash", "")]
)
def test_a_failing_team_loses_by_forfeit_and_the_batch_says_why(wumpus, team, cause):
    lines = wumpus(f"{PLAY} --red teams.py:{team} --blue baseline --games 2").out.splitlines()
    failing, other = (line.split() for line in lines[6:8])
    assert (failing[1], failing[-3], other[1], other[-3]) == ("0", "2", "2", "0")
    assert f"red: baseline, blue: teams.py:{team}  forfeited: {cause}" in lines[-1]


@pytest.mark.parametrize("blue", ["baseline", "teams.py:Wrong"])
def test_a_replay_gives_the_report_and_the_page_that_the_game_gave(wumpus, blue):
    played = wumpus(f"{PLAY} --red teams.py:Thief --blue {blue} --record game.json --html played.html")
    Path("yard.lay").unlink()
    assert wumpus("replay game.json --html again.html") == (0, played.out, "")
    assert Path("again.html").read_bytes() == Path("played.html").read_bytes()


def test_the_beliefs_drawn_are_those_that_the_team_held():
    run = Run.start(
        CaptureDescription(Capture(capture_maze(4), limit=120)), Setting(("champion", "astar"), 4)
    )
    document, sizes = Document(MatchPlaythrough(run)), []
    for number in run.follow():
        if run.steps[number].moves[0].movers[0] % 2 == 0:
            drawn = document.frames()[number]["beliefs"]
            for other, belief in run.match.agents[0].tracker.beliefs.items():
                assert {(cell % 34, cell // 34) for cell in drawn[other]} == set(belief)
                sizes.append(len(belief))
    assert max(sizes) > 5


@pytest.mark.parametrize(("blue", "secret"), [("astar", True), ("human", False)])
def test_a_persons_page_holds_nothing_of_a_hidden_team(blue, secret):
    session = Session(
        MatchPlaythrough(Run.start(CaptureDescription(Capture(capture_maze(4))), Setting(("human", blue), 4)))
    )
    session.document()
    frames = [session.act({"have": 0, "actions": ["Stop"]}) for _ in range(3)][-1]["frames"]
    blues = [frame for frame in frames[1:] if frame["action"].startswith("Blue")]
    assert {frame["runners"][1]["at"] is None for frame in frames} == {secret}
    assert {frame["action"].endswith("moved") and not frame["reason"] for frame in blues} == {secret}
    assert {not frame["beliefs"] for frame in blues} == {secret}


def test_a_person_raids_from_the_terminal_while_the_mate_plays_itself(start):
    console = start(f"{PLAY} --red human:mate=teams.py:Still --blue teams.py:Still")
    console.read_until("Q: quit")
    os.write(console.ours, b"wdd\x1b[Caa")  # the first is into a wall
    assert "+1 held" in console.read_until("red led by 1")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--blue nobody", "there is no agent 'nobody'"),
        ("--red human:mate=nobody", "there is no agent 'nobody'"),
        ("--blue human --games 2", "one game at a time"),
        ("--layout small", "needs the starts 1 and 3"),
        ("--layout nowhere", "no such file"),
        ("--layout yard --record yard.lay", "already uses that file"),
        ("--red human:mate=teams.py:Still --html teams.py", "already uses that file"),
    ],
)
def test_bad_input_gets_one_message_before_any_game(wumpus, options, message):
    code, out, err = wumpus(f"capture play {options}")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err


@pytest.mark.parametrize(
    ("spelled", "route", "own"),
    [
        (" Route: W3 S2 E5.", "WWSSEEEEE", True),  # it has made the first move
        (" Route: E1 W1 E2 S2 W2.", "WWSSEEEEE", False),  # into a wall
        (" Route: W2.", "WWSSEEEEE", False),  # to another cell
        (" Route: W1 E5 S2 W2.", "EEEEESSWW", True),
        ("", "WWSSEEEEE", False),
    ],
)
def test_a_spelled_route_is_drawn_only_if_it_leads_to_the_target(spelled, route, own):
    drawn = intent(Capture(parse_layout(YARD)), 0, (3, 3), f"The goal is (6, 1).{spelled}")
    assert (len(drawn["route"]), drawn["own"]) == (len(route), own)
    assert not own or drawn["route"] == route
