import csv
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from distributed import LocalCluster

CLI = Path(__file__).parents[4] / "cli.py"

AGENTS = """
import os, pathlib, random

class Dice:
    made = 0

    def __init__(self, briefing):
        Dice.made += 1

    def act(self, percept):
        return random.choice(["forward", "left", "climb", *["shoot"] * Dice.made])

class Stall(Dice):
    '''Hangs in some caves, for as long as the file `stall` exists.'''

    def __init__(self, briefing):
        if random.random() < 0.1 and os.path.exists("stall"):
            pathlib.Path(f"stalled-{os.getpid()}").touch()
            sum(range(10**18))

class Bad:
    def __init__(self, briefing, *, code):
        self.code = code

    def act(self, percept):
        exec(self.code)
        return "left"
"""


@pytest.fixture(autouse=True)
def agents(folder):
    Path("my.py").write_text(AGENTS)


def timeless(output):
    return [{**game, "seconds": None} for game in json.loads(output)["games"]]


def journals():
    return list(Path().glob("*.journal"))


def test_the_table_compares_agents_on_a_map(wumpus):
    code, out, err = wumpus(
        "bench cave.txt --games 2 --agent mine.py:Script --agent", "mine.py:Script:actions=shoot climb"
    )
    rows = [" ".join(line.split()) for line in out.splitlines()]
    assert (code, err, journals()) == (0, "", [])
    assert rows[2].removeprefix("Seed ").isdecimal()
    assert rows[5].startswith("mine.py:Script 2 10.0 10.0 to 10.0 0.00 0 0 ")
    assert rows[-1].endswith("climb - mine.py:Script -100.0 -100.0 to -100.0 0 0 2 worse")


def test_results_are_the_same_however_the_games_are_shared_out(wumpus):
    line = "bench --random-textbook --agent logical my.py:Dice --games 15 --seed 4 --json"
    alone = wumpus(f"{line} --jobs 1").out
    assert timeless(wumpus(f"{line} --jobs 3").out) == timeless(alone)
    with LocalCluster(
        n_workers=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        silence_logs=50,
    ) as cluster:
        assert timeless(wumpus(f"{line} --cluster {cluster.scheduler_address}").out) == timeless(alone)
    result = json.loads(alone)
    assert (result["version"], result["rules"], result["complete"]) == (1, "textbook", True)
    assert "4x4" in result["caves"] and len(result["games"]) == 30


def test_the_random_command_replays_a_game_from_its_seed(wumpus):
    games = timeless(wumpus("bench --random 2 2 5 --size 6 --agent logical my.py:Dice --games 4 --json").out)
    lines = [
        f"random 0 0 2 2 5 --size 6 --json --agent {game['agent']} --seed {game['seed']}" for game in games
    ]
    replays = [json.loads(wumpus(line).out) for line in lines]
    assert len(games) == 8
    assert [(each["score"], len(each["steps"])) for each in replays] == [
        (game["score"], game["actions"]) for game in games
    ]


def test_bad_agents_forfeit_with_their_causes_and_the_batch_goes_on(wumpus):
    causes = {"1/0": "ZeroDivision", "os._exit(7)": "exit code 7", "pass": "circles", "while 1:0": "overran"}
    bad = [f"my.py:Bad:code={code}" for code in causes]
    code, out, _ = wumpus("bench cave.txt --time-limit 1 --json --agent mine.py:Script", *bad)
    good, *lost = timeless(out)
    assert (code, good["score"]) == (0, 10)
    for game, cause in zip(lost, causes.values(), strict=True):
        assert game["score"] == -10_000 and cause in game["cause"]


def test_names_become_neither_formulas_nor_escapes_nor_markup(wumpus):
    name = "=[bold]$\\x$\x1b.py"
    Path(name).write_text(AGENTS)
    code, out, _ = wumpus("bench cave.txt --csv games.csv --plot plot.svg --agent", f"{name}:Bad:code=1/0")
    with Path("games.csv").open(encoding="utf-8-sig", newline="") as file:
        [row] = csv.DictReader(file)
    assert (row["agent"][:8], row["score"]) == ("'=[bold]", "-10000")
    assert code == 0 and "[bold]" in out and "\x1b" not in out and "ZeroDivisionError" in out
    assert "[bold]" in Path("plot.svg").read_text()


def test_the_plot_is_in_the_format_of_its_name_and_quiet_omits_the_differences(wumpus):
    out = wumpus("bench --games 5 --agent mine.py:Script my.py:Dice --plot plot.png --quiet").out
    assert Path("plot.png").read_bytes().startswith(b"\x89PNG")
    assert "Mean score" in out and "Difference" not in out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--agent nobody", "there is no agent 'nobody'"),
        ("--agent logical logical", "given twice"),
        ("--agent logical cave.txt", "Name the maps before --agent"),
        ("cave.txt --random-textbook --agent logical", "one kind of cave"),
        ("cave.txt --size 5 --agent logical", "Remove --size"),
        ("--random 9 9 9 --size 3 --agent logical", "has room for 8"),
        ("--agent logical --time-limit nan", "not a number of seconds"),
        ("--agent logical --plot plot.doc", ".png, .svg, .pdf"),
        ("--agent my.py:Dice --csv my.py", "already uses that file"),
        ("--agent logical --journal my.py", "already exists"),
        ("--agent logical --journal my.py --resume", "not a journal"),
        ("--agent logical --resume", "nothing to resume"),
        ("--agent logical --cluster=", "no Dask scheduler"),
    ],
)
def test_bad_input_gets_one_message(wumpus, line, message):
    code, out, err = wumpus(f"bench {line}")
    assert (code, out, err.count("\n"), journals()) == (2, "", 1, [])
    assert message in err


@pytest.mark.parametrize(
    ("module", "option"), [("matplotlib", "--plot plot.png"), ("distributed", "--cluster 127.0.0.1:0")]
)
def test_a_missing_extra_says_what_to_install(wumpus, monkeypatch, module, option):
    monkeypatch.setitem(sys.modules, module, None)
    code, out, err = wumpus(f"bench --agent logical {option}")
    assert (code, out, journals()) == (2, "", [])
    assert "pip install" in err and module in err


def test_a_journal_is_not_continued_by_an_edited_agent(wumpus):
    line = "bench cave.txt --agent my.py:Dice --journal kept"
    assert wumpus(line).code == wumpus(f"{line} --resume").code == 0
    Path("my.py").write_text(AGENTS.replace("left", "right"))
    assert "it has my.py with checksum" in wumpus(f"{line} --resume").err


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("this never came to pass")


def has_ended(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can end an orphan that hangs inside C")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_a_stopped_batch_leaves_no_worker_and_resumes_to_the_same_results(wumpus, how):
    line = "bench --random-textbook --agent my.py:Stall --games 60 --jobs 1"
    Path("stall").touch()
    with subprocess.Popen(
        [sys.executable, CLI, *line.split(), "--seed", "1"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(
            signal.SIGINT, signal.default_int_handler
        ),  # background jobs ignore it
    ) as batch:
        try:
            wait_until(lambda: any(Path().glob("stalled-*")) and journals()[0].read_text().count("\n") > 1)
        finally:
            os.killpg(batch.pid, signal.Signals[how])
        out, err = batch.communicate()
    [mark] = Path().glob("stalled-*")
    wait_until(lambda: has_ended(int(mark.name.removeprefix("stalled-"))))
    if how == "SIGINT":
        assert batch.returncode == 130 and "Mean score" in out and "--resume" in err

    Path("stall").unlink()
    kept = json.loads(journals()[0].read_text().splitlines()[1])["value"]
    assert "already exists" in wumpus(f"{line} --seed 1").err
    assert "it has seed 1, not 2" in wumpus(f"{line} --seed 2 --resume").err
    resumed = wumpus(f"{line} --json --resume").out  # the seed comes from the journal
    assert json.loads(resumed)["games"][0]["seconds"] == kept["seconds"]
    assert timeless(resumed) == timeless(wumpus(f"{line} --json --seed 1").out)
    assert journals() == []
