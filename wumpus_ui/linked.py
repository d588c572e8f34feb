"""The cave page and the logic workbench on one server, where each has a link to the other."""

from argparse import Namespace

from wumpus import RULES, load_cave
from wumpus.recording import Setting
from wumpus_ui.games.cave.playthrough import CavePlaythrough
from wumpus_ui.games.cave.session import CaveSession
from wumpus_ui.logic.inputs import opening
from wumpus_ui.logic.workbench.session import WorkbenchSession, text_of
from wumpus_ui.web.server import Page, serve

FIRST_MAP, FIRST_RULES = "textbook.txt", "textbook"


def pages(cave: CaveSession, workbench: WorkbenchSession | None = None) -> dict[str, Page]:
    """They have the addresses that they have on a site."""
    workbench = workbench or WorkbenchSession()
    return {
        "index.html": Page(cave.html, cave.calls()),
        "workbench.html": Page(workbench.html, workbench.calls(), stateless=True),
    }


def open_workbench(arguments: Namespace) -> None:
    """The command `logic --gui`."""
    if (file := arguments.gui) is None:
        raise ValueError("a COMMAND is required, or --gui. See 'logic --help'.")
    with opening(file):
        workbench = WorkbenchSession(text_of(file) if file else None)
    game = CavePlaythrough.start(load_cave(FIRST_MAP), RULES[FIRST_RULES], Setting(FIRST_MAP))
    serve(workbench.html, {}, pages(CaveSession(game), workbench), "workbench")
