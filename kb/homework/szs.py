"""The answer to a TPTP problem: a status of the SZS ontology, with the proof or model that it rests on."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from kb.deadline import WORK_PER_SECOND, Deadline
from kb.files.text import ARCHIVES
from kb.fol.question import SECONDS, Question
from kb.fol.tptp import CONJECTURES, PREMISES, Problem, read_tptp
from kb.fol.turns import GaveUp
from kb.formula import FALSE, TRUE, And, Formula, Not
from kb.homework.format import Options, Solution
from kb.homework.source import Source
from kb.syntax.first_order.unification import UnifierTooLarge

STATUSES = {  # by whether there is a conjecture, and whether there is a refutation
    (True, True): "Theorem",
    (True, False): "CounterSatisfiable",
    (False, True): "Unsatisfiable",
    (False, False): "Satisfiable",
}
# Statuses that say more than those four. Each has the ones that it is a kind of, and what else it claims of
# the axioms and the conjecture: a premise, a conclusion, and whether that follows.
Claims = Callable[[Formula, Formula], list[tuple[Formula, Formula, bool]]]
KINDS: dict[str, tuple[Sequence[str], Claims]] = {
    "ContradictoryAxioms": (["Theorem", "Unsatisfiable"], lambda ax, _: [(ax, FALSE, True)]),
    "SatisfiableTheorem": (["Theorem"], lambda ax, _: [(ax, FALSE, False)]),
    "Equivalent": (["Theorem"], lambda ax, c: [(ax, FALSE, False), (c, ax, True)]),
    "TautologousConclusion": (["Theorem"], lambda ax, c: [(ax, FALSE, False), (TRUE, c, True)]),
    "Tautology": (["Theorem"], lambda ax, _: [(TRUE, ax, True)]),
    "CounterTheorem": (["CounterSatisfiable"], lambda ax, c: [(ax, Not(c), True)]),
}
NO_ANSWER = "Started", "Ended", "Unknown", "GaveUp", "Timeout", "ResourceOut", "MemoryOut", "Inappropriate"
STATUS_LINE = re.compile(r"SZS[ \t]++status[ \t]++(\w+)(?:[ \t]++for[ \t]++(\S+))?")
MODEL_WORK = 0.1 * WORK_PER_SECOND  # for a model to show, when the status is already known


def solve(sources: Sequence[Source], options: Options) -> Solution:
    [source] = sources
    path, seconds = Path(source.name), options.timeout or SECONDS
    problem, deadline = Problem(), Deadline(seconds)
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
    name, status = _name(path), found["status"]
    lines = [f"% SZS status {status} for {name}"]
    difference = partial(_difference, problem, name, status, seconds)
    return Solution(lines, {"name": name, "status": status} | found, difference)


def _name(path: Path) -> str:
    return Path(path.stem if path.suffix.lower() in ARCHIVES else path).stem


def _decide(problem: Problem, deadline: Deadline, source: Source) -> dict[str, Any]:
    """Several conjectures must all follow."""
    conjectures, goals = problem.formulas(*CONJECTURES), problem.formulas("negated_conjecture")
    sentences = [*problem.formulas(*PREMISES, "negated_conjecture"), *problem.distinctions()]
    question = Question(sentences, And.of(conjectures) if conjectures else FALSE, deadline, set(goals))
    found: dict[str, Any] = {"status": STATUSES[bool(conjectures), question.answer()]}
    if question.follows:
        if conjectures and not question.needs_query():
            source.warnings.append(f"{source.name}: the axioms are inconsistent, so everything follows.")
        try:
            return found | {"proof": question.proof().to_dict()}
        except UnifierTooLarge as error:
            source.warnings.append(f"{source.name}: the proof is left out: {error}")
            return found
    model = question.model_within(MODEL_WORK)
    constants = model.functions if model else {}
    things = [constants[name][()] for (name,) in problem.objects if name in constants]
    are_distinct = len(set(things)) == len(things)  # without equality, two objects may be merged
    return found | {"model": model.to_dict() if model and are_distinct else None}


def _difference(problem: Problem, name: str, status: str, seconds: float, output: Source) -> str | None:
    """An output may speak of several problems, and of attempts that came to nothing."""
    if status not in STATUSES.values():
        raise TimeoutError(f"the status is {status} here, so there is no answer to compare with")
    if not (lines := STATUS_LINE.findall(output.text)):
        return "the output has no line with an SZS status."
    own = [(word, about) for word, about in lines if name in (about, _name(Path(about)))]
    said = [word for word, about in lines if not (own and about) or (word, about) in own]
    for word in dict.fromkeys([word for word in said if word not in NO_ANSWER] or said):
        if word != status and not _is_true_kind(word, status, problem, Deadline(seconds)):
            return f"the status is {status}, not {word}."
    return None


def _is_true_kind(word: str, status: str, problem: Problem, deadline: Deadline) -> bool:
    if word not in KINDS or status not in KINDS[word][0]:
        return False
    axioms, conjecture = And.of(problem.formulas(*PREMISES)), And.of(problem.formulas(*CONJECTURES))
    return all(
        Question([premise, *problem.distinctions()], conclusion, deadline).answer() == follows
        for premise, conclusion, follows in KINDS[word][1](axioms, conjecture)
    )
