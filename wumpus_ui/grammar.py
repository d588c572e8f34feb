"""The table of the games, and the grammar of the command line.

Each command names its function in a string, so that only the one that runs is imported.
"""

from argparse import RawDescriptionHelpFormatter

from wumpus_ui.common.arguments import Parser
from wumpus_ui.games.azul.arguments import define_azul
from wumpus_ui.games.capture.arguments import define_capture
from wumpus_ui.games.cave.arguments import define_bench, define_file, define_random
from wumpus_ui.games.pacman.arguments import define_pacman
from wumpus_ui.games.pommerman.arguments import define_pommerman
from wumpus_ui.logic.arguments import define_logic
from wumpus_ui.play.arguments import GameEntry, define_planners, define_replay

GAMES = {  # by their names in recordings
    "wumpus": GameEntry("wumpus_ui.games.cave.commands", takes_planners=False),
    "pacman": GameEntry("wumpus_ui.games.pacman.commands", takes_planners=True),
    "capture": GameEntry("wumpus_ui.games.capture.commands", takes_planners=False),
    "azul": GameEntry("wumpus_ui.games.azul.commands", takes_planners=True),
    "pommerman": GameEntry("wumpus_ui.games.pommerman.commands", takes_planners=True),
}
EXAMPLES = """examples:
  %(prog)s file original.txt
  %(prog)s file textbook.txt --rules textbook
  %(prog)s random 0 0 7 7 7 --output result1.txt"""


def build_parser() -> Parser:
    parser = Parser(
        description="Play the Wumpus World on a propositional knowledge base.",
        epilog=EXAMPLES,
        formatter_class=RawDescriptionHelpFormatter,
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    define_file(commands.add_parser("file", help="play the cave in a map file"))
    define_random(commands.add_parser("random", help="play a random cave"))
    define_replay(commands.add_parser("replay", help="show a recorded game"), GAMES)
    define_bench(commands.add_parser("bench", help="compare agents on the same caves"))
    define_logic(commands.add_parser("logic", help="ask, prove, count and grade in propositional logic"))
    define_pacman(commands.add_parser("pacman", help="search, play and tune classic Pac-Man"))
    define_capture(commands.add_parser("capture", help="play Pac-Man capture the flag, two against two"))
    define_azul(commands.add_parser("azul", help="play the tile game Azul, or export an agent"))
    define_pommerman(commands.add_parser("pommerman", help="play Pommerman, alone or in teams"))
    listing = commands.add_parser("planners", help="list the planners for any game, and their options")
    define_planners(listing, GAMES)
    return parser
