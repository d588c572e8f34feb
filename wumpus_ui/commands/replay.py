"""The command `replay`: it hands a recording to the game that the recording names."""

from argparse import Namespace
from pkgutil import resolve_name

from planners.harness.recording import open_envelope
from wumpus_ui.commands.cave import check_views

GAMES = {
    "wumpus": "wumpus_ui.commands.cave:replay",
    "pacman": "wumpus_ui.commands.pacman_play:replay",
    "capture": "wumpus_ui.commands.capture_play:replay",
    "azul": "wumpus_ui.commands.azul_play:replay",
    "pommerman": "wumpus_ui.commands.pommerman_play:replay",
}


def replay(arguments: Namespace) -> None:
    envelope = open_envelope(arguments.recording, GAMES)
    check_views(arguments, inputs=[arguments.recording])
    resolve_name(GAMES[envelope.game])(envelope, arguments)
