"""The arena on Dask.

Each thread of a Dask worker supervises a process of ours, as a local thread does, so a game that hangs or
crashes does the cluster no harm. When a machine is lost, Dask plays its games again on another.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any
from uuid import uuid4

from planners.arena.jobs import Job, Result
from planners.arena.runner import Arena
from planners.arena.workers import Crew

CONNECT_LIMIT = 2  # seconds
FIRST_WORKER_LIMIT = 30  # seconds

_crews: dict[str, Crew] = {}  # in a Dask worker: the crew of each arena


@contextmanager
def cluster_arena(address: str) -> Iterator[Arena]:
    name = uuid4().hex
    with _quiet_dask(), _connect(address) as client:
        threads, play = _count_threads(client, address), partial(_play, name, Path.cwd())
        try:
            yield Arena(client.get_executor(pure=False), play, threads, lambda: client.status == "running")
        finally:
            if client.status == "running":
                with suppress(OSError):  # workers that cannot be told will end once they are idle
                    client.run(_dismiss, name, on_error="ignore")


def _play(arena: str, folder: Path, job: Job) -> Result:
    return _crews.setdefault(arena, Crew(folder)).play(job)


def _dismiss(arena: str) -> None:
    _crews.setdefault(arena, Crew(Path())).dismiss()  # it stays, to turn away any job still on its way


def _connect(address: str) -> Any:
    from distributed import Client

    try:
        if not address.strip():  # Dask would choose one
            raise ValueError(address)
        return Client(address, timeout=CONNECT_LIMIT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ConnectionError(
            f"no Dask scheduler answers at {address!r}. Give the address that `dask scheduler` prints, "
            "such as tcp://127.0.0.1:8786."
        ) from error


def _count_threads(client: Any, address: str) -> int:
    try:
        client.wait_for_workers(1, timeout=FIRST_WORKER_LIMIT)
    except TimeoutError as error:
        raise ConnectionError(f"the cluster has no workers. Start one with: dask worker {address}") from error
    return max(1, sum(client.nthreads().values()))


@contextmanager
def _quiet_dask() -> Iterator[None]:
    """Keep Dask from logging tracebacks for the failures that we report as errors."""
    import distributed  # which sets up its logging on import

    loggers = map(logging.getLogger, [distributed.__name__, "distributed.client", "tornado.application"])
    levels = {logger: logger.level for logger in loggers}
    for logger in levels:
        logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)
