"""The answer to a TPTP problem: a status of the SZS ontology, with the proof or model that it rests on."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from kb.deadline import Deadline
from kb.files.text import ARCHIVES
from kb.fol.question import SECONDS, GaveUp, Question
from kb.fol.tptp import CONJECTURES, PREMISES, Problem, read_tptp
from kb.formula import FALSE, And
from kb.homework.format import Options, Solution
from kb.homework.source import Source

STATUSES = {  # by whether there is a conjecture, and whether there is a refutation
    (True, True): "Theorem",
    (True, False): "CounterSatisfiable",
    (False, True): "Unsatisfiable",
    (False, False): "Satisfiable",
}
MODEL_SECONDS = 0.1  # for a model to show, when the status is already known


def solve(sources: Sequence[Source], options: Options) -> Solution:
    [source] = sources
    path, deadline = Path(source.name), Deadline(options.timeout or SECONDS)
    found: dict[str, Any] = {"proof": None, "model": None}
    try:
        problem = read_tptp(source.text, path, deadline)
        if not problem.statements:
            raise ValueError(f"{path}: the file has no formulas.")
        source.warnings += [f"{path}: {warning}" for warning in problem.warnings]
        found |= _decide(problem, deadline, source)
    except (GaveUp, RecursionError):
        found["status"] = "GaveUp"
        source.warnings.append(f"{path}: {GaveUp()}.")
    except TimeoutError:
        found["status"] = "Timeout"
    name, status = Path(path.stem if path.suffix.lower() in ARCHIVES else path).stem, found["status"]
    lines = [f"% SZS status {status} for {name}"]
    return Solution(
        lines, {"name": name, "status": status} | found, lambda output: _difference(status, output)
    )


def _decide(problem: Problem, deadline: Deadline, source: Source) -> dict[str, Any]:
    """Several conjectures must all follow."""
    conjectures, goals = problem.formulas(*CONJECTURES), problem.formulas("negated_conjecture")
    sentences = [*problem.formulas(*PREMISES, "negated_conjecture"), *problem.distinctions()]
    question = Question(sentences, And.of(conjectures) if conjectures else FALSE, deadline, set(goals))
    found: dict[str, Any] = {"status": STATUSES[bool(conjectures), question.answer()]}
    if question.follows:
        if conjectures and not question.needs_query():
            source.warnings.append(f"{source.name}: the axioms are inconsistent, so everything follows.")
        return found | {"proof": question.proof().to_dict()}
    model = question.model_within(MODEL_SECONDS)
    constants = model.functions if model else {}
    things = [constants[name][()] for (name,) in problem.objects if name in constants]
    are_distinct = len(set(things)) == len(things)  # without equality, two objects may be merged
    return found | {"model": model.to_dict() if model and are_distinct else None}


def _difference(status: str, output: Source) -> str | None:
    if status not in STATUSES.values():
        raise TimeoutError(f"the status is {status} here, so there is no answer to compare with")
    if not (said := re.search(r"SZS status (\w+)", output.text)):
        return "the output has no line with an SZS status."
    return None if said[1] == status else f"the status is {status}, not {said[1]}."
