"""How far a quantifier reaches. Books differ, so a reading is chosen only where the sentence settles it.

To the textbook, ∀x P(x) → Q is wide: ∀x (P(x) → Q). To most courses in logic it is narrow: (∀x P(x)) → Q.
"""

from dataclasses import dataclass, field
from enum import Enum

from kb.syntax.spellings import BINARY

Reach = Enum("Reach", "WIDE NARROW AMBIGUOUS")


@dataclass
class Scope:
    """A quantifier, and what is seen on reading it as wide. Places are offsets in the text."""

    names: list[str]
    start: int
    body: int
    is_dotted: bool
    is_bracketed: bool  # whether a bracket comes straight after it
    brackets: int  # how many are open around it
    before: float  # the tightness of the connective on its left
    connectives: list[tuple[int, str]] = field(default_factory=list)  # those after its first unit
    used: set[str] = field(default_factory=set)  # those of the names that its body mentions
    last_use: int = -1
    last_rebinding: int = -1

    def reach(self) -> Reach:
        if self.is_dotted or not self.connectives or self.last_use > self.end_of_unit:
            return Reach.WIDE
        if self.is_bracketed or self.last_rebinding > self.end_of_unit or self._readings_agree():
            return Reach.NARROW
        return Reach.AMBIGUOUS

    @property
    def end_of_unit(self) -> int:
        return self.connectives[0][0]

    def _readings_agree(self) -> bool:
        """A quantifier may move over & and |, unless that regroups the connective on its left."""
        return all(
            meaning in ("and", "or", "if") and BINARY[meaning].tightness >= self.before
            for _, meaning in self.connectives
        )
