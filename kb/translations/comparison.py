"""How an answer stands to its key, with the evidence, in words and as data."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from kb.formula import Formula
from kb.output.documents import Document, Fields, Paragraph, notation
from kb.output.shown import Shown
from kb.translations.symbols import Slip
from kb.translations.worlds import Search, World

# By whether there is a world in which only the answer is true, and one in which only the key is.
RELATIONS: dict[tuple[bool | None, bool | None], str] = {
    (False, False): "equivalent",
    (False, True): "stronger",
    (True, False): "weaker",
    (True, True): "incomparable",
}
SUMMARIES = {
    "equivalent": "Your sentence is equivalent to the key.",
    "stronger": "Your sentence is stronger than the key: it says all that the key says, and more.",
    "weaker": "Your sentence is weaker than the key: it follows from the key, but says less.",
    "incomparable": "Your sentence and the key are incomparable: neither follows from the other.",
    "undecided": "Undecided: the search reached its limit with no proof, and no world where they differ.",
}
DIFFERENT = "Your sentence is not equivalent to the key. It is undecided whether one follows from the other."
NO_WORLD = "No finite world that tells them apart was found, and there may be none."
ONLY_ANSWER = "Here your sentence is true, and the key is false."
ONLY_KEY = "Here your sentence is false, and the key is true."


@dataclass(frozen=True, repr=False)
class Comparison(Shown):
    answer: Formula
    key: Formula
    only_answer: Search  # for a world in which the answer is true and the key is false
    only_key: Search
    slips: tuple[Slip, ...]

    @property
    def relation(self) -> str:
        """The answer is "equivalent", "stronger", "weaker" or "incomparable", or that is "undecided"."""
        return RELATIONS.get((self.only_answer.exists, self.only_key.exists), "undecided")

    @property
    def is_equivalent(self) -> bool | None:
        """One world settles this, even where the relation is undecided. None: it is not known."""
        if self.only_answer.exists or self.only_key.exists:
            return False
        return True if self.relation == "equivalent" else None

    @property
    def witness(self) -> World | None:
        """The smallest world in which one of the two is true and the other is false."""
        found = self._smallest()
        return dict(found.world) if isinstance(found.world, Mapping) else found.world

    @property
    def answer_holds(self) -> bool | None:
        """Whether the answer is the one that is true in the witness."""
        return None if self.witness is None else self._smallest() is self.only_answer

    def _smallest(self) -> Search:
        return min(self.only_answer, self.only_key, key=lambda found: (found.world is None, found.size))

    @property
    def summary(self) -> str:
        is_half_known = self.relation == "undecided" and self.is_equivalent is False
        return DIFFERENT if is_half_known else SUMMARIES[self.relation]

    @property
    def difference(self) -> str | None:
        """A plain sentence about the witness."""
        return {True: ONLY_ANSWER, False: ONLY_KEY, None: None}[self.answer_holds]

    def document(self) -> Document:
        """The key is not written out, so that this can be given to a student."""
        parts = [Document(Paragraph(self.summary), Fields([("Read as", notation(self.answer))]))]
        parts += [Document(Paragraph(slip.message)) for slip in self.slips]
        if (world := self.witness) is not None:
            parts.append(Document(_shown(world), Paragraph(self.difference or "")))
        elif self.is_equivalent is False:
            parts.append(Document(Paragraph(NO_WORLD)))
        return Document(*parts)

    def to_dict(self) -> dict[str, Any]:
        world = self.witness
        return {
            "answer": str(self.answer),
            "key": str(self.key),
            "relation": self.relation,
            "equivalent": self.is_equivalent,
            "witness": world if world is None or isinstance(world, Mapping) else world.to_dict(),
            "answer_holds": self.answer_holds,
            "difference": self.difference,
            "slips": [slip._asdict() for slip in self.slips],
        }

    def __repr__(self) -> str:
        return f"<{self.relation}: {str(self.answer)!r}>"


def _shown(world: World) -> Document:
    if not isinstance(world, Mapping):
        return world.document()
    rows = [(notation(atom), "true" if value else "false") for atom, value in world.items()]
    return Document(Paragraph("A world:"), Fields(rows)) if rows else Document()
