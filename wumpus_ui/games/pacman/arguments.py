"""The grammar of `pacman search`, `play` and `tune`."""

from functools import partial
from pathlib import Path

from wumpus_ui.common import arguments as a
from wumpus_ui.play.arguments import PLAY_OPTIONS, training_report

MAZE, RANDOM = "a path, a name under ./maps/", "RANDOM and a seed"
GOALS = "one cell, all four corners, every dot, or the nearest dot"
TARGET = "the cell for position (default: 1,1, the bottom left); repeat it to give nearest its cells"
GHOSTS = a.value("--ghosts", "K", a.natural, "use only the maze's first K ghosts (default: 4)")
KINDS = "random", "directional"
RESUME = a.flag("--resume", "continue from the checkpoint")
CHECKPOINT = a.value("--checkpoint", "FILE", Path, "save each generation here, and keep the file")

PLAY = a.command(
    "play",
    "watch a game, play one, or run a batch",
    "Play Pac-Man against the ghosts: one game to watch, or a batch to measure.",
    a.runs("games.pacman.commands:play"),
    a.value("layout", "LAYOUT", str, f"{MAZE}, small, medium, large, or {RANDOM}, as in RANDOM7"),
    a.group(
        "the game",
        a.value("--agent", "SPEC", str, "NAME[:OPTION=VALUE,...], FILE.py:CLASS or human", "champion"),
        GHOSTS,
        a.choice("--ghost-kind", KINDS, default="random"),
    ),
    *PLAY_OPTIONS,
    example="small --agent expectimax:depth=3 --games 100",
)
SEARCH = a.command(
    "search",
    "find a route through a maze",
    "Find a route through a maze, and draw it with the cells that the search expanded.",
    a.runs("games.pacman.search:search"),
    a.value("layout", "LAYOUT", str, f"{MAZE}, a bundled name such as labyrinth, or {RANDOM}: RANDOM7"),
    a.group(
        "the problem",
        a.choice("--goal", ["position", "corners", "food", "nearest"], GOALS, "position"),
        a.value("--target", "X,Y", partial(a.coordinates, noun="cell"), TARGET, action="append"),
        a.choice("--algorithm", ["dfs", "bfs", "ucs", "astar"], default="astar"),
    ),
    a.group(
        "the budget",
        a.value("--budget", "N", a.positive, "expand at most N states"),
        a.value("--tries", "N", a.positive, "try at most N changes to the tour"),
        a.value("--seconds", "S", a.seconds, "go by the clock instead, so that results may vary"),
        description="When the search runs out, corners and food get a good tour. The defaults suit the maze.",
    ),
    a.group("the report", a.QUIET, a.JSON),
    example="labyrinth --algorithm bfs",
)
TUNE = a.command(
    "tune",
    "evolve the weights of the evaluation",
    "Evolve the four weights of a search agent's evaluation with a genetic algorithm.",
    a.runs("games.pacman.tune:tune"),
    a.group(
        "the games",
        a.value("layout", "LAYOUT", str, "a path or a maze's name", "small", nargs="?"),
        a.value("--agent", "SPEC", str, "the agent to tune", "expectimax"),
        GHOSTS,
        a.choice("--ghost-kind", KINDS, default="directional"),
        a.value("--games", "N", a.positive, "that measure one fitness", 30),
        a.value("--test-games", "N", a.positive, "in the final comparison", 200),
        a.SEED,
    ),
    a.group(
        "the genetic algorithm",
        a.value("--population", "N", a.positive, "individuals", 16),
        a.value("--generations", "N", a.positive, "after the random one", 10),
        a.value("--genes", ("LOW", "HIGH"), float, "the range of a weight", (-2000.0, 2000.0), nargs=2),
        a.choice("--selection", ["rank", "tournament", "roulette"], default="rank"),
        a.value("--crossover", "P", float, "the chance that parents mix", 0.8),
        a.value("--mutation", "P", float, "the chance that a gene changes", 0.35),
        a.value("--elites", "N", a.natural, "the fittest, who live on", 2),
    ),
    a.group("the run", a.WORKERS, RESUME, CHECKPOINT),
    training_report("weights.json", "a chart of the fitness"),
    example="small --generations 20 --plot fitness.png",
)
ABOUT = "Classic Pac-Man: find routes, play against ghosts, and tune an evaluation."
PACMAN = a.command("pacman", "search, play and tune classic Pac-Man", ABOUT, a.commands(SEARCH, PLAY, TUNE))
