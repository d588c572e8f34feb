"""Worker processes, seen from outside.

Only killing its process is sure to stop a game. The standard process pool cannot kill one worker, and loses
all its games when one dies, so here each process has a thread that feeds it and another that times it.
"""

import os
import pickle
import signal
import sys
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, Popen
from threading import Event, Lock, Thread
from typing import IO, cast

from planners.arena.jobs import Job, Result

WARM_UP_LIMIT = 120.0  # seconds
IDLE_LIMIT = 10.0  # seconds; on a cluster, nothing else would end the workers of a batch that was killed
MOST_IDLE = 10  # workers that wait for their owners' next jobs; each takes about 25 MB
TICK = 0.05  # seconds. Limits are counted in ticks, so a batch that is suspended loses no game to the pause

# -P keeps a user's random.py in the working folder from hiding Python's.
COMMAND = [sys.executable, "-P", "-c", "from planners.arena.child import serve; serve()"]

# Ctrl-C is for the parent. Windows ignores `start_new_session`, and needs CREATE_NEW_PROCESS_GROUP instead.
CREATION_FLAGS = 0x200 if sys.platform == "win32" else 0

ENDED = "the game ended its process"
INTERRUPTED = "the game raised KeyboardInterrupt"


class Worker:
    """A process that plays one job at a time, and is killed when it runs out of time."""

    def __init__(self, folder: Path) -> None:
        same_hashes = {"PYTHONHASHSEED": "0"}  # or each worker would walk a set of strings in its own order
        self._process = Popen(
            COMMAND,
            stdin=PIPE,
            stdout=PIPE,
            cwd=folder if folder.is_dir() else None,
            env={**os.environ, **same_hashes, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            start_new_session=True,
            creationflags=CREATION_FLAGS,
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)
        self._clock = Lock()
        self._time_left, self._overran = WARM_UP_LIMIT, False
        self._stopping = Event()
        self._watchdog = Thread(target=self._watch, daemon=True)
        self._watchdog.start()

    def start(self, job: Job) -> Result | None:
        """Hand over a job and wait for it to warm up. Return its failure, if it fails to."""
        request = pickle.dumps((job.key, pickle.dumps(job)))
        self._allow(WARM_UP_LIMIT)
        with suppress(OSError, ValueError):  # if the process has ended, the missing answer will show it
            self._requests.write(request)
            self._requests.flush()
        return self._answer(job, WARM_UP_LIMIT)

    def finish(self, job: Job) -> Result:
        """Wait for the result of the job that was started."""
        result = self._answer(job, job.time_limit) or self._answer(job, WARM_UP_LIMIT)
        assert result is not None
        self._allow(IDLE_LIMIT)
        return result

    def stop(self) -> None:
        self._stopping.set()
        self._watchdog.join()

    def _answer(self, job: Job, limit: float) -> Result | None:
        self._allow(limit)
        try:
            answer: Result | None = pickle.load(self._answers)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):  # the pipe was cut, or is closed
            self._watchdog.join()
            how = _describe_exit(self._process.wait())
            answer = Result(job.key, failure=f"{ENDED} ({how})")
        if self._overran:
            return Result(job.key, failure=f"the game overran its time limit of {limit:g} s")
        return answer

    def _allow(self, seconds: float) -> None:
        with self._clock:
            self._time_left = seconds

    def _watch(self) -> None:
        """Wait until the process ends or has to, and leave nothing of it behind."""
        process = self._process
        while not (self._overran or self._stopping.wait(TICK)) and process.poll() is None:
            with self._clock:
                self._overran = self._time_left <= 0
                self._time_left -= TICK
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)  # with any processes that a game started
        process.kill()
        process.wait()
        for pipe in self._requests, self._answers:
            with suppress(OSError):
                pipe.close()


def _describe_exit(code: int) -> str:
    return f"exit code {code}" if code >= 0 else signal.strsignal(-code) or f"signal {-code}"


class Crew:
    """The workers of one arena on one machine. Each serves one owner, and any thread that calls `play`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._owners: dict[Worker, str] = {}
        self._idle: list[Worker] = []  # the one that has waited longest comes first
        self._lock = Lock()
        self._dismissed = False

    def play(self, job: Job) -> Result:
        """A kill from outside looks like a crash, so a game is blamed only if it ends a second worker too."""
        result = self._play_in_used_worker(job) or self._play_in_new_worker(job)
        return self._play_in_new_worker(job) if result.failure.startswith((ENDED, INTERRUPTED)) else result

    def dismiss(self) -> None:
        """End every worker, even in the middle of a game."""
        with self._lock:
            self._dismissed = True
            self._idle.clear()
            while self._owners:
                self._owners.popitem()[0].stop()

    def _play_in_used_worker(self, job: Job) -> Result | None:
        with self._lock:
            if not (own := [worker for worker in self._idle if self._owners[worker] == job.owner]):
                return None
            self._idle.remove(worker := own[-1])
        if worker.start(job):  # it was idle for too long, or an earlier game spoiled it
            self._retire(worker)
            return None
        return self._release(worker, worker.finish(job))

    def _play_in_new_worker(self, job: Job) -> Result:
        with self._lock:
            if self._dismissed:
                raise CancelledError
            while len(self._idle) > MOST_IDLE:
                del self._owners[oldest := self._idle.pop(0)]
                oldest.stop()
            self._owners[worker := Worker(self._folder)] = job.owner
        return self._release(worker, worker.start(job) or worker.finish(job))

    def _release(self, worker: Worker, result: Result) -> Result:
        if result.failure:
            self._retire(worker)
        with self._lock:
            if worker in self._owners:
                self._idle.append(worker)
        return result

    def _retire(self, worker: Worker) -> None:
        worker.stop()
        with self._lock:
            self._owners.pop(worker, None)
