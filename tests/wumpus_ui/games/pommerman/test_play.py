import json
import os
from pathlib import Path

import pytest

from planners.pommerman import Pommerman, parse_state
from planners.pommerman.board import EMPTY
from wumpus_ui.common.text import plain
from wumpus_ui.games.pommerman.description import PommermanDescription
from wumpus_ui.play.match.description import Space
from wumpus_ui.play.match.playthrough import MatchPlaythrough
from wumpus_ui.play.match.run import Run, Setting
from wumpus_ui.play.session import Document, Session

STILL = "do-nothing"


@pytest.fixture(autouse=True)
def agents(folder):
    Path("bots.py").write_text(
        "class Rash:\n"
        "    def __init__(self, game, player, random): pass\n"
        "    def act(self, view): return 'bomb'\n"
        "class Faulty(Rash):\n"
        "    def act(self, view): return 'jump'\n"
        "class Nosy(Rash):\n"
        "    def __init__(self, game, player, random): self.reason = repr((vars(game), game.start()))\n"
    )


def live(*specs, **rules):
    session = Session(
        MatchPlaythrough(Run.start(PommermanDescription(Pommerman(3, **rules)), Setting(specs, 3)))
    )
    session.document()
    return session


def tick(session, *actions):
    [frame] = session.act({"have": len(session.game.run.steps), "actions": list(actions)})["frames"]
    return frame


def in_sight(frame):
    return {(x, y) for y, row in enumerate(frame["rows"]) for x, tile in enumerate(row) if tile != "?"}


def around(x, y):
    return {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}


@pytest.mark.parametrize(
    ("line", "scores", "winners", "outcome"),
    [
        (f"bots.py:Rash bots.py:Rash {STILL} bots.py:Rash", [-1, -1, 1, -1], [2], "win"),
        (f"bots.py:Rash bots.py:Rash {STILL} bots.py:Rash --mode team", [1, -1, 1, -1], [0, 2], "win"),
        ("bots.py:Rash " * 4, [0.5] * 4, [], "tie"),
        (f"{STILL} bots.py:Faulty {STILL} {STILL} --mode team", [1, -1, 1, -1], [0, 2], "forfeited"),
        (f"{STILL} bots.py:Faulty {STILL} {STILL}", [0, -1, 0, 0], [], "forfeited"),
    ],
)
def test_the_json_names_the_winners(wumpus, line, scores, winners, outcome):
    [game] = json.loads(wumpus(f"pommerman play {line} --json").out)["games"]
    assert (game["scores"], game["winners"], game["outcome"]) == (scores, winners, outcome)


@pytest.mark.parametrize(("option", "ticks"), [("", 576), ("--no-collapse", 800)])
def test_the_second_collapse_crushes_those_who_never_move(wumpus, option, ticks):
    report = json.loads(wumpus(f"pommerman play {f'{STILL} ' * 4} {option} --json").out)
    assert (report["games"][0]["moves"], report["collapse"]) == (ticks, not option)


def test_a_batch_keeps_the_teams_together(wumpus):
    line = f"pommerman play {STILL} bots.py:Rash {STILL} bots.py:Rash --mode team --games 4 --jobs 1 --json"
    games = json.loads(wumpus(line).out)["games"]
    assert [(game["seats"][0][-1], game["winners"]) for game in games] == [(seat, [0, 2]) for seat in "0123"]


def test_a_recording_replays_to_the_same_report_and_page(wumpus):
    first = wumpus("pommerman play rule-based random random random --vision 2 --record g.json --html a.html")
    assert wumpus("replay g.json --html b.html") == first and "vision 2" in first.out
    assert Path("a.html").read_text() == Path("b.html").read_text()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("random random", "4 SPECs, not 2"),
        ("human human human random", "keys for 2 people, not 3"),
        ("random random random random --vision -1", "whole number of 0 or more"),
        ("random random random greedy", "rule-based"),
    ],
)
def test_bad_usage_gets_one_message(wumpus, line, message):
    code, out, err = wumpus(f"pommerman play {line}")
    assert (code, out, err.count("\n")) == (2, "", 1) and message in err


def test_no_view_depends_on_the_hidden_power_ups():
    def views(board):
        description = PommermanDescription(Pommerman())
        description.game.board = board
        run = Run.start(description, Setting((STILL,) * 4, 0))
        run.step()
        return Document(MatchPlaythrough(run)).whole(), list(
            description.picture(run.match.state, Space(80, 24), None)
        )

    board = Pommerman(3).start()
    assert board.hidden != EMPTY and views(board) == views(board._replace(hidden=EMPTY))


def test_a_person_sees_only_their_own_square_and_nothing_of_the_others():
    frame = tick(live("human", "bots.py:Rash", "rule-based", "rule-based", vision=1), "right")
    assert in_sight(frame) == around(2, 1)
    assert (frame["action"], frame["bombs"]) == ("@0 right", [])
    assert frame["agents"][1:] == [{"alive": True, "at": None, "powers": None}] * 3


def test_two_people_see_both_their_squares_and_no_more():
    frame = tick(live("human", STILL, "human", STILL, vision=1), "", "bomb")
    assert in_sight(frame) == around(1, 1) | around(9, 9)
    assert frame["agents"][2]["powers"]["ammo"] == 0 and [bomb["at"] for bomb in frame["bombs"]] == [(9, 9)]


def test_the_game_goes_on_in_full_view_once_the_person_is_out():
    session = live("human", STILL, STILL, STILL, vision=1)
    *before, fatal, after = (tick(session, "bomb") for _ in range(11))
    assert (len(in_sight(before[-1])), len(in_sight(after))) == (9, 121)
    assert fatal["reason"] == "Agent 0 is out: caught in the blast of its own bomb."


def test_the_game_that_an_agent_is_given_tells_nothing_of_the_board():
    def known(seed):
        run = Run.start(PommermanDescription(Pommerman(seed)), Setting(("bots.py:Nosy",) * 4, seed))
        return run.match.agents[0].reason

    assert known(1) == known(2)


def test_the_picture_tells_everything_apart_without_colour():
    game = Pommerman(mode="team")
    state = game.result(parse_state(["0.wK#1"]), ["bomb", "stop"])
    lines = plain(PommermanDescription(game).picture(state, Space(80, 24), None)).splitlines()
    assert lines[0].startswith("@0o . [=]+K ###@1 ###")
    assert lines[1].endswith("@0 team A, ammo 0, blast 2") and lines[5].endswith("@2 team A, out")


def test_two_people_share_a_terminal_and_a_quick_second_key_is_kept(start):
    console = start(f"pommerman play human {STILL} human {STILL} --vision 1 --record game.json")
    assert " ? " in console.read_until("E to bomb")
    os.write(console.ours, b"q \x1b[Cew")
    console.read_until("Tick 2 ")
    os.write(console.ours, b"\x04")
    console.read_until("stopped before the end")
    assert [move["actions"] for move in json.loads(Path("game.json").read_text())["moves"][:2]] == [
        ["bomb", "stop", "bomb", "stop"],
        ["right", "stop", "up", "stop"],
    ]


@pytest.mark.parametrize(
    ("wait", "step", "cause"),
    [
        (0, "right", "caught in the blast of agent 0's bomb"),
        (10, "left", "killed by a step left into the flames of agent 0's bomb"),
    ],
)
def test_a_death_is_put_down_to_the_bomb_that_caused_it(wait, step, cause):
    description = PommermanDescription(Pommerman())
    description.game.board = parse_state(["0.1###" if wait else "01####", "######", "2#3###"])
    session = Session(MatchPlaythrough(Run.start(description, Setting(("human", "human", STILL, STILL), 0))))
    session.document()
    frames = [tick(session, "bomb", "")] + [tick(session, "", step * (n >= wait)) for n in range(1, 12)]
    deaths = [agent["death"]["cause"] for agent in frames[-1]["agents"][:2]]
    assert deaths == ["caught in the blast of its own bomb", cause]


def test_a_person_is_told_whose_bomb_it_was_though_it_lay_in_the_fog():
    description = PommermanDescription(Pommerman(vision=0))
    description.game.board = parse_state(["01####", "######", "2#3###"])
    specs = "human", "bots.py:Rash", "human", STILL
    session = Session(MatchPlaythrough(Run.start(description, Setting(specs, 0))))
    session.document()
    *_, fatal = (tick(session, "", "") for _ in range(11))
    deaths = [agent["death"]["cause"] for agent in fatal["agents"][:2]]
    assert deaths == ["caught in the blast of agent 1's bomb", "lost in the fog"]
