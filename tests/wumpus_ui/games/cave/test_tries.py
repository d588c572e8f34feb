"""Several tries on a live page: the advice, and what is saved."""

import json
from argparse import Namespace

import pytest

from wumpus import RULES, load_cave
from wumpus.episode import play_tries
from wumpus.recording import Setting, load_recording
from wumpus_ui.games.cave.playthrough import CavePlaythrough
from wumpus_ui.games.cave.session import CaveSession
from wumpus_ui.play.saving import Saver

CAVE, WSU = load_cave("textbook.txt"), RULES["wsu"]


def by_hand(tries):
    return CaveSession(CavePlaythrough.start(CAVE, WSU, Setting("cave", "human"), tries))


def act(session, *actions):
    return session.act({"have": session.game.length + 1, "actions": list(actions)})


def test_the_advice_in_a_later_try_does_as_well_as_an_agent_that_remembers():
    session = by_hand(2)
    for number, episode in enumerate(play_tries(CAVE, "logical", WSU, 2), 1):
        if number > 1:
            session.begin_try({"number": number})
        reply = session.document()
        while not reply["result"]:
            reply = act(session, reply["frames"][-1]["advice"]["action"])
        assert reply["result"]["score"] == episode.score


def test_a_person_skips_no_try():
    with pytest.raises(ValueError, match="to its end first"):
        by_hand(2).begin_try({"number": 2})


@pytest.mark.parametrize(("actions", "outcome"), [(["climb"], "climbed"), ([], "quit")])
def test_every_try_is_saved_when_the_game_ends_or_is_replaced(tmp_path, actions, outcome):
    path, session = tmp_path / "game.json", by_hand(2)
    session.save = Saver(Namespace(record=path, output=None, html=None, gui=False)).save
    act(session, "forward", "forward")
    session.begin_try({"number": 2})
    act(session, *actions)
    session.again({})
    assert session.game.tries_left == 1
    assert "earlier" not in json.loads(json.dumps(session.document()))
    record = load_recording(path).record
    assert [each["outcome"] for each in (*record["earlier_tries"], record)] == ["died", outcome]
