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


def covered(terms):
    values = [dict(zip("ABCD", row, strict=True)) for row in ROWS]
    holds = [any(all(v[t[-1]] != (t[0] == "~") for t in term) for term in terms) for v in values]
    return {row for row, true in zip(ROWS, holds, strict=True) if true}


@given(st.sets(st.sampled_from(ROWS), min_size=4, max_size=12))
def test_nothing_can_be_dropped_from_a_minimal_form(rows):
    texts = (
        " & ".join(name if v else f"~{name}" for name, v in zip("ABCD", row, strict=True)) for row in rows
    )
    formula = parse(" | ".join(texts))
    terms = [term.split(" & ") for term in str(minimal_dnf(formula)).split(" | ")]
    assert covered(terms) == rows
    for term in terms:
        others = [other for other in terms if other is not term]
        assert covered(others) != rows
        assert all(covered([*others, set(term) - {literal}]) != rows for literal in term)
    assert size(minimal_cnf(~formula), And) == (len(terms), sum(map(len, terms)))


def test_minimal_forms_reach_ten_atoms_and_refuse_more():
    atoms = [f"X{i}" for i in range(11)]
    assert size(minimal_dnf(at_least(9, atoms[:10])), Or) == (10, 90)
    with pytest.raises(ValueError, match="at most 10 atoms"):
        minimal_dnf(" | ".join(atoms))
