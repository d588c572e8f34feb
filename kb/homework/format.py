"""What a format is given, and what it gives back."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from kb.base import KB, Verdict
from kb.confusions import atom_warnings
from kb.files import File
from kb.formula import Formula
from kb.homework.source import Source


class Options(NamedTuple):
    method: str
    timeout: float | None


class Solution(NamedTuple):
    lines: list[str]  # the output that the course expects
    data: dict[str, Any]  # the same, for programs
    difference: Callable[[Source], str | None]  # the first fault in a student's output
    warnings: Sequence[str] = ()

    def check(self, output: File) -> str | None:
        """Name the first real difference in a student's output, or give None if it has none."""
        source = Source.read(output, printed=True)
        return self.difference(source) if source.text.strip() else "the output is empty."


class Format(NamedTuple):
    solve: Callable[[Sequence[Source], Options], Solution]
    calls: Sequence[str]  # each way to call it, with a word for each file
    recognises: Callable[[Sequence[Source]], bool] | None = None  # None if its files have no mark
    methods: Sequence[str] = ()  # the first is the default


def facts(query: object, verdict: Verdict) -> dict[str, Any]:
    """Give the data that every answer has."""
    return {"query": query, "entailed": follows(verdict), "verdict": verdict.value}


def follows(verdict: Verdict) -> bool:
    return verdict in (Verdict.ENTAILED, Verdict.INCONSISTENT)


def cautions(kb: KB, query: Formula, verdict: Verdict) -> list[str]:
    """Point out what may make an answer mislead."""
    clash = ["the knowledge base is inconsistent, so everything follows."] * (verdict is Verdict.INCONSISTENT)
    return clash + atom_warnings(kb.atoms, query.atoms)
