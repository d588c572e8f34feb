"""The command `replay`: it hands a recording to the game that the recording names."""

from argparse import Namespace
from pkgutil import resolve_name

from planners.harness.recording import open_envelope
from wumpus_ui.games.cave.commands import check_views

GAMES = {
    "wumpus": "wumpus_ui.games.cave.commands:replay",
    "pacman": "wumpus_ui.games.pacman.commands:replay",
    "capture": "wumpus_ui.games.capture.commands:replay",
    "azul": "wumpus_ui.games.azul.commands:replay",
    "pommerman": "wumpus_ui.games.pommerman.commands:replay",
}


def replay(arguments: Namespace) -> None:
    envelope = open_envelope(arguments.recording, GAMES)
    check_views(arguments, inputs=[arguments.recording])
    resolve_name(GAMES[envelope.game])(envelope, arguments)
