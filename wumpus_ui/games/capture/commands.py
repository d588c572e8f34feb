"""The command `capture play`, and `replay` for its recordings."""

from argparse import Namespace
from functools import partial

from planners.pacman.capture import Capture
from planners.pacman.capture.mazes import capture_maze, open_capture_layout
from wumpus_ui.games.capture.description import CaptureDescription
from wumpus_ui.games.maze import layout_file
from wumpus_ui.play.match import command

replay = partial(command.replay, CaptureDescription)


def play(arguments: Namespace) -> None:
    specs = arguments.red, arguments.blue
    if arguments.layout is None:
        command.play(CaptureDescription(Capture(capture_maze(0)), random_mazes=True), specs, arguments)
    else:
        description = CaptureDescription(Capture(open_capture_layout(arguments.layout)))
        command.play(description, specs, arguments, [layout_file(arguments.layout)])
