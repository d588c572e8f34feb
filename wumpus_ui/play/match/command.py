"""The commands `play` and `replay` of any game: one game in whichever views are asked for, or a batch."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from shutil import get_terminal_size

from kb.files.text import write_text
from planners.arena import open_arena
from planners.harness.recording import Envelope
from wumpus_ui.common.messages import report
from wumpus_ui.common.terminal import Line, Terminal, plain
from wumpus_ui.games.cave.bench import progress_bar
from wumpus_ui.games.cave.commands import check_views
from wumpus_ui.games.cave.playthrough import draw_seed
from wumpus_ui.play.match.batch import Batch, Tally
from wumpus_ui.play.match.by_hand import play_by_hand
from wumpus_ui.play.match.description import Description, Room
from wumpus_ui.play.match.document import Document
from wumpus_ui.play.match.players import check_agent, is_human
from wumpus_ui.play.match.report import games_not_won, opening, result, summary, to_dict
from wumpus_ui.play.match.run import Run, Setting
from wumpus_ui.play.match.screen import animate
from wumpus_ui.web.page import render_page


def play(
    description: Description, specs: Sequence[str], arguments: Namespace, inputs: Sequence[Path | None] = ()
) -> None:
    """`specs` fill the seats. No output may replace `inputs`, the files that the game was read from."""
    setting = Setting(tuple(specs), draw_seed() if arguments.seed is None else arguments.seed)
    by_hand = any(map(is_human, specs))
    needs_arena = arguments.cluster is not None or arguments.time_limit is not None
    if arguments.games > 1 and (arguments.gui or arguments.html or arguments.record):
        raise ValueError("--gui, --html and --record show one game. Give its --seed without --games.")
    if by_hand and (arguments.games > 1 or needs_arena):
        raise ValueError("a person plays one game at a time. Leave out --games, --cluster and --time-limit.")
    most = len({key.person for key in description.keys})
    if description.tick and (people := sum(map(is_human, specs))) > most:
        raise ValueError(f"the keyboard has keys for {most} people, not {people}. Give the others an agent.")
    with redirect_stdout(sys.stderr):  # what an agent's file prints is no part of the report
        files = [file for seat, spec in enumerate(specs) for file in check_agent(description, spec, seat)]
    check_views(arguments, inputs=[*inputs, *files])

    batch = Batch(description, setting, arguments.games, arguments.time_limit)
    if batch.size > 1:
        _play_batch(batch, arguments)
    elif by_hand or (not needs_arena and (_on_show(arguments) or not any(files))):
        with redirect_stdout(sys.stderr):
            run = Run.start(description.for_seed(setting.seed), setting)
        _show(run, arguments, live=True)
    else:
        _show(_play_apart(batch, arguments.cluster), arguments, live=False)


def replay(kind: type[Description], envelope: Envelope, arguments: Namespace) -> None:
    _show(Run.read(kind, envelope), arguments, live=False)


def _play_apart(batch: Batch, cluster: str | None) -> Run:
    """Play one game in another process, where an agent that hangs can be stopped."""
    try:
        with open_arena(1, cluster) as arena:
            [played] = arena.play([batch.job(0, Batch.transcribe)])
    except KeyboardInterrupt:
        report(f"the game of seed {batch.setting.seed} was not finished.")
        raise
    return batch.run_from(played)


def _on_show(arguments: Namespace) -> bool:
    return arguments.gui or (sys.stdout.isatty() and not (arguments.quiet or arguments.json))


def _show(run: Run, arguments: Namespace, *, live: bool) -> None:
    """Show a game to its end or to Ctrl-C, and then sum up as much as there was."""
    try:
        if arguments.gui:
            _show_in_browser(run, live=live)
        elif run.hands:
            play_by_hand(run)
        elif _on_show(arguments):
            animate(run)
        elif live:
            run.finish()
    except KeyboardInterrupt:
        _conclude(run, arguments)
        raise
    _conclude(run, arguments)


def _show_in_browser(run: Run, *, live: bool) -> None:
    from wumpus_ui.play.session import LiveSession, ReplaySession
    from wumpus_ui.web.visit import serve_until_stopped

    serve_until_stopped(LiveSession(run) if live else ReplaySession(run), Terminal())
    raise KeyboardInterrupt  # the only way to stop the server


def _conclude(run: Run, arguments: Namespace) -> None:
    """Save the files first: they are wanted even if nobody reads the report."""
    if arguments.record:
        write_text(arguments.record, run.recording())
    if arguments.output:
        write_text(arguments.output, plain(_in_full(run)))
    if arguments.html:
        write_text(arguments.html, render_page(Document(run).whole()))

    terminal = Terminal()
    if arguments.json:
        terminal.show_json(to_dict(run.description, run.setting, [Tally.of(run)], complete=run.match.over))
    elif arguments.quiet or arguments.gui:
        terminal.show(result(run.description, Tally.of(run)))
    elif terminal.is_screen:
        terminal.show(_in_full(run, get_terminal_size().columns, sys.stdout.encoding))
    else:
        terminal.show(_in_full(run))


def _in_full(run: Run, columns: int = sys.maxsize, encoding: str = "ascii") -> list[Line]:
    board = run.description.picture(run.match.state, Room(columns, sys.maxsize, encoding), None)
    return [*opening(run.description, run.setting), [], *board, [], *result(run.description, Tally.of(run))]


def _play_batch(batch: Batch, arguments: Namespace) -> None:
    """Report the games that finished, even after Ctrl-C or the loss of a cluster."""
    finished: dict[int, Tally] = {}
    stop: BaseException | None = None
    with open_arena(arguments.jobs, arguments.cluster) as arena:
        try:
            with progress_bar(0, batch.size, wanted=not arguments.quiet) as advance:
                for played in arena.play(batch.job(index, Batch.tally) for index in range(batch.size)):
                    index = int(played.key)
                    finished[index] = played.value or Tally.of(batch.run_from(played), index)
                    advance()
        except (KeyboardInterrupt, OSError) as error:
            stop = error

    results = batch.description, batch.setting, [finished[index] for index in sorted(finished)]
    if arguments.json:
        Terminal().show_json(to_dict(*results, complete=not stop))
    elif arguments.quiet:
        Terminal().show(summary(*results))
    else:
        head = opening(batch.description, batch.setting, rotated=True)
        Terminal().show([*head, *summary(*results), *games_not_won(*results)])
    if stop:
        report(f"{len(finished):,} of {batch.size:,} games were finished.")
        raise stop
