"""The grammar of `pacman search`, `play` and `tune`."""

from functools import partial
from pathlib import Path

from wumpus_ui.common.arguments import DEFAULT, Parser, add_options, coordinates, natural, positive, seconds
from wumpus_ui.play.arguments import add_play_options


def define_pacman(parser: Parser) -> None:
    parser.description = "Classic Pac-Man: find routes, play against ghosts, and tune an evaluation."
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    define_search(commands.add_parser("search", help="find a route through a maze"))
    define_play(commands.add_parser("play", help="watch a game, play one, or run a batch"))
    define_tune(commands.add_parser("tune", help="evolve the weights of the evaluation"))


def define_play(parser: Parser) -> None:
    parser.description = "Play Pac-Man against the ghosts: one game to watch, or a batch to measure."
    parser.epilog = "example: %(prog)s small --agent expectimax:depth=3 --games 100"
    parser.set_defaults(command="wumpus_ui.games.pacman.commands:play")
    parser.add_argument(
        "layout",
        metavar="LAYOUT",
        help="a path, a name under ./maps/, small, medium, large, or RANDOM and a seed, as in RANDOM7",
    )

    add = parser.add_argument_group("the game").add_argument
    spec = "NAME[:OPTION=VALUE,...], FILE.py:CLASS or human"
    add("--agent", metavar="SPEC", default="champion", help=spec + DEFAULT)
    add("--ghosts", metavar="K", type=natural, help="use only the maze's first K ghosts (default: 4)")
    add("--ghost-kind", choices=["random", "directional"], default="random", help="(default: random)")
    add_play_options(parser)


def define_search(parser: Parser) -> None:
    parser.description = "Find a route through a maze, and draw it with the cells that the search expanded."
    parser.epilog = "example: %(prog)s labyrinth --algorithm bfs"
    parser.set_defaults(command="wumpus_ui.games.pacman.search:search")
    parser.add_argument(
        "layout",
        metavar="LAYOUT",
        help="a path, a name under ./maps/, a bundled name such as labyrinth, or RANDOM and a seed: RANDOM7",
    )

    add = parser.add_argument_group("the problem").add_argument
    add(
        "--goal",
        choices=["position", "corners", "food", "nearest"],
        default="position",
        help="one cell, all four corners, every dot, or the nearest dot (default: position)",
    )
    add(
        "--target",
        metavar="X,Y",
        type=partial(coordinates, noun="cell"),
        action="append",
        help="the cell for position (default: 1,1, the bottom left); repeat it to give nearest its cells",
    )
    add("--algorithm", choices=["dfs", "bfs", "ucs", "astar"], default="astar", help="(default: astar)")

    add = parser.add_argument_group(
        "the budget",
        "When the search runs out, corners and food get a good tour. The defaults suit the maze.",
    ).add_argument
    add("--budget", metavar="N", type=positive, help="expand at most N states")
    add("--tries", metavar="N", type=positive, help="try at most N changes to the tour")
    add("--seconds", metavar="S", type=seconds, help="go by the clock instead, so that results may vary")

    add_options(parser.add_argument_group("the report"), "--quiet", "--json")


def define_tune(parser: Parser) -> None:
    parser.description = "Evolve the four weights of a search agent's evaluation with a genetic algorithm."
    parser.epilog = "example: %(prog)s small --generations 20 --plot fitness.png"
    parser.set_defaults(command="wumpus_ui.games.pacman.tune:tune")

    games = parser.add_argument_group("the games")
    add = games.add_argument
    add("layout", metavar="LAYOUT", nargs="?", default="small", help="a path or a maze's name" + DEFAULT)
    add("--agent", metavar="SPEC", default="expectimax", help="the agent to tune" + DEFAULT)
    add("--ghosts", metavar="K", type=natural, help="use only the maze's first K ghosts (default: 4)")
    add("--ghost-kind", choices=["random", "directional"], default="directional", help=DEFAULT)
    add("--games", metavar="N", type=positive, default=30, help="that measure one fitness" + DEFAULT)
    add("--test-games", metavar="N", type=positive, default=200, help="in the final comparison" + DEFAULT)
    add_options(games, "--seed")

    add = parser.add_argument_group("the genetic algorithm").add_argument
    add("--population", metavar="N", type=positive, default=16, help="individuals" + DEFAULT)
    add("--generations", metavar="N", type=positive, default=10, help="after the random one" + DEFAULT)
    add(
        "--genes",
        metavar=("LOW", "HIGH"),
        nargs=2,
        type=float,
        default=(-2000.0, 2000.0),
        help="the range of a weight (default: -2000 2000)",
    )
    add("--selection", choices=["rank", "tournament", "roulette"], default="rank", help=DEFAULT)
    add("--crossover", metavar="P", type=float, default=0.8, help="the chance that parents mix" + DEFAULT)
    add("--mutation", metavar="P", type=float, default=0.35, help="the chance that a gene changes" + DEFAULT)
    add("--elites", metavar="N", type=natural, default=2, help="the fittest, who live on" + DEFAULT)

    run = parser.add_argument_group("the run")
    add_options(run.add_mutually_exclusive_group(), "--jobs", "--cluster")
    add = run.add_argument
    add("--resume", action="store_true", help="continue from the checkpoint")
    add("--checkpoint", metavar="FILE", type=Path, help="save each generation here, and keep the file")

    report = parser.add_argument_group("the report")
    add_options(report, "--weights", default="weights.json")
    add_options(report, "--plot", help="also save a chart of the fitness: .png, .svg or .pdf")
    add_options(report, "--quiet", "--json")
