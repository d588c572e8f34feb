import bz2
import gzip
import json
import lzma
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from tests.wumpus_ui.console import CLI
from tests.wumpus_ui.web.test_server import serving

pytestmark = pytest.mark.skipif(os.name != "posix", reason="stops the program with POSIX signals")

FILES = "--record", "game.json", "--html", "game.html"
BY_HAND = "file", "textbook", "--agent", "human"
INTO_THE_PIT = ["forward", "forward"]


@pytest.fixture(autouse=True)
def hall(folder):
    Path("hall.lay").write_text("%%%%%\n%P..%\n%%%%%\n")


def recorded(name="game.json"):
    record = json.loads(Path(name).read_text())
    return record["outcome"], [step["action"] for step in record.get("steps", ())]


def stop(page, name="SIGINT"):
    """End a server, and give the rest of its standard output and its standard error."""
    page.process.send_signal(signal.Signals[name])
    assert page.process.wait(30) == 130
    return page.process.stdout.read(), page.process.stderr and page.process.stderr.read()


@pytest.mark.parametrize(
    "line",
    [
        "file textbook",
        "pacman play hall.lay --ghosts 0",
        "capture play --red baseline --blue baseline",
        "azul play random random",
        "pommerman play random random random random",
    ],
)
def test_a_game_on_the_page_is_saved_as_soon_as_it_ends(line):
    with serving(*line.split(), "--seed", 1, *FILES) as page:
        have, reply = 1, {"result": None}
        while not reply["result"]:
            reply = page.call("advance", id=1, have=have, count=200)
            have += len(reply["frames"])
        assert recorded()[0] in ("cleared", "finished")
        assert json.dumps(reply["result"], separators=(",", ":")) in Path("game.html").read_text("utf-8")


def test_each_game_gets_its_own_files_and_later_ones_replace_nothing():
    Path("game-2.html").write_text("from yesterday")
    with serving(*BY_HAND, *FILES, stderr=subprocess.PIPE) as page:
        page.call("act", id=page.new_game("human"), have=1, actions=INTO_THE_PIT)
        page.request("GET", "/")
        page.call("act", id=page.new_game("human"), have=1, actions=["left"])
        page.new_game("human")
        _, err = stop(page)
    assert (recorded(), recorded("game-3.json")) == (("died", INTO_THE_PIT), ("quit", ["left"]))
    assert Path("game-2.html").read_text() == "from yesterday"
    assert len(list(Path().glob("game*"))) == 5
    assert err.splitlines()[1:-1] == [
        "Saved the game as game.json.",
        "Saved the game as game.html.",
        "Saved the unfinished game as game-3.json.",
        "Saved the unfinished game as game-3.html.",
    ]


def test_a_report_named_as_an_archive_is_one(wumpus):
    wumpus("file textbook --output game.txt.gz --html game.html.xz --record game.json.gz")
    wumpus("bench textbook --agent logical --csv games.csv.bz2")
    assert b"Outcome" in gzip.decompress(Path("game.txt.gz").read_bytes())
    assert b"</html>" in lzma.decompress(Path("game.html.xz").read_bytes())
    assert b"logical" in bz2.decompress(Path("games.csv.bz2").read_bytes())
    assert wumpus("replay game.json.gz").code == 0


def test_a_game_that_could_not_be_saved_is_tried_again_at_the_end():
    Path("games").mkdir()
    with serving(*BY_HAND, "--record", "games/game.json", stderr=subprocess.PIPE) as page:
        shutil.rmtree("games")
        assert page.call("act", id=1, have=1, actions=INTO_THE_PIT)["result"]["outcome"] == "died"
        page.new_game()
        Path("games").mkdir()
        assert "warning: games/game.json: No such file or directory." in stop(page)[1]
    assert recorded("games/game.json") == ("died", INTO_THE_PIT)


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_saves_the_game_on_the_page(name):
    with serving(*BY_HAND, *FILES) as page:
        page.call("act", id=1, have=1, actions=["left"])
        stop(page, name)
    assert recorded() == ("quit", ["left"]) and Path("game.html").exists()


def test_nohup_keeps_the_page_alive():
    with serving(*BY_HAND, *FILES, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)) as page:
        page.process.send_signal(signal.SIGHUP)
        with pytest.raises(subprocess.TimeoutExpired):
            page.process.wait(0.5)
        assert page.request("GET", "/")[0] == 200


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_saves_the_game_in_the_terminal(wumpus, name):
    Path("mine.py").write_text(Path("mine.py").read_text().replace("SIGINT", name))
    before = signal.getsignal(signal.Signals[name])
    result = wumpus("file cave.txt --record game.json --agent", "mine.py:Script:actions=left ctrl-c")
    assert (result.code, recorded()) == (130, ("quit", ["left"]))
    assert signal.getsignal(signal.Signals[name]) == before


@pytest.mark.parametrize(
    ("line", "sign"),
    [
        ("file textbook --gui", b"Ctrl-C"),
        ("pacman play hall.lay --ghosts 0 --agent human", b"quit"),
        ("capture play --red baseline --blue baseline", b"Ctrl-C"),
    ],
)
def test_closing_the_terminal_saves_the_game(line, sign):
    import fcntl
    import termios

    ours, theirs = os.openpty()
    with subprocess.Popen(
        [*CLI, *line.split(), *FILES],
        **dict.fromkeys(["stdin", "stdout", "stderr"], theirs),
        env=os.environ | {"TERM": "xterm", "BROWSER": "true"},
        start_new_session=True,
        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
    ) as process:
        os.close(theirs)
        shown = b""
        while sign not in shown:
            shown += os.read(ours, 65536)
        os.close(ours)
        assert process.wait(30) == 130
    assert recorded()[0] == "quit" and Path("game.html").exists()


@pytest.mark.parametrize("line", ["file textbook", "azul play random random"])
def test_a_replay_that_is_stopped_gives_the_recorded_result(wumpus, line):
    played = wumpus(f"{line} --seed 1 --quiet --record game.json").out
    with serving("replay", "game.json", "--record", "copy.json") as page:
        page.call("advance", id=1, have=1, count=3)
        assert stop(page)[0] == played
    assert Path("copy.json").read_text() == Path("game.json").read_text()
