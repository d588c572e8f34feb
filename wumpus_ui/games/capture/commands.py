"""The commands `capture play` and `capture export`, and `replay` for its recordings."""

from argparse import Namespace
from functools import partial

from kb.files.text import write_text
from planners.export.bundle import files_of
from planners.pacman.capture import Capture
from planners.pacman.capture.export import built_in_team, export_team
from planners.pacman.capture.mazes import capture_maze, open_capture_layout
from planners.pacman.layout import layout_file
from wumpus_ui.common.messages import report, warn
from wumpus_ui.common.outputs import check_outputs
from wumpus_ui.games.capture.description import CaptureDescription
from wumpus_ui.play.match import command

STYLE_OF = {"myTeam.py": "camel", "my_team.py": "snake"}

replay = partial(command.replay, CaptureDescription)


def play(arguments: Namespace) -> None:
    specs = arguments.red, arguments.blue
    if arguments.layout is None:
        command.play(CaptureDescription(Capture(capture_maze(0)), random_mazes=True), specs, arguments)
    else:
        description = CaptureDescription(Capture(open_capture_layout(arguments.layout)))
        command.play(description, specs, arguments, [layout_file(arguments.layout)])


def export(arguments: Namespace) -> None:
    check_outputs([arguments.file], files_of(built_in_team(arguments.team)).values(), exporting=True)
    write_text(arguments.file, export_team(arguments.team, arguments.style))
    report(f"Wrote {arguments.file}. It needs Python 3.8 or later, and networkx.")
    if (expected := STYLE_OF.get(arguments.file.name, arguments.style)) != arguments.style:
        warn(f"a contest that asks for {arguments.file.name} most likely needs --style {expected}.")
