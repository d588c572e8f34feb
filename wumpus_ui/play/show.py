"""Running one game in whichever views are asked for, and saving its files."""

from argparse import Namespace
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name

from kb.files.text import write_text
from planners.harness.recording import open_envelope
from wumpus_ui.common.outputs import check_outputs
from wumpus_ui.common.progress import progress
from wumpus_ui.common.terminal import publish
from wumpus_ui.play.playthrough import Playthrough
from wumpus_ui.play.session import Document, P, Session
from wumpus_ui.web.page import render_page


def check_views(arguments: Namespace, inputs: Iterable[Path | None], also: Path | None = None) -> None:
    """Refuse, before the game, what `show` could not do. `also` is one more file that will be written."""
    if arguments.json and (arguments.gui or arguments.watch):
        raise ValueError(
            "--json prints one object and nothing else. Leave it out, or save the game with --record."
        )
    check_outputs([arguments.output, arguments.record, arguments.html, also], inputs)


def show(game: P, arguments: Namespace, open_session: Callable[[P], Session[P]] = Session) -> None:
    """Play to the end or to Ctrl-C. Either way, save and sum up what was played."""
    interrupted = arguments.gui  # Ctrl-C is the only way to stop the server
    if arguments.gui:
        from wumpus_ui.web.server import serve

        session = open_session(game)
        serve(session.html, session.calls())
        game = session.game  # the page may have begun another
    else:
        try:
            game.play_in_terminal(arguments)
        except KeyboardInterrupt:
            interrupted = True
        except BrokenPipeError:  # nobody reads on, but the files are still wanted
            if arguments.record or arguments.output or arguments.html:
                with suppress(KeyboardInterrupt):
                    game.finish()
                save(game, arguments)
            raise
    save(game, arguments)
    publish(game, arguments)
    if interrupted:
        raise KeyboardInterrupt


def save(game: Playthrough, arguments: Namespace) -> None:
    """Write the files that were asked for, the quickest first."""
    if arguments.record:
        write_text(arguments.record, game.recording())
    if arguments.output:
        write_text(arguments.output, game.text())
    if arguments.html:
        document = Document(game)
        with progress() as update:
            for number in document.catch_up():
                update(f"writing the page: step {number:,} of {game.length:,}")
        write_text(arguments.html, render_page(document.whole(), game.board))


def replay(arguments: Namespace) -> None:
    """The command `replay`: hand a recording to the game that it names, which will `show` it."""
    envelope = open_envelope(arguments.recording, arguments.known_games)
    check_views(arguments, inputs=[arguments.recording])
    resolve_name(arguments.known_games[envelope.game]).replay(envelope, arguments)
