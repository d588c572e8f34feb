"""The `logic` commands on first-order sentences."""

from argparse import Namespace
from collections.abc import Callable, Sequence
from functools import partial

from kb import Formula
from kb.fol.base import FolKB
from kb.fol.parser import parse, parse_open, parse_query
from kb.fol.question import SECONDS
from kb.fol.reading import Reading, read_file
from wumpus_ui.common.messages import warn
from wumpus_ui.logic import first_order
from wumpus_ui.logic.answers import Answer, respond
from wumpus_ui.logic.inputs import names_a_file, opening, read_query, read_sentence

PROPOSITIONAL_OPTIONS = {
    "minimal": "--minimal",
    "output": "--output",
    "max_clauses": "--max-clauses",
    "max_flips": "--max-flips",
    "p": "--noise",
}


def run(name: str, arguments: Namespace) -> None:
    if name not in COMMANDS:
        raise ValueError(first_order.only_propositional(f"logic {name}"))
    for option, flag in PROPOSITIONAL_OPTIONS.items():
        if getattr(arguments, option, None):
            raise ValueError(f"{flag} is for propositional logic only. Leave it out.")
    COMMANDS[name](arguments)


def ask(arguments: Namespace) -> None:
    answer(first_order.ask if arguments.inputs[:-1] else first_order.validity, arguments)


def prove(arguments: Namespace) -> None:
    answer(partial(first_order.prove, form=arguments.format), arguments)


def why(arguments: Namespace) -> None:
    answer(first_order.why, arguments)


def find(arguments: Namespace) -> None:
    answer(partial(first_order.find, limit=arguments.limit), arguments, parse_open)


def trace(arguments: Namespace) -> None:
    if arguments.method not in first_order.CHAINING:
        raise ValueError(first_order.only_propositional(f"trace {arguments.method}"))
    form = None if arguments.json else arguments.format
    answer(
        partial(first_order.traced, arguments.method, form=form, limit=arguments.limit), arguments, parse_open
    )


def cnf(arguments: Namespace) -> None:
    sentences = build_fol_kb(arguments.inputs, arguments.timeout).sentences
    respond(lambda: first_order.cnf(sentences, arguments.format), as_json=arguments.json)


COMMANDS = {"ask": ask, "prove": prove, "why": why, "trace": trace, "cnf": cnf}


def answer(
    question: Callable[[FolKB, Formula], Answer], arguments: Namespace, read: Reading = parse_query
) -> None:
    def work() -> Answer:
        kb = build_fol_kb(arguments.inputs[:-1], arguments.timeout)
        return question(kb, read_query(arguments.inputs[-1], lambda text: read(text, kb.signature)))

    respond(work, as_json=arguments.json)


def build_fol_kb(sources: Sequence[str], timeout: float | None) -> FolKB:
    """Tell a new KB the files, and then the sentences."""
    files = [source for source in sources if names_a_file(source)]
    kb = FolKB(timeout=SECONDS if timeout is None else timeout)
    for file in files:
        tell_file(kb, file)
    read = partial(parse, signature=kb.signature)
    kb.tell(
        *(
            read_sentence(text, f"sentence {n}", read)
            for n, text in enumerate(sources, 1)
            if text not in files
        )
    )
    return kb


def tell_file(kb: FolKB, file: str) -> None:
    with opening(file):
        sentences = read_file(file, kb.signature)
    if not sentences:
        warn(f"{file} holds no sentences.")
    kb.tell(*sentences)
