"""The command `pacman play`, and `replay` for its recordings."""

from argparse import Namespace
from functools import partial

from planners.pacman import Pacman
from planners.pacman.layout import layout_file, parse_layout
from planners.pacman.mazes import open_layout
from wumpus_ui.common.messages import warn
from wumpus_ui.games.pacman.description import PacmanDescription
from wumpus_ui.play.match import command

replay = partial(command.replay, PacmanDescription)
example = partial(PacmanDescription, Pacman(parse_layout("%%%%\n%P.%\n%%%%", "any maze")), "random")


def play(arguments: Namespace) -> None:
    game = Pacman(open_layout(arguments.layout), arguments.ghosts)
    if (arguments.ghosts or 0) > (ghosts := game.players - 1):
        warn(f"{game.layout.name} has starts for only {ghosts} of the {arguments.ghosts} ghosts.")
    description = PacmanDescription(game, arguments.ghost_kind)
    command.play(description, [arguments.agent], arguments, [layout_file(arguments.layout)])
