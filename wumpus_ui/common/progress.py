"""Signs of life during long work. They go to standard error, only on a screen, and are wiped at the end."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

PROGRESS_DELAY = 0.5  # seconds; a run that is over by then shows no progress


@contextmanager
def progress(*, wanted: bool = True) -> Iterator[Callable[[str], None]]:
    """Give a function that shows in a line how far a long run has come."""
    wanted = wanted and sys.stderr.isatty()
    due = time.monotonic() + PROGRESS_DELAY
    status = None

    def update(message: str) -> None:
        nonlocal due, status
        if wanted and time.monotonic() >= due:
            from rich.console import Console
            from rich.text import Text

            due = time.monotonic() + 0.1
            status = status or stack.enter_context(Console(stderr=True).status(Text(message), spinner="line"))
            status.update(Text(message))

    with ExitStack() as stack:
        yield update


@contextmanager
def progress_bar(done: int, total: int, *, wanted: bool) -> Iterator[Callable[[], None]]:
    """Give a function that counts one more game, in a bar."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = BarColumn(), MofNCompleteColumn(), "games,", TimeRemainingColumn(), "left"
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=total, completed=done)
        yield lambda: bar.advance(task)
