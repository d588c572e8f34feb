import random
from _thread import interrupt_main
from decimal import Decimal
from fractions import Fraction
from itertools import combinations, permutations, product
from threading import Timer

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kb import KB, FolKB
from kb.engines import solvers
from tests.kb import oracle

amounts = st.sampled_from(
    [0, 1, 1, 2, 7, -1, -3, 0.1, 0.2, 0.3, -2.5, 1e-30, 1e30, Fraction(1, 3), Decimal("1.5")]
)


@pytest.fixture(params=[False, True], ids=["MiniSat first", "CaDiCaL first"])
def either_solver(request, monkeypatch):
    monkeypatch.setattr(solvers, "CADICAL_FIRST", request.param)


@settings(max_examples=60, suppress_health_check=list(HealthCheck))
@given(
    told=st.lists(oracle.sentences, max_size=3),
    priced=st.lists(st.tuples(oracle.sentences, amounts), max_size=6),
)
def test_the_best_model_is_the_cheapest_row_of_a_truth_table(limits, told, priced):
    priced = {sentence.text: (sentence, cost) for sentence, cost in priced}
    kb = KB(*(sentence.text for sentence in told), *(f"{name} | ~{name}" for name in oracle.NAMES))
    best = kb.best_model({text: cost for text, (_, cost) in priced.items()})
    totals = {
        world: sum(Fraction(str(cost)) for sentence, cost in priced.values() if world in sentence.worlds)
        for world in oracle.models_of(told)
    }
    assert totals[oracle.WORLDS.index(best)] == min(totals.values()) if totals else best is None


@pytest.mark.parametrize("seed", range(10))
def test_the_cheapest_vertex_cover(either_solver, seed):
    rng = random.Random(seed)
    edges = rng.sample(list(combinations(range(10), 2)), 22)
    prices = [rng.randint(1, 1 + 3 * seed) for _ in range(10)]
    kb = KB(*(f"V{a} | V{b}" for a, b in edges), *(f"V{n} | ~V{n}" for n in range(10)))
    best = kb.best_model({f"V{n}": price for n, price in enumerate(prices)})
    covers = [row for row in product((False, True), repeat=10) if all(row[a] or row[b] for a, b in edges)]
    totals = {row: sum(price for price, chosen in zip(prices, row, strict=True) if chosen) for row in covers}
    assert totals[tuple(best[f"V{n}"] for n in range(10))] == min(totals.values())


@pytest.mark.parametrize("seed", range(3))
def test_the_cheapest_way_to_give_out_jobs(seed):
    rng = random.Random(seed)
    price = {pair: rng.randint(-5, 20) for pair in product(range(1, 6), repeat=2)}
    kb = FolKB("sort N = {1..5}", "function Job(N) -> N", "forall j. exists! x. Job(x) = j")
    jobs = kb.best_model({f"Job({x}) = {j}": cost for (x, j), cost in price.items()}).functions["Job"]
    least = min(sum(price[pair] for pair in enumerate(order, 1)) for order in permutations(range(1, 6)))
    assert sum(price[x, j] for (x,), j in jobs.items()) == least


def test_free_variables_cost_for_each_value_and_a_quantifier_costs_once():
    kb = FolKB("sort N = {1..3}", "predicate On(N)")
    assert not any(kb.best_model({"On(x)": 1, "forall x. On(x)": -2}).relations["On"].values())
    assert all(kb.best_model({"On(x)": 1, "forall x. On(x)": -4}).relations["On"].values())


def test_no_model_and_no_sentences():
    assert KB("A", "~A").best_model({"A": 1}) is None
    assert FolKB("sort N = {1..3}", "constant A in N", "A > 3").best_model({"A = 1": 1}) is None
    assert KB().best_model({}) == {}


@pytest.mark.parametrize(
    ("costs", "error", "cause"),
    [
        ({"~Mien1": 1}, ValueError, "Mien1 has a cost.*Did you mean Mine1"),
        ({"mine1": 0}, ValueError, "Did you mean Mine1"),
        ({"Late": float("inf")}, ValueError, "tell its negation"),
        ({"Late": float("nan")}, ValueError, "the cost of Late is nan"),
        ({"Late": "3"}, TypeError, "must be a number"),
        (["Late"], TypeError, "takes a dict"),
    ],
)
def test_faulty_costs_are_refused_and_change_nothing(costs, error, cause):
    kb = KB("Mine1 | Late")
    with pytest.raises(error, match=cause):
        kb.best_model(costs)
    assert kb.best_model({"Late": 1}) == {"Mine1": True, "Late": False} and kb.count() == 3


def test_a_misspelt_predicate_and_a_world_without_sorts_are_refused():
    with pytest.raises(ValueError, match="no predicate Gaurd"):
        FolKB("sort N = {1..3}", "exists x. Guard(x)").best_model({"Gaurd(x)": 1})
    with pytest.raises(ValueError, match="needs a finite world"):
        FolKB("Man(Socrates)").best_model({"Man(Socrates)": 1})


def test_a_time_out_and_ctrl_c_stop_a_hard_search(either_solver):
    pigeons, holes = range(14), range(13)
    kb = KB(
        *(f"~P{a},{hole} | ~P{b},{hole}" for hole in holes for a, b in combinations(pigeons, 2)), timeout=0.1
    )
    costs = {" | ".join(f"P{pigeon},{hole}" for hole in holes): -1 for pigeon in pigeons}
    with pytest.raises(TimeoutError):
        kb.best_model(costs)
    kb.timeout = 20
    with pytest.raises(KeyboardInterrupt):
        Timer(0.1, interrupt_main).start()
        kb.best_model(costs)
    assert kb.best_model({"P0,0": -1})["P0,0"]
