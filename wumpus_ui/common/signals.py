"""The signals that ask a program to stop."""

import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager

# From `kill`, from a terminal that is closed, and from Ctrl-Break on Windows. No system has all three.
STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]


@contextmanager
def handling(signals: Iterable[int], handler: Callable[..., object]) -> Iterator[None]:
    """Handle signals for a while. One that is being ignored, as under `nohup`, stays ignored."""
    with ExitStack() as restore:
        if threading.current_thread() is threading.main_thread():  # no other may set a handler
            for number in signals:
                if signal.getsignal(number) is not signal.SIG_IGN:
                    restore.callback(signal.signal, number, signal.signal(number, handler))
        yield


class Interrupter:
    """A handler that acts like Ctrl-C, but only once: a closing terminal may send its signal twice."""

    def __init__(self) -> None:
        self.armed, self.signalled = True, False

    def __call__(self, *_: object) -> None:
        self.signalled = True
        if self.armed:
            self.armed = False
            raise KeyboardInterrupt
