"""A large cave needs the same few proofs again and again, in different rooms.

A proof stays a proof when its atoms are renamed. So one that was found for one room serves for another,
provided that the KB was told each of its sentences about the rooms that lie likewise around that one.
"""

import json
import re
from bisect import insort
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from kb import Formula
from planners.harness.recording import Json
from wumpus.knowledge.atoms import SCREAM
from wumpus.knowledge.commentary import Commentator, Reason
from wumpus.knowledge.survey import Clue
from wumpus.knowledge.tracker import Finding
from wumpus.rooms import Room

# The numbers in an atom's name: a room's coordinates, a period, or which scream it was.
NUMBERS = re.compile(rf"(?<=[A-Za-z])(\d+),(\d+)|(?<=\d)_(\d+)|(?<={SCREAM})(\d+)")


def why(reason: Reason) -> Json:
    steps = [
        [[*map(str, part)] for part in (step.conclusions, step.sentences, step.facts)]
        for step in reason.explanation()
    ]
    return ({"steps": steps} if steps else {}) | {
        "query": str(reason.query),
        "sentences": list(map(str, reason.sentences)),
        "clues": [clue._asdict() for clue in reason.clues],
        "proof": reason.proof and [[row.clause, row.reason] for row in reason.proof.in_full().rows(str)],
    }


class Origin(dict[str, str]):
    """A room and a time from which to count. In a pattern, {1 -2} is the room one east and two south."""

    def __init__(self, x: int, y: int, period: int, scream: int) -> None:
        self.x, self.y, self.period, self.scream = x, y, period, scream

    def pattern(self, text: str) -> str:
        """Write a text so that `format_map` gives it back, or moves it if it is given another origin."""
        return NUMBERS.sub(self._field, text.replace("{", "{{").replace("}", "}}"))

    def _field(self, found: re.Match[str]) -> str:
        x, y, period, scream = found.groups()
        if x:
            return f"{{{int(x) - self.x} {int(y) - self.y}}}"
        return (
            f"{{period {int(period) - self.period}}}" if period else f"{{scream {int(scream) - self.scream}}}"
        )

    def __missing__(self, field: str) -> str:
        first, second = _read_field(field)
        if isinstance(first, int):
            text = f"{self.x + first},{self.y + second}"
        else:
            text = f"_{self.period + second}" if first == "period" else str(self.scream + second)
        self[field] = text
        return text


@lru_cache(maxsize=4096)
def _read_field(field: str) -> tuple[int | str, int]:
    first, second = field.split()
    return first if first.isalpha() else int(first), int(second)


class Precedent(NamedTuple):
    """A reason, written in patterns."""

    sentences: list[str]
    proof: str  # a line for each step, with a tab between its clause and its justification
    steps: str  # the explanation of a long proof as JSON, or else empty


class Precedents:
    def __init__(self, commentator: Commentator) -> None:
        self.commentator = commentator
        self._told: dict[str, Clue | None] = {}
        self._known: defaultdict[object, list[Precedent]] = defaultdict(list)  # the shortest proofs first

    def hear(self) -> list[str]:
        """Take in the sentences that the last percept added, and give them as text."""
        told = self.commentator.knowledge.told
        texts = list(map(str, told))
        self._told.update(zip(texts, map(self.commentator.clues.get, told), strict=True))
        return texts

    def explain(self, finding: Finding) -> Json:
        return self.prove(finding.room, self.commentator.knowledge.claim(*finding))

    def prove(self, room: Room, claim: Formula) -> Json:
        """Give the reason for a claim about a room: from a precedent if one applies, and else from the KB."""
        known = self.commentator.knowledge
        origin = Origin(*room, known.wumpuses.period, known.screams)
        query = str(claim)
        # What is new follows from the agent's room, so only a proof from the same side is likely to fit.
        precedents = self._known[origin.pattern(query), known.room[0] - origin.x, known.room[1] - origin.y]
        for precedent in precedents:
            if reason := self._apply(precedent, origin):
                return {"query": query, **reason}
        reason = why(self.commentator.reason_for(claim, known.kb))
        if reason["proof"]:
            proof = origin.pattern("\n".join(map("\t".join, reason["proof"])))
            steps = origin.pattern(json.dumps(reason["steps"])) if "steps" in reason else ""
            precedent = Precedent([*map(origin.pattern, reason["sentences"])], proof, steps)
            insort(precedents, precedent, key=lambda each: each.proof.count("\n"))
        return reason

    def _apply(self, precedent: Precedent, origin: Origin) -> Json | None:
        sentences = []
        for pattern in precedent.sentences:
            if (sentence := pattern.format_map(origin)) not in self._told:
                return None
            sentences.append(sentence)
        clues = dict.fromkeys(filter(None, map(self._told.get, sentences)))
        proof = [line.split("\t") for line in precedent.proof.format_map(origin).split("\n")]
        steps = {"steps": json.loads(precedent.steps.format_map(origin))} if precedent.steps else {}
        return {
            "sentences": sentences,
            "clues": [{"room": room, "text": text} for room, text in clues],
            "proof": proof,
        } | steps
