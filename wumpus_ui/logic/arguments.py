"""The grammar of the `logic` commands."""

from __future__ import annotations

from argparse import ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from contextlib import suppress
from pathlib import Path
from typing import Any

from wumpus_ui.common.arguments import Parser, add_options

SOURCES = "a .kb or DIMACS file, or a sentence in quotes"
EXAMPLES = {
    "ask": ['rules.kb "Wet"', '"Rain -> Wet" "Rain" "Wet"'],
    "prove": ['"Rain -> Wet" "Rain" "Wet"', 'rules.kb "Wet" --format latex'],
    "why": ['rules.kb "Wet"', "rules.kb false      (which sentences clash?)"],
    "cnf": ['"B1,1 <=> P1,2 | P2,1"', "rules.kb --output rules.cnf"],
    "table": ['"A -> B" "~B -> ~A"'],
    "count": ["puzzle.cnf", '"P1 | P2" --probability P1 --weight P1=0.2 --weight P2=0.2'],
    "repl": ["", "rules.kb"],
    "grade": ['rules.kb "Wet" proof.txt', '"Rain -> Wet" "Rain" "Wet" proof.txt'],
}


class LogicParser(Parser):
    """Lets options stand between the inputs, as in `ask rules.kb --json Wet`."""

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> tuple[Namespace, list[str]]:  # type: ignore[override]
        arguments, rest = super().parse_known_args(args, namespace)
        arguments.inputs += [word for word in rest if not word.startswith("-")]
        return arguments, [word for word in rest if word.startswith("-")]


def define_logic(parser: Parser) -> None:
    parser.description = "Reason about sentences of propositional logic, from files or given in quotes."
    parser.formatter_class = RawDescriptionHelpFormatter
    parser.epilog = examples([f"{name} {lines[0]}" for name, lines in EXAMPLES.items()])
    commands = parser.add_subparsers(
        title="commands", metavar="COMMAND", required=True, parser_class=LogicParser
    )

    def command(name: str, purpose: str, inputs: str, meaning: str = SOURCES) -> Parser:
        parser = commands.add_parser(
            name,
            help=purpose,
            description=f"{purpose[0].upper()}{purpose[1:]}.",
            usage=f"%(prog)s {inputs} [options]",
            epilog=examples(EXAMPLES[name]),
            formatter_class=RawDescriptionHelpFormatter,
        )
        parser.set_defaults(command=f"wumpus_ui.logic.{'repl' if name == 'repl' else 'commands'}:{name}")
        parser.add_argument("inputs", metavar="SOURCE", nargs="*" if name == "repl" else "+", help=meaning)
        if name in ("cnf", "table", "grade"):  # these search for nothing
            parser.set_defaults(engine="sat", timeout=None)
        else:
            add_options(parser, "--engine")
            add_options(parser, "--timeout")
        if name != "repl":
            add_options(parser, "--json")
        return parser

    question = "[SOURCE ...] QUERY", f"{SOURCES}; the last one is the query"
    command("ask", "say whether a query follows, and show a counterexample if it does not", *question)
    add = command("prove", "prove a query by resolution", *question).add_argument
    add("--format", choices=["text", "markdown", "latex", "dot"], default="text", help="(default: text)")
    command("why", "list the sentences that a query follows from, with none to spare", *question)

    add = command("cnf", "convert sentences to CNF, stage by stage", "SOURCE ...").add_argument
    add("--minimal", action="store_true", help="also give a minimal CNF and DNF")
    add("--output", metavar="FILE.cnf", type=Path, help="save the clauses as DIMACS instead")
    command("table", "print a truth table", "SOURCE ...")

    add = command("count", "count the models, or weigh them to give probabilities", "SOURCE ...").add_argument
    add("--probability", metavar="QUERY", help="also give the probability of this query")
    add(
        "--weight",
        metavar="ATOM=P",
        type=weight,
        action="append",
        default=[],
        help="an atom's probability beforehand (default: 0.5); give it once for each atom",
    )
    command("repl", "tell and ask at a prompt", "[SOURCE ...]")
    meaning = f"{SOURCES}; the last two are the query and the file with the proof"
    command(
        "grade",
        "check a resolution proof, and name its first wrong step",
        "[SOURCE ...] QUERY PROOF",
        meaning,
    )


def examples(lines: list[str]) -> str:
    return "\n".join(["examples:", *(f"  %(prog)s {line}".rstrip() for line in lines)])


def weight(text: str) -> tuple[str, float]:
    name, _, chance = text.partition("=")
    with suppress(ValueError):
        if 0 <= float(chance) <= 1:
            return name.strip(), float(chance)
    raise ArgumentTypeError(f"{text!r} is not an atom with a probability from 0 to 1, as in Rain=0.2")
