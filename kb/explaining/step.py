"""One step of an explanation, and the written forms of a list of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from kb.formula import Formula
from kb.output.notation import notation
from kb.output.shown import Shown
from kb.proofs.proof import Proof

if TYPE_CHECKING:
    from kb.output.documents import Document

INSTANCES_SHOWN = 4  # of one sentence. More are only counted


class Use(NamedTuple):
    """An instance: a told sentence, with values for its outer variables."""

    sentence: Formula
    values: Mapping[str, Any]


class Source(Protocol):
    """Where a step finds what is worked out only on demand."""

    @property
    def labels(self) -> Mapping[Formula, str]: ...
    def instances(self, step: Step) -> tuple[Use, ...]: ...
    def proof(self, step: Step) -> Proof: ...
    def principle(self, step: Step) -> str: ...


@dataclass(frozen=True, repr=False)
class Step(Shown):
    """New `conclusions`, with the told `sentences` and the earlier conclusions (`facts`) that give them.

    >>> from kb import KB
    >>> print(*KB("Rain -> Wet", "Rain").explain(), sep="\\n")
    1. Rain
      by Rain
    2. Wet
      by Rain -> Wet
      from Rain
    """

    number: int  # from 1
    conclusions: tuple[Formula, ...]
    sentences: tuple[Formula, ...]
    facts: tuple[Formula, ...]
    source: Source = field(compare=False)

    @property
    def labels(self) -> tuple[str | None, ...]:
        """The label of each sentence, such as R1, 3 or rows, or None if it has none."""
        typed = map(self.source.labels.get, self.sentences)
        return tuple(label and label.strip("()[].: ") for label in typed)

    @cached_property
    def instances(self) -> tuple[Use, ...]:
        """The instances that it needs, of those sentences that begin with "for all"."""
        return self.source.instances(self)

    @cached_property
    def proof(self) -> Proof:
        """A checked proof of all the conclusions, from the sentences and the facts."""
        return self.source.proof(self)

    def citations(self, write: Callable[[object], str] = str) -> list[str]:
        """Name each sentence, by its label if it has one, with the instances that are used."""
        cited = []
        for sentence, label in zip(self.sentences, self.labels, strict=True):
            name = write(sentence) if label is None else f"sentence {label}" if label.isdigit() else label
            uses = [use.values for use in self.instances if use.sentence == sentence]
            values = "; ".join(", ".join(write(f"{x} = {it}") for x, it in each.items()) for each in uses)
            which = values if len(uses) <= INSTANCES_SHOWN else f"{len(uses):,} instances"
            cited.append(f"{name} ({which})" if uses else name)
        return cited

    def lines(self) -> list[tuple[int, str]]:
        """Give the rows of an outline."""
        reasons = [f"by {each}" for each in self.citations(notation) or [self.source.principle(self)]]
        if self.facts:
            reasons.append(f"from {_listed(self.facts)}")
        return [(0, f"{self.number}. {_listed(self.conclusions)}"), *((1, each) for each in reasons)]

    def document(self) -> Document:
        return Explanation([self]).document()

    def to_dict(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "conclusions": [*map(str, self.conclusions)],
            "sentences": [*map(str, self.sentences)],
            "labels": [*self.labels],
            "instances": [{"sentence": str(each), "values": dict(values)} for each, values in self.instances],
            "facts": [*map(str, self.facts)],
        }

    __repr__ = Shown.to_text


class Explanation(Shown):
    """Steps as one document, as in `Explanation(kb.explain()).to_latex()`."""

    def __init__(self, steps: Iterable[Step]) -> None:
        self.steps = [*steps]

    def document(self) -> Document:
        from kb.output.documents import Document, Outline, Paragraph

        lines = [line for step in self.steps for line in step.lines()]
        return Document(Outline(lines) if lines else Paragraph("There is no step."))

    def to_dict(self) -> dict[str, Any]:
        return {"steps": [step.to_dict() for step in self.steps]}

    __repr__ = Shown.to_text


def _listed(formulas: Sequence[Formula]) -> str:
    return "; ".join(map(notation, formulas))
