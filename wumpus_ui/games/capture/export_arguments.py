"""The grammar of `capture export`."""

from pathlib import Path

from wumpus_ui.common.arguments import Parser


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
