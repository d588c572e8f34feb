"""The grammar of `capture`, `capture play` and `capture scan`."""

from wumpus_ui.common.arguments import Parser
from wumpus_ui.games.capture.export_arguments import define_export
from wumpus_ui.games.capture.train_arguments import define_train
from wumpus_ui.play.arguments import add_play_options

LAYOUT = "a path, a name under ./maps/, arena, skirmish, or RANDOM and a seed, as in RANDOM7"


def define_capture(parser: Parser) -> None:
    parser.description = "Pac-Man capture the flag: play, study a maze, train a defender, and export a team."
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    define_play(commands.add_parser("play", help="watch a game, play one, or run a batch"))
    define_scan(commands.add_parser("scan", help="draw a maze's safe and dangerous dots"))
    define_train(commands.add_parser("train", help="teach the Q-learning defender"))
    define_export(commands.add_parser("export", help="write a team as one file for a contest"))


def define_play(parser: Parser) -> None:
    parser.description = "Play one team against another: one game to watch, or a batch with sides swapped."
    parser.epilog = "example: %(prog)s --red astar --blue baseline --games 20"
    parser.set_defaults(command="wumpus_ui.games.capture.commands:play")
    add, spec = parser.add_argument_group("the game").add_argument, "NAME[:OPTION=VALUE,...], FILE.py:CLASS"
    add("--red", metavar="SPEC", default="champion", help=f"{spec} or human (default: champion)")
    add("--blue", metavar="SPEC", default="baseline", help="the same (default: baseline)")
    add("--layout", metavar="L", help=f"{LAYOUT} (default: the random maze of each game's seed)")
    add_play_options(parser)


def define_scan(parser: Parser) -> None:
    parser.description = "Draw the safe and the dangerous dots, and each pocket's choke point and depth."
    parser.epilog = "example: %(prog)s RANDOM7"
    parser.set_defaults(command="wumpus_ui.games.capture.scan:scan")
    add = parser.add_argument
    add("layout", metavar="LAYOUT", nargs="?", help=f"{LAYOUT} (default: a random maze)")
    add("--seed", metavar="N", type=int, help="of the random maze, without LAYOUT")
    add("--quiet", action="store_true", help="print only the counts")
    add("--json", action="store_true", help="print one JSON object instead")
