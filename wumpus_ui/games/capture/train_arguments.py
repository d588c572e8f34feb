"""The grammar of `capture train`."""

from pathlib import Path

from wumpus_ui.common.arguments import Parser, positive

DEFAULT = " (default: %(default)s)"


def define_train(parser: Parser) -> None:
    parser.description = "Teach the defender of the team qlearning, in a new random maze each game."
    parser.epilog = "example: %(prog)s --games 100 --plot curve.png"
    parser.set_defaults(command="wumpus_ui.games.capture.train:train")

    add = parser.add_argument_group("the games").add_argument
    add("--games", metavar="N", type=positive, default=100, help="to learn from" + DEFAULT)
    add("--opponent", metavar="SPEC", default="baseline", help="the team to defend against" + DEFAULT)
    add("--seed", metavar="N", type=int, help="fix all that is random")

    add = parser.add_argument_group("the learning").add_argument
    add("--alpha", metavar="A", type=float, default=0.01, help="the learning rate" + DEFAULT)
    add("--gamma", metavar="G", type=float, default=1.0, help="the discount" + DEFAULT)
    add("--epsilon", metavar="P", type=float, default=0.05, help="the chance of a random move" + DEFAULT)
    add("--start", metavar="FILE", type=Path, help="begin with these weights, saved by an earlier run")

    add = parser.add_argument_group("the report").add_argument
    add(
        "--weights", metavar="FILE", type=Path, default="defender.json", help="save the result here" + DEFAULT
    )
    add("--plot", metavar="FILE", type=Path, help="also save the learning curve: .png, .svg or .pdf")
    add("--quiet", action="store_true", help="print only the result")
    add("--json", action="store_true", help="print one JSON object instead")
