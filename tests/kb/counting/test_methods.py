import random
from itertools import product
from math import prod

import pytest

from kb import KB
from kb.counting import masks, sweep
from kb.counting.circuit import Circuit
from kb.counting.constraints import simplify
from kb.deadline import NEVER, Deadline

VARIABLES = range(1, 9)
ROWS = list(product(*((v, -v) for v in VARIABLES)))


def count(circuit, constraints, true=None):
    """Count the models on the circuit, or only those with a true literal."""

    def models(branch, values):
        total = 0 if true and -true in branch.literals else branch.times << len(set(branch.free) - {true})
        for part in branch.parts:
            total *= values[part]
        return total

    if not (outcome := simplify(constraints)):
        return 0
    root = circuit.branch(*outcome, set(VARIABLES), Deadline())
    return models(root, circuit.evaluate(models, [], 0))


@pytest.mark.parametrize("method", ["sweep", "masks", "plain"])
def test_each_method_agrees_with_a_truth_table(monkeypatch, method):
    monkeypatch.setattr(masks, "TABLE", 4)
    monkeypatch.setattr(masks, "MOST_VARIABLES", 8 if method == "masks" else 0)
    monkeypatch.setattr(sweep, "STATES_AN_EFFORT", 0)
    if method == "sweep":
        take_turn = sweep.Sweep.take_turn

        def whole_turn(self, effort, deadline):
            self._credit = 10**9
            return take_turn(self, effort, NEVER)

        monkeypatch.setattr(sweep.Sweep, "take_turn", whole_turn)
    for seed in range(60):
        rng = random.Random(seed)
        constraints = []
        for _ in range(rng.randrange(20)):
            needed = rng.choice([1, 1, 1, 2, 3]) if seed % 3 == 0 else 1
            variables = sorted(rng.choices(VARIABLES, k=2 * needed + rng.randrange(3)))  # some come twice
            constraints.append((needed, tuple(v * rng.choice((1, -1)) for v in variables)))
        hidden = set(VARIABLES[rng.randrange(1, 8) :]) if seed % 2 else set()
        models = {
            row[: 8 - len(hidden)]
            for row in ROWS
            if all(sum(n in row for n in literals) >= needed for needed, literals in constraints)
        }
        assert count(Circuit(constraints, hidden, only_count=True), constraints) == len(models)
        assert count(Circuit(constraints, hidden), constraints, 1) == sum(1 in model for model in models)


def test_the_colourings_of_a_grid_are_counted_and_then_weighed():
    kb, cells = KB(), list(product(range(7), repeat=2))
    for x, y in cells:
        kb.tell(
            f"R{x},{y} | G{x},{y} | B{x},{y}", *(f"~({a}{x},{y} & {b}{x},{y})" for a, b in ("RG", "GB", "RB"))
        )
        for a, b in {(x + 1, y), (x, y + 1)}.intersection(cells):
            kb.tell(*(f"~({colour}{x},{y} & {colour}{a},{b})" for colour in "RGB"))
    assert kb.count() == 41_869_995_708  # OEIS A068253
    assert kb.marginals() == pytest.approx(dict.fromkeys(kb.atoms, 1 / 3))  # the colours can be exchanged


@pytest.mark.parametrize("seed", range(12))
def test_many_probabilities_from_one_circuit_agree_with_a_truth_table(seed):
    def draw(size):
        return [v * rng.choice((1, -1)) for v in rng.sample(VARIABLES, size)]

    def text(clauses):
        return " & ".join("(" + " | ".join(f"P{n}" if n > 0 else f"~P{-n}" for n in c) + ")" for c in clauses)

    def weight(clauses):
        models = (row for row in ROWS if not any(map(set(row).isdisjoint, clauses)))
        return sum(prod(chances[n] if n > 0 else 1 - chances[-n] for n in row) for row in models)

    rng = random.Random(seed)
    told = [draw(rng.choice([1, 2, 3, 3, 3])) for _ in range(3 + seed // 2)]
    kb = KB(*(text([clause]) for clause in told))
    weights = {name: rng.choice([0.1, 0.5, 0.7]) for name in kb.atoms}
    chances = {v: weights.get(f"P{v}", 0.5) for v in VARIABLES}
    for _ in range(15):
        query = [draw(rng.randint(1, 3)) for _ in range(rng.randint(1, 3))]
        assert kb.probability(text(query), weights) == pytest.approx(weight(told + query) / weight(told))
