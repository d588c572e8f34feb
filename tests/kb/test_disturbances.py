"""A KB among threads, Ctrl-C and full disks."""

import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from kb import KB

CTRL_C_WHILE_ENCODING = """
import os, signal, subprocess, sys
from kb import KB, at_least

def on_call(frame, event, function):
    if event == "c_call" and function.__name__ == "encode_atleast":
        subprocess.Popen(["sh", "-c", f"sleep 0.02; kill -INT {os.getpid()}"])

signal.signal(signal.SIGINT, signal.default_int_handler)
kb, count = KB("A"), at_least(2, [f"x{n}" for n in range(10_000)])
sys.setprofile(on_call)
try:
    kb.tell(count)
except KeyboardInterrupt:
    print(len(kb.sentences), kb.ask("A"))
try:
    signal.raise_signal(signal.SIGINT)
except KeyboardInterrupt:
    print("again")
"""


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_ctrl_c_while_a_count_is_encoded_is_a_keyboard_interrupt_and_works_again():
    command, root = [sys.executable, "-c", CTRL_C_WHILE_ENCODING], Path(__file__).parents[2]
    result = subprocess.run(command, cwd=root, capture_output=True, text=True, timeout=60, check=False)
    assert (result.stdout, result.stderr) == ("1 True\nagain\n", "")


@pytest.fixture
def restless_threads():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(interval)


def test_threads_that_share_a_kb_get_right_answers(restless_threads, engine, shortcuts):
    kb = KB(*(f"C{n} -> C{n + 1}" for n in range(12)), engine=engine, shortcuts=shortcuts)

    def work(seed):
        rng = random.Random(seed)
        for turn in range(40):
            own, (a, b) = f"T{seed}_{turn}", rng.sample(range(13), 2)
            kb.tell(own, f"{own} -> U{own}")
            assert kb.ask(f"U{own}")
            assert kb.ask(f"C{a} -> C{b}") == (a < b)
            assert not kb.ask(f"C{a}")
            assert kb.probability("C0") == pytest.approx(1 / 14)
            assert list(map(str, kb.why(own))) == [own]
            kb.retract(own, f"{own} -> U{own}")
            assert not kb.ask(f"U{own}")

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(work, range(3)))
    assert kb.count() == 14


def test_two_threads_cannot_assume_at_once():
    kb = KB("A -> B")

    def assume():
        with kb.assuming("~B"):
            return kb.ask("~A")

    with ThreadPoolExecutor(1) as pool:
        with kb.assuming("A"):
            assert pool.submit(kb.ask, "B").result()
            with pytest.raises(RuntimeError, match="another thread"):
                pool.submit(assume).result()
        assert pool.submit(assume).result()
    assert len(kb.sentences) == 1


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_failed_save_names_its_file(tmp_path):
    (tmp_path / "full.cnf").symlink_to("/dev/full")
    for name in "full.cnf", "missing/rules.kb.gz":
        with pytest.raises(OSError, match=name):
            KB("A").save(tmp_path / name)
