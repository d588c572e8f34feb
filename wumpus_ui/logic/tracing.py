"""The command `logic trace`: one of the textbook's procedures, step by step."""

from argparse import Namespace
from random import randrange
from typing import TYPE_CHECKING, Any

import kb as library
from kb import KB, Formula, backward_chain, dpll, forward_chain, pl_resolution, walksat
from kb.output.documents import Document, Paragraph, notation
from kb.syntax.confusions import atom_warnings
from kb.textbook.model_checking import ModelChecking
from kb.textbook.traces import Search, Walk, verdict
from wumpus_ui.logic.answers import cautions, only_propositional
from wumpus_ui.logic.commands import put
from wumpus_ui.logic.inputs import names_a_file
from wumpus_ui.logic.replies import Reply, written

if TYPE_CHECKING:
    from kb import FolKB

METHODS: dict[str, tuple[Any, list[str]]] = {  # each one's procedure, and the options that only it takes
    "tt": (ModelChecking, []),
    "resolution": (pl_resolution, ["max_clauses"]),
    "dpll": (dpll, []),
    "walksat": (walksat, ["seed", "max_flips", "p"]),
    "forward": (forward_chain, []),
    "backward": (backward_chain, []),
}
CHAINING = {"forward": "fol_fc_ask", "backward": "fol_bc_ask"}  # these load on first use
SEARCHES = "dpll", "walksat"  # these look for a model, so they need no query
DRAWN = "dpll", "forward", "backward"
OWN_OPTIONS = {"max_clauses": "--max-clauses", "max_flips": "--max-flips", "p": "--noise"}
COMMAND_LINE_WORDS = {"KB.ask": "logic ask", "KB.prove": "logic prove", "max_clauses": "--max-clauses"}


def trace(arguments: Namespace) -> None:
    method = arguments.method
    if arguments.format == "dot" and method not in DRAWN:
        raise ValueError(f"{method} has no graph. --format dot is for {', '.join(DRAWN)} and logic prove.")
    for name, flag in OWN_OPTIONS.items():
        if getattr(arguments, name) is not None and name not in METHODS[method][1]:
            raise ValueError(f"{flag} does not apply to {method}. Leave it out.")
    if not 0 <= (arguments.p or 0) <= 1:
        raise ValueError(f"--noise is a probability, from 0 to 1, not {arguments.p:g}.")
    form = None if arguments.json else arguments.format
    options = {name: getattr(arguments, name) for name in ("seed", "limit", *OWN_OPTIONS)}
    has_query = None if method in SEARCHES and names_a_file(arguments.inputs[-1]) else True
    put(
        lambda kb, query: traced(method, kb, query, form, **options),
        arguments,
        has_query=has_query,
        finding=True,
    )


def traced(
    method: str, kb: "KB | FolKB", query: Formula | None, form: str | None = "text", **options: Any
) -> Reply:
    """Run a procedure, and give its work in one written form, or for None as data. It may be very long."""
    if not isinstance(kb, KB):
        return chained(method, kb, query, form, options.get("limit"))
    if options.get("limit"):
        raise ValueError(
            "--limit is for a first-order query with variables. Add --first-order, or leave it out."
        )
    procedure, wanted = METHODS[method]
    options = {name: options[name] for name in wanted if options.get(name) is not None}
    if "seed" in wanted:
        options.setdefault("seed", randrange(10**6))
    try:
        if method in SEARCHES:
            work = procedure(kb, [] if query is None else ~query, timeout=kb.timeout, **options)
        else:
            work = procedure(kb, query, timeout=kb.timeout, **options)
    except ValueError as error:
        message = str(error)
        for python, words in COMMAND_LINE_WORDS.items():
            message = message.replace(python, words)
        raise ValueError(message) from None
    warnings, seed = atom_warnings(kb.atoms, () if query is None else query.atoms), options.get("seed")
    if form is None:
        data = {"method": method, "query": None if query is None else str(query), "seed": seed}
        if method in SEARCHES:
            data["entailed"] = None if query is None else entailed(work)
        return Reply([], data | work.to_dict(), warnings)
    if method in SEARCHES and form != "dot":
        work = as_refutation(work, query, seed)
    return Reply(written(work, form), {}, warnings)


def chained(method: str, kb: "FolKB", query: Formula | None, form: str | None, limit: int | None) -> Reply:
    if method not in CHAINING:
        raise ValueError(only_propositional(f"trace {method}"))
    work = getattr(library, CHAINING[method])(
        kb, query, timeout=kb.timeout, **{"limit": limit} if limit else {}
    )
    if form is None:
        return Reply([], {"method": method} | work.to_dict(), cautions(kb, query))
    return Reply(written(work, form), {}, cautions(kb, query))


def entailed(search: Search | Walk) -> bool | None:
    """A model of the sentences and the negated query is a counterexample. Giving up shows nothing."""
    return None if isinstance(search, Walk) and search.gave_up else not search


def as_refutation(search: Search | Walk, query: Formula | None, seed: int | None) -> Document:
    """Say what is searched for, and what the outcome means for the query."""
    aim = "Search for a model of the sentences" + ("" if query is None else f" and {notation(~query)}")
    opening = Paragraph(aim if seed is None else f"{aim}, with seed {seed}")
    if query is None:
        return Document(opening, search.document())
    follows = entailed(search)
    meaning = (
        f"Whether {notation(query)} follows is left open" if follows is None else verdict(query, follows)
    )
    return Document(opening, search.document(), Paragraph(meaning))
