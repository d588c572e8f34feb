import random
from itertools import permutations, product
from math import prod

import pytest

from kb import KB, at_least, at_most, exactly
from kb.counting import few_models

NAMES = [f"x{n}" for n in range(9)]


def queens(size):
    squares = list(product(range(size), repeat=2))
    lines = [
        [f"Q{x},{y}" for x, y in squares if along(x, y) == n]
        for along in LINES
        for n in range(-size, 2 * size)
    ]
    rows = [exactly(1, [f"Q{x},{y}" for y in range(size)]) for x in range(size)]
    return KB(*rows, *(at_most(1, line) for line in lines if line[1:]))


LINES = (lambda x, y: y), (lambda x, y: x + y), (lambda x, y: x - y)


@pytest.mark.parametrize("most", [5000, 3])
@pytest.mark.parametrize("seed", range(10))
def test_listed_models_give_the_counts_and_chances_of_a_truth_table(monkeypatch, limits, seed, most):
    monkeypatch.setattr(few_models, "HEAD_START", -(10**9))  # the solver goes first
    monkeypatch.setattr(few_models, "MOST_MODELS", most)
    rng = random.Random(seed)
    clauses = [{name: rng.random() < 0.5 for name in rng.sample(NAMES, 3)} for _ in range(rng.randrange(25))]
    kb = KB(*(" | ".join(name if sign else f"~{name}" for name, sign in each.items()) for each in clauses))
    kb.tell(at_most(6, NAMES), f"x0 -> {at_least(4, NAMES[1:])}")
    rows = [dict(zip(NAMES, row, strict=True)) for row in product((False, True), repeat=len(NAMES))]
    rows = [row for row in rows if sum(row.values()) <= 6 and (not row["x0"] or sum(row.values()) >= 5)]
    models = [row for row in rows if all(each.items() & row.items() for each in clauses)]
    assert kb.count() == len(models)
    assert kb.count(NAMES[:4]) == len({tuple(model.values())[:4] for model in models})

    weights = {name: rng.choice([0.1, 0.5, 0.7]) for name in NAMES}

    def chance(holds):
        masses = [prod(weights[n] if value else 1 - weights[n] for n, value in m.items()) for m in models]
        return sum(mass for mass, model in zip(masses, models, strict=True) if holds(model)) / sum(masses)

    if models:
        assert kb.marginals(weights) == pytest.approx({n: chance(lambda m, n=n: m[n]) for n in NAMES})
        assert kb.probability("x1 xor x2", weights) == pytest.approx(chance(lambda m: m["x1"] != m["x2"]))


def test_the_solver_and_the_compiler_take_turns_on_seven_queens():
    boards = [p for p in permutations(range(7)) if all(len({*map(f, range(7), p)}) == 7 for f in LINES)]
    kb = queens(7)
    assert kb.count() == len(boards)
    assert kb.marginals()["Q0,0"] == pytest.approx(sum(board[0] == 0 for board in boards) / len(boards))
