"""The commands `logic ask`, `prove`, `why`, `find`, `count`, `cnf` and `table`."""

from argparse import Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from kb import KB, Atom
from kb.files.sentences import DIMACS_SUFFIXES
from kb.files.text import content_suffix
from wumpus_ui.common.outputs import check_outputs
from wumpus_ui.logic import answers, counts
from wumpus_ui.logic.answers import Reply, propositional, respond
from wumpus_ui.logic.inputs import names_a_file, pose, pose_sources, read_sources, typed, variables_note

PROPOSITIONAL_OPTIONS = {
    "minimal": "--minimal",
    "output": "--output",
    "max_clauses": "--max-clauses",
    "max_flips": "--max-flips",
    "p": "--noise",
}


def ask(arguments: Namespace) -> None:
    def question(kb: Any, query: Any) -> Reply:
        is_alone = len(arguments.inputs) == 1 and not kb.sentences
        answer: Reply = (answers_for(kb).validity if is_alone else answers_for(kb).ask)(kb, query)
        return answer

    put(question, arguments)


def why(arguments: Namespace) -> None:
    put(lambda kb, query: answers_for(kb).why(kb, query), arguments)


def prove(arguments: Namespace) -> None:
    def question(kb: Any, query: Any) -> Reply:
        options = {"full": arguments.full, "as_data": arguments.json} if isinstance(kb, KB) else {}
        answer: Reply = answers_for(kb).prove(kb, query, arguments.format, **options)
        return answer

    put(question, arguments)


def find(arguments: Namespace) -> None:
    arguments.first_order = True
    put(lambda kb, query: answers_for(kb).find(kb, query, arguments.limit), arguments, finding=True)


def count(arguments: Namespace) -> None:
    def work() -> Reply:
        query = None if arguments.probability is None else typed(arguments.probability, "query")
        problem, kb = pose_sources(read_sources(arguments.inputs), query, arguments)
        weights = {Atom(name).name: chance for name, chance in arguments.weight or ()}
        return counts.count(propositional(kb, "logic count"), problem.query, weights)

    respond(work, as_json=arguments.json)


def cnf(arguments: Namespace) -> None:
    if arguments.output is None:
        options = {"minimal": True} if arguments.minimal else {}
        put(
            lambda kb, _: answers_for(kb).cnf(kb.sentences, form=arguments.format, **options),
            arguments,
            has_query=False,
        )
        return
    if arguments.minimal or arguments.format != "text":
        option = "--minimal" if arguments.minimal else "--format"
        raise ValueError(f"{option} is for reading, and --output for solvers. Give one of them.")
    if content_suffix(arguments.output) not in DIMACS_SUFFIXES:
        raise ValueError(f"cannot write {arguments.output}: a DIMACS file's name ends in .cnf or .dimacs.")
    check_outputs([arguments.output], inputs=map(Path, filter(names_a_file, arguments.inputs)))
    put(lambda kb, _: answers.save(kb, arguments.output), arguments, has_query=False)


def table(arguments: Namespace) -> None:
    def question(kb: Any, _: None) -> Reply:
        return answers.table(propositional(kb, "logic table"), as_data=arguments.json, form=arguments.format)

    put(question, arguments, has_query=False)


def answers_for(kb: object) -> ModuleType:
    if isinstance(kb, KB):
        return answers
    from wumpus_ui.logic import first_order  # which takes a while to load

    return first_order


def put(
    question: Callable[[Any, Any], Reply],
    arguments: Namespace,
    *,
    has_query: bool | None = True,
    finding: bool = False,
) -> None:
    """Read the inputs once, put the question to their KB with their query, and print the answer."""

    def work() -> Reply:
        problem, kb = pose(arguments.inputs, arguments, has_query=has_query, finding=finding)
        for option, flag in PROPOSITIONAL_OPTIONS.items():
            if problem.is_first_order and getattr(arguments, option, None):
                raise ValueError(f"{flag} is for propositional logic only. Leave it out.")
        is_text = getattr(arguments, "format", "text") == "text" and not arguments.json
        return with_note(question(kb, problem.query), problem.taken_as_variables, in_words=is_text)

    respond(work, as_json=arguments.json)


def with_note(answer: Reply, variables: Sequence[str], *, in_words: bool) -> Reply:
    """Say which free names were taken for variables. Output for another program has it as a warning."""
    if not variables:
        return answer
    note, data = variables_note(variables), answer.data | {"for_all": [*variables]}
    if in_words:
        return Reply([*answer.lines, [(note, "")]], data, answer.warnings)
    return Reply(answer.lines, data, [*answer.warnings, note])
