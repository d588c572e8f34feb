"""A pause of Python's garbage collector, for work that makes very many objects and no reference cycle."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """With the collector on, the proof of a chain of 50,000 implications takes 1.8 times as long.

    The collector belongs to the whole process, so it is left alone if there is any other thread.
    """
    if threading.active_count() > 1 or not gc.isenabled():
        yield
        return
    try:
        gc.disable()
        yield
    finally:
        gc.enable()
