import random
from fractions import Fraction
from itertools import product
from math import comb, prod

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pysat.solvers import Minisat22

from kb import KB, at_most, exactly
from tests.kb import oracle

definitions = st.builds(lambda name, rest: oracle.join("<=>", (name, rest)), oracle.atoms, oracle.nested)


@settings(max_examples=300, suppress_health_check=list(HealthCheck))
@given(
    told=st.lists(oracle.sentences | definitions, max_size=4),
    query=oracle.sentences,
    weights=st.dictionaries(
        st.sampled_from(oracle.NAMES), st.sampled_from([0.2, 0.5, 0.9, 0, 1]), max_size=3
    ),
)
def test_counts_and_probabilities_agree_with_a_truth_table(limits, told, query, weights):
    def mass(worlds):
        chance = {name: weights.get(name, 0.5) for name in oracle.NAMES}
        return sum(prod(p if oracle.WORLDS[i][name] else 1 - p for name, p in chance.items()) for i in worlds)

    kb, models = KB(*(sentence.text for sentence in told)), oracle.models_of(told)
    weights = {name: weight for name, weight in weights.items() if name in kb.atoms}
    assert kb.count() * 2 ** (len(oracle.NAMES) - len(kb.atoms)) == len(models)
    if not mass(models):
        with pytest.raises(ValueError, match="probability 0" if models else "inconsistent"):
            kb.probability(query.text, weights)
        return
    assert kb.probability(query.text, weights) == pytest.approx(mass(models & query.worlds) / mass(models))
    expected = {name: mass(models & oracle.atom(name).worlds) / mass(models) for name in kb.atoms}
    assert kb.marginals(weights) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(10))
def test_clauses_tied_by_a_count_agree_with_enumeration(seed):
    rng = random.Random(seed)
    clauses = [[n * rng.choice((1, -1)) for n in rng.sample(range(1, 15), 3)] for _ in range(30)]
    kb = KB(*(" | ".join(f"x{n}" if n > 0 else f"~x{-n}" for n in clause) for clause in clauses))
    kb.tell(exactly(7, [f"x{n}" for n in range(1, 17)]))
    with Minisat22(bootstrap_with=[*clauses, [16, -16]]) as solver:
        assert kb.count() == sum(sum(n > 0 for n in model) == 7 for model in solver.enum_models())


def test_the_textbooks_pit_probabilities():
    kb = KB("P1,3 | P2,2", "P2,2 | P3,1")
    chances = kb.marginals(dict.fromkeys(kb.atoms, 0.2))
    assert (round(chances["P1,3"], 2), round(chances["P2,2"], 2)) == (0.31, 0.86)


def test_huge_counts_are_exact():
    names = [f"M{i}" for i in range(300)]
    assert KB(exactly(60, names)).count() == comb(300, 60)
    assert KB(at_most(3, names), "M0 | M1").count() == sum(comb(300, k) - comb(298, k) for k in range(4))
    assert KB(*(f"A{i} -> A{i + 1}" for i in range(5000))).count() == 5002
    assert KB(" xor ".join(names)).count() == 2**299


def test_a_probability_survives_weights_too_small_for_a_float():
    kb = KB(*(f"A{i}" for i in range(3000)), "P | Q")
    assert kb.probability("P", dict.fromkeys(kb.atoms, 0.01)) == float(Fraction(100, 199))


def test_percepts_that_were_never_sensed_do_not_slow_a_count():
    rooms = set(product(range(14), repeat=2))
    kb = KB(timeout=60)
    for x, y in sorted(rooms):
        beside = sorted(rooms & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)})
        kb.tell(f"B{x},{y} <=> " + " | ".join(f"P{a},{b}" for a, b in beside))
    assert kb.count() == 2 ** len(rooms)
    assert kb.marginals({f"P{x},{y}": 0.2 for x, y in rooms})["B5,5"] == pytest.approx(1 - 0.8**4)


def test_a_count_follows_the_sentences_as_they_change():
    kb = KB("A | B")
    with kb.assuming("A"):
        assert kb.count() == 2
    assert kb.count() == 3


@pytest.mark.parametrize("weight", [20, "0.2", float("nan")])
def test_a_weight_must_be_a_probability(weight):
    with pytest.raises(ValueError, match="from 0 to 1"):
        KB("A").probability("A", {"A": weight})


def test_a_hard_count_runs_out_of_time():
    with pytest.raises(TimeoutError):
        KB(*oracle.pigeonhole(20)[1:], timeout=0.1).count()
