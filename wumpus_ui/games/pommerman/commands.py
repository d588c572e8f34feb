"""The command `pommerman play`, and `replay` for its recordings."""

from argparse import Namespace
from functools import partial

from planners.pommerman import Pommerman
from wumpus_ui.games.pommerman.description import PommermanDescription
from wumpus_ui.play.match import command

replay = partial(command.replay, PommermanDescription)
example = partial(PommermanDescription, Pommerman())


def play(arguments: Namespace) -> None:
    if (agents := len(arguments.specs)) != Pommerman.players:
        raise ValueError(f"Pommerman takes 4 SPECs, not {agents}. Give one for each corner.")
    game = Pommerman(mode=arguments.mode, vision=arguments.vision, collapse=arguments.collapse)
    command.play(PommermanDescription(game), arguments.specs, arguments)
