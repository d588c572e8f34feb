import io
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from tests.wumpus.test_episode import scripted
from tests.wumpus_ui.web.test_server import serving
from wumpus import COURSE, Cave, play
from wumpus.recording import Setting, save_recording

CAVE = Cave(4, 2, (1, 1), wumpuses=[(3, 1)], gold=[(4, 1)], pits=[(4, 2)])
SCORE = 3 * -1 - 100 + 100  # three steps, an arrow and the gold
CHEAP_STEPS = replace(COURSE, name="mine", step=-1)
LONG_SHOTS = replace(CHEAP_STEPS, arrow_range=None)  # the built-in agents refuse these


@pytest.fixture(params=[CHEAP_STEPS, LONG_SHOTS], ids=["cheap steps", "long shots"])
def rules(request):
    episode = play(CAVE, scripted(["forward", "shoot", "forward", "forward", "grab"]), request.param)
    save_recording("game.json", Setting("hall", "mine.py:Mine"), episode)
    return request.param


@pytest.mark.parametrize("view", ["", "--quiet", "--watch"])
def test_the_terminal_replays_a_game_under_a_users_rules(wumpus, monkeypatch, rules, view):
    monkeypatch.setattr("sys.stdin", io.StringIO("r\n"))
    code, out, _ = wumpus(f"replay game.json {view} --record again.json")
    assert (code, out.partition("Compare")[0].split()[-2:]) == (0, ["Score", str(SCORE)])
    assert Path("again.json").read_text() == Path("game.json").read_text()


def test_the_page_marks_rooms_after_a_kill_too(wumpus, rules):
    assert wumpus("replay game.json --html page.html").code == 0
    document = json.loads(re.search('id="document">(.*)</script>', Path("page.html").read_text("utf-8"))[1])
    assert (document["setup"]["rules"], document["result"]["score"]) == ("mine", SCORE)
    assert all("told" in frame for frame in document["frames"][:5])


def test_the_live_page_replays_the_game_and_answers_a_query(rules):
    with serving("replay", "game.json") as page:
        while not (reply := page.call("advance", id=1, have=0, count=9))["result"]:
            pass
        assert reply["result"]["score"] == SCORE
        assert page.call("ask", id=1, frame=5, query="P2,1")["verdict"] == "contradicted"


def test_a_page_can_be_made_of_a_cave_that_the_rules_thought_impossible(wumpus):
    episode = play(CAVE, scripted(["forward"]), replace(COURSE, pit_chance=1))
    save_recording("game.json", Setting("hall", "mine.py:Mine"), episode)
    assert wumpus("replay game.json --html page.html").code == 0
