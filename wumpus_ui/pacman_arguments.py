"""The grammar of `pacman`, and of `pacman play`."""

from argparse import _ArgumentGroup
from pathlib import Path

from wumpus_ui.arguments import Parser, natural, positive
from wumpus_ui.bench_arguments import seconds
from wumpus_ui.pacman_search_arguments import define_search
from wumpus_ui.pacman_tune_arguments import define_tune


def define_pacman(parser: Parser) -> None:
    parser.description = "Classic Pac-Man: find routes, play against ghosts, and tune an evaluation."
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    define_search(commands.add_parser("search", help="find a route through a maze"))
    define_play(commands.add_parser("play", help="watch a game, play one, or run a batch"))
    define_tune(commands.add_parser("tune", help="evolve the weights of the evaluation"))


def define_play(parser: Parser) -> None:
    parser.description = "Play Pac-Man against the ghosts: one game to watch, or a batch to measure."
    parser.epilog = "example: %(prog)s small --agent expectimax:depth=3 --games 100"
    parser.set_defaults(command="wumpus_ui.commands.pacman_play:play", watch=False, output=None)
    parser.add_argument(
        "layout",
        metavar="LAYOUT",
        help="a path, a name under ./maps/, small, medium, large, or RANDOM and a seed, as in RANDOM7",
    )

    add = parser.add_argument_group("the game").add_argument
    add(
        "--agent",
        metavar="SPEC",
        default="champion",
        help="NAME[:OPTION=VALUE,...], FILE.py:CLASS or human (default: champion)",
    )
    add("--ghosts", metavar="K", type=natural, help="use only the maze's first K ghosts (default: 4)")
    add("--ghost-kind", choices=["random", "directional"], default="random", help="(default: random)")
    add("--seed", metavar="N", type=int, help="fix all that is random")

    add_batch_options(parser).add_argument(
        "--time-limit",
        metavar="SECONDS",
        type=seconds,
        help="for each game (default: 30, and 1 more a dot, for a FILE.py whose game nobody watches)",
    )
    add_view_options(parser)


def add_batch_options(parser: Parser) -> _ArgumentGroup:
    batch = parser.add_argument_group("a batch")
    batch.add_argument("--games", metavar="N", type=positive, default=1, help="how many (default: 1)")
    add = batch.add_mutually_exclusive_group().add_argument
    add("--jobs", metavar="N", type=positive, help="games at a time (default: one for each core)")
    add("--cluster", metavar="ADDRESS", help="play on the workers of this Dask scheduler")
    return batch


def add_view_options(parser: Parser) -> None:
    add = parser.add_argument_group("the report").add_argument
    add("--gui", action="store_true", help="show the game on a live page in the browser")
    add("--html", metavar="FILE", type=Path, help="also save the page, as a replay that needs no server")
    add("--record", metavar="FILE", type=Path, help="also save a recording, for the command replay")
    add("--quiet", action="store_true", help="print only the result")
    add("--json", action="store_true", help="print one JSON object instead")
