"""The grammar of `file`, `random` and `bench`."""

from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from pathlib import Path

from wumpus_ui.common import arguments as a
from wumpus_ui.play.arguments import VIEWS

MAP = "a path, a name under ./maps/, or a bundled name"
SPEC = "NAME[:OPTION=VALUE,...], FILE.py:CLASS or a file such as MyAI.py"
# The keys of `wumpus.RULES`, written out so that --help need not load the game.
RULES = "course", "textbook", "hcmus-2024", "hcmus-2025", "hcmus-2025-moving", "uci", "wsu"
USUAL_RULES = "(default: those that a student's agent or the map was made for, or else course)"
COUNTS = "how many pits, Wumpuses and gold there are"
PLACED = {  # the five numbers that `random` may be given
    "ROW": "of the start room, from 0 at the top",
    "COL": "of the start room, from 0 at the left",
    "PITS": "how many pits",
    "WUMPUSES": "how many Wumpuses",
    "GOLD": "how many pieces of gold",
}
KINDS = "pits", "wumpuses", "gold", "gas", "potions"


def five_numbers(parser: ArgumentParser) -> None:
    """With nargs="?", argparse would refuse an option between two of them."""
    for name, meaning in PLACED.items():
        parser.add_argument(name, type=a.natural, help=meaning).required = False


def probability(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) < 1:
            return float(text)
    raise ArgumentTypeError(f"{text!r} is not a probability from 0 to below 1, such as 0.2")


NUMBERS = a.group(
    "instead of the assignment's usual numbers",
    *(a.value(f"--{kind}", "N", a.natural, "exactly so many") for kind in KINDS),
    a.value("--pit-chance", "P", probability, "of a pit in each room, under rules that draw them so"),
)
GAME = a.group(
    "the game",
    a.value("--agent", "SPEC", str, f"{SPEC}; or human with --gui", "logical"),
    a.value("--rules", "NAME", str, f"{', '.join(RULES)} {USUAL_RULES}", choices=RULES),
    a.ENGINE,
    a.value("--start", "X,Y", a.coordinates, "start here instead; 1,1 is the bottom left"),
    a.flag("--tell-counts", f"tell the agent {COUNTS}"),
    a.value("--tries", "N", a.positive, "play the cave N times with the same agent", 1),
    a.SEED,
    a.value("--actions", "FILE", Path, "also save the log to hand in, with lines like (1,1): move forward"),
)
PARTS = a.runs("games.cave.commands:play_file"), a.value("map", "MAP", str, MAP), GAME, VIEWS
FILE = a.command("file", "play the cave in a map file", "Play the cave in a map file.", *PARTS)
RANDOM = a.command(
    "random",
    "play a random cave",
    "Play a cave drawn as the rules' assignment draws them, or with five numbers, things in separate rooms.",
    a.runs("games.cave.commands:play_random"),
    five_numbers,
    a.value("--size", "N", a.positive, "rooms along each side (default: the usual; with five numbers, 10)"),
    NUMBERS,
    a.flag("--solvable", "put all the gold where it can be reached without risk"),
    a.value("--save", "FILE", Path, "write the cave to a map file"),
    GAME,
    VIEWS,
    usage=f"%(prog)s [{' '.join(PLACED)}] [options]",
)

THINGS = "PITS", "WUMPUSES", "GOLD"
LIMIT = "for each try (default: 10, and 1 more for every 100 rooms)"
AGENTS = f"{SPEC}; or a folder of students"
RESUME = a.flag("--resume", "continue an interrupted batch")
JOURNAL = a.value("--journal", "FILE", Path, "record finished games here, and keep the file")
BENCH = a.command(
    "bench",
    "compare agents on the same caves",
    "Play several agents in the same caves, and compare their scores.",
    a.runs("games.cave.bench:bench"),
    a.group(
        "the caves (default: as the rules' assignment draws them; course and textbook: --random 7 7 7)",
        a.value("maps", "MAP", str, f"{MAP}; or a folder of maps", nargs="*"),
        a.value("--random", THINGS, a.natural, "random caves that start at the top left", nargs=3),
        a.flag("--random-textbook", "the textbook's random caves, under its rules"),
        a.value("--size", "N", a.positive, "rooms along each side (default: the usual for such caves)"),
        a.value("--games", "N", a.positive, "random caves (default: 100), or games on each map (1)"),
        a.SEED,
    ),
    NUMBERS,
    a.group(
        "the game",
        a.value("--agent", "SPEC", str, AGENTS, dest="agents", nargs="+", action="extend", required=True),
        a.choice("--rules", RULES, USUAL_RULES),
        a.ENGINE,
        a.flag("--tell-counts", f"tell agents {COUNTS}"),
        a.value("--tries", "N", a.positive, "play each cave N times with the same agent", 1),
        a.value("--time-limit", "SECONDS", a.seconds, LIMIT),
    ),
    a.group("the run", a.WORKERS, RESUME, JOURNAL),
    a.group(
        "the report",
        a.value("--csv", "FILE", Path, "also save a row for each game"),
        a.value("--plot", "FILE", Path, "also save a chart: .png, .svg or .pdf"),
        a.flag("--quiet", "print only the seed and the table of agents"),
        a.JSON,
    ),
    example="--random 7 7 7 --agent logical hunter mine.py:Mine --games 500",
)
