"""The grammar of `pacman search`."""

import re
from argparse import ArgumentTypeError

from wumpus_ui.common.arguments import Parser, positive
from wumpus_ui.games.cave.arguments import seconds


def define_search(parser: Parser) -> None:
    parser.description = "Find a route through a maze, and draw it with the cells that the search expanded."
    parser.epilog = "example: %(prog)s labyrinth --algorithm bfs"
    parser.set_defaults(command="wumpus_ui.games.pacman.search:search")
    parser.add_argument(
        "layout",
        metavar="LAYOUT",
        help="a path, a name under ./maps/, a bundled name such as labyrinth, or RANDOM and a seed: RANDOM7",
    )

    add = parser.add_argument_group("the problem").add_argument
    add(
        "--goal",
        choices=["position", "corners", "food", "nearest"],
        default="position",
        help="one cell, all four corners, every dot, or the nearest dot (default: position)",
    )
    add(
        "--target",
        metavar="X,Y",
        type=cell,
        action="append",
        help="the cell for position (default: 1,1, the bottom left); repeat it to give nearest its cells",
    )
    add("--algorithm", choices=["dfs", "bfs", "ucs", "astar"], default="astar", help="(default: astar)")

    add = parser.add_argument_group(
        "the budget",
        "When the search runs out, corners and food get a good tour. The defaults suit the maze.",
    ).add_argument
    add("--budget", metavar="N", type=positive, help="expand at most N states")
    add("--tries", metavar="N", type=positive, help="try at most N changes to the tour")
    add("--seconds", metavar="S", type=seconds, help="go by the clock instead, so that results may vary")

    add = parser.add_argument_group("the report").add_argument
    add("--quiet", action="store_true", help="print only the result")
    add("--json", action="store_true", help="print one JSON object instead")


def cell(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\(?(\d+),(\d+)\)?", text.replace(" ", ""))):
        raise ArgumentTypeError(f"{text!r} is not a cell. Write X,Y, as in 1,1")
    return int(match[1]), int(match[2])
