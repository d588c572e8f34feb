"""What the rules need to know about first-order clauses. A line gives its unifier, so nothing is unified."""

from collections.abc import Mapping, Sequence

from kb.formula import And, Constant, Formula, Not, Or
from kb.proofs.line import Line
from kb.syntax.first_order.formulas import ForAll, Predication
from kb.syntax.first_order.terms import (
    EQUALS,
    Literal,
    Substitution,
    Term,
    Variable,
    is_variable,
    substitute,
    variables,
)

Literals = Sequence[Literal]


def primed(first: Literals, second: Literals) -> Substitution:
    """Standardise apart: give a prime to each variable of the second clause that the first has too."""
    shared = set(variables(atom for _, atom in first))
    return {name: f"{name}'" for name in variables(atom for _, atom in second) if name in shared}


def is_clause_of_stage(clause: Literals, stage: Formula) -> bool:
    """Say whether making the clause false falsifies a Skolem form. Both use the same variable names."""
    match stage:
        case Predication():
            return not _missing([(True, stage.atom)], clause)
        case Not(operands=[Predication() as denied]):
            return not _missing([(False, denied.atom)], clause)
        case And() | ForAll():
            return any(is_clause_of_stage(clause, operand) for operand in stage.operands)
        case Or():
            return all(is_clause_of_stage(clause, operand) for operand in stage.operands)
    return isinstance(stage, Constant) and not stage.value


def follows(line: Line, parents: list[Literals]) -> bool:
    """Say whether a line follows from its parents. Any instance of a clause does, so any unifier is sound."""
    if len(parents) == 2:
        parents = [parents[0], _instance(primed(*parents), parents[1])]
    lost = [
        _missing(_instance(line.renaming, _instance(line.unifier, each)), line.clause) for each in parents
    ]
    match line.rule, lost:
        case _ if not all(lost):
            return True
        case "resolve", [[(sign, atom)], [literal]]:
            return not _missing([(not sign, atom)], [literal])
        case (("paramodulate" | "rewrite"), [first, second]):
            return _replaces(first, second, line.clause) or _replaces(second, first, line.clause)
        case "factor equations", [[(True, ("=", a, b))]]:
            others = [side for _, atom in line.clause if atom[0] == EQUALS for side in atom[1:]]
            cases = (
                [(False, (EQUALS, t, u)), (True, (EQUALS, s, u))] for s, t in ((a, b), (b, a)) for u in others
            )
            return any(not _missing(case, line.clause) for case in cases)
    return False


def _instance(theta: Mapping[Variable, Term], clause: Literals) -> Literals:
    return [(positive, substitute(theta, atom)) for positive, atom in clause]


def _missing(literals: Literals, clause: Literals, equal: tuple[Term, ...] = ()) -> list[Literal]:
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


def _replaces(equation: Literals, target: Literals, clause: Literals) -> bool:
    match equation:
        case [(True, ("=", left, right))]:
            return not _missing(target, clause, (left, right))
    return False


def _same(s: Term, t: Term, equal: tuple[Term, ...]) -> bool:
    if s == t or (s in equal and t in equal):
        return True
    if not equal or is_variable(s) or is_variable(t) or s[0] != t[0] or len(s) != len(t):
        return False
    return all(_same(a, b, equal) for a, b in zip(s[1:], t[1:], strict=True))
