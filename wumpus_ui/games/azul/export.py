"""`azul export`: write an agent as one file for the course framework."""

from argparse import Namespace

from kb.files.text import write_text
from planners.azul.export import export_agent
from wumpus_ui.common.messages import report
from wumpus_ui.common.outputs import check_outputs


def export(arguments: Namespace) -> None:
    check_outputs([arguments.file], [])
    write_text(arguments.file, export_agent(arguments.spec))
    report(f"Wrote {arguments.file}. It needs Python 3.8 or later.")
