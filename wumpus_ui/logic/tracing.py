"""The command `logic trace`: one of the textbook's procedures, step by step."""

from argparse import Namespace
from random import randrange
from typing import TYPE_CHECKING, Any

from kb import KB, Formula
from kb.syntax.confusions import atom_warnings
from kb.textbook.errors import Advice, ProcedureError, TooManySteps
from wumpus_ui.logic.answers import cautions, only_propositional, refuse_sorts
from wumpus_ui.logic.commands import put
from wumpus_ui.logic.inputs import names_a_file
from wumpus_ui.logic.methods import METHODS, Run, run
from wumpus_ui.logic.replies import Reply, written

if TYPE_CHECKING:
    from kb import FolKB

FLAGS = {  # of the options that only some methods take
    "limit": "--limit",
    "successful": "--successful",
    "depth_first": "--depth-first",
    "max_steps": "--max-steps",
    "max_clauses": "--max-clauses",
    "max_flips": "--max-flips",
    "p": "--noise",
}
IN_COMMANDS = Advice("logic ask", "logic ask or find", "logic prove", "--max-clauses", "--max-steps")
ROWS_SO_FAR = 500  # the most that are written of one block of a trace that was stopped


def trace(arguments: Namespace) -> None:
    name, method = arguments.method, METHODS[arguments.method]
    if arguments.format == "dot" and not method.has_graph:
        drawn = ", ".join(name for name, method in METHODS.items() if method.has_graph)
        raise ValueError(f"{name} has no graph. --format dot is for {drawn} and logic prove.")
    if not 0 <= (arguments.p or 0) <= 1:
        raise ValueError(f"--noise is a probability, from 0 to 1, not {arguments.p:g}.")
    form = None if arguments.json else arguments.format
    options = {option: getattr(arguments, option) for option in ("seed", *FLAGS)}
    has_query = None if method.seeks_a_model and names_a_file(arguments.inputs[-1]) else True
    put(
        lambda kb, query: traced(name, kb, query, form, **options),
        arguments,
        has_query=has_query,
        finding=True,
    )


def traced(
    name: str,
    kb: "KB | FolKB",
    query: Formula | None,
    form: str | None = "text",
    advice: Advice = IN_COMMANDS,
    **options: Any,
) -> Reply:
    """Run a procedure, and give its work in one written form, or for None as data. It may be very long."""
    options = {option: value for option, value in options.items() if value is not None and value is not False}
    check_options(name, kb, options)
    try:
        result = run(METHODS[name], kb, query, **{"seed": randrange(10**6)} | options)
    except ProcedureError as error:
        raise ValueError(error.worded(advice)) from None
    if isinstance(kb, KB):
        warnings = atom_warnings(kb.atoms, () if query is None else query.atoms)
    else:
        assert query is not None
        if (lines := kb.reading.declared.lines()) and not result.stopped and differs(result, kb, query):
            cause = (
                f"the textbook's procedures ignore `{lines[-1]}`, so this trace would give another answer."
            )
            raise ValueError(f"{cause} Use {advice.ask_first_order}.")
        warnings = cautions(kb, query)
    failure = ValueError(result.stopped.worded(advice)) if result.stopped else None
    if form is None:
        return Reply([], {"method": name} | result.to_dict(), warnings, failure)
    return Reply(written(result.trace if form == "dot" else to_write(result), form), {}, warnings, failure)


def differs(result: Run, kb: "FolKB", query: Formula) -> bool:
    """Say whether a finished trace ends otherwise than the KB, which heeds its declarations, answers."""
    from kb.syntax.first_order.formulas import Exists, free_variables  # which takes a while to load

    trace, names = result.trace, free_variables(query)
    if bool(trace) != kb.ask(Exists.over(names, query)):
        return True
    if not (names and getattr(trace, "complete", False)):
        return False
    given = {(*answer.values(),) for answer in trace.answers}
    return len(kb.find(query, len(given) + 1)) > len(given)


def check_options(name: str, kb: "KB | FolKB", options: dict[str, Any]) -> None:
    refuse_sorts(kb, "trace")
    if METHODS[name].procedure(kb) is None:
        raise ValueError(only_propositional(f"trace {name}"))
    for option, flag in FLAGS.items():
        if option in options and option not in METHODS[name].options:
            raise ValueError(f"{flag} does not apply to {name}. Leave it out.")
    if "limit" in options and isinstance(kb, KB):
        raise ValueError(
            "--limit is for a first-order query with variables. Add --first-order, or leave it out."
        )
    if "max_steps" in options and "depth_first" not in options:
        raise ValueError("--max-steps is the limit of --depth-first. Give both, or leave it out.")


def to_write(result: Run) -> object:
    """Of a trace that was stopped, only the start is worth reading, unless the user chose its length."""
    if result.stopped is None or isinstance(result.stopped, TooManySteps):
        return result.document()
    return result.document().abridged(ROWS_SO_FAR)
