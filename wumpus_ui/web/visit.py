"""The terminal's side of `--gui`, in any game."""

import sys
from contextlib import redirect_stdout, suppress

from wumpus_ui.common.messages import report
from wumpus_ui.common.terminal import Terminal
from wumpus_ui.web.server import Session, serve


def serve_until_stopped(session: Session, terminal: Terminal) -> None:
    """Print the page's address, and serve it until Ctrl-C."""

    def announce(address: str) -> None:
        terminal.show([[(address, "bold")]])
        report("The game is on that page. Press Ctrl-C here when you are done.")

    with suppress(KeyboardInterrupt), redirect_stdout(sys.stderr):
        serve(session, announce)
