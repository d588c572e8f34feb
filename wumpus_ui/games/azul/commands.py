"""The commands `azul play` and `azul export`, and `replay` for its recordings."""

from argparse import Namespace
from functools import partial

from kb.files.text import write_text
from planners.azul import Azul
from planners.azul.export import export_agent
from wumpus_ui.common.messages import report
from wumpus_ui.common.outputs import check_outputs
from wumpus_ui.games.azul.description import AzulDescription
from wumpus_ui.play.agents import files_named
from wumpus_ui.play.match import command

replay = partial(command.replay, AzulDescription)
example = partial(AzulDescription, Azul())


def play(arguments: Namespace) -> None:
    if not 2 <= (players := len(arguments.specs)) <= 4:
        raise ValueError(f"Azul takes 2 to 4 SPECs, not {players}. Give one for each player: human greedy.")
    command.play(AzulDescription(Azul(players)), arguments.specs, arguments)


def export(arguments: Namespace) -> None:
    text = export_agent(arguments.spec)
    check_outputs([arguments.file], files_named(arguments.spec), exporting=True)
    write_text(arguments.file, text)
    report(f"Wrote {arguments.file}. It needs Python 3.8 or later.")
