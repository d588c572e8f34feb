import os
import random
import signal
import socket
import sys
import time
from functools import partial
from itertools import count, islice
from pathlib import Path

import psutil
import pytest
from distributed import LocalCluster

from planners.arena import Job, Journal, Result, cluster, game_seed, open_arena, workers

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")


def code(key, source, **options):
    return Job(key, partial(exec, source, {}), **options)


def fine(key):
    return Job(key, partial(str.upper, key))


def play(arena, jobs, journal=None):
    return {result.key: result for result in arena.play(jobs, journal)}


def local_cluster(workers):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        silence_logs=50,
    )


@pytest.fixture(scope="module")
def address():
    with local_cluster(2) as running:
        yield running.scheduler_address


@pytest.fixture(scope="module", params=["local", "cluster"])
def arena(request):
    address = request.getfixturevalue("address") if request.param == "cluster" else None
    with open_arena(1, address) as opened:
        yield opened


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("1 / 0", "raised ZeroDivisionError"),
        ("import sys; sys.exit(3)", "raised SystemExit(3)"),
        ("raise KeyboardInterrupt", "raised KeyboardInterrupt"),
        ("input()", "raised EOFError"),
        ("import os; os._exit(0)", "ended its process (exit code 0)"),
        ("import os; os.kill(os.getpid(), 9)", "ended its process (Killed"),
    ],
)
def test_a_game_that_fails_is_lost_alone(arena, source, cause):
    results = play(arena, [fine("before"), code("bad", source), fine("after")])
    assert cause in results.pop("bad").failure
    assert results == {"before": Result("before", "BEFORE"), "after": Result("after", "AFTER")}


@pytest.mark.parametrize("stage", ["play", "warm_up"])
@pytest.mark.parametrize(
    "mishap", ["os.kill(os.getpid(), 9)", "os.kill(os.getpid(), 15)", "raise KeyboardInterrupt"]
)
def test_a_game_that_is_cut_off_once_is_played_again_and_journalled_as_played(tmp_path, stage, mishap):
    mark = tmp_path / "mark"
    once = f"import os\nif not os.path.exists({str(mark)!r}): os.mkdir({str(mark)!r}); {mishap}"
    job = code("a", once) if stage == "play" else Job("a", tuple, warm_up=partial(exec, once, {}))
    with open_arena(1) as arena, Journal(tmp_path / "journal", {}) as journal:
        play(arena, [job], journal)
    assert mark.exists()
    assert [result.failure for result in journal.results.values()] == [""]


@pytest.mark.parametrize(("fault", "tries"), [("os._exit(1)", 2), ("1 / 0", 1), ("while True: pass", 1)])
def test_only_a_game_that_ends_its_process_gets_a_second_try(arena, tmp_path, fault, tries):
    source = f"import os, tempfile\ntempfile.mkdtemp(dir={str(tmp_path)!r})\n{fault}"
    assert play(arena, [code("a", source, time_limit=0.5)])["a"].failure
    assert len(list(tmp_path.iterdir())) == tries


def test_a_ctrl_c_that_reaches_a_worker_does_not_disturb_its_game(arena):
    assert play(arena, [Job("a", partial(signal.raise_signal, signal.SIGINT))]) == {"a": Result("a")}


def test_a_game_that_is_cut_off_by_closing_the_arena_is_not_played_again(tmp_path):
    source = f"import tempfile, time\ntempfile.mkdtemp(dir={str(tmp_path)!r})\ntime.sleep(60)"
    with open_arena(1) as arena:
        arena.executor.submit(arena.play_one, code("a", source))
        while not any(tmp_path.iterdir()):
            time.sleep(0.01)
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize(
    "source",
    ["while True:\n try:\n  while True: pass\n except BaseException: pass", "sum(range(10**18))"],
    ids=["swallowing exceptions", "inside C"],
)
def test_a_game_that_hangs_is_stopped(arena, source):
    results = play(arena, [code("bad", source, time_limit=0.1), fine("after")])
    assert results["bad"].failure == "the game overran its time limit of 0.1 s"
    assert results["after"].value == "AFTER"


def test_a_jobs_seed_alone_decides_its_random_numbers(arena):
    draw = partial(eval, "__import__('random').random()")  # pickling random.random would copy our generator
    results = play(arena, [Job(str(seed), draw, seed) for seed in range(20)])
    assert [results[str(n)].value for n in range(20)] == [
        random.Random(f"agent {n}").random() for n in range(20)
    ]


def test_a_result_that_cannot_be_sent_back_is_a_failure(arena):
    assert "pickle" in play(arena, [Job("a", partial(memoryview, b""))])["a"].failure


def test_what_a_game_prints_goes_to_standard_error(capfd):
    with open_arena(1) as arena:
        results = play(arena, [code("a", "import os; print('one'); os.write(1, b'two')")])
    assert (results["a"].failure, *capfd.readouterr()) == ("", "", "one\ntwo")


def test_warming_up_is_off_the_clock():
    with open_arena(1) as arena:
        job = Job("a", int, time_limit=0.3, warm_up=partial(time.sleep, 0.5))
        assert list(arena.play([job])) == [Result("a", 0)]


def test_wrapping_up_is_off_the_clock():
    with open_arena(1) as arena:
        job = Job("a", partial(float, "0.4"), time_limit=0.2, wrap_up=time.sleep)
        assert list(arena.play([job])) == [Result("a", None)]


def test_a_game_that_changes_the_folder_leaves_the_next_where_it_was():
    with open_arena(1) as arena:
        results = play(arena, [code("a", "import os; os.chdir(os.sep)"), Job("b", Path.cwd)])
    assert results["b"].value == Path.cwd()


def test_results_stream_from_an_endless_batch():
    with open_arena(2) as arena:
        assert len(list(islice(arena.play(fine(str(n)) for n in count()), 50))) == 50


def test_games_in_the_journal_are_not_played_again(tmp_path):
    with open_arena(1) as arena, Journal(tmp_path / "journal", {}) as journal:
        journal.record(Result("a", "from before"))
        assert list(play(arena, [fine("a"), fine("b")], journal)) == ["b"]
    assert [result.value for result in journal.results.values()] == ["from before", "B"]


def test_an_idle_worker_ends_and_the_next_game_gets_another(monkeypatch):
    monkeypatch.setattr(workers, "IDLE_LIMIT", 0)
    with open_arena(1) as arena:
        [first] = arena.play([Job("a", os.getpid)])
        while psutil.pid_exists(first.value):
            time.sleep(0.01)
        assert list(arena.play([fine("b")])) == [Result("b", "B")]


def test_closing_the_arena_ends_its_workers(address):
    for where in None, address:
        with open_arena(2, where) as arena:
            processes = {result.value for result in arena.play(Job(str(n), os.getpid) for n in range(8))}
        assert processes and not any(map(psutil.pid_exists, processes))


def test_neighbouring_batches_share_no_games():
    assert len({game_seed(batch, game) for batch in range(10) for game in range(100)}) == 1000


def test_the_games_of_a_lost_dask_worker_are_played_again(address, tmp_path):
    mark = tmp_path / "killed"
    kill_once = (
        f"import os, pathlib, time\nmark = pathlib.Path({str(mark)!r})\n"
        f"if not mark.exists(): mark.touch(); os.kill(os.getppid(), {signal.SIGKILL:d}); time.sleep(60)"
    )
    jobs = [code("saboteur", kill_once), *(fine(f"game {n}") for n in range(30))]
    with open_arena(cluster=address) as arena:
        results = list(arena.play(jobs))
    assert mark.exists()
    assert sorted((each.key, each.failure) for each in results) == sorted((job.key, "") for job in jobs)


def test_a_cluster_plays_in_the_callers_folder(address, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with open_arena(cluster=address) as arena:
        assert play(arena, [Job("a", Path.cwd)])["a"].value == tmp_path


def test_a_cluster_without_workers_is_refused(monkeypatch):
    monkeypatch.setattr(cluster, "FIRST_WORKER_LIMIT", 0.1)
    with (
        local_cluster(0) as empty,
        pytest.raises(ConnectionError, match="no workers"),
        open_arena(cluster=empty.scheduler_address),
    ):
        pass


def test_a_closed_port_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_LIMIT", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(ConnectionError, match=f"answers at '{address}'"), open_arena(cluster=address):
            pass


def test_a_lost_scheduler_stops_the_batch_and_blames_no_player():
    with local_cluster(1) as doomed, open_arena(cluster=doomed.scheduler_address) as arena:
        stream = arena.play(fine(str(n)) for n in count())
        results = [next(stream)]
        doomed.close()
        with pytest.raises((ConnectionError, ChildProcessError)):
            results.extend(stream)
    assert not any(result.failure for result in results)


def test_each_owner_keeps_a_process_of_its_own(arena):
    results = play(arena, [Job(f"{owner}{n}", os.getpid, owner=owner) for n in range(4) for owner in "ab"])
    a, b = ({results[f"{owner}{n}"].value for n in range(4)} for owner in "ab")
    assert not a & b and len(a) <= arena.workers >= len(b)
