"""A KB that was loaded from DIMACS builds no formula until one is needed, and answers as a told KB does."""

import pickle
from itertools import product
from random import Random

import pytest

from kb import KB, parse
from kb.clauses.clause_list import ClauseList
from kb.counting import enumeration
from kb.engines import shortcuts
from wumpus_ui.main import main

ATOMS = [f"x{n}" for n in range(1, 7)]


def written(clause):
    return " | ".join(f"x{n}" if n > 0 else f"~x{-n}" for n in clause)


def draw(rng):
    return [rng.choice((1, -1)) * rng.randint(1, 6) for _ in range(rng.choice((1, 2, 3, 3, 4)))]


def truth_table(clauses):
    rows = product((False, True), repeat=6)
    return [row for row in rows if all(any(row[abs(n) - 1] == (n > 0) for n in each) for each in clauses)]


@pytest.mark.parametrize("engine", ["sat", "resolution"])
def test_loaded_clauses_agree_with_a_truth_table_through_every_change(tmp_path, monkeypatch, engine):
    monkeypatch.setattr(enumeration, "BLOCKED_MODELS", 2)
    rng, path = Random(5), tmp_path / "drawn.cnf"
    for _ in range(40):
        monkeypatch.setattr(shortcuts, "LARGE", rng.choice((0, 0, 100)))
        clauses = [draw(rng) for _ in range(rng.randint(1, 12))]
        ends = [" 0\n", " 0\n", "\t0 \n", "\n0\n", " 0 "]
        lines = (rng.choice("  \n").join(map(str, each)) + rng.choice(ends) for each in clauses)
        path.write_text(f"p cnf 6 {len(clauses)}\n" + "".join(lines))
        kb, at_first = KB.load(path, engine=engine), {parse(written(each)) for each in clauses}
        answer, models, first_rows = kb.decide("x1 | x2"), kb.models(ATOMS), truth_table(clauses)
        for _ in range(12):
            clause, rows = draw(rng), truth_table(clauses)
            assert kb.ask(written(clause)) == (truth_table([*clauses, clause]) == rows)
            if rng.random() < 0.2:
                kb.tell(written(clause))
                clauses.append(clause)
        told = KB(*map(written, clauses))
        assert kb.atoms == told.atoms
        if rng.random() < 0.5:
            assert pickle.loads(pickle.dumps(kb)).sentences == told.sentences
        kb.retract(written(clauses[0]))
        rest = [each for each in clauses if each != clauses[0]]
        assert sorted(tuple(each.values()) for each in kb.models(ATOMS)) == truth_table(rest)
        assert sorted(tuple(each.values()) for each in models) == first_rows
        assert answer.follows == all(row[0] or row[1] for row in first_rows)
        if answer.follows:
            assert at_first.issuperset(answer.reason)
            assert KB(*answer.reason).ask("x1 | x2")


def test_a_verdict_and_models_need_no_formula(tmp_path, monkeypatch, capsys):
    monkeypatch.delattr(ClauseList, "_formulas")
    (path := tmp_path / "rain.cnf").write_text("p cnf 3 2\n-1 2 0\n1 3 0\n")
    kb = KB.load(path)
    kb.tell("~x3")
    assert kb.ask("x2")
    assert list(kb.models()) == [{"x1": True, "x2": True, "x3": False}]
    main(["logic", "ask", str(path), "x2"])
    assert capsys.readouterr().out.startswith("no: x2 does not follow")
