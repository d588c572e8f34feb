"""The written forms of a proof: a document, and a graph for Graphviz."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from kb.formula import Formula
from kb.output.notation import dot_label, notation
from kb.output.shown import Shown

if TYPE_CHECKING:
    from kb.output.documents import Document


class Row(NamedTuple):
    number: int
    clause: str
    reason: str
    parents: list[int]


class Views(Shown):
    """The ways to write out anything that has a query and numbered steps."""

    query: Formula

    @property
    def arrows_say_all(self) -> bool:
        """Whether a graph can leave out the reason for a derived step."""
        return True

    @abstractmethod
    def rows(self, write: Callable[[Formula], str]) -> Iterator[Row]:
        """Give each step, with its formulas written by this function."""

    def notes(self) -> list[str]:
        """Give what a reader must be told about the way in which the steps are written."""
        return []

    def document(self) -> "Document":
        from kb.output.documents import Document, Numbered, Paragraph

        steps = ((row.clause, row.reason) for row in self.rows(notation))
        return Document(Numbered(f"Proof of {notation(self.query)}", steps), *map(Paragraph, self.notes()))

    def to_dot(self) -> str:
        """Write a graph for Graphviz."""
        lines = ["digraph proof {", "  node [shape=box];"]
        for number, clause, reason, parents in self.rows(str):
            step = f"{number}. {clause}"
            label = dot_label(step) if parents and self.arrows_say_all else dot_label(step, reason)
            look = f"{label}, style=rounded" if parents else label
            lines += [f"  {number} [{look}];", *(f"  {parent} -> {number};" for parent in parents)]
        if self.arrows_say_all and (notes := self.notes()):
            lines.append(f"  {dot_label(*notes)};")
        return "\n".join([*lines, "}"])

    __repr__ = Shown.to_text
