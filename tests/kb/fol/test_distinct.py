from random import Random

from kb import FolKB
from kb.fol.model import SHARED_NAMES


def test_a_counterexample_keeps_names_apart_and_is_still_one():
    random, seen = Random(3), 0
    terms = ["Jack", "Tuna", "Tom", "x", "Owner(x)", "Owner(Tom)"]
    forms = ["Cat({})", "~Cat({})", "Loves({}, {})", "~Loves({}, {})", "(exists y. Loves(y, {}))"]
    for _ in range(60):
        atoms = [random.choice(forms).format(*random.choices(terms, k=2)) for _ in range(4)]
        kb = FolKB(atoms[0], f"{atoms[1]} | {atoms[2]}", atoms[3])
        if model := kb.counterexample("Loves(Jack, Tuna)"):
            seen += 1
            assert all(len(names) <= 1 for names in model.names)
            assert all(map(model.satisfies, kb.sentences))
            assert not model.satisfies(kb.read("Loves(Jack, Tuna)"))
    assert seen > 30


def test_names_stay_apart_beside_equations_where_they_can():
    model = FolKB("Owner(Tuna) = Jack", "Cat(Tom)").counterexample("Cat(Jack)")
    assert sorted(filter(None, model.names)) == [["Jack"], ["Tom"], ["Tuna"]]
    assert SHARED_NAMES not in str(model)


def test_the_model_says_when_two_names_must_be_one_thing():
    kb = FolKB("forall x. (Cat(x) -> x = Tuna | x = Tom)", "Cat(Jack)")
    assert SHARED_NAMES in str(kb.model())
