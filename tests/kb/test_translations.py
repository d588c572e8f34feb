from itertools import product
from random import Random

import pytest

from kb import And, Atom, Iff, Implies, Not, Or, ParseError, compare, pl_true
from kb.syntax.first_order.formulas import Exists, ForAll, Predication
from tests.kb.fol.problems import is_true, problem, z3_says

# By whether the answer entails the key, and the key the answer.
RELATIONS = {
    (True, True): "equivalent",
    (True, False): "stronger",
    (False, True): "weaker",
    (False, False): "incomparable",
}
CHANGES = {And: Or, Or: Implies, Implies: And, Iff: Implies}
ENDLESS = [
    "forall x. exists y. L(x, y)",
    "forall x. ~L(x, x)",
    "forall x, y, z. L(x, y) & L(y, z) -> L(x, z)",
]


def changed(key, random):
    """Make one slip of the kind that students make."""
    target = random.choice([*key.parts()])

    def slip(part, operands):
        if part is not target:
            return part.rebuilt(operands)
        if isinstance(part, ForAll | Exists):
            return (Exists if isinstance(part, ForAll) else ForAll)(part.variable, *operands)
        if isinstance(part, Predication) and part.atom[0] == "R":
            return Predication(("R", *part.atom[:0:-1]))
        if type(part) in CHANGES:
            return random.choice([CHANGES[type(part)], type(part)])(*operands[::-1])
        return Not(part.rebuilt(operands))

    return key.fold(slip)


def check_against_z3(seed):
    """Give the relation, and z3's, which is None if z3 cannot tell."""
    _, key = problem(seed)
    answer = changed(key, Random(seed))
    found = compare(str(answer), str(key), first_order=True)
    expected = RELATIONS.get((z3_says([answer], key), z3_says([key], answer)))
    assert found.relation in (expected, "undecided") or expected is None, seed
    if found.witness:
        assert is_true(answer, found.witness) == found.answer_holds != is_true(key, found.witness), seed
    return found.relation, expected


def test_changed_first_order_sentences_get_the_relation_that_z3_finds():
    assert {check_against_z3(seed)[0] for seed in range(30)} == {*RELATIONS.values()}


def test_a_propositional_witness_has_the_fewest_true_atoms_in_the_truth_table():
    random = Random(1)

    def sentence(depth):
        if not depth:
            return random.choice([Atom, lambda name: Not(Atom(name))])(random.choice("ABCD"))
        return random.choice([*CHANGES])(sentence(depth - 1), sentence(depth - 1))

    rows = [dict(zip("ABCD", values, strict=True)) for values in product([False, True], repeat=4)]
    for _ in range(60):
        answer = changed(key := sentence(3), random)
        differing = [row for row in rows if pl_true(answer, row) != pl_true(key, row)]
        truths = {pl_true(answer, row) for row in differing}
        found = compare(answer, key)
        assert found.relation == RELATIONS[True not in truths, False not in truths]
        if differing:
            assert pl_true(answer, found.witness) == found.answer_holds != pl_true(key, found.witness)
            assert sum(found.witness.values()) == min(sum(row.values()) for row in differing)


@pytest.mark.parametrize(
    ("answer", "key", "size"),
    [
        ("forall x. Cat(x) & Pet(x)", "forall x. Cat(x) -> Pet(x)", 1),
        ("exists y. forall x. Loves(x, y)", "forall x. exists y. Loves(x, y)", 2),
        ("forall x, y, z. x = y | y = z | x = z", "true", 3),
    ],
)
def test_a_first_order_witness_has_the_fewest_things(answer, key, size):
    assert compare(answer, key).witness.size == size


@pytest.mark.parametrize(
    ("answer", "key", "background"),
    [
        ("Man(y) -> Mortal(y)", "Man(x) -> Mortal(x)", []),
        ("∀x ∀y (Parent(x, y) → Child(y, x))", "Parent(m, c) -> Child(c, m)", []),
        ("Fa ∧ ∃x Fx", "Fa", []),
        ("Wet & Rain", "Rain", ["Rain -> Wet"]),
        ("Cat(Tom) & Tom != Rex", "Cat(Tom)", ["unique names"]),
        ("exists x in Pet. Cat(x)", "Cat(Tom) | Cat(Rex)", ["sort Pet = {Tom, Rex}"]),
    ],
)
def test_sentences_are_read_together_with_their_background(answer, key, background):
    assert compare(answer, key, background).relation == "equivalent"


@pytest.mark.parametrize("answer", ["Child(x, y)", "Child(Ann, Bob)", "exists x. Child(x, m)"])
def test_no_answer_changes_what_the_key_means(answer):
    key = compare(answer, "Parent(m, c) -> Child(c, m)").key
    assert str(key) == "forall m. forall c. (Parent(m, c) -> Child(c, m))"


@pytest.mark.parametrize(
    ("answer", "key", "meant", "words"),
    [
        ("rain -> Wet", "Rain -> Wet", "Rain", "only in case"),
        ("Rain -> Wett", "Rain -> Wet", "Wet", "Did you mean Wet?"),
        ("Likes(Ann, Bobb)", "Likes(Ann, Bob)", "Bob", "no Bobb"),
        ("forall x. Loves(x)", "forall x. exists y. Loves(x, y)", "Loves", "1 argument in your sentence"),
        ("Rain | Snow", "Rain", None, "no Snow"),
    ],
)
def test_a_symbol_that_the_key_lacks_is_pointed_out(answer, key, meant, words):
    found = compare(answer, key)
    assert [slip.meant for slip in found.slips] == [meant] and words in found.to_text()
    assert found.is_equivalent is False


def test_a_difference_that_only_an_infinite_world_shows_is_not_marked(monkeypatch):
    monkeypatch.setattr("kb.translations.worlds.WORK", 1000)
    found = compare("false", ENDLESS)
    assert (found.relation, found.is_equivalent, found.witness) == ("undecided", None, None)
    half = compare("Rain & (forall x. L(x, x))", ENDLESS)
    assert (half.relation, half.is_equivalent, half.answer_holds) == ("undecided", False, True)


@pytest.mark.parametrize(
    ("answer", "background", "words"),
    [
        ("B", ["C", "~C"], "clash"),
        ([], [], "no sentence"),
        (["unique names", "B"], [], "may not change"),
        ("B |= A", [], "before a query"),
        ("B", ["closed world"], "closed world"),
    ],
)
def test_what_would_give_a_false_mark_is_refused(answer, background, words):
    with pytest.raises(ValueError, match=words):
        compare(answer, "A", background)


def test_an_unreadable_answer_is_an_error_at_its_place():
    with pytest.raises(ParseError, match="column 4"):
        compare("A &", "A")
