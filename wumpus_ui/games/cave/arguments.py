"""The grammar of `bench`."""

from argparse import ArgumentTypeError
from contextlib import suppress
from math import inf
from pathlib import Path

from wumpus_ui.common.arguments import Parser, natural, positive


def define_bench(parser: Parser) -> None:
    parser.description = "Play several agents in the same caves, and compare their scores."
    parser.epilog = "example: %(prog)s --random 7 7 7 --agent logical hunter mine.py:Mine --games 500"
    parser.set_defaults(command="wumpus_ui.games.cave.bench:bench")

    add = parser.add_argument_group("the caves (default: --random 7 7 7)").add_argument
    add("maps", metavar="MAP", nargs="*", help="a path, a name under ./maps/, or a bundled name")
    add(
        "--random",
        metavar=("PITS", "WUMPUSES", "GOLD"),
        nargs=3,
        type=natural,
        help="random caves that start at the top left",
    )
    add("--random-textbook", action="store_true", help="the textbook's random caves, under its rules")
    add("--size", metavar="N", type=positive, help="rooms along each side (default: 10; textbook: 4)")
    add("--games", metavar="N", type=positive, help="random caves (default: 100), or games on each map (1)")
    add("--seed", metavar="N", type=int, help="fix all that is random")

    add = parser.add_argument_group("the game").add_argument
    add(
        "--agent",
        dest="agents",
        metavar="SPEC",
        nargs="+",
        action="extend",
        required=True,
        help="NAME[:OPTION=VALUE,...] or FILE.py:CLASS",
    )
    add("--rules", choices=["course", "textbook"], help="(default: course)")
    add("--engine", choices=["sat", "resolution"], default="sat", help="how the KB reasons (default: sat)")
    add("--tell-counts", action="store_true", help="tell agents how many pits, Wumpuses and gold there are")
    add(
        "--time-limit",
        metavar="SECONDS",
        type=seconds,
        help="for each game (default: 10, and 1 more for every 100 rooms)",
    )

    running = parser.add_argument_group("the run")
    add = running.add_mutually_exclusive_group().add_argument
    add("--jobs", metavar="N", type=positive, help="games at a time (default: one for each core)")
    add("--cluster", metavar="ADDRESS", help="play on the workers of this Dask scheduler")
    add = running.add_argument
    add("--resume", action="store_true", help="continue an interrupted batch")
    add("--journal", metavar="FILE", type=Path, help="record finished games here, and keep the file")

    add = parser.add_argument_group("the report").add_argument
    add("--csv", metavar="FILE", type=Path, help="also save a row for each game")
    add("--plot", metavar="FILE", type=Path, help="also save a chart: .png, .svg or .pdf")
    add("--quiet", action="store_true", help="print only the seed and the table of agents")
    add("--json", action="store_true", help="print one JSON object instead")


def seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < inf:
            return float(text)
    raise ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
