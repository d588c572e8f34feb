"""What a student may mean by a line of a derivation: its kind, its rule's name and its citations."""

import pytest

from kb.fol.grading import grade as grade_first_order
from kb.grading import grade


def numbered(premises, *steps):
    lines = [*(f"{premise}   premise" for premise in premises), *steps]
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))


@pytest.mark.parametrize(
    "ending", [["Q & ~Q  conjunction 3, 4", "false  negation 5"], ["⊥  resolution 3, 4"]]
)
def test_a_derivation_may_end_in_false(ending):
    premises = ["P -> Q", "P", "~Q"]
    proof = numbered(premises, "Q  modus ponens 1, 2", *ending)
    assert grade(proof, premises, "false").correct
    assert not grade(proof, premises, "R").correct


def test_a_first_order_derivation_may_end_in_false():
    premises = ["forall x. P(x) -> Q(x)", "P(A)", "~Q(A)"]
    proof = numbered(premises, "P(A) -> Q(A)  UI 1", "Q(A)  MP 2, 4", "false  resolution 3, 5")
    assert grade_first_order(proof, premises, "false").correct
