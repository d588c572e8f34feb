"""Sentences in other forms: their CNF, their DNF and their truth table."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from kb import KB, And, Formula
from kb.files.sympy_bridge import minimal_cnf, minimal_dnf
from kb.syntax.confusions import atom_warnings
from kb.textbook.cnf_stages import Stage, Stages, cnf_stages, dnf_stages
from kb.textbook.truth_table import truth_table
from wumpus_ui.common.text import Line
from wumpus_ui.logic.answers import refuse_sorts
from wumpus_ui.logic.replies import Reply, written

if TYPE_CHECKING:
    from kb import FolKB

MINIMAL_FORMS = {"Minimal CNF": minimal_cnf, "Minimal DNF": minimal_dnf}


def converter(kb: "KB | FolKB", *more: Formula) -> Callable[[Formula], Stages]:
    """Give the conversion for a KB's sentences, in which each gets Skolem symbols of its own."""
    if isinstance(kb, KB):
        return cnf_stages
    from kb.fol.clausify import Namer  # these take a while to load
    from kb.syntax.first_order.formulas import symbols
    from kb.textbook.first_order.cnf_stages import fol_cnf_stages

    return partial(fol_cnf_stages, namer=Namer(symbols([*kb.sentences, *more])))


def cnf(kb: "KB | FolKB", *, minimal: bool = False, form: str = "text") -> Reply:
    """Convert each sentence. In words, leave out the stages that change nothing."""
    refuse_sorts(kb, "cnf")
    sentences, convert = kb.sentences, converter(kb)
    lines: list[Line] = []
    records = []
    for sentence in sentences:
        stages = convert(sentence)
        more = [Stage(title, find(sentence)) for title, find in MINIMAL_FORMS.items() if minimal]
        lines += [[], *worked(stages, more, form)]
        records.append(record(stages, more))
    atoms = [name for sentence in sentences for name in sentence.atoms]
    return Reply(lines[1:], {"sentences": records}, atom_warnings(atoms))


def dnf(kb: KB, *, form: str = "text") -> Reply:
    """Convert the sentences together. Unlike CNFs, the DNFs of two sentences do not join into one."""
    stages = dnf_stages(And.of(kb.sentences))
    return Reply(worked(stages, [], form), record(stages, []), atom_warnings(stages.sentence.atoms))


def worked(stages: Stages, more: list[Stage], form: str) -> Iterable[Line]:
    if form != "text":
        return written(stages.document(*more), form)
    shown = [*stages.worked(), *more]
    width = 2 + max(len(title) for title, _ in shown)
    return [[(title.ljust(width), "bold"), (str(formula), "")] for title, formula in shown]


def record(stages: Stages, more: list[Stage]) -> dict[str, Any]:
    steps = [{"title": title, "formula": str(formula)} for title, formula in stages]
    results = [Stage(stages.form, stages[-1].formula), *more]
    forms = {title.lower().replace(" ", "_"): str(formula) for title, formula in results}
    return {"sentence": str(stages.sentence), "stages": steps, **forms}


def table(kb: KB, *, subformulas: bool = False, as_data: bool = False, form: str = "text") -> Reply:
    """Give a truth table in words or as data, but not both: it may have a million rows."""
    truths = truth_table(kb, unused=kb.declared, subformulas=subformulas)
    warnings = atom_warnings(truths.atoms)
    return Reply([], truths.to_dict(), warnings) if as_data else Reply(written(truths, form), {}, warnings)
