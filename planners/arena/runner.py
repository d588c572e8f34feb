"""Running jobs through an executor: threads that mind local processes, or Dask's."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import islice
from pathlib import Path

from planners.arena.jobs import Job, Result
from planners.arena.journal import Journal
from planners.arena.workers import Crew

BACKLOG = 8  # jobs handed out for each worker, so that none has to wait for its next
LOST = "the cluster was lost. Check that its scheduler is running."
NOT_DELIVERED = "a game could not be given to a worker"


@dataclass(frozen=True)
class Arena:
    """A place to play. Its workers stay warm from one call of `play` to the next."""

    executor: Executor
    play_one: Callable[[Job], Result]  # what the executor calls
    workers: int
    is_connected: Callable[[], bool] = lambda: True

    def play(self, jobs: Iterable[Job], journal: Journal | None = None) -> Iterator[Result]:
        """Yield results as games finish. A journal records each first, and the jobs it holds are skipped."""
        waiting = (job for job in jobs if not (journal and job.key in journal.results))
        running: list[Future[Result]] = []
        try:
            while self.is_connected():  # a Dask future may never end once its scheduler is gone
                room = BACKLOG * self.workers - len(running)
                running += map(self._submit, islice(waiting, room))
                if not running:
                    return
                wait(running, timeout=0.5, return_when=FIRST_COMPLETED)  # Windows sees Ctrl-C between waits
                for future in [future for future in running if future.done()]:
                    running.remove(future)
                    result = _result_of(future)
                    if journal:
                        journal.record(result)
                    yield result
            raise ConnectionError(LOST)
        finally:
            for future in running:
                future.cancel()

    def _submit(self, job: Job) -> Future[Result]:
        try:
            return self.executor.submit(self.play_one, job)
        except Exception as error:
            raise ChildProcessError(f"{NOT_DELIVERED}: {error!r}.") from error


def _result_of(future: Future[Result]) -> Result:
    """A game's own errors come back inside its result, so an error here is no fault of a player."""
    if future.cancelled():
        raise ConnectionError(LOST)
    try:
        return future.result()
    except Exception as error:
        raise ChildProcessError(f"{NOT_DELIVERED}: {error!r}.") from error


def open_arena(workers: int | None = None, cluster: str | None = None) -> AbstractContextManager[Arena]:
    """Play in so many local processes (by default one for each core), or on a Dask scheduler's workers."""
    if cluster is None:
        return _local_arena(workers or _cores())
    if find_spec("distributed") is None:
        raise OSError('a cluster needs Dask, the extra "cluster". Run: pip install "dask[distributed]"')
    from planners.arena.cluster import cluster_arena

    return cluster_arena(cluster)


@contextmanager
def _local_arena(workers: int) -> Iterator[Arena]:
    crew = Crew(Path.cwd())
    with ThreadPoolExecutor(workers) as threads:
        try:
            yield Arena(threads, crew.play, workers)
        finally:
            crew.dismiss()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
