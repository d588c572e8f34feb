"""Where an arena's games are played: in local processes, with a thread for each, or on Dask."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from importlib.util import find_spec
from pathlib import Path

from planners.arena.runner import Arena
from planners.arena.workers import Crew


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
