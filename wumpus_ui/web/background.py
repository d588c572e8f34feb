"""Servers that go on after their command has returned, as they must in a notebook's kernel."""

import asyncio
import atexit
from collections.abc import Callable
from contextlib import ExitStack

_stops = ExitStack()


def in_event_loop() -> bool:
    """Tell whether the caller is part of an event loop, which would stand still if the caller waited."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True


def when_stopped(action: Callable[[], object]) -> None:
    """Leave an action for `stop_serving`, which does the latest first."""
    _stops.callback(action)


@atexit.register
def stop_serving() -> None:
    """Stop every server that --gui has left running, and save its game as Ctrl-C would."""
    _stops.close()
