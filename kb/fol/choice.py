"""The KB that suits a problem. First-order inference loads only for a problem that needs it."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from kb.base import KB
from kb.syntax.problem import Problem

if TYPE_CHECKING:
    from kb.fol.base import FolKB


def knowledge_base(
    problem: Problem, declared: Collection[str] = (), engine: str = "sat", timeout: float | None = None
) -> KB | FolKB:
    """With no `timeout`, a first-order KB has its default one, since its questions may never end."""
    if not problem.is_first_order:
        return KB.of(problem, declared, engine=engine, timeout=timeout)
    from kb.fol.base import FolKB

    return FolKB.of(problem) if timeout is None else FolKB.of(problem, timeout=timeout)
