"""The grammar of `pommerman play`."""

from wumpus_ui.common import arguments as a
from wumpus_ui.play.arguments import PLAY_OPTIONS

SPECS = "champion, rule-based or a planner, as NAME[:OPTION=VALUE,...]; FILE.py:CLASS; or human"
MODE = "free for all, or the first and third SPEC against the others"
GAME = a.group(
    "the game",
    a.choice("--mode", ["ffa", "team"], MODE, "ffa"),
    a.value("--vision", "R", a.natural, "cells that an agent sees each way (default: all)"),
    a.flag("--no-collapse", "the walls never close in", "store_false", dest="collapse"),
)
PLAY = a.command(
    "play",
    "watch a game, play one, or run a batch",
    "Play Pommerman: one game to watch or join, or a batch with seats rotated.",
    a.runs("games.pommerman.commands:play"),
    a.value("specs", "SPEC", str, f"four of them: {SPECS}, at most twice", nargs="+"),
    GAME,
    *PLAY_OPTIONS,
    example="human rule-based human rule-based --mode team --gui",
)
ABOUT = "Pommerman: four agents lay bombs, and the last side alive wins."
POMMERMAN = a.command("pommerman", "play Pommerman, alone or in teams", ABOUT, a.commands(PLAY))
