"""The grammar of the command line. Each command names its function, which is imported only if it runs."""

from __future__ import annotations

import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter
from pathlib import Path
from typing import NoReturn

from wumpus_ui.common.messages import report

EXAMPLES = """examples:
  %(prog)s file original.txt
  %(prog)s file textbook.txt --rules textbook
  %(prog)s random 0 0 7 7 7 --output result1.txt"""


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        report(f"error: {message}. See '{self.prog} --help'.")
        sys.exit(2)


def build_parser() -> Parser:
    from wumpus_ui.games.azul.arguments import define_azul  # these build on this module
    from wumpus_ui.games.capture.arguments import define_capture
    from wumpus_ui.games.cave.arguments import define_bench
    from wumpus_ui.games.pacman.arguments import define_pacman
    from wumpus_ui.games.pommerman.arguments import define_pommerman
    from wumpus_ui.logic.arguments import define_logic

    parser = Parser(
        description="Play the Wumpus World on a propositional knowledge base.",
        epilog=EXAMPLES,
        formatter_class=RawDescriptionHelpFormatter,
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    define_file(commands.add_parser("file", help="play the cave in a map file"))
    define_random(commands.add_parser("random", help="play a random cave"))
    define_replay(commands.add_parser("replay", help="show a recorded game"))
    define_bench(commands.add_parser("bench", help="compare agents on the same caves"))
    define_logic(commands.add_parser("logic", help="ask, prove, count and grade in propositional logic"))
    define_pacman(commands.add_parser("pacman", help="search, play and tune classic Pac-Man"))
    define_capture(commands.add_parser("capture", help="play Pac-Man capture the flag, two against two"))
    define_azul(commands.add_parser("azul", help="play the tile game Azul, or export an agent"))
    define_pommerman(commands.add_parser("pommerman", help="play Pommerman, alone or in teams"))
    define_planners(commands.add_parser("planners", help="list the planners for any game, and their options"))
    return parser


def define_file(parser: Parser) -> None:
    parser.description = "Play the cave in a map file."
    parser.set_defaults(command="wumpus_ui.games.cave.commands:play_file")
    parser.add_argument("map", metavar="MAP", help="a path, a name under ./maps/, or a bundled name")
    add_game_options(parser)
    add_output_options(parser)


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
    add_output_options(parser)


def define_replay(parser: Parser) -> None:
    parser.description = "Show a game that --record saved."
    parser.set_defaults(command="wumpus_ui.play.replay:replay")
    parser.add_argument("recording", metavar="RECORDING", type=Path, help="the file that --record wrote")
    add_output_options(parser)


def define_planners(parser: Parser) -> None:
    parser.description = "List the planners that play any game, with the options that a SPEC can give them."
    parser.set_defaults(command="wumpus_ui.play.planners:list_planners")
    parser.add_argument("name", metavar="NAME", nargs="?", help="only this planner")
    games = ["pacman", "azul", "pommerman"]
    parser.add_argument("--game", choices=games, help="list this game's agents, with its own defaults")
    parser.add_argument("--json", action="store_true", help="print one JSON object instead")


def add_game_options(parser: Parser) -> None:
    add = parser.add_argument_group("the game").add_argument
    add(
        "--agent",
        metavar="SPEC",
        default="logical",
        help="NAME[:OPTION=VALUE,...] or FILE.py:CLASS, or human with --gui (default: logical)",
    )
    add("--rules", choices=["course", "textbook"], default="course", help="(default: course)")
    add("--engine", choices=["sat", "resolution"], default="sat", help="how the KB reasons (default: sat)")
    add("--start", metavar="X,Y", type=room, help="start here instead; 1,1 is the bottom left")
    add(
        "--tell-counts", action="store_true", help="tell the agent how many pits, Wumpuses and gold there are"
    )
    add("--seed", metavar="N", type=int, help="fix all that is random")


def add_output_options(parser: Parser) -> None:
    group = parser.add_argument_group("the report")
    add, add_view = group.add_argument, group.add_mutually_exclusive_group().add_argument
    add_view("--gui", action="store_true", help="show the game on a live page in the browser")
    add_view("--watch", action="store_true", help="step through the game in the terminal")
    add("--html", metavar="FILE", type=Path, help="also save the page, as a replay that needs no server")
    add("--record", metavar="FILE", type=Path, help="also save a recording, for the command replay")
    add("--output", metavar="FILE", type=Path, help="also save the full report as plain text")
    add("--quiet", action="store_true", help="print only the result")
    add("--json", action="store_true", help="print one JSON object instead")


def natural(text: str, least: int = 0) -> int:
    if not text.isdecimal() or int(text) < least:
        raise ArgumentTypeError(f"{text!r} is not a whole number of {least} or more")
    return int(text)


def positive(text: str) -> int:
    return natural(text, least=1)


def room(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\(?(\d+),(\d+)\)?", text.replace(" ", ""))):
        raise ArgumentTypeError(f"{text!r} is not a room. Write X,Y, as in 1,1")
    return int(match[1]), int(match[2])
