"""The command `logic prove --style natural`."""

from argparse import Namespace
from typing import TYPE_CHECKING

from kb import KB, Formula
from kb.grading.marks import read_submission
from kb.natural import derive
from wumpus_ui.logic import answers
from wumpus_ui.logic.replies import Reply, written

if TYPE_CHECKING:
    from kb import FolKB


def prove(kb: "KB | FolKB", query: Formula, arguments: Namespace) -> Reply:
    if not isinstance(kb, KB):
        raise ValueError("--style natural is for propositional logic only. Leave it out to use resolution.")
    if arguments.format == "dot":
        raise ValueError("a Fitch proof has no graph. Choose --format text, markdown or latex.")
    start = read_submission(arguments.start) if arguments.start else ""
    answer = kb.decide(query)
    if not answer.follows or not (proof := derive(kb.sentences, query, start, timeout=kb.timeout)):
        return answers.ask(answer, proof=None)
    data = answer.to_dict() | {"proof": proof.to_dict()}
    return Reply(written(proof, arguments.format), data, answer.warnings)
