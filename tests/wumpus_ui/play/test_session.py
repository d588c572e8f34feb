import subprocess
import sys

import pytest

from tests.wumpus_ui.toys import ROOT, Heaps
from wumpus import COURSE, load_cave
from wumpus.recording import Setting as CaveSetting
from wumpus_ui.games.cave.playthrough import CavePlaythrough
from wumpus_ui.play.match.playthrough import MatchPlaythrough
from wumpus_ui.play.match.run import Run, Setting
from wumpus_ui.play.session import Session
from wumpus_ui.web.api import BadRequest


@pytest.fixture(params=["cave", "match"])
def session(request):
    if request.param == "cave":
        return Session(CavePlaythrough.start(load_cave("textbook"), COURSE, CaveSetting("textbook")))
    return Session(MatchPlaythrough(Run.start(Heaps(2), Setting(("random", "random"), 1))))


def test_a_second_tab_gets_the_steps_that_the_first_has_played(session):
    first, second = (session.advance({"id": 1, "have": 1, "count": 1}) for _ in range(2))
    assert first == second
    assert (len(first["frames"]), first["result"], session.game.length) == (1, None, 1)


def test_a_request_must_fit_the_game(session):
    with pytest.raises(BadRequest, match="not so many frames"):
        session.advance({"id": 1, "have": 2, "count": 1})
    with pytest.raises(BadRequest, match="not played by hand"):
        session.act({"id": 1, "have": 1, "actions": []})
    with pytest.raises(ValueError, match="another tab"):
        session.advance({"id": 2, "have": 1, "count": 1})


def test_a_session_needs_no_server():
    program = "import sys, wumpus_ui.games.cave.session; print({'starlette', 'uvicorn'} & set(sys.modules))"
    result = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert result.stdout == "set()\n"


@pytest.mark.parametrize("game", ["cave", "match"])
def test_a_move_for_a_position_that_has_passed_gets_the_frames_missed_and_is_not_played(game):
    if game == "cave":
        start = CavePlaythrough.start(load_cave("textbook"), COURSE, CaveSetting("textbook", agent="human"))
    else:
        start = MatchPlaythrough(Run.start(Heaps(2), Setting(("human", "human"), 1)))
    session = Session(start)
    page = session.document()
    action = page["awaited"][0]["choices"][0] if game == "match" else "forward"
    first, second = (session.act({"id": 1, "have": 1, "actions": [action]}) for _ in range(2))
    assert "another tab" in second.pop("refused")
    assert (second, session.game.length) == (first, 1)
