"""What both kinds of Pac-Man share: the keys, and a maze as data and as text."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from pathing.grid import Cell
from planners.harness.recording import typed
from planners.harness.transcript import Json
from planners.pacman.layout import Layout, LayoutError, find_layout, parse_layout
from planners.pacman.rules import EAST, NORTH, SOUTH, STOP, WEST
from wumpus_ui.common.terminal import Line, Span
from wumpus_ui.games.cave.bench_report import count
from wumpus_ui.games.cave.report import window
from wumpus_ui.play.match.description import Key, Room

KEYS = (
    Key(WEST, ("ArrowLeft", "a"), "←", "Go west"),
    Key(NORTH, ("ArrowUp", "w"), "↑", "Go north"),
    Key(SOUTH, ("ArrowDown", "s"), "↓", "Go south"),
    Key(EAST, ("ArrowRight", "d"), "→", "Go east"),
    Key(STOP, (" ",), "Wait", "Wait"),
)
KEYS_HELP = "Arrows or WASD: move   Space: wait"

CELL = 2  # columns, so that cells look square
FLOOR, DOT, CAPSULE = ("  ", ""), (" .", ""), ("()", "bold")


def layout_file(name: str) -> Path | None:
    try:
        return find_layout(name)
    except LayoutError:  # the maze was generated
        return None


def layout_data(layout: Layout) -> Json:
    return {"name": layout.name, "rows": layout.rows}


def read_layout(data: Json) -> Layout:
    rows = (typed(row, str) for row in typed(data["rows"], list))
    return parse_layout("\n".join(rows), typed(data["name"], str))


def describe_layout(layout: Layout) -> str:
    return f"{layout.name}, {layout.width}x{layout.height}, {count(len(layout.food), 'dot', 'dots')}"


def draw_maze(
    layout: Layout, marks: Mapping[Cell, Span], centre: Cell, room: Room, colours: tuple[str, str]
) -> Iterator[Line]:
    """Draw as much around the centre as fits. The walls of the left and the right half have a colour each."""
    wall = "██" if room.encoding.lower().startswith("utf") else "%%"
    xs = _around(centre[0], layout.width, room.columns // CELL)
    for y in reversed(_around(centre[1], layout.height, room.rows)):
        yield [
            (wall, colours[x >= layout.width // 2]) if (x, y) in layout.walls else marks.get((x, y), FLOOR)
            for x in xs
        ]


def _around(centre: int, length: int, most: int) -> list[int]:
    return [place - 1 for place in window(centre + 1, length, max(most, 1))]  # a cave counts from 1
