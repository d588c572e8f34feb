import pytest

from kb.confusions import confusions


@pytest.mark.parametrize(
    ("atoms", "advice"),
    [
        (["𝑃", "P"], "U+1D443"),
        (["X₁", "X1"], "look alike"),
        (["А", "A"], "U+0410"),
        (["Rain", "RAIN"], "only in case"),
        (["PvQ", "Q"], "P | Q"),
        (["RainvSnow", "Rain"], "Rain | Snow"),
        (["Man(x)", "Man(Socrates)"], "first-order"),
        (["Likes(x,Tea)", "Likes(Ann,Tea)"], "first-order"),
        (['"A & B"'], "because of its quotes"),
    ],
)
def test_a_likely_slip_gets_one_warning_that_names_the_atoms(atoms, advice):
    [warning] = confusions([*atoms, "Other"])
    assert advice in warning and atoms[0] in warning


@pytest.mark.parametrize(
    "atoms",
    [["Alive", "e"], ["PvQ", "R"], ["P(1,2)", "P(2,1)"], ["Man(Plato)", "Man(Socrates)"], ["S1,2", "S1,2'"]],
)
def test_ordinary_names_get_none(atoms):
    assert confusions(atoms) == []
