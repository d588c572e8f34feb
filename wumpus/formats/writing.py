"""Writing a cave in the course format."""

from collections.abc import Iterable

from wumpus.cave import Cave
from wumpus.formats.draft import beside
from wumpus.formats.symbols import MARKS, THINGS, Symbol
from wumpus.rooms import Room


def format_cave(cave: Cave) -> str:
    """Write the number of rows, then the rows from the top, with every percept marked.

    >>> print(format_cave(Cave(3, 2, pits=[(3, 1)], gold=[(2, 1)])), end="")
    2
    -.-.B
    A.GB.P

    With gas, potions or stacks, commas keep the symbols of a room apart.

    >>> print(format_cave(Cave(3, 1, gas=[(2, 1)], gold=[(3, 1)], stacks={"gold": {(3, 1): 2}})), end="")
    1
    A,W_H.P_G.G,G,W_H
    """
    layers: dict[Symbol, Iterable[Room]] = {Symbol.AGENT: [cave.start]}
    layers |= {symbol: cave.count(thing.kind).elements() for symbol, thing in THINGS.items()}
    for mark, cause in MARKS.items():
        layers[mark] = beside(getattr(cave, THINGS[cause].kind), cave.width, cave.height)
    comma = "," if cave.gas or cave.potions or cave.stacks else ""
    rows = [[""] * cave.width for _ in range(cave.height)]
    for symbol, rooms in layers.items():
        for x, y in rooms:
            row = rows[cave.height - y]
            row[x - 1] += comma + symbol if row[x - 1] else symbol
    size = f"1x{cave.height}" if comma and cave.width == 1 else cave.height  # or the commas would part rooms
    return f"{size}\n" + "".join(".".join(room or "-" for room in row) + "\n" for row in rows)
