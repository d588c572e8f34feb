import json
import os
from pathlib import Path

from tests.wumpus_ui import toys


def recorded_actions():
    return [move["actions"] for move in json.loads(Path("game.json").read_text())["moves"]]


def test_a_batch_rotates_the_seats_and_reports_in_the_order_given(capsys):
    toys.main(["race", "random:index=0", "random:index=1", "random:index=0", "--games", "4", "--json"])
    report = json.loads(capsys.readouterr().out)
    assert ["".join(game["seats"]) for game in report["games"]] == ["abc", "bca", "cab", "abc"]
    assert all((game["scores"], game["winners"]) == ([0, 4, 0], [1]) for game in report["games"])
    assert [agent["wins"] for agent in report["agents"]] == [0, 4, 0]


def test_a_shared_lead_is_a_tie(capsys):
    toys.main(["race", "random:index=1", "random:index=1", "random:index=0", "--quiet"])
    assert "tie: nobody won" in capsys.readouterr().out


def test_a_person_types_moves_and_only_a_legal_one_is_taken(start):
    console = start("heaps human random:index=0 --record game.json --seed 1", toys.TOYS)
    console.read_until("take 1, take 2")
    os.write(console.ours, b"take\ntake 9\x7f2\nTAKE 1\n\x04")
    shown = console.read_until("stopped before the end")
    assert "Not take: take 1, take 2" in shown and "no legal move begins like that" in shown
    assert recorded_actions()[1:4] == [[["take", 2]], [["take", 1]], [["take", 1]]]


def test_two_people_share_the_keyboard_and_the_clock_does_not_wait(start):
    console = start("race human random:index=1 human --record game.json", toys.TOYS)
    console.read_until("Ctrl-D: quit")
    os.write(console.ours, b"w")
    console.read_until("b won")
    assert recorded_actions() == [[0, 1, 1], [0, 1, 0], [0, 1, 0], [0, 1, 0]]
