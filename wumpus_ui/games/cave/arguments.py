"""The grammar of `file`, `random` and `bench`."""

from pathlib import Path

from wumpus_ui.common import arguments as a
from wumpus_ui.play.arguments import VIEWS

MAP = "a path, a name under ./maps/, or a bundled name"
SPEC = "NAME[:OPTION=VALUE,...] or FILE.py:CLASS"
# The keys of `wumpus.RULES`, written out so that --help need not load the game.
RULES = "course", "textbook", "hcmus-2024", "hcmus-2025", "hcmus-2025-moving", "uci", "wsu"
COUNTS = "how many pits, Wumpuses and gold there are"

GAME = a.group(
    "the game",
    a.value("--agent", "SPEC", str, f"{SPEC}, or human with --gui", "logical"),
    a.value("--rules", "NAME", str, ", ".join(RULES), "course", choices=RULES),
    a.ENGINE,
    a.value("--start", "X,Y", a.coordinates, "start here instead; 1,1 is the bottom left"),
    a.flag("--tell-counts", f"tell the agent {COUNTS}"),
    a.SEED,
)
PARTS = a.runs("games.cave.commands:play_file"), a.value("map", "MAP", str, MAP), GAME, VIEWS
FILE = a.command("file", "play the cave in a map file", "Play the cave in a map file.", *PARTS)
RANDOM = a.command(
    "random",
    "play a random cave",
    "Play a random cave with no two things in one room.",
    a.runs("games.cave.commands:play_random"),
    a.value("row", "ROW", a.natural, "of the start room, from 0 at the top"),
    a.value("column", "COL", a.natural, "of the start room, from 0 at the left"),
    a.value("pits", "PITS", a.natural, "how many pits"),
    a.value("wumpuses", "WUMPUSES", a.natural, "how many Wumpuses"),
    a.value("gold", "GOLD", a.natural, "how many pieces of gold"),
    a.value("--size", "N", a.positive, "rooms along each side", 10),
    a.flag("--solvable", "put all the gold where it can be reached without risk"),
    a.value("--save", "FILE", Path, "write the cave to a map file"),
    GAME,
    VIEWS,
)

THINGS = "PITS", "WUMPUSES", "GOLD"
LIMIT = "for each try (default: 10, and 1 more for every 100 rooms)"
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
    a.group(
        "the game",
        a.value("--agent", "SPEC", str, SPEC, dest="agents", nargs="+", action="extend", required=True),
        a.choice("--rules", RULES, "(default: course)"),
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
