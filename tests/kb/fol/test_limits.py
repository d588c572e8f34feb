"""A unifier that doubles at each variable, and a very wide clause."""

import pytest

from kb import FolKB
from kb.fol.prover.loop import MAX_WIDTH
from kb.textbook.first_order.fol_bc_ask import fol_bc_ask
from kb.textbook.first_order.fol_fc_ask import fol_fc_ask
from kb.textbook.first_order.unify import unify


def doubling(size):
    """The two atoms unify, with a value for the last x that has 2 ** size variables."""
    forms = "x{1}", "F(x{0}, x{0})", "y{0}"
    xs, fs, ys = (", ".join(form.format(n, n + 1) for n in range(size)) for form in forms)
    return f"P({ys}, {ys})", f"P({xs}, {fs})"


def sentences(size):
    fact, premise = doubling(size)
    return fact, f"{premise} -> Q(C)"


def test_a_question_that_need_not_write_the_unifier_is_answered():
    kb = FolKB(*sentences(40))
    assert kb.ask("Q(C)") and kb.why("Q(C)") == list(kb.sentences) and kb.find("Q(z)") == [{"z": "C"}]


@pytest.mark.parametrize(
    "write",
    [
        lambda size: FolKB(*sentences(size)).prove("Q(C)"),
        lambda size: fol_fc_ask(sentences(size), "Q(C)"),
        lambda size: fol_bc_ask(sentences(size), "Q(C)"),
        lambda size: unify(*doubling(size)),
    ],
)
def test_one_that_must_write_it_is_refused_past_the_limit(write):
    assert write(4)
    with pytest.raises(ValueError, match="20,000 symbols"):
        write(40)


def test_a_clause_that_is_set_aside_hides_no_other_proof_and_gives_no_wrong_no():
    wide = " | ".join(f"P{n}(x)" for n in range(MAX_WIDTH + 1))
    assert FolKB(wide, "Q(x)").prove("Q(C)").check()
    with pytest.raises(TimeoutError):
        FolKB(wide, timeout=0.5).ask(f"forall x. {wide}")
