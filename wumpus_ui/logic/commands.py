"""The commands `logic ask`, `prove`, `why`, `count`, `cnf` and `table`."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

from kb import KB, Atom, ParseError
from kb.files.sentences import DIMACS_SUFFIXES
from kb.files.text import content_suffix
from wumpus_ui.common.outputs import check_outputs
from wumpus_ui.logic import answers, counts
from wumpus_ui.logic.answers import Answer, respond
from wumpus_ui.logic.inputs import build_kb, is_first_order, names_a_file, read_query, with_hint


def in_either_logic(command: Callable[[Namespace], None]) -> Callable[[Namespace], None]:
    """Whatever propositional logic can read keeps its meaning there, unless --first-order is given."""

    def run(arguments: Namespace) -> None:
        if not arguments.first_order:
            try:
                command(arguments)
                return
            except ParseError as error:
                if not is_first_order(arguments.inputs, error):
                    raise with_hint(error) from None
        from wumpus_ui.logic import first_order_commands  # which takes a while to load

        first_order_commands.run(command.__name__, arguments)

    return run


def answer_query(question: Callable[..., Answer], arguments: Namespace, **options: object) -> None:
    *sources, text = arguments.inputs
    query = read_query(text)
    answer(lambda kb: question(kb, query, **options), sources, arguments)


@in_either_logic
def why(arguments: Namespace) -> None:
    answer_query(answers.why, arguments)


@in_either_logic
def ask(arguments: Namespace) -> None:
    answer_query(answers.ask if arguments.inputs[:-1] else answers.validity, arguments)


@in_either_logic
def prove(arguments: Namespace) -> None:
    answer_query(answers.prove, arguments, form=arguments.format, full=arguments.full, as_data=arguments.json)


@in_either_logic
def count(arguments: Namespace) -> None:
    query = None if arguments.probability is None else read_query(arguments.probability)
    weights = {Atom(name).name: chance for name, chance in arguments.weight or ()}
    answer(lambda kb: counts.count(kb, query, weights), arguments.inputs, arguments)


@in_either_logic
def cnf(arguments: Namespace) -> None:
    if arguments.output is None:
        convert = partial(answers.cnf, minimal=arguments.minimal, form=arguments.format)
        answer(lambda kb: convert(kb.sentences), arguments.inputs, arguments)
        return
    if arguments.minimal or arguments.format != "text":
        option = "--minimal" if arguments.minimal else "--format"
        raise ValueError(f"{option} is for reading, and --output for solvers. Give one of them.")
    if content_suffix(arguments.output) not in DIMACS_SUFFIXES:
        raise ValueError(f"cannot write {arguments.output}: a DIMACS file's name ends in .cnf or .dimacs.")
    check_outputs([arguments.output], inputs=map(Path, filter(names_a_file, arguments.inputs)))
    answer(lambda kb: answers.save(kb, arguments.output), arguments.inputs, arguments)


@in_either_logic
def table(arguments: Namespace) -> None:
    answer(partial(answers.table, as_data=arguments.json, form=arguments.format), arguments.inputs, arguments)


def answer(question: Callable[[KB], Answer], sources: list[str], arguments: Namespace) -> None:
    respond(lambda: question(build_kb(sources, arguments.engine, arguments.timeout)), as_json=arguments.json)
