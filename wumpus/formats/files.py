"""Finding, loading and saving cave files."""

import os
from pathlib import Path

from kb.files.text import TextFileError, read_text, write_text
from wumpus.cave import Cave, MapError
from wumpus.formats.foreign import OUR_FORMATS
from wumpus.formats.parsing import parse_cave
from wumpus.formats.writing import format_cave
from wumpus.rooms import Room

MAX_BYTES = 16_000_000  # the fullest 1000x1000 cave takes 12 MB in UTF-16

PACKAGE = Path(__file__).resolve().parent.parent
BUNDLED = PACKAGE / "maps" if (PACKAGE / "maps").is_dir() else PACKAGE.parent / "maps"  # wheel, or checkout


def bundled_caves() -> list[str]:
    """List the file names of the caves that come with the program."""
    return sorted(path.name for path in BUNDLED.glob("*.txt"))


def load_cave(name: str | os.PathLike[str], start: Room | None = None) -> Cave:
    """Read a cave from a path, from ./maps/ or from the bundled ones. A `start` overrides the file's.

    >>> sorted(load_cave("original.txt").wumpuses)
    [(3, 8)]
    """
    try:
        path = find_cave(os.fspath(name))
        return read_cave_file(path, path.name if path.parent == BUNDLED else str(path), start)
    except OSError as error:
        raise MapError(f"{name}: {error.strerror}. Name a cave file that you can read.") from error


def read_cave_file(path: os.PathLike[str], name: str, start: Room | None = None) -> Cave:
    """Read just this file. Messages about its cave call it `name`."""
    try:
        text = read_text(path, MAX_BYTES)
    except TextFileError as error:
        raise MapError(f"{error} {OUR_FORMATS}") from None
    return parse_cave(text, name, start)


def save_cave(cave: Cave, path: str | os.PathLike[str]) -> None:
    """Write a cave to a file in the course format."""
    write_text(path, format_cave(cave), pack=True)


def find_cave(name: str) -> Path:
    """Give the file that `load_cave` would read."""
    for folder in Path(), Path("maps"), BUNDLED:
        for path in folder / name, folder / f"{name}.txt":
            if path.exists() and not path.is_dir():  # not is_file(): a pipe will do
                return path
    cause = "this is a directory" if name and Path(name).is_dir() else "there is no such file"
    bundled = ", ".join(bundled_caves())
    raise MapError(f"{name or repr(name)}: {cause}. Name a cave file, or a bundled cave: {bundled}.")
