"""The tables of the games and the exercises, and the grammar of the command line."""

from argparse import Action, ArgumentParser, RawDescriptionHelpFormatter

from wumpus_ui.common.arguments import Parser, commands
from wumpus_ui.games.azul.arguments import AZUL
from wumpus_ui.games.capture.arguments import CAPTURE
from wumpus_ui.games.cave.arguments import BENCH, FILE, RANDOM
from wumpus_ui.games.pacman.arguments import PACMAN
from wumpus_ui.games.pommerman.arguments import POMMERMAN
from wumpus_ui.logic.arguments import logic
from wumpus_ui.play.arguments import planners, replay
from wumpus_ui.site.arguments import SITE

GAMES = {"wumpus": "wumpus_ui.games.cave.commands"}  # by their names in recordings
GAMES |= {name: f"wumpus_ui.games.{name}.commands" for name in ("pacman", "capture", "azul", "pommerman")}
PLANNERS = planners({name: GAMES[name] for name in ("pacman", "azul", "pommerman")})
EXERCISES = {
    kind: f"kb.exercises.{kind}"
    for kind in ("resolution", "natural", "cnf", "horn", "knights", "zebra", "unify")
}
LOGIC = logic(EXERCISES | {"wumpus": "wumpus.knowledge.exercise"})
COMMANDS = commands(
    FILE, RANDOM, replay(GAMES), BENCH, LOGIC, PACMAN, CAPTURE, AZUL, POMMERMAN, PLANNERS, SITE
)
DESCRIPTION = "Reason in propositional and first-order logic, and play the Wumpus World on a knowledge base."
EXAMPLES = """examples:
  %(prog)s file original.txt
  %(prog)s file textbook.txt --rules textbook
  %(prog)s random 0 0 7 7 7 --output result1.txt
  %(prog)s logic prove "Rain -> Wet" "Rain" "Wet"
  %(prog)s logic find "Man(x) -> Mortal(x)" "Man(Socrates)" "Mortal(x)"
"""


class ShowVersion(Action):
    """The logic loads only if its version is asked for, so that --help stays quick."""

    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        from kb import __version__

        print(f"wumpus-kb {__version__}")
        parser.exit()


def build_parser() -> Parser:
    parser = Parser(description=DESCRIPTION, epilog=EXAMPLES, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("--version", action=ShowVersion, nargs=0, help="show the version and exit")
    COMMANDS(parser)
    parser.set_defaults(linked="wumpus_ui.linked:pages")  # what a server adds to a page that has links
    return parser
