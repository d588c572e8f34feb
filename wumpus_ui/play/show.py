"""Running one game in whichever views are asked for, and saving its files."""

from argparse import Namespace
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name

from planners.harness.recording import NoRecording, open_envelope
from wumpus_ui.common.outputs import check_outputs
from wumpus_ui.common.signals import STOP_SIGNALS, Interrupter, handling
from wumpus_ui.common.terminal import publish
from wumpus_ui.play.saving import Format, Saver
from wumpus_ui.play.session import P, Session


def check_views(
    arguments: Namespace, inputs: Iterable[Path | None], also: Iterable[Path | None] = ()
) -> None:
    """Refuse, before the game, what `show` could not do. `also` are more files to be written."""
    if arguments.json and (arguments.gui or arguments.watch):
        raise ValueError(
            "--json prints one object and nothing else. Leave it out, or save the game with --record."
        )
    check_outputs([arguments.output, arguments.record, arguments.html, *also], inputs)


def show(
    game: P,
    arguments: Namespace,
    open_session: Callable[[P], Session[P]] = Session,
    more: Iterable[tuple[Path | None, Format]] = (),
) -> None:
    """Play until the game ends, a signal comes or the output fails. Then save and sum up what was played."""
    saver, interrupter = Saver(arguments, more), Interrupter()
    session = open_session(game) if arguments.gui else None
    if session and leave_on_page(session, saver, arguments):
        return
    stop: BaseException | None = None
    with handling(STOP_SIGNALS if saver.wanted else (), interrupter):
        try:
            try:
                if session:
                    play_on_page(session, saver, arguments)
                else:
                    game.play_in_terminal(arguments)
            except OSError as error:  # nobody reads on, but the files are still wanted
                if session or not saver.wanted:
                    raise
                stop = error
                if not interrupter.signalled:
                    game.finish()
            interrupter.armed = False  # no signal but Ctrl-C cuts the saving short
        except KeyboardInterrupt as error:
            interrupter.armed, stop = False, error
        if session or interrupter.signalled:  # only a signal stops the server
            stop = KeyboardInterrupt()
        game = (session.game if session else game).in_the_end()  # the page may have begun another
        try:
            saver.close(game)
        except OSError as error:
            stop = error
    if stop:
        with suppress(OSError):  # the terminal may be gone
            publish(game, arguments)
        raise stop
    publish(game, arguments)


def leave_on_page(session: Session[P], saver: Saver, arguments: Namespace) -> bool:
    """Inside an event loop, leave the game on its page, to be saved when the server stops. Say if it was."""
    from wumpus_ui.web.background import in_event_loop, when_stopped  # asyncio is slow to import

    if not in_event_loop():
        return False
    saver.wanted = {path.absolute(): form for path, form in saver.wanted.items()}  # a later cell may %cd
    when_stopped(lambda: saver.close(session.game.in_the_end()))
    play_on_page(session, saver, arguments)
    return True


def play_on_page(session: Session[P], saver: Saver, arguments: Namespace) -> None:
    from wumpus_ui.web.server import serve

    session.save = saver.save
    if not session.game.live:
        saver.save(session.game)
    serve(session.html, session.calls(), resolve_name(arguments.linked)(session) if session.links else {})


def replay(arguments: Namespace) -> None:
    """The command `replay`: hand a recording to the game that it names, which will `show` it."""
    try:
        envelope = open_envelope(arguments.recording, arguments.known_games)
    except NoRecording as error:
        raise ValueError(f"{error} Name a file that --record wrote.") from None
    check_views(arguments, inputs=[arguments.recording])
    resolve_name(arguments.known_games[envelope.game]).replay(envelope, arguments)
