"""Unique names and a closed world as ordinary sentences, for a question that is left to the prover."""

from collections.abc import Iterator, Mapping
from itertools import combinations, product

from kb.deadline import Deadline
from kb.fol.rules.program import Program
from kb.fol.rules.rule import Row, atom_of
from kb.formula import And, Formula, Implies, Not, Or
from kb.syntax.first_order.formulas import ForAll, Predication
from kb.syntax.first_order.signature import Use
from kb.syntax.first_order.terms import COMPARISONS, EQUALS, number

MAX_NAMES = 300  # since each two of them need a sentence


def completion(
    program: Program, signature: Mapping[str, Use], signs: set[str], deadline: Deadline
) -> Iterator[Formula]:
    """Yield the sentences for these symbols, and for these signs of comparison."""
    constants = [name for name, use in signature.items() if use == Use(False, 0)]
    if len(constants) > MAX_NAMES:
        cause = "this question goes beyond facts and rules without functions"
        raise ValueError(f"{cause}, and then at most {MAX_NAMES} names can be kept apart.")
    yield from (Not(Predication(atom_of(EQUALS, pair))) for pair in combinations(constants, 2))
    for name, use in signature.items():
        if use.is_predicate and program.declared.is_closed(name):
            if not program.goal(Predication((name, *_variables(use.arity)))):
                cause = f"{name} is closed, but depends on a sentence that is no rule without functions"
                raise ValueError(f"{cause}. Leave {name} open.")
            rows = sorted(program.database.rows((name, use.arity), (), (), deadline))
            yield from _true_only_of(name, use.arity, rows)
    for sign in sorted(signs):
        pairs = product(constants, repeat=2)
        yield from _true_only_of(sign, 2, [pair for pair in pairs if COMPARISONS[sign](*map(number, pair))])


def _true_only_of(name: str, arity: int, rows: list[Row]) -> Iterator[Formula]:
    names = _variables(arity)
    yield from (Predication(atom_of(name, row)) for row in rows)
    cases = (
        And(*(Predication((EQUALS, x, (value,))) for x, value in zip(names, row, strict=True)))
        for row in rows
    )
    yield ForAll.over(names, Implies(Predication((name, *names)), Or(*cases)))


def _variables(count: int) -> list[str]:
    return [f"x{place}" for place in range(1, count + 1)]
