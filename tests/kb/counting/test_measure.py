import pickle
import random
from decimal import Decimal
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from kb import KB, ParseError, exactly


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "in.cnf").write_text(text)
        return KB.load(tmp_path / "in.cnf")

    return load


def random_problem(rng):
    """Give a DIMACS text, its shown variables, and the weight of each projected model by brute force."""
    size = rng.randint(3, 8)
    variables = range(1, size + 1)

    def literals(count):
        return [n * rng.choice((1, -1)) for n in rng.sample(variables, count)]

    clauses = [literals(rng.choice((1, 2, 2, 3, 3, 3))) for _ in range(rng.randint(0, size))]
    for gate, left, right in (literals(3) for _ in range(rng.randint(0, 2))):
        clauses += [[-gate, left, right], [gate, -left], [gate, -right]]
    lines = [f"p cnf {size} {len(clauses)}", *(" ".join(map(str, [*clause, 0])) for clause in clauses)]
    shown, weights = list(variables), {}
    if rng.random() < 0.8:
        shown = sorted(rng.sample(variables, rng.randint(0, size)))
        commands = rng.choices(("c ind", "c p show"), k=2)
        lines += [" ".join(map(str, [commands[n], *shown[n::2], 0])) for n in (0, 1)]
    for literal in literals(rng.randint(0, size)):
        for each in literal, -literal:
            written = rng.choice(("0.3", "0.5", "1", "2.5", "1/3", "7e-2", "0.9", "0"))
            weights[each] = Fraction(written)
            lines.insert(rng.randint(0, len(lines)), f"c p weight {each} {written} 0")
    rows = product(*((n, -n) for n in variables))
    models = [row for row in rows if all(set(clause) & set(row) for clause in clauses)]
    projected = {tuple(row[n - 1] for n in shown) for row in models}
    return "\n".join(lines), shown, {row: prod(weights.get(n, 1) for n in row) for row in projected}


@pytest.mark.parametrize("seed", range(4))
def test_projected_and_weighted_counts_agree_with_brute_force(load, limits, seed):
    rng = random.Random(seed)
    for _ in range(60):
        text, shown, models = random_problem(rng)
        kb, total = load(text), sum(models.values())
        assert kb.count() == len(models) == len(list(kb.models())), text
        assert float(kb.weighted_count()) == pytest.approx(float(total)), text
        if not total:
            with pytest.raises(ValueError, match="probability 0" if models else "inconsistent"):
                kb.marginals()
        elif shown and ("c p" in text or "c ind" in text):
            chances = {f"x{n}": sum(w for row, w in models.items() if n in row) / total for n in shown}
            assert kb.marginals() == pytest.approx(chances), text
            a, b, c = rng.choices(shown, k=3)
            mass = sum(w for row, w in models.items() if (a in row and -b in row) or c in row)
            assert kb.probability(f"x{a} & ~x{b} | x{c}") == pytest.approx(mass / total), text


def test_a_projection_covers_sentences_told_later(load, limits):
    kb = load("p cnf 12 0\nc ind 1 2 3 4 0")
    kb.tell(exactly(2, [f"x{n}" for n in range(1, 13)]))
    assert kb.count() == 1 + 4 + 6
    assert kb.probability("x1") == pytest.approx(4 / 11)
    with pytest.raises(ValueError, match="x5 has no probability"):
        kb.probability("x5")


def test_a_lone_weight_is_a_probability_and_a_call_may_replace_it(load):
    kb = load("p cnf 2 1\nc p weight 1 0.1 0\nc p weight -2 0.8 0\n1 2 0")
    assert kb.weighted_count() == 1 - Decimal("0.9") * Decimal("0.8")
    assert kb.weighted_count({"x1": 0.5}) == 1 - Decimal("0.5") * Decimal("0.8")


@pytest.mark.parametrize("name", ["out.kb", "out.cnf", "out.cnf.gz", "out.kb.xz", "OUT.CNF.BZ2"])
def test_saving_and_copying_keep_the_measure(load, tmp_path, name):
    kb = load("p cnf 3 2\nc var 1 Rain\nc ind 1 2 0\nc p weight 1 0.25 0\n1 2 0\n-1 2 3 0")
    kb.save(tmp_path / name)
    for twin in KB.load(tmp_path / name), kb.copy(), pickle.loads(pickle.dumps(kb)):
        assert (twin.count(), twin.weighted_count(), twin.probability("Rain")) == (3, 1.25, 0.4)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("c p show 1 3 0", "no variable 3"),
        ("c ind -1 0", "Remove the minus"),
        ("c ind x1 0", "the number of a variable"),
        ("c p show", "variables are missing"),
        ("c p weight 1 0,5 0", "expected a weight"),
        ("c p weight 1 1/0 0", "expected a weight"),
        ("c p weight 1 -0.5 0", "negative"),
        ("c p weight 1 2 0", "over 1"),
        ("c p weight 1 0", "one literal, its weight and 0"),
        ("c p weight 2 0.4 0", "already has the weight 0.5"),
    ],
)
def test_a_faulty_line_is_refused_with_its_place(load, line, cause):
    with pytest.raises(ParseError, match=rf"in\.cnf:3:.*{cause}"):
        load(f"p cnf 2 1\nc p weight 2 0.5 0\n{line}\n1 2 0")


def test_other_remarks_stay_remarks(load):
    assert load("c p edge 5 7\nc index 1\nc ind means independent\np cnf 2 1\n1 2 0").count() == 3


def test_a_weight_for_an_atom_that_the_kb_lacks_is_refused_each_time():
    kb = KB("Rain | Snow")
    for call in kb.marginals, kb.weighted_count, lambda weights: kb.probability("Rain", weights):
        with pytest.raises(ValueError, match="rain has a weight"):
            call({"rain": 0.2, "Snow": 0.1})
    assert kb.probability("Hail", {"Hail": 0.2}) == pytest.approx(0.2)
