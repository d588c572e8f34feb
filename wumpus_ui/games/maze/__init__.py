"""What both kinds of Pac-Man share: the keys, and a maze as data, as text and on the page."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from pathing.grid import Cell
from planners.harness.recording import Json, typed
from planners.pacman.layout import Layout, parse_layout
from planners.pacman.state import EAST, NORTH, SOUTH, STOP, WEST
from wumpus_ui.common.text import Line, Span, counted, window
from wumpus_ui.play.match.description import Key, Space

MAZE_BOARD = Path(__file__).with_name("board")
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


def layout_data(layout: Layout) -> Json:
    return {"name": layout.name, "rows": layout.rows}


def read_layout(data: Json) -> Layout:
    rows = (typed(row, str) for row in typed(data["rows"], list))
    return parse_layout("\n".join(rows), typed(data["name"], str))


def describe_layout(layout: Layout) -> str:
    return f"{layout.name}, {layout.width}x{layout.height}, {counted(len(layout.food), 'dot', commas=True)}"


def draw_maze(
    layout: Layout, marks: Mapping[Cell, Span], centre: Cell, space: Space, colours: tuple[str, str]
) -> Iterator[Line]:
    """Draw as much around the centre as fits. The walls of the left and the right half have a colour each."""
    wall = "██" if space.encoding.lower().startswith("utf") else "%%"
    xs = _around(centre[0], layout.width, space.columns // CELL)
    for y in reversed(_around(centre[1], layout.height, space.rows)):
        walls = {x: (wall, colours[x >= layout.width // 2]) for x in xs if (x, y) in layout.walls}
        yield [walls.get(x) or marks.get((x, y), FLOOR) for x in xs]


def _around(centre: int, length: int, most: int) -> list[int]:
    return [place - 1 for place in window(centre + 1, length, max(most, 1))]  # a cave counts from 1
