"""What a format is given, and what it gives back."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from kb.answer import Verdict
from kb.base import KB
from kb.files import File
from kb.formula import TRUE, Formula
from kb.homework.source import Source, unquoted
from kb.syntax.confusions import atom_warnings
from kb.syntax.lexicon import Lexicon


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
        return "the output is empty." if self.lines and not source.text.strip() else self.difference(source)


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
    clash = ["the knowledge base is inconsistent, so everything follows."]
    return (clash if verdict is Verdict.INCONSISTENT else []) + atom_warnings(kb.atoms, query.atoms)


def refuse_look_alikes(kb: KB, claims: Sequence[Formula], source: Source) -> None:
    """Refuse Rain beside rain, if one of these claims is possible only while they are two symbols."""
    pairs = Lexicon([*kb.atoms, *claims[0].atoms], propositional=True).look_alikes()
    if not pairs or kb.deciding_pair(pairs, TRUE):  # as one symbol they would clash, so they are two
        return
    for claim in claims:
        if pair := kb.deciding_pair(pairs, claim):
            first, second = map(unquoted, pair)
            raise ValueError(
                f"{source.name}: the answer depends on whether {first} and {second} are one symbol. "
                "Spell them alike if they are, or else rename one."
            )
