"""The grammar of the `logic` commands."""

from __future__ import annotations

import re
from argparse import SUPPRESS, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from wumpus_ui.common import arguments as a

SOURCES = "a .kb, .pl or DIMACS file, a .csv table, or a sentence in quotes"
# The other commands are in commands.py.
MODULES = {
    "repl": "repl",
    "trace": "tracing",
    "grade": "grading",
    "explain": "explaining",
    "compare": "comparing",
}
DEFAULTS = {"engine": "sat", "timeout": None, "names": None, "closed_world": False, "unique_names": False}
CLASS = 'rules.kb "Wet" submissions/ --csv marks.csv'
SYLLOGISM = '"forall x. Man(x) -> Mortal(x)" "Man(Socrates)" "Mortal(Socrates)"'
EXAMPLES = {
    "ask": ['rules.kb "Wet"', '"Rain -> Wet" "Rain" "Wet"', '"A | ~A"      (is it valid?)', SYLLOGISM],
    "find": [
        '"Man(x) -> Mortal(x)" "Man(Socrates)" "Mortal(x)"',
        'family.kb "Ancestor(x, y)" --limit 10',
        'rules.kb Parent.csv "Sibling(x, y)" --closed-world --csv siblings.csv',
    ],
    "prove": [
        '"Rain -> Wet" "Rain" "Wet"',
        'rules.kb "Wet" --format latex',
        '"A -> B" "~A | B" --style natural',
    ],
    "why": ['rules.kb "Wet"', "rules.kb false      (which sentences clash?)"],
    "explain": ["zebra.kb", 'rules.kb "Wet" --format latex', '"Rain -> Wet" "Rain" ""      (no query)'],
    "trace": [
        'dpll "A | B" "A -> B" "B"',
        'resolution rules.kb "Wet" --format latex',
        "walksat puzzle.cnf",
        'backward family.kb "Ancestor(x, Ann)" --depth-first',
    ],
    "cnf": ['"B1,1 <=> P1,2 | P2,1"', "rules.kb --output rules.cnf"],
    "dnf": ['"A -> B" "B -> C" "C -> ~A"'],
    "table": ['"A -> B" "~B -> ~A"', '"~(A & B) | C" --subformulas'],
    "count": ["puzzle.cnf", '"P1 | P2" --probability P1 --weight P1=0.2 --weight P2=0.2'],
    "models": ["queens.kb --limit 1", '"A | B" "A -> C"'],
    "facts": ["cave.kb", '"Rain -> Wet" "Rain"'],
    "repl": ["", "rules.kb"],
    "solve": [
        "test.txt --method fc",
        "input.txt --check output.txt",
        "coffee.txt --format fer",
        "PUZ001+1.p",
    ],
    "grade": ['rules.kb "Wet" proof.txt', '"Rain -> Wet" "Rain" "Wet" proof.txt', CLASS],
    "compare": [
        '"Wet -> Rain" "Rain -> Wet"',
        '"exists x. Cat(x) -> Black(x)" "exists x. Cat(x) & Black(x)"',
        '"Married(Bob, Ann)" "Married(Ann, Bob)" family.kb',
    ],
    "mark": ["week3.toml class/ --csv marks.csv --feedback returned/", "week3.toml mine.txt"],
    "exercise": ["knights", "resolution --steps 4 --count 30 --seed 1 --format latex --output week3"],
}
NEGATED = re.compile(r"-\w*\(")
METHODS = ["tt", "resolution", "dpll", "walksat", "forward", "backward"]
METHOD = a.value("method", "METHOD", str.lower, ", ".join(METHODS), choices=METHODS)


class LogicParser(a.Parser):
    """Lets options stand between the inputs, as in `ask rules.kb --json Wet`."""

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> tuple[Namespace, list[str]]:  # type: ignore[override]
        # A space keeps a sentence such as -P(x) from being taken for an option.
        args = args and [f" {word}" if NEGATED.match(word) else word for word in args]
        arguments, rest = super().parse_known_args(args, namespace)
        if "inputs" not in arguments:
            return arguments, rest
        arguments.inputs += [word for word in rest if not word.startswith("-")]
        return arguments, [word for word in rest if word.startswith("-")]


def command(name: str, purpose: str, *options: a.Part, inputs: str = "SOURCE ...", last: str = "") -> a.Part:
    return a.command(
        name,
        purpose,
        f"{purpose[0].upper()}{purpose[1:]}.",
        a.runs(f"logic.{MODULES.get(name, 'commands')}:{name}", **DEFAULTS),
        *([METHOD] if name == "trace" else []),
        a.value("inputs", "SOURCE", str, SOURCES + last, nargs="*" if name == "repl" else "+"),
        *options,
        usage=f"%(prog)s {inputs} [options]",
        epilog=examples(EXAMPLES[name]),
        formatter_class=RawDescriptionHelpFormatter,
    )


def examples(lines: list[str]) -> str:
    return "\n".join(["examples:", *(f"  %(prog)s {line}".rstrip() for line in lines)])


def weight(text: str) -> tuple[str, float]:
    name, _, chance = text.rpartition("=")
    with suppress(ValueError):
        if 0 <= float(chance) <= 1:
            return name.strip(), float(chance)
    raise ArgumentTypeError(f"{text!r} is not an atom with a probability from 0 to 1, as in Rain=0.2")


SECONDS = partial(a.seconds, allow_inf=True)
TIMEOUT = a.value("--timeout", "SECONDS", SECONDS, "give up on a question after this long")
FIRST_ORDER = a.flag("--first-order", "read variables and terms, even if the text does not call for that")
CONVENTIONS = ["textbook", "logic", "prolog"]
FREE_NAMES = "which free names are variables: any in lower case, u to z, or any with a capital"
FREE_NAMES += " (default: as the text shows)"
NAMES = a.value("--names", "|".join(CONVENTIONS), str.lower, FREE_NAMES, choices=CONVENTIONS)
REFUSED = a.flag("--first-order", SUPPRESS)  # so that the command can say why it does not apply
WORLD = (
    a.flag("--unique-names", "take different constants to be different things"),
    a.flag("--closed-world", "the same, and take an atom to be false unless the facts and rules give it"),
)
REASONING = a.ENGINE, TIMEOUT, a.JSON, FIRST_ORDER, NAMES, *WORLD
ANSWERS = a.value("--csv", "FILE", Path, "save a row for each answer, for a spreadsheet, instead")
LIMIT = a.value("--limit", "N", a.positive, "stop at this many answers")
MODELS = a.value("--limit", "N", a.positive, "show this many (default: 20, or 3 with sorts)")
FORMAT = a.choice("--format", ["text", "markdown", "latex", "dot"], default="text")
ON_PAPER = a.choice("--format", ["text", "markdown", "latex"], default="text")
TRACING = (
    FIRST_ORDER,
    NAMES,
    a.value("--limit", "N", a.positive, "first-order chaining: stop at this many answers"),
    a.flag("--successful", "chaining and resolution: show only the steps that lead to the proof"),
    a.flag("--depth-first", "backward: search as the textbook's figure does, which can loop"),
    a.value("--max-steps", "N", a.positive, "with --depth-first: stop after this many steps (default: 200)"),
    a.SEED,
    a.value("--max-clauses", "N", a.positive, "resolution: give up past this many clauses (default: 10000)"),
    a.value("--max-flips", "N", a.natural, "walksat: give up after this many flips (default: 10000)"),
    a.value("--noise", "P", float, "walksat: the probability p of a random flip (default: 0.5)", dest="p"),
)
FULL = a.flag("--full", "write every step of a long proof, in place of its lemmas")
STYLE = a.choice("--style", ["resolution", "natural"], default="resolution")
START = a.value("--continue", "FILE", Path, "natural: go on from the lines in this file", dest="start")
PROVING = STYLE, FORMAT, FULL, START
SUBFORMULAS = a.flag("--subformulas", "add a column for each part of a sentence")
MINIMAL = a.flag("--minimal", "also give a minimal CNF and DNF")
OUTPUT = a.value("--output", "FILE.cnf", Path, "save the clauses as DIMACS instead")
PRIOR = "an atom's probability beforehand (default: 0.5); give it once for each atom"
QUERY = a.value("--probability", "QUERY", str, "also give the probability of this query")
WEIGHING = (
    a.ENGINE,
    TIMEOUT,
    a.JSON,
    REFUSED,
    QUERY,
    a.value("--weight", "ATOM=P", weight, PRIOR, action="append"),
)

question = partial(command, inputs="[SOURCE ...] QUERY", last="; the last one is the query")
tracing = partial(question, inputs="METHOD [SOURCE ...] QUERY")
LAST_TWO = "; the last two are the query and the file with the proof, or a folder of proofs"
MARKS = a.value("--csv", "FILE", Path, "save a row for each proof, for a spreadsheet")
grading = partial(command, inputs="[SOURCE ...] QUERY PROOF|FOLDER", last=LAST_TWO)
SOLVE = a.command(
    "solve",
    "answer a course's homework files as the course asks, or check your output",
    "Read a course's input files, query included, and print exactly the course's output.",
    a.runs("logic.solving:solve"),
    a.value("inputs", "FILE", str, "the files, in the order in which the course gives them", nargs="+"),
    a.value("--format", "NAME", str.lower, "uta, swinburne, hcmus, usc, fer or tptp; fer must be named"),
    a.value("--method", "NAME", str.lower, "for swinburne: tt (the default), fc or bc"),
    a.value("--check", "OUTPUT", str, "name the first real difference in this output instead"),
    TIMEOUT,
    a.JSON,
    epilog=examples(EXAMPLES["solve"]),
    formatter_class=RawDescriptionHelpFormatter,
)

MARK = a.command(
    "mark",
    "mark a class's answers to a sheet of questions, or check your own",
    "Mark a file for each student, in which the answers stand under the questions' numbers.",
    a.runs("logic.assignments:mark"),
    a.value("assignment", "ASSIGNMENT.toml", Path, "the questions, with their points"),
    a.value("place", "FOLDER", Path, "a folder with a file for each student, or one file"),
    a.value("--csv", "FILE", Path, "save a row of marks for each student, for a spreadsheet"),
    a.value("--feedback", "FOLDER", Path, "save a file of feedback for each student there"),
    a.value("--gradescope", "FILE", Path, "save Gradescope's results.json for one submission"),
    a.JSON,
    epilog=examples(EXAMPLES["mark"]),
    formatter_class=RawDescriptionHelpFormatter,
)


def exercise(kinds: dict[str, str]) -> a.Part:
    return a.command(
        "exercise",
        "write a sheet of exercises, and a key with worked solutions",
        "Write different exercises of equal difficulty: a sheet, and a key with worked solutions.",
        a.runs("logic.exercises:exercise", kinds=kinds),
        a.value("kind", "KIND", str.lower, f"one of {', '.join(kinds)}", choices=list(kinds)),
        a.value("--count", "N", a.positive, "how many exercises", 5),
        a.value("--steps", "N", a.positive, "for resolution: the steps of the shortest proof (default: 5)"),
        a.SEED,
        a.choice("--format", ["markdown", "latex"], default="markdown"),
        a.value("--output", "FOLDER", Path, "save the sheet, the key and the assignment there"),
        a.JSON,
        epilog=examples(EXAMPLES["exercise"]),
        formatter_class=RawDescriptionHelpFormatter,
    )


def logic(kinds: dict[str, str]) -> a.Part:
    """`kinds` name the modules that draw exercises. Each is imported only if it is asked for."""
    return a.command(
        "logic",
        "ask, prove, count and grade in propositional and first-order logic",
        "Reason about sentences of propositional or first-order logic, from files or given in quotes.",
        a.runs("linked:open_workbench"),
        a.value("--gui", "FILE", str, "open the workbench in the browser", nargs="?", const=""),
        a.commands(
            question(
                "ask", "say whether a query follows, and show a counterexample if it does not", *REASONING
            ),
            question("prove", "prove a query by resolution or natural deduction", *REASONING, *PROVING),
            question("why", "list the sentences that a query follows from, with none to spare", *REASONING),
            question(
                "find",
                "list the values of a query's variables for which it follows",
                LIMIT,
                TIMEOUT,
                a.JSON,
                ANSWERS,
                FIRST_ORDER,
                NAMES,
                *WORLD,
            ),
            command(
                "explain",
                "reach a query, or every literal that follows, in small steps",
                ON_PAPER,
                *REASONING,
                inputs="SOURCE ... [QUERY]",
                last="; a sentence at the end is the query",
            ),
            tracing("trace", "show a textbook procedure at work", TIMEOUT, a.JSON, FORMAT, *TRACING),
            command(
                "cnf",
                "convert sentences to CNF, stage by stage",
                a.JSON,
                ON_PAPER,
                MINIMAL,
                OUTPUT,
                FIRST_ORDER,
                NAMES,
            ),
            command(
                "dnf", "convert the sentences together to DNF, stage by stage", a.JSON, ON_PAPER, REFUSED
            ),
            command("table", "print a truth table", a.JSON, ON_PAPER, SUBFORMULAS, REFUSED),
            command("models", "list the models", MODELS, ON_PAPER, *REASONING),
            command("facts", "list the literals that follow", *REASONING),
            command("count", "count the models, or weigh them to give probabilities", *WEIGHING),
            command(
                "repl",
                "tell and ask at a prompt",
                a.ENGINE,
                TIMEOUT,
                FIRST_ORDER,
                NAMES,
                *WORLD,
                inputs="[SOURCE ...]",
            ),
            SOLVE,
            grading(
                "grade",
                "check a resolution proof or a derivation, or mark a class",
                a.JSON,
                MARKS,
                FIRST_ORDER,
                NAMES,
            ),
            command(
                "compare",
                "say whether an answer means the same as its key, and show a world where they differ",
                a.JSON,
                ON_PAPER,
                FIRST_ORDER,
                NAMES,
                WORLD[0],
                inputs="ANSWER KEY [BACKGROUND ...]",
                last="; the first two are the answer and the key",
            ),
            exercise(kinds),
            MARK,
            parser_class=LogicParser,
            required=False,
        ),
        epilog=examples([f"{name} {lines[0]}" for name, lines in EXAMPLES.items()]),
        formatter_class=RawDescriptionHelpFormatter,
    )
