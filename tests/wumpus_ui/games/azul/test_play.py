import json
import os
from itertools import product
from pathlib import Path

import pytest

from planners.azul import Azul
from planners.azul.board import make_board
from planners.azul.state import OVER
from planners.harness.recording import Puppet
from planners.match import Match
from wumpus_ui.common.text import plain
from wumpus_ui.games.azul.description import AzulDescription
from wumpus_ui.play.match.description import Space
from wumpus_ui.play.match.playthrough import MatchPlaythrough
from wumpus_ui.play.match.run import Run, Setting
from wumpus_ui.play.session import Document, Session

TWO = AzulDescription(Azul(2))
MINE = make_board(7, lines=["K", "B", "", "", ""], wall=["", "", "R"], floor="1Y")
TABLE = TWO.game.start()._replace(
    turn=0, first=0, marker=0, factories=("BRRW", "", "", "", ""), centre="YY", boards=(MINE, make_board())
)


def reading(text, state=TABLE):
    return TWO.read_move(state, text, [TWO.name_action(each) for each in TWO.game.actions(state, state.turn)])


def played(players, seed):
    run = Run.start(AzulDescription(Azul(players)), Setting(("greedy", *["random"] * (players - 1)), seed))
    list(run.follow())
    return run


@pytest.mark.parametrize(
    ("text", "move"),
    [("1r4", "1r4"), (" 1 r 4 ", "1r4"), ("factory 1, red to line 4", "1r4"), ("centre yellow floor", "cyf")],
)
def test_a_move_is_typed_short_or_in_words(text, move):
    assert reading(text).move == move


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("", "as in cy3"),
        ("help", "type a factory or c, a colour, and a line or f"),
        ("0r4", "the factories are 1 to 5"),
        ("6", "the factories are 1 to 5"),
        ("2r4", "factory 2 is empty; take from c or 1"),
        ("1", "factory 1 has blue (b), red (r), white (w)"),
        ("ck", "the centre has no black, only yellow (y)"),
        ("1r", "2 red can go to 4, 5 or f"),
        ("1r0", "there is no line 0"),
        ("1r1", "line 1 is full; choose 4, 5 or f"),
        ("1r2", "line 2 holds blue"),
        ("1r3", "row 3 of your wall has red already"),
    ],
)
def test_an_illegal_move_is_told_what_is_wrong(text, hint):
    assert reading(text).move is None and hint in reading(text).hint


def test_exactly_the_legal_moves_can_be_typed():
    texts = ["".join(parts) for parts in product("0123456c", "byrkw", "0123456f")]
    for state in (step.state for step in played(2, seed=1).steps[::5] if step.state.turn >= 0):
        legal = {TWO.name_action(action) for action in TWO.game.actions(state, state.turn)}
        assert {text for text in texts if TWO.read_move(state, text, list(legal)).move == text} == legal


def test_the_picture_shows_every_tile_by_its_letter():
    lines = plain(TWO.picture(TABLE, Space(40, 24), None)).splitlines()
    assert lines[0].startswith("1: BRRW   2: ....") and lines[2] == "c: YY"
    assert [line[:20].rstrip() for line in lines[4:]] == [
        "> Player 1: 7",
        "1     K|byrkw",
        "2    .B|wbyrk",
        "3   ...|kwbyR",
        "4  ....|rkwby",
        "5 .....|yrkwb",
        "f 1Y..... -2",
    ]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_pages_itemised_points_add_up_to_the_scores(players):
    run = played(players, seed=players)
    scores = [0] * players
    for frame in (frame for frame in Document(MatchPlaythrough(run)).frames() if frame["turn"] is None):
        for seat, board in enumerate(frame["boards"]):
            gain = sum(tile["points"] for tile in board["scoring"]["tiles"].values())
            scores[seat] = max(scores[seat] + gain - board["scoring"]["floor"], 0)
            assert board["score"] == scores[seat] + (board["bonus"] or {"points": 0})["points"]
    assert scores[0] > 0


@pytest.mark.parametrize(
    ("walls", "winners", "phrase"),
    [(([], ["BYRKW"]), [1], "player 2 won on complete rows"), ((["BYRKW"], ["BYRKW"]), [], "are level")],
)
def test_equal_points_are_decided_by_rows(walls, winners, phrase):
    match = Match(TWO.game, {"nobody": Puppet}, 0)
    boards = tuple(make_board(10 - 2 * len(wall), wall=wall) for wall in walls)
    match.state = TABLE._replace(turn=OVER, boards=boards)
    assert TWO.winners(match) == winners and phrase in TWO.ending(match)[1]


def test_a_live_page_waits_for_the_person_and_holds_no_later_deal():
    session = Session(MatchPlaythrough(Run.start(TWO, Setting(("human", "greedy"), 4))))
    page = session.document()
    assert {frame["round"] for frame in page["frames"]} == {1} and page["frames"][-1]["bag"] == 80
    assert session.act({"have": len(page["frames"]), "actions": ["9r1"]})["frames"] == []


def test_a_batch_is_the_same_on_any_number_of_jobs_and_its_games_can_be_seen_again(wumpus):
    one, two = (
        json.loads(wumpus(f"azul play greedy random random --games 3 --seed 5 --json --jobs {jobs}").out)
        for jobs in (1, 2)
    )
    assert one["games"] == two["games"] and [game["winners"] for game in one["games"]] == [[0]] * 3
    second = one["games"][1]
    [again] = json.loads(wumpus(f"azul play random greedy random --seed {second['seed']} --json").out)[
        "games"
    ]
    assert (again["winners"], again["scores"][1]) == ([1], second["scores"][0])


def test_a_recording_replays_to_the_same_report_and_page(wumpus):
    first = wumpus("azul play greedy random greedy osla --seed 2 --record game.json --html a.html")
    assert wumpus("replay game.json --html b.html") == first and "player 4: " in first.out
    assert Path("a.html").read_text() == Path("b.html").read_text()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("greedy", "2 to 4 SPECs, not 1"),
        ("random " * 5, "2 to 4 SPECs, not 5"),
        ("greedy gredy", "mcts-classic"),
        ("human greedy --games 2", "one game at a time"),
    ],
)
def test_bad_usage_gets_one_message(wumpus, line, message):
    code, out, err = wumpus(f"azul play {line}")
    assert (code, out, err.count("\n")) == (2, "", 1) and message in err


def test_a_person_is_corrected_and_plays_on_a_small_screen(start):
    run = Run.start(AzulDescription(Azul(4)), Setting(("human",) * 4, 1))
    name, action = list(run.choices(*run.awaited).items())[-1]
    console = start("azul play human human human human --seed 1 --record game.json")
    console.read_until("type a factory or c")
    os.write(console.ours, f"cb1\n{name.upper()}\nq\n".encode())
    assert "Not cb1: the centre is empty" in console.read_until("stopped before the end")
    assert [move["actions"] for move in json.loads(Path("game.json").read_text())["moves"][2:]] == [
        [list(action)]
    ]


def test_a_move_in_other_numbers_is_recorded_as_the_games_own(wumpus, folder):
    Path("mine.py").write_text(
        "class Floats:\n"
        "    def __init__(self, game, player, random): self.game = game\n"
        "    def act(self, state):\n"
        "        source, colour, line = self.game.actions(state, state.turn)[0]\n"
        "        return float(source), colour, float(line)\n"
    )
    played = wumpus("azul play mine.py:Floats greedy --seed 1 --record game.json")
    assert json.loads(Path("game.json").read_text())["outcome"] == "finished"
    assert wumpus("replay game.json").out == played.out


def test_ctrl_c_keeps_an_unwatched_game(wumpus, folder, monkeypatch):
    def step(run, step=Run.step):
        if len(run.steps) > 3:
            raise KeyboardInterrupt
        return step(run)

    monkeypatch.setattr(Run, "step", step)
    code, out, _ = wumpus("azul play greedy greedy --json --record game.json")
    assert (code, json.loads(out)["games"][0]["moves"]) == (130, 3)
    assert json.loads(Path("game.json").read_text())["seed"] == json.loads(out)["seed"]
