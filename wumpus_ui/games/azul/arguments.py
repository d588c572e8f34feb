"""The grammar of `azul play` and `azul export`."""

from pathlib import Path

from wumpus_ui.common.arguments import Parser
from wumpus_ui.play.arguments import add_play_options


def define_azul(parser: Parser) -> None:
    parser.description = "Azul, the tile-drafting game: play it, or export an agent."
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    define_play(commands.add_parser("play", help="watch a game, play one, or run a batch"))
    define_export(commands.add_parser("export", help="write an agent as one file for the course framework"))


def define_play(parser: Parser) -> None:
    parser.description = "Play Azul for 2 to 4: one game to watch or join, or a batch with seats rotated."
    parser.epilog = "example: %(prog)s human greedy --gui"
    parser.set_defaults(command="wumpus_ui.games.azul.commands:play")
    parser.add_argument(
        "specs",
        metavar="SPEC",
        nargs="+",
        help="one for each player: champion, mcts-classic, greedy or a planner, as NAME[:OPTION=VALUE,...]; "
        "FILE.py:CLASS; or human",
    )
    add_play_options(parser)


def define_export(parser: Parser) -> None:
    parser.description = "Write an agent as one file that plays in the course framework without this package."
    parser.epilog = "example: %(prog)s champion myTeam.py"
    parser.set_defaults(command="wumpus_ui.games.azul.export:export")
    parser.add_argument("spec", metavar="SPEC", help="a built-in agent: NAME[:OPTION=VALUE,...]")
    parser.add_argument("file", metavar="FILE", type=Path, help="the file to write")
