"""The grammar of `capture play`, `scan`, `train` and `export`."""

from pathlib import Path

from wumpus_ui.common import arguments as a
from wumpus_ui.play.arguments import PLAY_OPTIONS, training_report

LAYOUT = "a path, a name under ./maps/, arena, skirmish, or RANDOM and a seed, as in RANDOM7"
STYLE = "the framework's names: camel for createTeam in myTeam.py, snake for create_team in my_team.py"

PLAY = a.command(
    "play",
    "watch a game, play one, or run a batch",
    "Play one team against another: one game to watch, or a batch with sides swapped.",
    a.runs("games.capture.commands:play"),
    a.group(
        "the game",
        a.value("--red", "SPEC", str, "NAME[:OPTION=VALUE,...], FILE.py:CLASS or human", "champion"),
        a.value("--blue", "SPEC", str, "the same", "baseline"),
        a.value("--layout", "L", str, f"{LAYOUT} (default: the random maze of each game's seed)"),
    ),
    *PLAY_OPTIONS,
    example="--red astar --blue baseline --games 20",
)
SCAN = a.command(
    "scan",
    "draw a maze's safe and dangerous dots",
    "Draw the safe and the dangerous dots, and each pocket's choke point and depth.",
    a.runs("games.capture.scan:scan"),
    a.value("layout", "LAYOUT", str, f"{LAYOUT} (default: a random maze)", nargs="?"),
    a.value("--seed", "N", int, "of the random maze, without LAYOUT"),
    a.flag("--quiet", "print only the counts"),
    a.JSON,
    example="RANDOM7",
)
TRAIN = a.command(
    "train",
    "teach the Q-learning defender",
    "Teach the defender of the team qlearning, in a new random maze each game.",
    a.runs("games.capture.train:train"),
    a.group(
        "the games",
        a.value("--games", "N", a.positive, "to learn from", 100),
        a.value("--opponent", "SPEC", str, "the team to defend against", "baseline"),
        a.SEED,
    ),
    a.group(
        "the learning",
        a.value("--alpha", "A", float, "the learning rate", 0.01),
        a.value("--gamma", "G", float, "the discount", 1.0),
        a.value("--epsilon", "P", float, "the chance of a random move", 0.05),
        a.value("--start", "FILE", Path, "begin with these weights, saved by an earlier run"),
    ),
    training_report("defender.json", "the learning curve"),
    example="--games 100 --plot curve.png",
)
EXPORT = a.command(
    "export",
    "write a team as one file for a contest",
    "Write a team as one file that plays in a contest framework, without this package.",
    a.runs("games.capture.commands:export"),
    a.value("team", "TEAM", str, "a built-in team: NAME[:OPTION=VALUE,...]"),
    a.value("--style", None, str, STYLE, choices=["camel", "snake"], required=True),
    a.value("file", "FILE", Path, "the file to write"),
    example="champion --style snake my_team.py",
)
ABOUT = "Pac-Man capture the flag: play, study a maze, train a defender, and export a team."
COMMANDS = a.commands(PLAY, SCAN, TRAIN, EXPORT)
CAPTURE = a.command("capture", "play Pac-Man capture the flag, two against two", ABOUT, COMMANDS)
