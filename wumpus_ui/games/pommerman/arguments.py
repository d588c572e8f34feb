"""The grammar of `pommerman play`."""

from wumpus_ui.common.arguments import Parser, natural
from wumpus_ui.play.arguments import add_play_options


def define_pommerman(parser: Parser) -> None:
    parser.description = "Pommerman: four agents lay bombs, and the last side alive wins."
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    define_play(commands.add_parser("play", help="watch a game, play one, or run a batch"))


def define_play(parser: Parser) -> None:
    parser.description = "Play Pommerman: one game to watch or join, or a batch with seats rotated."
    parser.epilog = "example: %(prog)s human rule-based human rule-based --mode team --gui"
    parser.set_defaults(command="wumpus_ui.games.pommerman.commands:play")
    parser.add_argument(
        "specs",
        metavar="SPEC",
        nargs="+",
        help="four of them: champion, rule-based or a planner, as NAME[:OPTION=VALUE,...]; FILE.py:CLASS; "
        "or human, at most twice",
    )
    add = parser.add_argument_group("the game").add_argument
    add(
        "--mode",
        choices=["ffa", "team"],
        default="ffa",
        help="free for all, or the first and third SPEC against the others (default: ffa)",
    )
    add("--vision", metavar="R", type=natural, help="cells that an agent sees each way (default: all)")
    add("--no-collapse", dest="collapse", action="store_false", help="the walls never close in")
    add_play_options(parser)
