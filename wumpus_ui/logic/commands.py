"""The commands `logic ask`, `prove`, `why`, `find`, `models`, `facts`, `count`, `cnf`, `dnf` and `table`.

A command imports what it alone needs, so that the others start sooner.
"""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kb import KB, Atom, Formula
from kb.files.sentences import DIMACS_SUFFIXES
from kb.files.text import content_suffix
from kb.syntax.problem import Problem
from wumpus_ui.common.outputs import check_outputs
from wumpus_ui.common.text import counted, styled
from wumpus_ui.logic import answers, solutions
from wumpus_ui.logic.answers import finite, propositional, refuse_sorts
from wumpus_ui.logic.inputs import (
    declared_by,
    names_a_file,
    pose,
    pose_sources,
    read_sources,
    typed,
    variables_note,
)
from wumpus_ui.logic.replies import Reply, respond

if TYPE_CHECKING:
    from kb import FolKB

PROPOSITIONAL_OPTIONS = {
    "minimal": "--minimal",
    "output": "--output",
    "max_flips": "--max-flips",
    "p": "--noise",
}


def ask(arguments: Namespace) -> None:
    def question(kb: "KB | FolKB", query: Formula) -> Reply:
        is_alone = len(arguments.inputs) == 1 and not kb.sentences and not declared_by(arguments)
        return answers.validity(kb, query) if is_alone else answers.ask(kb.decide(query))

    put(question, arguments)


def why(arguments: Namespace) -> None:
    put(lambda kb, query: answers.why(kb.decide(query)), arguments)


def prove(arguments: Namespace) -> None:
    if arguments.style == "natural":
        from wumpus_ui.logic import natural  # which loads the grader

        put(partial(natural.prove, arguments=arguments), arguments)
        return
    if arguments.start:
        raise ValueError("--continue is for Fitch proofs. Add --style natural.")
    view = partial(answers.prove, form=arguments.format, full=arguments.full, as_data=arguments.json)
    put(lambda kb, query: view(kb.decide(query)), arguments)


def find(arguments: Namespace) -> None:
    arguments.first_order = True
    check_outputs([arguments.csv], inputs=map(Path, filter(names_a_file, arguments.inputs)))
    view = partial(find_and_save, path=arguments.csv) if arguments.csv else answers.find
    put(partial(view, limit=arguments.limit), arguments, finding=True)


def find_and_save(kb: "FolKB", query: Formula, limit: int | None, path: Path) -> Reply:
    """Save a table with a column for each variable. It can be read again as a SOURCE."""
    from kb.files.tables import cell_of  # these take a while to load
    from kb.syntax.first_order.formulas import free_variables
    from wumpus_ui.common.spreadsheets import check_table, save_table

    check_table(path, columns := [*map(str, free_variables(query))])
    reply = answers.find(kb, query, limit)
    found = reply.data["answers"]
    save_table(path, columns, ([cell_of(answer[name]) for name in columns] for answer in found))
    more = "" if reply.data["complete"] else ". There may be more."
    lines = styled([f"saved {counted(len(found), 'answer')} in {path}{more}"])
    return replace(reply, lines=lines, data=reply.data | {"file": str(path)})


def models(arguments: Namespace) -> None:
    view = partial(solutions.models, limit=arguments.limit, form=arguments.format)
    put(lambda kb, _: view(finite(kb, "logic models")), arguments, has_query=False)


def facts(arguments: Namespace) -> None:
    put(lambda kb, _: solutions.facts(finite(kb, "logic facts")), arguments, has_query=False)


def count(arguments: Namespace) -> None:
    from wumpus_ui.logic import counts

    def work() -> Reply:
        query = None if arguments.probability is None else typed(arguments.probability, "query")
        problem, kb = pose_sources(read_sources(arguments.inputs), query, arguments)
        weights = {Atom(name).name: chance for name, chance in arguments.weight or ()}
        return counts.count(finite(kb, "logic count"), problem.query, weights)

    respond(work, as_json=arguments.json)


def cnf(arguments: Namespace) -> None:
    from wumpus_ui.logic import conversions

    if arguments.output is None:
        view = partial(conversions.cnf, minimal=arguments.minimal, form=arguments.format)
        put(lambda kb, _: view(kb), arguments, has_query=False)
        return
    if arguments.minimal or arguments.format != "text":
        option = "--minimal" if arguments.minimal else "--format"
        raise ValueError(f"{option} is for reading, and --output for solvers. Give one of them.")
    if content_suffix(arguments.output) not in DIMACS_SUFFIXES:
        raise ValueError(f"cannot write {arguments.output}: a DIMACS file's name ends in .cnf or .dimacs.")
    check_outputs([arguments.output], inputs=map(Path, filter(names_a_file, arguments.inputs)))
    put(lambda kb, _: answers.save(kb, arguments.output), arguments, has_query=False)


def dnf(arguments: Namespace) -> None:
    from wumpus_ui.logic import conversions

    def question(kb: Any, _: None) -> Reply:
        return conversions.dnf(propositional(kb, "logic dnf"), form=arguments.format)

    put(question, arguments, has_query=False)


def table(arguments: Namespace) -> None:
    from wumpus_ui.logic import conversions

    def question(kb: Any, _: None) -> Reply:
        return conversions.table(
            propositional(kb, "logic table"),
            as_data=arguments.json,
            form=arguments.format,
            subformulas=arguments.subformulas,
        )

    put(question, arguments, has_query=False)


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
                refuse_sorts(kb, flag)
                raise ValueError(f"{flag} is for propositional logic only. Leave it out.")
        is_text = getattr(arguments, "format", "text") == "text" and not arguments.json
        return with_note(question(kb, problem.query), problem, in_words=is_text)

    respond(work, as_json=arguments.json)


def with_note(answer: Reply, problem: Problem, *, in_words: bool) -> Reply:
    """Say which free names were taken for variables. Output for another program has it as a warning."""
    if not (variables := problem.taken_as_variables):
        return answer
    note, data = variables_note(variables), answer.data | {"for_all": [*variables]}
    if in_words:
        return replace(answer, lines=[*answer.lines, [(note, "")]], data=data)
    return replace(answer, data=data, warnings=[*answer.warnings, note])
