"""The options that `play` has in every game."""

from pathlib import Path

from wumpus_ui.common.arguments import Parser, positive
from wumpus_ui.games.cave.arguments import seconds


def add_play_options(parser: Parser) -> None:
    parser.set_defaults(watch=False, output=None)
    parser.add_argument("--seed", metavar="N", type=int, help="fix all that is random")

    batch = parser.add_argument_group("a batch")
    batch.add_argument("--games", metavar="N", type=positive, default=1, help="how many (default: 1)")
    add = batch.add_mutually_exclusive_group().add_argument
    add("--jobs", metavar="N", type=positive, help="games at a time (default: one for each core)")
    add("--cluster", metavar="ADDRESS", help="play on the workers of this Dask scheduler")
    batch.add_argument(
        "--time-limit",
        metavar="SECONDS",
        type=seconds,
        help="for each game (by default, only an unwatched game of a FILE.py has one)",
    )

    add = parser.add_argument_group("the report").add_argument
    add("--gui", action="store_true", help="show the game on a live page in the browser")
    add("--html", metavar="FILE", type=Path, help="also save the page, as a replay that needs no server")
    add("--record", metavar="FILE", type=Path, help="also save a recording, for the command replay")
    add("--quiet", action="store_true", help="print only the result")
    add("--json", action="store_true", help="print one JSON object instead")
