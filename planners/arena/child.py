"""The program of a worker process: it reads jobs from standard input and answers on standard output.

It answers a job with None when the clock may start, with None again if the clock must stop for a `wrap_up`,
and then with the `Result`.
"""

import ctypes
import io
import os
import pickle
import random
import signal
import sys
from contextlib import chdir, suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, BinaryIO, NoReturn

from planners.arena.jobs import Job, Result

PR_SET_PDEATHSIG = 1  # from <linux/prctl.h>


def serve() -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, and must not spoil a game
    if sys.platform == "linux":  # the kernel can end even a game that never lets `_listen` run
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    requests, answers = _take_over_the_standard_streams()
    inbox: SimpleQueue[tuple[str, bytes]] = SimpleQueue()
    Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    while True:
        key, pickled_job = inbox.get()
        try:
            # A game may change the folder, or close standard input as exit() does. The next must not notice.
            with chdir(os.curdir), Path(os.devnull).open(encoding="utf-8") as sys.stdin:
                answer = pickle.dumps(Result(key, _play(pickle.loads(pickled_job), answers)))
        except BaseException as error:
            answer = pickle.dumps(Result(key, failure=f"the game raised {error!r}"))
        _send(answer, answers)


def _play(job: Job, answers: BinaryIO) -> object:
    if job.warm_up:
        job.warm_up()
    _send(pickle.dumps(None), answers)
    random.seed(f"agent {job.seed}")  # an agent's numbers must not be the ones that made its board
    played = job.play()
    if not job.wrap_up:
        return played
    _send(pickle.dumps(None), answers)
    return job.wrap_up(played)


def _send(message: bytes, stream: BinaryIO) -> None:
    stream.write(message)
    stream.flush()


class _Prints(io.FileIO):
    """A full disk or a closed pipe is not the fault of the agent that prints there."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)


def _take_over_the_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Keep both pipes for the arena. A game reads nothing, and what it prints goes to standard error."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if not os.isatty(2):
        prints = io.BufferedWriter(_Prints(2, "w", closefd=False))
        sys.stderr = io.TextIOWrapper(prints, "utf-8", "backslashreplace", line_buffering=True)
    sys.stdout = sys.stderr
    return requests, answers


def _listen(requests: BinaryIO, inbox: SimpleQueue[tuple[str, bytes]]) -> NoReturn:
    """Pass on jobs until the pipe closes. The parent is then gone, and its workers must not outlive it."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            inbox.put(pickle.load(requests))
    os._exit(1)
