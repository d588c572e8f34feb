"""Telling the formats apart: the first two lines decide."""

from itertools import chain, islice

from wumpus.cave import Cave, MapError
from wumpus.formats.draft import Draft
from wumpus.formats.foreign import PLACEHOLDER, foreign_format
from wumpus.formats.lines import empty_lines_of, lines_of
from wumpus.formats.pictures import read_picture
from wumpus.formats.uci import is_uci, read_uci
from wumpus.formats.wsu import is_wsu, read_wsu
from wumpus.rooms import Room


def parse_cave(text: str, name: str = "<text>", start: Room | None = None) -> Cave:
    r"""Read a cave in any known format. Messages call the text `name`; a `start` overrides its own.

    >>> parse_cave("2\nP.G\nA.-") == parse_cave("size 2\npit 1 2\ngold 2 2")
    True
    """
    try:
        draft = _read(text, name)
    except MapError as mistake:
        raise foreign_format(lines_of(text, name)) or mistake from None
    return draft.finish(name, start)


def _read(text: str, name: str) -> Draft:
    lines = lines_of(text, name)
    head = list(islice(lines, 2))
    if not head:
        raise MapError(f"{name}:1: the file is empty. Write the number of rows, then rows like A.-.P.G")
    first, rest = head[0], chain(head[1:], lines)
    if PLACEHOLDER.match(first.text):
        raise first.error(f"{first.quoted()} is a template's placeholder, not a cave. Fill in the values.")
    if is_wsu(first):
        return read_wsu(first, rest)
    if len(head) == 2 and is_uci(*head):
        return read_uci(first, rest)
    return read_picture(first, rest, empty_lines_of(text, name))
