"""The grammar of `pacman tune`."""

from pathlib import Path

from wumpus_ui.common.arguments import Parser, natural, positive

DEFAULT = " (default: %(default)s)"


def define_tune(parser: Parser) -> None:
    parser.description = "Evolve the four weights of a search agent's evaluation with a genetic algorithm."
    parser.epilog = "example: %(prog)s small --generations 20 --plot fitness.png"
    parser.set_defaults(command="wumpus_ui.games.pacman.tune:tune")

    add = parser.add_argument_group("the games").add_argument
    add("layout", metavar="LAYOUT", nargs="?", default="small", help="a path or a maze's name" + DEFAULT)
    add("--agent", metavar="SPEC", default="expectimax", help="the agent to tune" + DEFAULT)
    add("--ghosts", metavar="K", type=natural, help="use only the maze's first K ghosts (default: 4)")
    add("--ghost-kind", choices=["random", "directional"], default="directional", help=DEFAULT)
    add("--games", metavar="N", type=positive, default=30, help="that measure one fitness" + DEFAULT)
    add("--test-games", metavar="N", type=positive, default=200, help="in the final comparison" + DEFAULT)
    add("--seed", metavar="N", type=int, help="fix all that is random")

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

    running = parser.add_argument_group("the run")
    add = running.add_mutually_exclusive_group().add_argument
    add("--jobs", metavar="N", type=positive, help="games at a time (default: one for each core)")
    add("--cluster", metavar="ADDRESS", help="play on the workers of this Dask scheduler")
    add = running.add_argument
    add("--resume", action="store_true", help="continue from the checkpoint")
    add("--checkpoint", metavar="FILE", type=Path, help="save each generation here, and keep the file")

    add = parser.add_argument_group("the report").add_argument
    add("--weights", metavar="FILE", type=Path, default="weights.json", help="save the result here" + DEFAULT)
    add("--plot", metavar="FILE", type=Path, help="also save a chart of the fitness: .png, .svg or .pdf")
    add("--quiet", action="store_true", help="print only the result")
    add("--json", action="store_true", help="print one JSON object instead")
