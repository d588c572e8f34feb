import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from sympy.logic import boolalg

from kb import KB, And, Or, at_least, equivalent, from_sympy, minimal_cnf, minimal_dnf, parse, to_sympy
from tests.kb import oracle

A, B, C = sympy.symbols("A B C")


def holds(expr, world):
    return bool(expr.xreplace({sympy.Symbol(name): sympy.sympify(value) for name, value in world.items()}))


def size(formula, outer):
    """Count the terms or clauses, and the literals."""
    return len(formula.operands) if isinstance(formula, outer) else 1, sum(
        not isinstance(piece, str) for piece in formula.pieces()
    )


@given(oracle.sentences)
def test_a_sentence_keeps_its_meaning_in_sympy_and_back(sentence):
    expr = to_sympy(sentence.text)
    assert all(holds(expr, oracle.WORLDS[i]) == (i in sentence.worlds) for i in range(0, 64, 7))
    assert equivalent(from_sympy(expr), sentence.text)


@pytest.mark.parametrize("evaluate", [True, False])
@pytest.mark.parametrize(
    ("connective", "meaning"),
    [
        (boolalg.Nand, "~A | ~B | ~C"),
        (boolalg.Nor, "~A & ~B & ~C"),
        (boolalg.Xor, "exactly(1; A; B; C) | A & B & C"),
        (boolalg.Xnor, "exactly(2; A; B; C) | ~A & ~B & ~C"),
        (boolalg.Equivalent, "A & B & C | ~A & ~B & ~C"),
        (boolalg.ITE, "A & B | ~A & C"),
        (boolalg.Exclusive, "~(A & B | A & C | B & C)"),
    ],
)
def test_each_sympy_connective_has_its_meaning(connective, meaning, evaluate):
    assert equivalent(connective(A, B, C, evaluate=evaluate), meaning)


def test_a_kb_takes_sympy_expressions():
    assert KB(A >> B, A).ask(B)


@pytest.mark.parametrize("expr", [A + B, (A > 1) & B, sympy.Integer(1), "A & B"], ids=str)
def test_what_is_not_a_boolean_expression_is_refused(expr):
    with pytest.raises(TypeError, match="not part of propositional logic"):
        from_sympy(expr)


def test_different_symbols_never_become_one_atom():
    assert len(from_sympy(sympy.Dummy("A") & sympy.Dummy("A") & A).atoms) == 3
    with pytest.raises(ValueError, match="both named A"):
        from_sympy(A & ~sympy.Symbol("A", real=True))


def test_names_that_mean_something_to_sympy_stay_symbols():
    assert to_sympy("E & S & N & I & P1,2") == sympy.And(*map(sympy.Symbol, ["E", "S", "N", "I", "P1,2"]))


def test_deep_nesting_is_read_from_sympy_but_not_handed_to_it():
    expr = A
    for _ in range(1000):
        expr = boolalg.Implies(B, expr, evaluate=False)
    formula = from_sympy(expr)
    assert equivalent(formula, "B -> A")
    with pytest.raises(ValueError, match="at most 100 deep"):
        to_sympy(formula)


def test_importing_kb_loads_no_heavy_library():
    program = "import kb, sys; print(*{'sympy', 'pysat', 'networkx'} & sys.modules.keys())"
    printed = subprocess.check_output(
        [sys.executable, "-c", program], cwd=Path(__file__).parents[2], text=True
    )
    assert printed == "\n"


@given(oracle.sentences)
def test_minimal_forms_keep_the_meaning(sentence):
    for form, is_normal in (minimal_cnf, boolalg.is_cnf), (minimal_dnf, boolalg.is_dnf):
        formula = form(sentence.text)
        assert equivalent(formula, sentence.text) and is_normal(to_sympy(formula))


ROWS = list(product((False, True), repeat=4))


def smallest_dnf(rows):
    """Try every set of terms, keeping the cheapest way to each set of rows."""
    cheapest = {frozenset(): (0, 0)}
    for term in product((False, True, None), repeat=4):
        covered = {row for row in ROWS if all(t in (None, v) for t, v in zip(term, row, strict=True))}
        if covered <= rows:
            for reached, (terms, literals) in list(cheapest.items()):
                cost = terms + 1, literals + 4 - term.count(None)
                cheapest[reached | covered] = min(cost, cheapest.get(reached | covered, cost))
    return cheapest[frozenset(rows)]


@given(st.sets(st.sampled_from(ROWS), min_size=4, max_size=10))
def test_no_normal_form_is_smaller_than_the_minimal_one(rows):
    terms = (" & ".join("~" * (not v) + name for name, v in zip("ABCD", row, strict=True)) for row in rows)
    formula = parse(" | ".join(terms))
    assert size(minimal_dnf(formula), Or) == size(minimal_cnf(~formula), And) == smallest_dnf(rows)


def test_minimal_forms_reach_twelve_atoms_and_refuse_more():
    atoms = [f"X{i}" for i in range(13)]
    assert str(minimal_dnf(f"X0 | X0 & ({' xor '.join(atoms[:12])})")) == "X0"
    assert size(minimal_cnf(at_least(11, atoms[:12])), And) == (66, 132)
    with pytest.raises(ValueError, match="at most 12 atoms"):
        minimal_dnf(" | ".join(atoms))


def test_a_minimal_form_out_of_time_is_not_an_answer():
    with pytest.raises(TimeoutError):
        minimal_dnf("A xor B xor C", timeout=0)
