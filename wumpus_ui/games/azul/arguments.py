"""The grammar of `azul play` and `azul export`."""

from pathlib import Path

from wumpus_ui.common import arguments as a
from wumpus_ui.play.arguments import PLAY_OPTIONS

SPECS = "champion, mcts-classic, greedy or a planner, as NAME[:OPTION=VALUE,...]; FILE.py:CLASS; or human"
PLAY = a.command(
    "play",
    "watch a game, play one, or run a batch",
    "Play Azul for 2 to 4: one game to watch or join, or a batch with seats rotated.",
    a.runs("games.azul.commands:play"),
    a.value("specs", "SPEC", str, f"one for each player: {SPECS}", nargs="+"),
    *PLAY_OPTIONS,
    example="human greedy --gui",
)
EXPORT = a.command(
    "export",
    "write an agent as one file for the course framework",
    "Write an agent as one file that plays in the course framework without this package.",
    a.runs("games.azul.commands:export"),
    a.value("spec", "SPEC", str, "a built-in agent: NAME[:OPTION=VALUE,...]"),
    a.value("file", "FILE", Path, "the file to write"),
    example="champion myTeam.py",
)
ABOUT = "Azul, the tile-drafting game: play it, or export an agent."
AZUL = a.command("azul", "play the tile game Azul, or export an agent", ABOUT, a.commands(PLAY, EXPORT))
