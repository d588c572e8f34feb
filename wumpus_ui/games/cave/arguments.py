"""The grammar of `file`, `random` and `bench`."""

from pathlib import Path

from wumpus_ui.common.arguments import DEFAULT, Parser, add_options, coordinates, natural, positive, seconds
from wumpus_ui.play.arguments import add_view_options

MAP = "a path, a name under ./maps/, or a bundled name"
RULES = "course", "textbook"


def define_file(parser: Parser) -> None:
    parser.description = "Play the cave in a map file."
    parser.set_defaults(command="wumpus_ui.games.cave.commands:play_file")
    parser.add_argument("map", metavar="MAP", help=MAP)
    add_game_options(parser)
    add_view_options(parser)


def define_random(parser: Parser) -> None:
    parser.description = "Play a random cave with no two things in one room."
    parser.set_defaults(command="wumpus_ui.games.cave.commands:play_random")
    add = parser.add_argument
    add("row", metavar="ROW", type=natural, help="of the start room, from 0 at the top")
    add("column", metavar="COL", type=natural, help="of the start room, from 0 at the left")
    add("pits", metavar="PITS", type=natural, help="how many pits")
    add("wumpuses", metavar="WUMPUSES", type=natural, help="how many Wumpuses")
    add("gold", metavar="GOLD", type=natural, help="how many pieces of gold")
    add("--size", metavar="N", type=positive, default=10, help="rooms along each side (default: 10)")
    add("--solvable", action="store_true", help="put all the gold where it can be reached without risk")
    add("--save", metavar="FILE", type=Path, help="write the cave to a map file")
    add_game_options(parser)
    add_view_options(parser)


def add_game_options(parser: Parser) -> None:
    game = parser.add_argument_group("the game")
    add, spec = game.add_argument, "NAME[:OPTION=VALUE,...] or FILE.py:CLASS, or human with --gui"
    add("--agent", metavar="SPEC", default="logical", help=spec + DEFAULT)
    add("--rules", choices=RULES, default="course", help=DEFAULT)
    add_options(game, "--engine")
    add("--start", metavar="X,Y", type=coordinates, help="start here instead; 1,1 is the bottom left")
    add(
        "--tell-counts", action="store_true", help="tell the agent how many pits, Wumpuses and gold there are"
    )
    add_options(game, "--seed")


def define_bench(parser: Parser) -> None:
    parser.description = "Play several agents in the same caves, and compare their scores."
    parser.epilog = "example: %(prog)s --random 7 7 7 --agent logical hunter mine.py:Mine --games 500"
    parser.set_defaults(command="wumpus_ui.games.cave.bench:bench")

    caves = parser.add_argument_group("the caves (default: --random 7 7 7)")
    add = caves.add_argument
    add("maps", metavar="MAP", nargs="*", help=MAP)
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
    add_options(caves, "--seed")

    game = parser.add_argument_group("the game")
    add = game.add_argument
    add(
        "--agent",
        dest="agents",
        metavar="SPEC",
        nargs="+",
        action="extend",
        required=True,
        help="NAME[:OPTION=VALUE,...] or FILE.py:CLASS",
    )
    add("--rules", choices=RULES, help="(default: course)")
    add_options(game, "--engine")
    add("--tell-counts", action="store_true", help="tell agents how many pits, Wumpuses and gold there are")
    limit = "for each game (default: 10, and 1 more for every 100 rooms)"
    add("--time-limit", metavar="SECONDS", type=seconds, help=limit)

    run = parser.add_argument_group("the run")
    add_options(run.add_mutually_exclusive_group(), "--jobs", "--cluster")
    add = run.add_argument
    add("--resume", action="store_true", help="continue an interrupted batch")
    add("--journal", metavar="FILE", type=Path, help="record finished games here, and keep the file")

    report = parser.add_argument_group("the report")
    report.add_argument("--csv", metavar="FILE", type=Path, help="also save a row for each game")
    add_options(report, "--plot")
    add_options(report, "--quiet", help="print only the seed and the table of agents")
    add_options(report, "--json")
