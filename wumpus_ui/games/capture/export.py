"""`capture export`: write a team as one file for a contest framework."""

from argparse import Namespace

from kb.files.text import write_text
from planners.export.bundle import files_of
from planners.pacman.capture.export import built_in_team, export_team
from wumpus_ui.common.messages import report, warn
from wumpus_ui.common.outputs import check_outputs

STYLE_OF = {"myTeam.py": "camel", "my_team.py": "snake"}


def export(arguments: Namespace) -> None:
    check_outputs([arguments.file], files_of(built_in_team(arguments.team)).values())
    write_text(arguments.file, export_team(arguments.team, arguments.style))
    report(f"Wrote {arguments.file}. It needs Python 3.8 or later, and networkx.")
    if (expected := STYLE_OF.get(arguments.file.name, arguments.style)) != arguments.style:
        warn(f"a contest that asks for {arguments.file.name} most likely needs --style {expected}.")
