"""Writing the files of --record, --output and --html, for each game of a run."""

from argparse import Namespace
from collections.abc import Callable, Iterable
from itertools import count
from operator import methodcaller
from pathlib import Path
from threading import Lock

from kb.files.text import ARCHIVES, write_text
from planners.harness.garbage import seldom_collecting
from wumpus_ui.common.messages import explain, report, warn
from wumpus_ui.common.outputs import is_stream
from wumpus_ui.common.progress import progress
from wumpus_ui.play.playthrough import Playthrough
from wumpus_ui.play.session import Document
from wumpus_ui.web.page import render_page

Format = Callable[[Playthrough], str]
as_recording: Format = methodcaller("recording")


class Saver:
    """The first game gets the names that were asked for. A page can begin more, and those are numbered."""

    def __init__(self, arguments: Namespace, more: Iterable[tuple[Path | None, Format]] = ()) -> None:
        formats: list[tuple[Path | None, Format]] = [  # the quickest first
            (arguments.record, as_recording),
            *more,
            (arguments.output, methodcaller("text")),
            (arguments.html, as_page),
        ]
        self.wanted = {path: form for path, form in formats if path}
        self._announce = arguments.gui
        self._latest: Playthrough | None = None
        self._numbers = count(2)
        self._unwritten: list[tuple[Path, Format, Playthrough]] = []
        self._turn = Lock()  # a server's thread may still be saving when the run ends

    def save(self, game: Playthrough) -> None:
        """Save a game that has ended or is being replaced. What cannot be written is tried again later."""
        with self._turn:
            if game is not self._latest and game.begun:
                self._add(game)
                for error in self._write():
                    warn(f"{explain(error)} The game is kept, for another try when you press Ctrl-C.")

    def close(self, game: Playthrough) -> None:
        """Save the run's last game. One that never began is saved only if no other was."""
        with self._turn:
            if game is not self._latest and (game.begun or self._latest is None):
                self._add(game)
            if errors := self._write():
                for error in errors[:-1]:
                    report(f"error: {explain(error)}")
                raise errors[-1]

    def _add(self, game: Playthrough) -> None:
        paths = list(self.wanted) if self._latest is None else self._new_names()
        self._unwritten += [
            (path, form, game) for path, form in zip(paths, self.wanted.values(), strict=True)
        ]
        self._latest = game

    def _new_names(self) -> list[Path]:
        """Give all of a game's files the next number under which none would replace a file."""
        while True:
            number = next(self._numbers)
            paths = [numbered(path, number) for path in self.wanted]
            if not any(path.exists() and not is_stream(path) for path in paths):
                return paths

    def _write(self) -> list[OSError]:
        """Try every file, whatever becomes of the others."""
        errors, written = [], []
        for file in self._unwritten[:]:
            path, form, game = file
            try:
                write_text(path, form(game), pack=form is not as_recording)  # `replay` unpacks nothing
            except OSError as error:
                errors.append(error)
            else:
                self._unwritten.remove(file)
                written.append(f"Saved the {'game' if game.complete else 'unfinished game'} as {path}.")
        if written and self._announce:
            report("\n".join(written))
        return errors


def numbered(path: Path, number: int) -> Path:
    """Name a later game's file.

    >>> numbered(Path("game.html"), 2).name, numbered(Path("game.txt.gz"), 2).name
    ('game-2.html', 'game-2.txt.gz')
    """
    if is_stream(path):
        return path
    suffix = "".join(path.suffixes[-2:]) if path.suffix.lower() in ARCHIVES else path.suffix
    return path.with_name(f"{path.name.removesuffix(suffix)}-{number}{suffix}")


def as_page(game: Playthrough) -> str:
    documents = [Document(each) for each in (*game.earlier_tries(), game)]
    with progress() as update, seldom_collecting():
        for document in documents:
            for number in document.catch_up():
                update(f"writing the page: step {number:,} of {document.game.length:,}")
        page = render_page(document.whole(earlier=documents[:-1]), game.board)
        del document, documents  # or the collector's next pass would look at every frame
    return page
