"""Running jobs through any executor, a few at a time, with their results in a journal."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from dataclasses import dataclass
from itertools import islice

from planners.arena.jobs import Job, Result
from planners.arena.journal import Journal
from planners.arena.strikes import Strikes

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
        strikes = Strikes()
        waiting = _unplayed(jobs, journal, strikes)
        running: dict[Future[Result], Job] = {}
        try:
            while self.is_connected():  # a Dask future may never end once its scheduler is gone
                room = BACKLOG * self.workers - len(running)
                running |= {self._submit(job, strikes): job for job in islice(waiting, room)}
                if not running:
                    return
                wait(running, timeout=0.5, return_when=FIRST_COMPLETED)  # Windows sees Ctrl-C between waits
                for future, job in list(running.items()):
                    if result := strikes.excuse(job):
                        future.cancel()
                    elif future.done():
                        strikes.note(job, result := _result_of(future))
                    else:
                        continue
                    del running[future]
                    if journal:
                        journal.record(result)
                    yield result
            raise ConnectionError(LOST)
        finally:
            for future in running:
                future.cancel()

    def _submit(self, job: Job, strikes: Strikes) -> Future[Result]:
        if result := strikes.excuse(job):
            excused: Future[Result] = Future()
            excused.set_result(result)
            return excused
        try:
            return self.executor.submit(self.play_one, job)
        except Exception as error:
            raise ChildProcessError(f"{NOT_DELIVERED}: {error!r}.") from error


def _unplayed(jobs: Iterable[Job], journal: Journal | None, strikes: Strikes) -> Iterator[Job]:
    for job in jobs:
        if journal and job.key in journal.results:
            strikes.note(job, journal.results[job.key])
        else:
            yield job


def _result_of(future: Future[Result]) -> Result:
    """A game's own errors come back inside its result, so an error here is no fault of a player."""
    if future.cancelled():
        raise ConnectionError(LOST)
    try:
        return future.result()
    except Exception as error:
        raise ChildProcessError(f"{NOT_DELIVERED}: {error!r}.") from error
