"""Writing a cave in the course format."""

from wumpus.cave import Cave
from wumpus.formats.draft import beside
from wumpus.formats.symbols import Symbol


def format_cave(cave: Cave) -> str:
    """Write the number of rows, then the rows from the top, with every breeze and stench marked.

    >>> print(format_cave(Cave(3, 2, pits=[(3, 1)], gold=[(2, 1)])), end="")
    2
    -.-.B
    A.GB.P
    """
    layers = {
        Symbol.AGENT: {cave.start},
        Symbol.WUMPUS: cave.wumpuses,
        Symbol.PIT: cave.pits,
        Symbol.GOLD: cave.gold,
        Symbol.BREEZE: beside(cave.pits, cave.width, cave.height),
        Symbol.STENCH: beside(cave.wumpuses, cave.width, cave.height),
    }
    rows = [[""] * cave.width for _ in range(cave.height)]
    for symbol, rooms in layers.items():
        for x, y in rooms:
            rows[cave.height - y][x - 1] += symbol
    return f"{cave.height}\n" + "".join(".".join(room or "-" for room in row) + "\n" for row in rows)
