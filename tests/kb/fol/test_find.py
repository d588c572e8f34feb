"""Who-questions, against z3 asked about each constant."""

from random import Random

import pytest

from benchmarks.find import FAMILIES, RULES
from kb import FolKB
from kb.deadline import Deadline
from kb.fol.answers.find import Finder
from kb.syntax.first_order.formulas import instantiate, symbols
from kb.syntax.first_order.reading import parse_open
from tests.kb.fol.problems import problem, z3_says

NUMBERS = ["Num(Zero)", "Num(x) -> Num(Succ(x))"]
ENDLESS_PARENTS = "forall x. Person(x) -> exists y. Parent(y, x) & Person(y)"


@pytest.mark.parametrize(
    ("sentences", "query", "values"),
    [
        (["Man(x) -> Mortal(x)", "Man(Socrates)", "God(Zeus)"], "Mortal(x)", ["Socrates"]),
        (["P(A) | Q(A)", "P(x) -> R(x)", "Q(x) -> R(x)", "P(B) | S(B)"], "R(x)", ["A"]),
        (["Thief(Ann) | Thief(Bob)"], "Thief(x)", []),
        (["P(x) | P(A)", "Q(B)"], "P(x)", ["A"]),
        (["Cat(x) -> ~Dog(x)", "Dog(Rex)", "Cat(Tom)"], "~Cat(x)", ["Rex"]),
        (["Dog(y) -> Likes(Ann, y)", "Likes(Bob, Rex)"], "forall y. Dog(y) -> Likes(x, y)", ["Ann"]),
        (["exists x. Thief(x)", "Man(Jack)"], "Thief(x)", []),
        (["exists x. Thief(x) & x = Jack"], "Thief(x)", ["Jack"]),
        (["Likes(x, Tea)", "Man(Bob)"], "Likes(x, Tea)", ["Bob", "Tea"]),
        (["forall y. P(y)"], "P(x)", ["x"]),
        (["P(A)", "~P(A)", "Q(B)"], "R(x)", ["A", "B"]),
        (["Hesperus = Phosphorus", "Planet(Hesperus)", "Star(Sun)"], "Planet(x)", ["Hesperus", "Phosphorus"]),
        (["A = B | P(A)", "P(B)"], "P(x)", ["A", "B"]),
        (["x = A", "P(B)"], "P(x)", ["A", "B"]),
        (["x = A | x = B", "P(A)", "Q(C)"], "P(x)", ["A"]),
        (["Father(John) = Henry"], "Father(John) = x", ["Henry"]),
        (["Man(x) -> Loves(Mother(x), x)", "Man(John)"], "Loves(x, John)", ["Mother(John)"]),
        (["Plus(O, y) = y", "Plus(S(x), y) = S(Plus(x, y))"], "Plus(S(O), S(O)) = x", ["S(S(O))"]),
        ([*NUMBERS, "Small(Succ(Zero))", "Small(Bob)"], "Num(x) & Small(x)", ["Succ(Zero)"]),
        ([*NUMBERS, "Num(x) -> Odd(x) | Even(x)", "~Odd(Zero)"], "Even(x)", ["Zero"]),
        (["P(F(x)) -> P(x)", "P(F(A))"], "P(x)", ["A", "F(A)"]),
        ([ENDLESS_PARENTS, "Person(Ann)"], "Person(x)", ["Ann"]),
        ([ENDLESS_PARENTS, "Person(Ann)", "Ann = Annie"], "Person(x)", ["Ann", "Annie"]),
    ],
)
def test_find_gives_every_provable_binding_and_no_other(sentences, query, values):
    assert FolKB(*sentences).find(query) == [{"x": value} for value in values]


def test_a_query_with_no_variable_has_one_empty_answer_or_none():
    kb = FolKB("P(A)", "A = B")
    assert kb.find("P(B)") == [{}] and kb.find("P(C)") == []


def test_an_endless_list_needs_a_limit():
    kb = FolKB(*NUMBERS, timeout=0.2)
    assert [answer["x"] for answer in kb.find("Num(x)", limit=3)] == [
        "Zero",
        "Succ(Zero)",
        "Succ(Succ(Zero))",
    ]
    with pytest.raises(TimeoutError, match="give a limit") as raised:
        kb.find("Num(x)")
    assert {"x": "Succ(Zero)"} in raised.value.answers
    with pytest.raises(ValueError, match="from 1 up"):
        kb.find("Num(x)", limit=0)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("family", FAMILIES)
def test_all_ancestors_are_found_however_the_rule_recurses(rule, family):
    fact, query = FAMILIES[family]
    kb = FolKB("Parent(x, y) -> Ancestor(x, y)", RULES[rule], *map(fact, range(1, 60)))
    assert {answer["x"] for answer in kb.find(query)} == {f"P{n}" for n in range(1, 60)}


@pytest.mark.parametrize("stray", ["Male(x) <=> ~Female(x)", "P0 != P1", "Ann = Annie"])
def test_a_sentence_that_is_not_horn_does_not_keep_tabling_from_the_ancestors(stray):
    fact, query = FAMILIES["chain, ancestors"]
    rules = ["Parent(x, y) -> Ancestor(x, y)", RULES["left-recursive"], "Male(P1)", stray]
    finder = Finder(FolKB(*rules, *map(fact, range(1, 20))).sentences, parse_open(query), Deadline())
    for answer in filter(None, finder.methods()[0]):
        finder.add(answer)
    assert {answer["x"] for answer in finder.bindings(None, Deadline())} == {f"P{n}" for n in range(1, 20)}


def disagreements(seed):
    """Run each method alone, and list the constants on which it and z3 differ.

    A method that stops early may miss an answer, but some method must finish and so give them all.
    """
    sentences, last = problem(seed)
    sentences = [*sentences, last]
    query = parse_open(Random(seed).choice(["P(w)", "~Q(w)", "R(w, A)", "exists y. R(y, w)", "P(w) | Q(w)"]))
    names = sorted(symbols([*sentences, query]) & {"A", "B"})
    truth = {name: z3_says(sentences, instantiate(query, {"w": (name,)})) for name in names}
    finished = []
    for place in range(len(Finder(sentences, query, Deadline()).methods())):
        finder, is_complete = Finder(sentences, query, Deadline(0.5, work=2000)), True
        finder.methods = lambda methods=finder.methods, place=place: [methods()[place]]
        try:
            finder.search(None)
        except TimeoutError:
            is_complete = False
        finished.append(is_complete)
        for name in names:
            is_found = finder.is_known(("$answer", (name,)))
            if truth[name] == (not is_found) and (is_found or is_complete):
                yield place, name
    assert any(finished)


@pytest.mark.parametrize("seed", range(40))
def test_each_method_agrees_with_z3(seed):
    assert [*disagreements(seed)] == []


def test_a_query_whose_variable_was_read_as_a_name_is_refused():
    with pytest.raises(ValueError, match="no variable to find"):
        FolKB("Man(Socrates)").find("Man(who)")
