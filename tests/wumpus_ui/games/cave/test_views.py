import io
import json
from pathlib import Path

import pytest


def test_a_replay_prints_what_the_game_printed(wumpus):
    played = wumpus("file original.txt --agent hunter --record game.json")
    assert played.code == 0
    assert wumpus("replay game.json") == played
    assert json.loads(wumpus("replay game.json --json").out) == json.loads(
        wumpus("file original.txt --agent hunter --json").out
    )


@pytest.mark.parametrize(
    "game",
    ["file textbook", "random --seed 3 --rules hcmus-2024", "random --seed 3 --rules hcmus-2025-moving"],
)
def test_a_replay_makes_the_same_page_as_the_game(wumpus, game):
    """The game's page is made from the agent's KB, and the replay's from a KB of its own."""
    wumpus(f"{game} --quiet --record game.json --html played.html")
    assert wumpus("replay game.json --quiet --html replayed.html").code == 0
    assert Path("replayed.html").read_text(encoding="utf-8") == Path("played.html").read_text(
        encoding="utf-8"
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("replay cave.txt", "not a recording"),
        ("replay nothing.json", "No such file"),
        ("file cave.txt --agent human", "Add --gui"),
        ("file cave.txt --gui --json", "--json prints one object"),
        ("file cave.txt --gui --watch", "not allowed with"),
        ("file cave.txt --html cave.txt", "already uses that file"),
    ],
)
def test_a_view_that_cannot_work_gets_one_message(wumpus, line, message):
    result = wumpus(line)
    assert (result.code, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err


def test_watching_steps_on_request_explains_a_room_and_stops(wumpus, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("\n2\n1,2\n4,4\nwhat\nq\n"))
    out = wumpus("file textbook --watch").out
    assert out.count(" facing ") == 4
    assert "   1   >   +   .   ." in out
    assert "(1,2) is safe, because of no breeze in (1,1); no stench in (1,1).\nProof of ~P1,2 & ~W1,2" in out
    assert "prove (4,4) neither safe nor deadly" in out
    assert "'what' is not a room" in out
    assert "Outcome  quit" in out


def test_watching_runs_to_the_end_when_the_input_does(wumpus, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(""))
    assert (
        wumpus("file cave.txt --watch").out.splitlines()[-1] == wumpus("file cave.txt").out.splitlines()[-1]
    )
