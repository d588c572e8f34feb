"""The rules of natural deduction in Fitch's style, with identity, as in *forall x: Calgary*.

Each ∧ and ∨ has two sides: see `in_pairs`. A cited subproof from A to B is a SUBPROOF line A → B.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce

from kb.formula import FALSE, And, Formula, Iff, Implies, Not, Or
from kb.proofs.checker.rule import Context, Rule, table
from kb.proofs.line import Line
from kb.syntax.first_order.formulas import Exists, ForAll, Predication, Quantifier, instantiate, symbols
from kb.syntax.first_order.terms import EQUALS, Substitution, Term, is_variable, variables, written

PREMISE, ASSUMPTION, SUBPROOF = "PR", "AS", "subproof"
NOT_FRESH = "is not fresh"


def in_pairs(formula: Formula) -> Formula:
    """Read A ∧ B ∧ C as (A ∧ B) ∧ C."""

    def paired(part: Formula, operands: list[Formula]) -> Formula:
        return reduce(type(part), operands) if isinstance(part, And | Or) else part.rebuilt(operands)

    return formula.fold(paired)


def sides(formula: Formula, kind: type[Formula]) -> tuple[Formula, ...]:
    return formula.operands if isinstance(formula, kind) else ()


def terms_side_by_side(first: Formula, second: Formula) -> Iterator[tuple[Term, Term]]:
    """Pair the arguments that stand at the same places, as far as both formulas have them."""
    if isinstance(first, Predication) and isinstance(second, Predication):
        yield from zip(first.atom[1:], second.atom[1:], strict=False)
    for left, right in zip(first.operands, second.operands, strict=False):
        yield from terms_side_by_side(left, right)


def instance(quantified: Formula, formula: Formula) -> Substitution | None:
    """Find the ground term that turns a quantifier's body into the formula. Give {} if none is needed."""
    if not isinstance(quantified, Quantifier):
        return None
    if quantified.body == formula:
        return {}
    pairs, tried = [*terms_side_by_side(quantified.body, formula)], set()
    for general, term in pairs:
        if general == quantified.variable and term not in tried and not variables([term]):
            tried.add(term)
            if instantiate(quantified.body, {general: term}) == formula:
                return {general: term}
        elif not is_variable(general) and not is_variable(term):
            pairs += zip(general[1:], term[1:], strict=False)
    return None


def negation_moved_in(formula: Formula) -> Formula | None:
    duals: dict[type[Formula], type[Formula]] = {And: Or, Or: And, ForAll: Exists, Exists: ForAll}
    if not isinstance(formula, Not) or not (dual := duals.get(type(inner := formula.operands[0]))):
        return None
    return dual(*inner._details(), *map(Not, inner.operands))


def _moves_negation(kinds: tuple[type[Formula], ...]) -> Callable[[Formula, Formula], bool]:
    return lambda first, second: any(
        isinstance(after, kinds) and negation_moved_in(before) == after
        for before, after in ((first, second), (second, first))
    )


def _equated(formula: Formula) -> tuple[Term, ...]:
    return formula.atom[1:] if isinstance(formula, Predication) and formula.atom[0] == EQUALS else ()


def _is_replaced(before: Term, after: Term, old: Term, new: Term) -> bool:
    """Say whether two terms differ only where `old` has become `new`."""
    if before == after or (before, after) == (old, new):
        return True
    if is_variable(before) or is_variable(after) or (before[0], len(before)) != (after[0], len(after)):
        return False
    return all(_is_replaced(one, other, old, new) for one, other in zip(before[1:], after[1:], strict=True))


def _without_terms(formula: Formula) -> Formula:
    if isinstance(formula, Predication):
        return Predication((formula.atom[0], *["x" for _ in formula.atom[1:]]))
    return formula.rebuilt([*map(_without_terms, formula.operands)])


def _substitutes(result: Formula, equation: Formula, before: Formula) -> bool:
    if not (terms := _equated(equation)) or (result == before and terms[0] != terms[1]):
        return False
    return _without_terms(before) == _without_terms(result) and any(
        all(_is_replaced(one, other, old, new) for one, other in terms_side_by_side(before, result))
        for old, new in (terms, terms[::-1])
    )


def _by_cases(result: Formula, either: Formula, left: Formula, right: Formula) -> bool:
    return [Implies(side, result) for side in sides(either, Or)] == [left, right]


def _staleness(theta: Substitution, line: Line, context: Context, *others: Formula) -> str | None:
    """Say why a name cannot stand for just anything."""
    for term in theta.values():
        if len(term) > 1:
            return f"{written(term)} {NOT_FRESH}: it is not a name"
        places = [
            *((f"the premise {each}", each) for each in sorted(context.sentences, key=str)),
            *(
                (f"the open assumption {context.lines[place].formula}", context.lines[place].formula)
                for place in sorted(line.assumptions)
            ),
            *((str(each), each) for each in others),
        ]
        for words, formula in places:
            if term[0] in symbols([formula]):
                return f"the name {term[0]} {NOT_FRESH}: it is in {words}"
    return None


def _for_all(line: Line, cited: Sequence[Line], context: Context) -> str | None:
    theta = instance(line.formula, cited[0].formula) if isinstance(line.formula, ForAll) else None
    if theta is None or cited[0].rule == SUBPROOF:
        return "∀I takes a line A with a fresh name, and gives ∀x A with x at every place of that name"
    return _staleness(theta, line, context, line.formula)


def _from_some(line: Line, cited: Sequence[Line], context: Context) -> str | None:
    some, subproof = cited[0].formula, cited[1].formula
    if isinstance(some, Exists) and cited[1].rule == SUBPROOF and subproof.operands[1] == line.formula:
        theta = instance(some, subproof.operands[0])
        if theta is not None:
            return _staleness(theta, line, context, some, line.formula)
    return "∃E takes ∃x A and a subproof from A, with a fresh name for x, to B, and gives B"


def _rule(name: str, lines: int, subproofs: int, usage: str, fits: Callable[..., bool]) -> Rule:
    """`fits` gets the new formula, then the cited lines, then the cited subproofs."""
    shape = [False] * lines + [True] * subproofs

    def judge(line: Line, cited: Sequence[Line], _: Context) -> str | None:
        has_shape = [each.rule == SUBPROOF for each in cited] == shape
        return None if has_shape and fits(line.formula, *(e.formula for e in cited)) else f"{name} {usage}"

    return Rule(name, f"{name} {{cited}}", judge, lines + subproofs, discharges=bool(subproofs))


FITCH = table(
    _rule("R", 1, 0, "repeats one line", lambda new, old: new == old),
    _rule("∧I", 2, 0, "takes A and B, and gives A ∧ B", lambda new, a, b: sides(new, And) == (a, b)),
    _rule("∧E", 1, 0, "takes A ∧ B, and gives one of its two sides", lambda new, a: new in sides(a, And)),
    _rule("∨I", 1, 0, "takes A, and gives A ∨ B or B ∨ A", lambda new, a: a in sides(new, Or)),
    _rule("∨E", 1, 2, "takes A ∨ B and subproofs from A to C and from B to C, and gives C", _by_cases),
    _rule("→I", 0, 1, "takes a subproof from A to B, and gives A → B", lambda new, proof: new == proof),
    _rule("→E", 2, 0, "takes A → B and A, and gives B", lambda new, rule, a: rule == Implies(a, new)),
    _rule(
        "↔I", 0, 2, "takes subproofs from A to B and from B to A, and gives A ↔ B",
        lambda new, there, back: sides(new, Iff) == there.operands == back.operands[::-1],
    ),
    _rule(
        "↔E", 2, 0, "takes A ↔ B and one side, and gives the other side",
        lambda new, both, side: sides(both, Iff) in ((side, new), (new, side)),
    ),
    _rule(
        "¬I", 0, 1, "takes a subproof from A to ⊥, and gives ¬A",
        lambda new, proof: proof.operands == (*sides(new, Not), FALSE),
    ),
    _rule("¬E", 2, 0, "takes A and ¬A, and gives ⊥", lambda new, a, b: new == FALSE and b == Not(a)),
    _rule(
        "IP", 0, 1, "takes a subproof from ¬A to ⊥, and gives A",
        lambda new, proof: proof.operands == (Not(new), FALSE),
    ),
    _rule("X", 1, 0, "takes ⊥, and gives anything", lambda _, a: a == FALSE),
    _rule(
        "DS", 2, 0, "takes A ∨ B and the negation of one side, and gives the other side",
        lambda new, either, no: any(either in (Or(a, new), Or(new, a)) for a in sides(no, Not)),
    ),
    _rule(
        "MT", 2, 0, "takes A → B and ¬B, and gives ¬A",
        lambda new, rule, no: (*map(Not, sides(rule, Implies)),) == (new, no),
    ),
    _rule("DNE", 1, 0, "takes ¬¬A, and gives A", lambda new, old: old == Not(Not(new))),
    _rule(
        "LEM", 0, 2, "takes subproofs from A to B and from ¬A to B, and gives B",
        lambda new, yes, no: yes.operands[1] == new and no.operands == (Not(yes.operands[0]), new),
    ),
    _rule(
        "DeM", 1, 0, "turns ¬(A ∧ B) into ¬A ∨ ¬B, or ¬(A ∨ B) into ¬A ∧ ¬B, or back",
        _moves_negation((And, Or)),
    ),
    _rule("CQ", 1, 0, "turns ¬∀x A into ∃x ¬A, or ¬∃x A into ∀x ¬A, or back", _moves_negation((Quantifier,))),
    _rule(
        "∀E", 1, 0, "takes ∀x A, and gives A with one name at every place of x",
        lambda new, every: isinstance(every, ForAll) and instance(every, new) is not None,
    ),
    Rule("∀I", "∀I {0}", _for_all, 1),
    _rule(
        "∃I", 1, 0, "takes A with a name for x, and gives ∃x A",
        lambda new, one: isinstance(new, Exists) and instance(new, one) is not None,
    ),
    Rule("∃E", "∃E {cited}", _from_some, 2, discharges=True),
    _rule("=I", 0, 0, "cites nothing, and gives c = c", lambda new: len({*_equated(new)}) == 1),
    _rule("=E", 2, 0, "takes a = b and A, and gives A with one name in place of the other", _substitutes),
)  # fmt: skip
