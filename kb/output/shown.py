"""The written forms of a result. `kb.output.documents` loads only when one is asked for."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kb.output.documents import Document

NOTEBOOK_ROWS = 512


class Shown(ABC):
    """Whatever can make a document of itself can be printed, handed in, and seen in Jupyter."""

    __slots__ = ()

    @abstractmethod
    def document(self) -> Document: ...

    def to_text(self) -> str:
        return self.document().to_text()

    def to_markdown(self) -> str:
        return self.document().to_markdown()

    def to_latex(self) -> str:
        """Write a fragment that needs no package."""
        return self.document().to_latex()

    def __str__(self) -> str:
        return self.to_text()

    def _repr_html_(self) -> str:
        return self.document().abridged(NOTEBOOK_ROWS).to_html()

    def _repr_markdown_(self) -> str:
        return self.document().abridged(NOTEBOOK_ROWS).to_markdown()
