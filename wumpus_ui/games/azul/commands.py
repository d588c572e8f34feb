"""The command `azul play`, and `replay` for its recordings."""

from argparse import Namespace
from functools import partial

from planners.azul import Azul
from wumpus_ui.games.azul.description import AzulDescription
from wumpus_ui.play.match import command

replay = partial(command.replay, AzulDescription)


def play(arguments: Namespace) -> None:
    if not 2 <= (players := len(arguments.specs)) <= 4:
        raise ValueError(f"Azul takes 2 to 4 SPECs, not {players}. Give one for each player: human greedy.")
    command.play(AzulDescription(Azul(players)), arguments.specs, arguments)


def example() -> AzulDescription:
    return AzulDescription(Azul())
