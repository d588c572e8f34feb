"""What a format is given, and what it gives back."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from kb.base import KB, Verdict
from kb.confusions import atom_warnings, looks
from kb.files import File
from kb.formula import Atom, Formula, Iff
from kb.homework.source import Source, unquoted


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


def refuse_look_alikes(kb: KB, query: Formula, other_answers: Collection[Verdict], source: Source) -> None:
    """Refuse Rain beside rain, if the query is open, but as one symbol they give one of the other answers."""
    spellings = defaultdict(list)
    for name in dict.fromkeys([*kb.atoms, *query.atoms]):
        spellings[looks(name).casefold()].append(name)
    pairs: dict[Formula, tuple[str, str]] = {
        Iff(Atom(first), Atom(name)): (first, name) for first, *rest in spellings.values() for name in rest
    }
    if not pairs or kb.classify(query) is not Verdict.UNKNOWN:
        return
    merged = KB(*kb.sentences, *pairs, timeout=kb.timeout)
    if (verdict := merged.classify(query)) in other_answers:
        reasons = merged.why(query if follows(verdict) else ~query) or []
        first, second = map(unquoted, next(pairs[reason] for reason in reasons if reason in pairs))
        raise ValueError(
            f"{source.name}: the answer depends on whether {first} and {second} are one symbol. "
            "Spell them alike if they are, or else rename one."
        )
