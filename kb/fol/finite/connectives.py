"""Connectives over ground formulas. What is already settled is a bool, and is worked out at once."""

from collections.abc import Iterable, Sequence

from kb.formula import And, Cardinality, Formula, Not, Or

Ground = Formula | bool


def with_truth(ground: Ground, truth: bool) -> Ground:
    if isinstance(ground, bool):
        return ground == truth
    return ground if truth else ground.operands[0] if type(ground) is Not else Not(ground)


def conjoined(parts: Iterable[Ground]) -> Ground:
    return _joined(And, parts, False)


def disjoined(parts: Iterable[Ground]) -> Ground:
    return _joined(Or, parts, True)


def _joined(kind: type[And | Or], parts: Iterable[Ground], deciding: bool) -> Ground:
    kept: list[Formula] = []
    for part in parts:
        if part is deciding:
            return deciding
        if not isinstance(part, bool):
            kept += part.operands if type(part) is kind else [part]
    return kind(*kept) if kept else not deciding


def counted(kind: str, bound: int, cases: Sequence[Ground]) -> Ground:
    unknown = [case for case in cases if not isinstance(case, bool)]
    left = bound - sum(case is True for case in cases)
    fewest, most = 0 if kind == "at_most" else left, len(unknown) if kind == "at_least" else left
    if most < 0 or fewest > len(unknown):
        return False
    return True if fewest <= 0 and most >= len(unknown) else Cardinality(kind, left, *unknown)
