"""The format of Larry Holder's simulator (Washington State): a keyword on each line, rooms counted from 1.

size 4
wumpus 1 3
gold 2 3
pit 3 1
"""

from collections.abc import Iterator

from wumpus.formats.draft import Draft
from wumpus.formats.lines import Line, numbers, words
from wumpus.formats.symbols import Symbol

THINGS = {"wumpus": Symbol.WUMPUS, "gold": Symbol.GOLD, "pit": Symbol.PIT, "agent": Symbol.AGENT}


def is_wsu(first: Line) -> bool:
    keyword, _ = _split(first)
    return keyword == "size" or keyword in THINGS


def read_wsu(first: Line, rest: Iterator[Line]) -> Draft:
    keyword, size = _split(first)
    if keyword != "size" or len(size) not in (1, 2):
        raise first.error(f"expected the size, but found {first.quoted()}. Begin with a line like 'size 4'.")
    first.check_size(size[0], size[-1])
    draft = Draft(size[0], size[-1], usual_start=(1, 1))
    for line in rest:
        keyword, position = _split(line)
        if keyword not in THINGS or len(position) != 2:
            raise line.error(f"cannot read {line.quoted()}. Write 'wumpus X Y', 'gold X Y' or 'pit X Y'.")
        draft.place_at(THINGS[keyword], position, line, origin=1)
    return draft


def _split(line: Line) -> tuple[str, list[int]]:
    keyword, *arguments = words(line.text) or [""]
    return keyword.lower(), numbers(arguments)
