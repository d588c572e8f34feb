"""The grammar of `pacman`, and of `pacman play`."""

from wumpus_ui.common.arguments import Parser, natural
from wumpus_ui.games.pacman.search_arguments import define_search
from wumpus_ui.games.pacman.tune_arguments import define_tune
from wumpus_ui.play.arguments import add_play_options


def define_pacman(parser: Parser) -> None:
    parser.description = "Classic Pac-Man: find routes, play against ghosts, and tune an evaluation."
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    define_search(commands.add_parser("search", help="find a route through a maze"))
    define_play(commands.add_parser("play", help="watch a game, play one, or run a batch"))
    define_tune(commands.add_parser("tune", help="evolve the weights of the evaluation"))


def define_play(parser: Parser) -> None:
    parser.description = "Play Pac-Man against the ghosts: one game to watch, or a batch to measure."
    parser.epilog = "example: %(prog)s small --agent expectimax:depth=3 --games 100"
    parser.set_defaults(command="wumpus_ui.games.pacman.commands:play")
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
    add_play_options(parser)
