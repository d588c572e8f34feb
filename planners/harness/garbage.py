"""A long game keeps nearly all that it makes. At its usual pace, Python's search for garbage adds a third."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

YOUNG_OBJECTS = 100_000  # between two runs of the collector
YOUNG_RUNS = 100  # before it looks again at the objects that it has kept


@contextmanager
def seldom_collecting() -> Iterator[None]:
    usual = gc.get_threshold()
    if not 0 < usual[0] < YOUNG_OBJECTS:  # the program, or a game in another thread, has seen to it
        yield
        return
    try:
        gc.set_threshold(YOUNG_OBJECTS, YOUNG_RUNS)
        yield
    finally:
        gc.set_threshold(*usual)
