"""The grammar of `capture play`, `scan`, `train` and `export`."""

from pathlib import Path

from wumpus_ui.common.arguments import DEFAULT, Parser, add_options, positive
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
    parser.add_argument("layout", metavar="LAYOUT", nargs="?", help=f"{LAYOUT} (default: a random maze)")
    add_options(parser, "--seed", help="of the random maze, without LAYOUT")
    add_options(parser, "--quiet", help="print only the counts")
    add_options(parser, "--json")


def define_train(parser: Parser) -> None:
    parser.description = "Teach the defender of the team qlearning, in a new random maze each game."
    parser.epilog = "example: %(prog)s --games 100 --plot curve.png"
    parser.set_defaults(command="wumpus_ui.games.capture.train:train")

    games = parser.add_argument_group("the games")
    add = games.add_argument
    add("--games", metavar="N", type=positive, default=100, help="to learn from" + DEFAULT)
    add("--opponent", metavar="SPEC", default="baseline", help="the team to defend against" + DEFAULT)
    add_options(games, "--seed")

    add = parser.add_argument_group("the learning").add_argument
    add("--alpha", metavar="A", type=float, default=0.01, help="the learning rate" + DEFAULT)
    add("--gamma", metavar="G", type=float, default=1.0, help="the discount" + DEFAULT)
    add("--epsilon", metavar="P", type=float, default=0.05, help="the chance of a random move" + DEFAULT)
    add("--start", metavar="FILE", type=Path, help="begin with these weights, saved by an earlier run")

    report = parser.add_argument_group("the report")
    add_options(report, "--weights", default="defender.json")
    add_options(report, "--plot", help="also save the learning curve: .png, .svg or .pdf")
    add_options(report, "--quiet", "--json")


def define_export(parser: Parser) -> None:
    parser.description = "Write a team as one file that plays in a contest framework, without this package."
    parser.epilog = "example: %(prog)s champion --style snake my_team.py"
    parser.set_defaults(command="wumpus_ui.games.capture.export:export")
    parser.add_argument("team", metavar="TEAM", help="a built-in team: NAME[:OPTION=VALUE,...]")
    parser.add_argument(
        "--style",
        choices=["camel", "snake"],
        required=True,
        help="the framework's names: camel for createTeam in myTeam.py, snake for create_team in my_team.py",
    )
    parser.add_argument("file", metavar="FILE", type=Path, help="the file to write")
