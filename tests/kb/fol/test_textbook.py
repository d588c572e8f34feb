"""The procedures of chapter 9, against the book's own results, z3 and a naive fixed point."""

import json
import re
import runpy
from itertools import product
from pathlib import Path
from random import Random

import pytest

from kb import FALSE, FolKB, ParseError, fol_bc_ask, fol_cnf_stages, fol_fc_ask, unify
from kb.syntax.first_order.formulas import ForAll, free_variables
from tests.kb.fol.problems import problem

CRIME = runpy.run_path(str(Path(__file__).parents[3] / "examples" / "crime.py"))["CASE"]
NUMBERS = ["Num(Zero)", "Num(x) -> Num(Succ(x))"]
both_ways = pytest.mark.parametrize("chain", [fol_fc_ask, fol_bc_ask])


@pytest.mark.parametrize(
    ("x", "y", "unifier"),
    [
        ("Knows(John, x)", "Knows(John, Jane)", {"x": "Jane"}),
        ("Knows(John, x)", "Knows(y, Bill)", {"x": "Bill", "y": "John"}),
        ("Knows(John, x)", "Knows(y, Mother(y))", {"x": "Mother(John)", "y": "John"}),
        ("P(x, y, z)", "P(F(y), G(z), A)", {"x": "F(G(A))", "y": "G(A)", "z": "A"}),
        (("P", "x"), ("P", ("A",)), {"x": "A"}),
        ("P(A)", "P(A)", {}),
    ],
)
def test_a_unifier_is_fully_applied(x, y, unifier):
    result = unify(x, y)
    assert result and result == unifier and result.cause is None
    assert all(step["left"] == step["right"] for step in result.steps[-1:])


@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        ("Knows(John, x)", "Knows(x, Elizabeth)", "Elizabeth have different symbols"),
        ("P(x, F(x))", "P(F(y), y)", "y occurs in F(F(y))"),
        ("P(A)", "P(A, B)", "different numbers of arguments"),
    ],
)
def test_a_failure_to_unify_gives_its_cause(x, y, cause):
    result = unify(x, y)
    assert not result and result != {} and result.to_dict()["unifier"] is None
    assert cause in result.cause and cause in str(result)


def test_a_unifier_too_large_to_write_is_refused():
    left, right = ", ".join(f"x{n + 1}" for n in range(60)), ", ".join(f"F(x{n}, x{n})" for n in range(60))
    with pytest.raises(ValueError, match="would pass"):
        unify(f"P({left})", f"P({right})")


def test_the_lover_of_all_animals_gets_the_books_clauses():
    stages = fol_cnf_stages("forall x. (forall y. Animal(y) -> Loves(x, y)) -> (exists y. Loves(y, x))")
    written = {title: str(formula) for title, formula in stages}
    assert "exists y. (Animal(y) & ~Loves(x, y))" in written["Move ~ inwards"]
    assert "exists y1. Loves(y1, x)" in written["Standardise variables"]
    assert written["Tidy"] == "(Animal(Sk1(x)) | Loves(Sk2(x), x)) & (~Loves(x, Sk1(x)) | Loves(Sk2(x), x))"


def test_a_bare_proposition_has_a_cnf():
    assert str(fol_cnf_stages("Raining -> forall x. Wet(x)")[-1].formula) == "~Raining | Wet(x)"


@pytest.mark.parametrize("seed", range(15))
def test_stages_are_equivalent_until_skolemising_and_then_as_satisfiable(seed):
    sentence = problem(seed)[1]
    stages = dict(fol_cnf_stages(sentence))
    cnf = ForAll.over(free_variables(stages["Tidy"]), stages["Tidy"])
    assert FolKB().ask(sentence.iff(stages["Standardise variables"]))
    assert FolKB(cnf).ask(sentence) and FolKB(cnf).ask(FALSE) == FolKB(sentence).ask(FALSE)


def test_forward_chaining_convicts_west_in_two_rounds():
    trace = fol_fc_ask(CRIME, "Criminal(x)")
    inferred = {step["atom"]: step["round"] for step in trace.to_dict()["steps"] if step["kind"] == "infer"}
    assert inferred == {
        "Sells(West, Sk1, Nono)": 1,
        "Weapon(Sk1)": 1,
        "Hostile(Nono)": 1,
        "Criminal(West)": 2,
    }


def test_backward_chaining_takes_the_premises_from_left_to_right():
    steps = fol_bc_ask(CRIME, "Criminal(West)").to_dict()["steps"]
    goals = [step["atom"].partition("(")[0] for step in steps if step["kind"] == "goal"]
    assert " ".join(goals) == "Criminal American Weapon Missile Sells Missile Owns Hostile Enemy"


@both_ways
def test_the_proof_tree_joins_the_crime_to_its_four_premises(chain):
    trace = chain(CRIME, "Criminal(x)")
    assert trace.answers == [{"x": "West"}] and json.dumps(trace.to_dict())
    labels = dict(re.findall(r'(\d+) \[label="(\w+)', trace.to_dot()))
    below = [labels[n] for n in re.findall(r" 0 -> (\d+)", trace.to_dot())]
    assert labels["0"] == "Criminal" and below == ["American", "Weapon", "Sells", "Hostile"]
    assert "Criminal" in trace.to_latex() and "Criminal" in trace.to_markdown()


@both_ways
def test_symmetric_and_left_recursive_rules_stop(chain):
    rules = ["Link(x, y) -> Link(y, x)", "Path(x, y) & Link(y, z) -> Path(x, z)", "Link(x, y) -> Path(x, y)"]
    sentences = [*rules, "Link(A, B)", "Link(C, B)", "Link(D, E)"]
    assert chain(sentences, "Path(A, C)") and not chain(sentences, "Path(A, D)")


@both_ways
def test_that_there_is_a_thief_does_not_convict_jack(chain):
    assert not chain("exists x. Thief(x)", "Thief(Jack)") and chain(
        "exists x. Thief(x)", "exists y. Thief(y)"
    )


@both_ways
def test_a_general_fact_is_standardised_apart(chain):
    sentences = ["Knows(x, Elizabeth)", "Knows(John, x) -> Hates(John, x)"]
    assert chain(sentences, "Hates(John, x)").answers == [{"x": "Elizabeth"}]


@both_ways
def test_an_endless_list_is_cut_only_on_request(chain):
    trace = chain(NUMBERS, "Num(x)", limit=2)
    assert trace.answers == [{"x": "Zero"}, {"x": "Succ(Zero)"}] and not trace.complete
    with pytest.raises(TimeoutError):
        chain(NUMBERS, "Num(x)", limit=None)


def test_only_backward_chaining_can_tell_that_bob_is_no_number():
    assert not fol_bc_ask(NUMBERS, "Num(Bob)")
    with pytest.raises(TimeoutError):
        fol_fc_ask(NUMBERS, "Num(Bob)")


def test_an_endless_branch_hides_no_proof():
    assert fol_bc_ask(["P(F(x)) -> P(x)", "P(G(x)) -> P(x)", "Q(x) -> P(x)", "Q(A)"], "P(A)")


@both_ways
def test_chaining_keeps_its_timeout(chain):
    with pytest.raises(TimeoutError, match=r"0\.05 seconds"):
        chain(["T(A)", "T(x) & T(y) -> T(F(x, y))"], "T(x) & Q(x)", timeout=0.05)


@both_ways
def test_everything_follows_from_inconsistent_rules(chain):
    trace = chain(["P(A)", "~P(x)"], "Q(B)")
    assert trace and "inconsistent" in str(trace)


@both_ways
@pytest.mark.parametrize(
    ("sentence", "query", "cause"),
    [("P(A) | P(B)", "P(A)", "not a Horn"), ("A = B", "P(A)", "equality"), ("P(A)", "~P(B)", "use ask")],
)
def test_what_chaining_cannot_take_is_refused(chain, sentence, query, cause):
    with pytest.raises(ValueError, match=cause):
        chain([sentence], query)
    with pytest.raises(ParseError, match="2 arguments"):
        chain(["P(A)"], "P(A, x)")


@pytest.mark.parametrize("seed", range(60))
def test_chaining_and_find_agree_with_a_naive_fixed_point(seed):
    random, things = Random(seed), "ABC"

    def atom(terms):
        return f"{random.choice('RST')}({random.choice(terms)}, {random.choice(terms)})"

    def grounded(text, values):
        return text.translate(str.maketrans("xyz", "".join(values)))

    rules = [[atom(things * 5 + "x")] for _ in range(5)]
    rules += [[atom("xyzxyzA") for _ in range(random.randint(2, 4))] for _ in range(4)]
    rules += [["R(x, z)", "R(x, y)", "R(y, z)"]] * (seed % 2)
    ground = [
        [grounded(each, values) for each in rule] for rule in rules for values in product(things, repeat=3)
    ]
    known = set()
    while new := {head for head, *body in ground if known.issuperset(body)} - known:
        known |= new
    sentences = [f"{' & '.join(body)} -> {head}" if body else head for head, *body in rules]
    sentences.append("Things(A, B, C)")
    query = atom("xyA")
    expected = {grounded(query, values) for values in product(things, repeat=3)} & known
    for answers in (
        fol_fc_ask(sentences, query, limit=None).answers,
        fol_bc_ask(sentences, query).answers,
        FolKB(*sentences).find(query),
    ):
        texts = [re.sub("[xy]", lambda name, a=a: a[name[0]], query) for a in answers]
        assert {
            re.sub("[xyz]'*", lambda name, v=values, t=text: v[re.findall("[xyz]'*", t).index(name[0])], text)
            for text in texts
            for values in product(things, repeat=2)
        } == expected


def test_the_steps_of_a_unification_go_from_left_to_right():
    steps = unify("P(z, y, y)", "P(w, B, w)").steps
    assert [(step["variable"], step["value"]) for step in steps] == [("z", "w"), ("y", "B"), ("w", "B")]
