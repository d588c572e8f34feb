"""The answer to a question, in either logic. The commands, the prompt and the pages only draw it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple

from kb.formula import FALSE, Formula
from kb.proofs.proof import Proof
from kb.syntax.confusions import atom_warnings, closed_warning

if TYPE_CHECKING:
    from kb.syntax.first_order.reading import Reading

CLASH_SHOWN = 10  # sentences, in a warning


class Verdict(StrEnum):
    ENTAILED = "entailed"  # true in every model of the KB
    CONTRADICTED = "contradicted"  # false in every model
    UNKNOWN = "unknown"  # true in some, false in others
    INCONSISTENT = "inconsistent"  # the KB has no model

    @staticmethod
    def of(can_be_true: bool, can_be_false: bool) -> Verdict:
        return _VERDICTS[can_be_true][can_be_false]


_VERDICTS = (Verdict.INCONSISTENT, Verdict.CONTRADICTED), (Verdict.ENTAILED, Verdict.UNKNOWN)
_STANDINGS = {
    Verdict.CONTRADICTED: " It is false in every model.",
    Verdict.UNKNOWN: " It is true in some models, false in others.",
}


class Failure(NamedTuple):
    """A rule that could give the query, or the query itself, and the condition of it that fails."""

    rule: Formula
    condition: Formula


class Answer(ABC):
    """Whether a query follows. The evidence is found when it is first read.

    It speaks of the sentences as they were when the question was put, whatever is told or retracted later.

    >>> from kb import KB
    >>> answer = KB("Rain -> Wet", "Wet").decide("Rain")
    >>> print(answer)
    Rain does not follow. It is true in some models, false in others.
    >>> answer.proof, answer.counterexample
    (None, {'Rain': False, 'Wet': True})
    """

    query: Formula
    follows: bool
    is_closed_world = False  # if so, its `failures` explain a "no" in place of a model
    reading: Reading | None = None  # of first-order sentences, with what they declare

    @property
    @abstractmethod
    def verdict(self) -> Verdict | None:
        """None: a first-order query does not follow, and a short search does not settle its negation."""

    @property
    @abstractmethod
    def proof(self) -> Proof | None:
        """A checked proof, or None if the query does not follow."""

    @property
    @abstractmethod
    def counterexample(self) -> Any:
        """A model of the sentences in which the query is false, or None if it follows or none is found."""

    @property
    @abstractmethod
    def reason(self) -> list[Formula] | None:
        """The told sentences from which the query follows, or that clash. None if it does not follow."""

    @property
    @abstractmethod
    def clash(self) -> list[Formula]:
        """Told sentences that contradict each other, if a short search finds some."""

    @property
    def failures(self) -> list[Failure] | None:
        """Why facts and rules do not give the query. None if it follows, or if they did not decide it."""
        return None

    @property
    def needs_unique_names(self) -> bool:
        """Whether a short search shows that the query fails only because two names might be one thing."""
        return False

    @abstractmethod
    def names(self, query: Formula) -> tuple[Collection[str], Collection[str]]:
        """Give the atoms or symbols of the sentences, and those of a query."""

    @property
    def warnings(self) -> list[str]:
        """What may make the answer mislead: inconsistent sentences, or a name that no sentence has."""
        return self.warnings_for(self.query)

    def warnings_for(self, query: Formula) -> list[str]:
        told, asked = self.names(query)
        if self.verdict is not Verdict.INCONSISTENT:
            return [*self._closed_warnings(), *atom_warnings(told, asked)]
        rows = [*map(str, self.clash[:CLASH_SHOWN])]
        if (more := len(self.clash) - CLASH_SHOWN) > 0:
            rows.append(f"and {more:,} more")
        which = "These clash:" if rows else "To see which of them clash, ask why false."
        head = f"the sentences are inconsistent, so everything follows. {which}"
        return ["\n  ".join([head, *rows]), *self._closed_warnings(), *atom_warnings([*told, *asked])]

    def _closed_warnings(self) -> list[str]:
        if not (self.reading and self.reading.declared.closed):
            return []
        predicates = [name for name, use in self.reading.signature.items() if use.is_predicate]
        unused = sorted(self.reading.declared.closed.difference(predicates))
        return [closed_warning(name, predicates) for name in unused]

    def summary(self, write: Callable[[Formula], str] = str) -> str:
        if self.follows:
            return f"{write(self.query)} follows."
        if self.query == FALSE:
            return "the sentences do not clash."
        return f"{write(self.query)} does not follow.{_STANDINGS[self.verdict] if self.verdict else ''}"

    def to_dict(self) -> dict[str, Any]:
        verdict = self.verdict.value if self.verdict else None
        data = {"query": str(self.query), "entailed": self.follows, "verdict": verdict}
        return data | {"counterexample": self.counterexample}

    def __bool__(self) -> bool:
        return self.follows

    def __str__(self) -> str:
        return self.summary()

    def __repr__(self) -> str:
        return f"<Answer: {self}>"
