"""The library, as courses' assignments use it."""

import pickle
import subprocess
import sys
from itertools import product
from random import Random

import pytest

import kb as library
from kb import FALSE, KB, TRUE, And, Atom, Or, Xor, at, parse, pl_true

A, B, P = map(Atom, "ABP")


def test_a_chain_takes_any_number_of_operands():
    both = And(A, B)
    assert (And(), Or(), Xor(), And(A), Or(~A)) == (TRUE, FALSE, FALSE, A, ~A)
    assert And(both).operands == (A, B) and pickle.loads(pickle.dumps(both)) == parse("A & B")
    with pytest.raises(TypeError, match="not a formula"):
        And([A, B])


def test_an_atom_is_built_from_values():
    assert (P[1, -2], P["North"], at(P[1, 2], 0)) == tuple(map(parse, ["P[1,-2]", "P[North]", "P[1,2]_0"]))
    assert parse(str(Atom("at home")[(1, 2), 3])) == Atom("at home")[(1, 2), 3]
    with pytest.raises(TypeError):
        list(P)


def test_a_name_may_be_a_phrase_but_not_a_sentence():
    assert Atom("A is a Knight") == parse('"A is a Knight"')
    for slip in "~A", "A & B", "A -> B", "-A", "", "true":
        with pytest.raises(ValueError, match="cannot name an atom"):
            Atom(slip)


def test_a_model_is_read_by_atom_or_by_name():
    knight = Atom("A is a Knight")
    kb = KB(knight, ~A)
    for model in kb.model(), next(kb.models()), kb.counterexample(A, [knight, A]):
        assert model == {'"A is a Knight"': True, "A": False}
        assert model[knight] and model["A is a Knight"] and model.get(A) is False and A in model
        assert B not in model and model.get("~A", 7) == 7
        with pytest.raises(KeyError):
            model[B]


def test_a_sentence_is_evaluated_only_if_the_model_settles_it():
    for a, b in product([False, True], repeat=2):
        assert pl_true("A -> B", {A: a, "B": b}) == (not a or b)
    assert pl_true(A | B, {A: True})
    with pytest.raises(ValueError, match="no value for B"):
        pl_true(A | B, {A: False})


def test_none_is_neither_false_nor_a_model():
    assert pl_true(A | B, {A: None, B: True})
    with pytest.raises(ValueError, match="no value for A"):
        pl_true(~A, {A: None})
    with pytest.raises(ValueError, match="there is no model"):
        pl_true(A, KB(A, ~A).model())


def test_models_counts_and_facts_of_chosen_atoms_match_a_truth_table():
    random, names = Random(5), "ABCDEF"
    for _ in range(80):
        clauses = [[(name, random.random() < 0.5) for name in random.sample(names[:5], 2)] for _ in range(5)]
        kb = KB(*(Or(*(Atom(name) if sign else ~Atom(name) for name, sign in each)) for each in clauses))
        chosen = random.sample(names, random.randrange(4))
        worlds = (dict(zip(names, row, strict=True)) for row in product([False, True], repeat=6))
        worlds = [w for w in worlds if all(any(w[name] == sign for name, sign in each) for each in clauses)]
        parts = sorted({tuple(world[name] for name in chosen) for world in worlds})
        assert sorted(tuple(model.values()) for model in kb.models(map(Atom, chosen))) == parts
        assert kb.count(chosen) == len(parts)
        assert kb.facts(chosen) == {
            prefix + name
            for name in chosen
            for prefix, value in (("", True), ("~", False))
            if all(world[name] == value for world in worlds)
        }


def test_a_misspelt_chosen_atom_is_refused():
    with pytest.raises(ValueError, match="rain is in no sentence, but Rain is"):
        KB("Rain").count("rain")


def test_the_version_is_shown_by_the_package_as_a_program():
    shown = subprocess.run([sys.executable, "-m", "wumpus_ui", "--version"], capture_output=True, text=True)
    assert (shown.returncode, shown.stdout) == (0, f"wumpus-kb {library.__version__}\n")
