"""Telling the formats apart: the first two lines decide."""

import re
from itertools import chain, islice

from wumpus.cave import Cave, MapError
from wumpus.formats.lines import lines_of
from wumpus.formats.pictures import read_picture
from wumpus.formats.uci import is_uci, read_uci
from wumpus.formats.wsu import is_wsu, read_wsu
from wumpus.rooms import Room

PLACEHOLDER = re.compile(r"\s*[\[<][A-Za-z ]+[\]>]")  # such as [dim]


def parse_cave(text: str, name: str = "<text>", start: Room | None = None) -> Cave:
    r"""Read a cave in any known format. Messages call the text `name`; a `start` overrides its own.

    >>> parse_cave("2\nP.G\nA.-") == parse_cave("size 2\npit 1 2\ngold 2 2")
    True
    """
    lines = lines_of(text, name)
    head = list(islice(lines, 2))
    if not head:
        raise MapError(f"{name}:1: the file is empty. Write the number of rows, then rows like A.-.P.G")
    first, rest = head[0], chain(head[1:], lines)
    if PLACEHOLDER.match(first.text):
        raise first.error(f"{first.quoted()} is a template's placeholder, not a cave. Fill in the values.")
    if is_wsu(first):
        draft = read_wsu(first, rest)
    elif len(head) == 2 and is_uci(*head):
        draft = read_uci(first, rest)
    else:
        draft = read_picture(first, rest)
    return draft.finish(name, start)
