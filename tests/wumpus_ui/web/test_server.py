import http.client
import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from itertools import product
from pathlib import Path
from queue import Queue
from urllib.parse import quote, unquote

import pytest

from tests.kb.oracle import pigeonhole
from wumpus import Cave, load_cave
from wumpus.formats import parse_cave
from wumpus.recording import load_recording
from wumpus_ui.web.access import opened_in_browser

CLI = Path(__file__).parents[3] / "cli.py"


class Page:
    """Talks to a live server as its page would."""

    def __init__(self, process):
        self.process = process
        self.address = process.stdout.readline().strip()
        self.host, self.token = self.address.removeprefix("http://").split("/?token=")
        assert self.host.startswith("127.0.0.1:")

    def request(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection(self.host, timeout=30)
        try:
            usual = {"Content-Type": "application/json", "Cookie": f"token={self.token}"}
            connection.request(method, path, body, usual | headers)
            response = connection.getresponse()
            return response.status, response.read().decode()
        finally:
            connection.close()

    def call(self, name, **request):
        status, text = self.request("POST", f"/api/{name}", json.dumps(request))
        return json.loads(text) | {"status": status}

    def new_game(self, agent="logical", cave="textbook"):
        return self.call("new", cave=load_cave(cave).to_dict(), agent=agent, rules="course")["live"]["id"]


@contextmanager
def serving(*arguments, **options):
    command = [sys.executable, CLI, *map(str, arguments), "--gui"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | {"BROWSER": "true"}, **options
    ) as process:
        try:
            yield Page(process)
        finally:
            process.kill()


@pytest.fixture(scope="module")
def page():
    with serving("file", "textbook") as served:
        yield served


def test_only_the_servers_own_host_and_origin_are_answered(page):
    assert page.request("GET", "/")[0] == 200
    assert page.request("GET", "/", Origin=f"http://{page.host}")[0] == 200
    assert page.request("GET", "/", Host="elsewhere.example")[0] == 403
    for origin in "http://elsewhere.example", "null", "http://127.0.0.1:1":
        assert page.request("POST", "/api/roll", "{}", Origin=origin)[0] == 403


def test_every_page_and_call_needs_this_servers_token(page):
    with serving("logic") as other:
        wrong = ["", page.token[:-1], page.token + "0", "%C3%A9%FF", "é", other.token]
    places = [("GET", "/"), ("GET", "/workbench.html"), ("GET", "/nothing"), ("POST", "/api/roll")]
    for (method, path), token in product(places, wrong):
        in_cookie = page.request(method, path, Cookie=f"token={token}")
        in_address = page.request(method, f"{path}?token={quote(token, '%')}", Cookie="")
        assert in_cookie == in_address and in_cookie[0] == 403 and "needs its token" in in_cookie[1]
    assert page.request("GET", f"/?token={page.token}", Cookie="")[0] == 303
    assert page.token not in page.request("GET", "/")[1] + page.request("GET", "/workbench.html")[1]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_the_browser_is_given_a_private_file_and_no_token(monkeypatch):
    opened = Queue()
    monkeypatch.setattr("webbrowser.open", opened.put)
    with opened_in_browser("http://127.0.0.1:1/?token=secret"):
        given = opened.get(timeout=30)
        file = Path(unquote(given.removeprefix("file://")))
        assert "secret" not in given and "?token=secret" in file.read_text("utf-8")
        assert file.stat().st_mode & 0o077 == file.parent.stat().st_mode & 0o077 == 0
    assert not file.parent.exists()


def test_no_request_can_name_a_file(page):
    assert {page.request("GET", path)[0] for path in ("/cli.py", "/../cli.py", "/static/shell.js")} == {404}
    cave = load_cave("textbook").to_dict()
    assert page.call("new", cave=cave, agent="cli.py:main", rules="course")["status"] == 400
    assert page.call("new", cave="maps/original.txt", agent="logical", rules="course")["status"] == 400


def test_malformed_and_oversized_requests_are_refused(page):
    assert page.request("POST", "/api/map", " " * 600_000)[0] == 413
    assert page.request("POST", "/api/map", "{}", **{"Content-Type": "text/plain"})[0] == 415
    assert {page.request("POST", "/api/ask", body)[0] for body in ("", "[]", "[" * 9000, '{"id": "1"}')} == {
        400
    }
    assert "up to 100x100" in page.call("roll", size=1000, pits=0, wumpuses=0, gold=0)["error"]


def test_a_query_is_answered_as_of_its_frame(page):
    game = page.new_game()
    last = len(page.call("advance", id=game, have=1, count=15)["frames"])
    before, after = (page.call("ask", id=game, frame=frame, query="P3,1") for frame in (0, last))
    assert (before["verdict"], after["verdict"]) == ("unknown", "entailed")
    assert [3, 1] in before["worlds"]["true"]["pits"] and [3, 1] not in before["worlds"]["false"]["pits"]
    assert "a breeze in (2,1)" in [clue["text"] for clue in after["why"]["clues"]]
    assert "column 3" in page.call("ask", id=game, frame=0, query="A ^ B")["error"]


def test_a_query_that_is_too_long_or_too_hard_is_cut_off(page):
    game = page.new_game()
    assert "2,000 characters" in page.call("ask", id=game, frame=0, query=" & ".join(pigeonhole(9)))["error"]
    game = page.call("new", cave=Cave(15, 15, (15, 15)).to_dict(), agent="logical", rules="course")["live"][
        "id"
    ]
    rows = [[f"P{pigeon},{hole}" for hole in range(1, 13)] for pigeon in range(1, 14)]
    hard = [f"({'|'.join(row)})" for row in rows] + [
        f"at_most(1;{';'.join(c)})" for c in zip(*rows, strict=True)
    ]
    assert "within 2 seconds" in page.call("ask", id=game, frame=0, query="&".join(hard))["error"]


def test_a_person_is_advised_and_may_ignore_it(page):
    game = page.new_game("human")
    assert page.call("advance", id=game, have=1, count=5)["frames"] == []
    [frame] = page.call("act", id=game, have=1, actions=["forward"])["frames"]
    assert frame["advice"]["action"] == "left" and "(1,2)" in frame["advice"]["reason"]
    assert page.call("act", id=game, have=2, actions=["forward", "left"])["result"]["outcome"] == "died"


def test_an_old_tab_is_told_of_the_new_game(page):
    old, _ = page.new_game(), page.new_game()
    assert "another tab" in page.call("advance", id=old, have=1, count=1)["error"]


def test_a_rolled_cave_downloads_as_a_map(page):
    cave = page.call("roll", size=6, pits=3, wumpuses=1, gold=2, solvable=True, rules="course")["cave"]
    assert parse_cave(page.call("map", cave=cave)["text"]).to_dict() == cave


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_ctrl_c_saves_the_game_as_far_as_it_was_played(tmp_path):
    with serving("file", "textbook", "--agent", "human", "--record", tmp_path / "game.json") as page:
        page.call("act", id=1, have=1, actions=["left", "forward"])
        page.process.send_signal(signal.SIGINT)
        assert page.process.wait(30) == 130
    assert [step.action.value for step in load_recording(tmp_path / "game.json")] == ["left", "forward"]
    with serving("replay", tmp_path / "game.json") as page:
        assert page.call("advance", id=1, have=1, count=9)["result"]["outcome"] == "quit"


def test_a_query_respects_what_the_rules_promise(page):
    cave = load_cave("textbook").to_dict()
    game = page.call("new", cave=cave, agent="logical", rules="textbook")["live"]["id"]
    assert page.call("ask", id=game, frame=0, query="W4,4 & W4,3")["verdict"] == "contradicted"
    assert page.call("ask", id=page.new_game(), frame=0, query="W4,4 & P4,4")["verdict"] == "contradicted"


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_ctrl_c_ends_the_server_while_an_agent_hangs(tmp_path):
    hang = "import os, signal\nclass Stuck:\n def __init__(self, briefing): pass\n def act(self, percept):\n"
    (tmp_path / "stuck.py").write_text(hang + "  os.kill(os.getpid(), signal.SIGINT)\n  while True: pass\n")
    with serving("file", "textbook", "--agent", f"{tmp_path / 'stuck.py'}:Stuck") as page:
        with suppress(OSError, http.client.HTTPException):
            page.request("POST", "/api/advance", '{"id": 1, "have": 1, "count": 1}')
        assert page.process.wait(30) == 130
