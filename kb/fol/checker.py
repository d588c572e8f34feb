"""Checking a step of a proof. The step gives its unifier, so this only substitutes and compares."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kb.formula import Formula
from kb.syntax.first_order.terms import (
    EQUALS,
    Literal,
    Substitution,
    Term,
    is_variable,
    substitute,
    variables,
)

Clause = Sequence[Literal]


class Step(NamedTuple):
    clause: tuple[Literal, ...]
    rule: str
    parents: tuple[int, ...]  # counted from 0; the written forms count from 1
    unifier: Substitution
    renaming: Substitution  # applied after the unifier, to be rid of primes
    source: Formula | None = None  # of a premise


def primed(first: Clause, second: Clause) -> Substitution:
    """Standardise apart: give a prime to each variable of the second clause that the first has too."""
    shared = set(variables(atom for _, atom in first))
    return {name: f"{name}'" for name in variables(atom for _, atom in second) if name in shared}


def is_premise(clause: Clause, clauses_of_source: Iterable[Clause]) -> bool:
    return any(not _missing(premise, clause) for premise in clauses_of_source)


def follows(step: Step, parents: list[Clause]) -> bool:
    """Say whether a step follows from its parents. Any instance of a clause does, so no unifier can cheat."""
    if len(parents) == 2:
        parents = [parents[0], _instance(primed(*parents), parents[1])]
    lost = [
        _missing(_instance(step.renaming, _instance(step.unifier, each)), step.clause) for each in parents
    ]
    match step.rule, lost:
        case _ if not all(lost):
            return True
        case "resolve", [[(sign, atom)], [literal]]:
            return not _missing([(not sign, atom)], [literal])
        case (("paramodulate" | "rewrite"), [first, second]):
            return _replaces(first, second, step.clause) or _replaces(second, first, step.clause)
        case "factor equations", [[(True, ("=", a, b))]]:
            others = [side for _, atom in step.clause if atom[0] == EQUALS for side in atom[1:]]
            cases = (
                [(False, (EQUALS, t, u)), (True, (EQUALS, s, u))] for s, t in ((a, b), (b, a)) for u in others
            )
            return any(not _missing(case, step.clause) for case in cases)
    return False


def _instance(theta: Substitution, clause: Clause) -> Clause:
    return [(positive, substitute(theta, atom)) for positive, atom in clause]


def _missing(literals: Clause, clause: Clause, equal: tuple[Term, ...] = ()) -> list[Literal]:
    """List the literals that could be true without the clause being so, if two terms are taken as equal."""
    lost: list[Literal] = []
    present = set(clause)
    for positive, atom in literals:
        if (positive, atom) in present:
            continue
        ways = [atom, (EQUALS, atom[2], atom[1])] if atom[0] == EQUALS else [atom]
        is_false = not positive and atom[0] == EQUALS and _same(atom[1], atom[2], equal)
        known = (other for sign, other in (*clause, *lost) if sign == positive)
        if not is_false and not any(_same(way, other, equal) for other in known for way in ways):
            lost.append((positive, atom))
    return lost


def _replaces(equation: Clause, target: Clause, clause: Clause) -> bool:
    match equation:
        case [(True, ("=", left, right))]:
            return not _missing(target, clause, (left, right))
    return False


def _same(s: Term, t: Term, equal: tuple[Term, ...]) -> bool:
    if s == t or (s in equal and t in equal):
        return True
    if not equal or is_variable(s) or is_variable(t) or s[0] != t[0]:
        return False
    return all(_same(a, b, equal) for a, b in zip(s[1:], t[1:], strict=True))
