"""Remarks, labels at the end and prose make no right proof wrong, and no wrong proof right."""

import re

import pytest

from kb import grading
from kb.fol import grading as first_order

START = "1. ~P | Q ¦ 2. P ¦ 3. ~Q"
REMARKS = [
    "# used in 5",
    "(needed for steps 5 and 6)",
    "# 2024",
    "(2024)",
    "# 4",
    "(4)",
    "# 12/03/2024",
    "# for 5",
    "resolution (see 7.5)",
    "resolution (7.5)",
    "resolution (AIMA 3rd ed, 7.5)",
    "from 1 # 2024",
    "# resolution, used in 5",
]
ROMAN = "~P | Q (i) ¦ P (ii) ¦ ~Q (iii) ¦ Q from i, ii (iv) ¦ [] from iii, iv (v)"
RIGHT = [
    *(f"{START} ¦ 4. Q  {remark} ¦ 5. []" for remark in REMARKS),
    "1. ~P | Q ¦ 2. P  # used in 4 ¦ 3. ~Q ¦ 4. Q  # used in 5 ¦ 5. [] resolution (see 7.5)",
    "1. ~P | Q # 1 ¦ 2. P # 2 ¦ 3. ~Q # 3 ¦ 4. Q # 4 ¦ 5. [] # 5",
    ROMAN,
    ROMAN.replace(" (", " ... ("),
    "~P | Q (a) ¦ P (b) ¦ ~Q (c) ¦ Q from a, b (d) ¦ [] from c, d (e)",
]
WRONG = [
    *(f"{START} ¦ 4. ~P | ~Q  {remark} ¦ 5. []" for remark in REMARKS),
    *(
        f"{START} ¦ 4. Q  {cited} ¦ 5. []"
        for cited in ["# 1, 3", "# from 3", "(1) (4)", "from # 1, # 7", "(3)"]
    ),
    f"{START} ¦ 4. Q  1, 3 # used in 5 ¦ 5. []",
    ROMAN.replace("i, ii (", "i, iii ("),
    f"We must prove Q ¦ {START} ¦ 5. []",
    "1. ~P | Q ¦ 3. ~Q ¦ so we get Q ¦ 5. []",
    f"{START} ¦ so we get Q ¦ 5. []  2, 3",
]


@pytest.fixture(params=["propositional", "first-order"])
def grade(request):
    def in_one_logic(layout):
        proof = layout.replace(" ¦ ", "\n")
        if request.param == "propositional":
            return grading.grade(proof, ["P -> Q", "P"], "Q", keep_going=True)
        proof = re.sub(r"\b[PQ]\b", r"\g<0>(Ann)", proof.replace("~P | Q", "~P_(x) | Q_(x)")).replace("_", "")
        return first_order.grade(proof, ["forall x. P(x) -> Q(x)", "P(Ann)"], "Q(Ann)", keep_going=True)

    return in_one_logic


@pytest.mark.parametrize("layout", RIGHT)
def test_a_right_proof_is_correct(grade, layout):
    assert grade(layout).fault is None


@pytest.mark.parametrize("layout", WRONG)
def test_a_wrong_proof_stays_wrong(grade, layout):
    assert grade(layout).faults


@pytest.mark.parametrize("end", ["5. []", "5. []  3, 4", "5. []  resolution"])
@pytest.mark.parametrize("prose", ["so we get Q", "Q is what comes out"])
def test_prose_that_holds_a_missing_parent_is_unread(grade, prose, end):
    result = grade(f"{START} ¦ {prose} ¦ {end}")
    assert not result.faults
    assert result.correct or (result.unread[0].line == 4 and not result.refuted)
