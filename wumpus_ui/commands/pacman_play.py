"""The commands `pacman play` and `replay`: one game of Pac-Man, in whichever views are asked for."""

import sys
from argparse import Namespace
from contextlib import redirect_stdout
from pathlib import Path
from shutil import get_terminal_size

from kb.textfile import write_text
from planners.arena import open_arena
from planners.pacman import LayoutError, Match, Pacman
from planners.pacman.layout import find_layout
from planners.pacman.mazes import open_layout
from planners.pacman.recording import QUIT, Recording, Setting, read_recording
from planners.recording import Envelope
from wumpus_ui.cave_game import draw_seed
from wumpus_ui.commands.cave import check_views
from wumpus_ui.commands.pacman_play_batch import play_batch
from wumpus_ui.messages import warn
from wumpus_ui.pacman_batch import Batch, Tally, record
from wumpus_ui.pacman_game import HUMAN, check_agent, start_match
from wumpus_ui.pacman_picture import draw
from wumpus_ui.pacman_play_report import opening, result, to_dict
from wumpus_ui.pacman_screen import animate, play_by_hand
from wumpus_ui.terminal import Line, Terminal, plain
from wumpus_ui.web.pacman_frames import document_of
from wumpus_ui.web.page import render_page


def play(arguments: Namespace) -> None:
    game = Pacman(open_layout(arguments.layout), arguments.ghosts)
    setting = Setting(
        arguments.agent, arguments.ghost_kind, draw_seed() if arguments.seed is None else arguments.seed
    )
    check(game, arguments)
    batch = Batch(game, setting, arguments.time_limit)
    if arguments.games > 1:
        play_batch(batch, arguments)
    elif by_hand(arguments) or (on_show(arguments) and not needs_arena(arguments)):
        play_live(game, setting, arguments)
    else:
        with open_arena(1, arguments.cluster) as arena:
            [played] = arena.play([batch.job(setting.seed, record)])
        show_recording(played.value or batch.forfeit(played), arguments)


def replay(envelope: Envelope, arguments: Namespace) -> None:
    show_recording(read_recording(envelope), arguments)


def by_hand(arguments: Namespace) -> bool:
    return bool(arguments.agent.partition(":")[0] == HUMAN)


def on_show(arguments: Namespace) -> bool:
    return arguments.gui or (sys.stdout.isatty() and not (arguments.quiet or arguments.json))


def needs_arena(arguments: Namespace) -> bool:
    return arguments.cluster is not None or arguments.time_limit is not None


def check(game: Pacman, arguments: Namespace) -> None:
    if arguments.games > 1 and (arguments.gui or arguments.html or arguments.record):
        raise ValueError("--gui, --html and --record show one game. Give its --seed without --games.")
    if by_hand(arguments) and (arguments.games > 1 or needs_arena(arguments)):
        raise ValueError("a person plays one game at a time. Leave out --games, --cluster and --time-limit.")
    with redirect_stdout(sys.stderr):  # what an agent's file prints is no part of the report
        agent_files = check_agent(arguments.agent, game)
    check_views(arguments, inputs=[layout_file(arguments.layout), *agent_files])
    if (arguments.ghosts or 0) > (ghosts := game.players - 1):
        warn(f"{game.layout.name} has starts for only {ghosts} of the {arguments.ghosts} ghosts.")


def layout_file(name: str) -> Path | None:
    try:
        return find_layout(name)
    except LayoutError:  # the maze was generated
        return None


def play_live(game: Pacman, setting: Setting, arguments: Namespace) -> None:
    """Play in this process, a round at a time, to the end or to Ctrl-C."""
    with redirect_stdout(sys.stderr):
        match = start_match(game, setting)
    try:
        if arguments.gui:
            show_in_browser(match, setting)
        elif by_hand(arguments):
            play_by_hand(match, setting)
        else:
            animate(game, setting, match)
    except KeyboardInterrupt:
        conclude(Recording.of(match, setting), arguments)
        raise
    conclude(Recording.of(match, setting), arguments)


def show_recording(recording: Recording, arguments: Namespace) -> None:
    try:
        if arguments.gui:
            show_in_browser(recording, recording.setting)
        elif on_show(arguments):
            animate(recording.game, recording.setting, recording.rounds)
    finally:
        conclude(recording, arguments)


def show_in_browser(game: Match | Recording, setting: Setting) -> None:
    from wumpus_ui.web.pacman_session import LiveSession, ReplaySession
    from wumpus_ui.web.visit import serve_until_stopped

    session = LiveSession(game, setting) if isinstance(game, Match) else ReplaySession(game)
    serve_until_stopped(session, Terminal())
    raise KeyboardInterrupt  # the only way to stop the server


def conclude(recording: Recording, arguments: Namespace) -> None:
    """Save the files first: they are wanted even if nobody reads the report."""
    if arguments.record:
        write_text(arguments.record, recording.to_json())
    if arguments.output:
        write_text(arguments.output, plain(in_full(recording)))
    if arguments.html:
        write_text(arguments.html, render_page(document_of(recording)))

    terminal, tally = Terminal(), Tally.of(recording)
    if arguments.json:
        terminal.show_json(
            to_dict(recording.game, recording.setting, [tally], complete=tally.outcome != QUIT)
        )
    elif arguments.quiet or arguments.gui:
        terminal.show(result(tally))
    elif terminal.is_screen:
        terminal.show(in_full(recording, get_terminal_size().columns, sys.stdout.encoding))
    else:
        terminal.show(in_full(recording))


def in_full(recording: Recording, columns: int = sys.maxsize, encoding: str = "ascii") -> list[Line]:
    board = draw(recording.game, recording.state, columns, sys.maxsize, encoding)
    return [*opening(recording.game, recording.setting), [], *board, [], *result(Tally.of(recording))]
