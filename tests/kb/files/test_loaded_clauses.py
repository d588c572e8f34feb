"""A KB that was loaded from DIMACS builds no formula until one is needed, and answers as a told KB does."""

import pickle
from copy import deepcopy
from itertools import islice, pairwise, product
from random import Random

import pytest

from kb import KB, ParseError, parse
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


def rows_of(models):
    return sorted(tuple(each.values()) for each in models)


def follows(clause, clauses):
    return truth_table([*clauses, clause]) == truth_table(clauses)


def saved_untidily(path, clauses, rng):
    ends = [" 0\n", " 0\n", "\t0 \n", "\n0\n", " 0 "]
    lines = (rng.choice("  \n").join(map(str, each)) + rng.choice(ends) for each in clauses)
    path.write_text(f"p cnf 6 {len(clauses)}\n" + "".join(lines))
    return path


def take_a_step(kb, clauses, rng, folder):
    """Make one call, check it against the truth table, and give the KB to go on with."""
    clause, rows = draw(rng), truth_table(clauses)
    text, told = written(clause), [*dict.fromkeys(parse(written(each)) for each in clauses)]
    match rng.choice(["ask"] * 6 + ["tell", "assume", "retract", "list", "look", "copy", "explain", "save"]):
        case "ask":
            assert kb.ask(text) == follows(clause, clauses)
        case "tell":
            clauses.append(rng.choice([clause, clause, *clauses[:1]]))
            kb.tell(written(clauses[-1]))
        case "assume":
            assumed = rng.choice([draw(rng), *clauses[:1]])
            with kb.assuming(written(assumed)):
                assert kb.ask(text) == follows(clause, [*clauses, assumed])
        case "retract" if clauses:
            gone = rng.choice([*clauses[-1:] * 4, *clauses[:1]])
            kb.retract(written(gone))
            clauses[:] = [each for each in clauses if each != gone]
        case "list":
            assert rows_of(kb.models(ATOMS)) == rows
            assert rows_of(kb.models(ATOMS[:2])) == sorted({row[:2] for row in rows})
            assert kb.count() == len(rows)
        case "look":
            assert (kb.atoms, repr(kb)) == (KB(*told).atoms, repr(KB(*told, engine=kb.engine)))
            assert [*kb.sentences] == told
            assert tuple(map((kb.model() or {}).get, ATOMS)) in (rows or [(None,) * 6])
        case "copy":
            return rng.choice([KB.copy, deepcopy, lambda it: pickle.loads(pickle.dumps(it))])(kb)
        case "explain" if follows(clause, clauses):
            assert set(told).issuperset(reason := kb.why(text)) and KB(*reason).ask(text)
            assert kb.prove(text).checked()
        case "save":
            kb.save(path := folder / rng.choice(["again.cnf", "again.kb"]))
            assert [*KB.load(path).sentences] == told
    return kb


@pytest.mark.parametrize("options", [{}, {"engine": "resolution"}, {"shortcuts": False}], ids=str)
def test_loaded_clauses_agree_with_a_truth_table_through_every_call(tmp_path, monkeypatch, options):
    monkeypatch.setattr(enumeration, "BLOCKED_MODELS", 2)
    rng = Random(5)
    for _ in range(30):
        monkeypatch.setattr(shortcuts, "FIRST_SEARCHES", rng.choice((1, 3, 8)))
        clauses = [draw(rng) for _ in range(rng.randint(1, 12))]
        kb = KB.load(saved_untidily(tmp_path / "drawn.cnf", clauses, rng), **options)
        at_first, first_rows = {parse(written(each)) for each in clauses}, truth_table(clauses)
        answer, models = kb.decide("x1 | x2"), kb.models(ATOMS)
        listed = [*islice(models, rng.randrange(3))]
        for _ in range(20):
            kb = take_a_step(kb, clauses, rng, tmp_path)
        assert rows_of([*listed, *models]) == first_rows
        assert answer.follows == all(row[0] or row[1] for row in first_rows)
        if answer.follows:
            assert at_first.issuperset(answer.reason) and KB(*answer.reason).ask("x1 | x2")


@pytest.fixture
def rain(tmp_path):
    (path := tmp_path / "rain.cnf").write_text("p cnf 3 2\n-1 2 0\n1 3 0\n")
    return str(path)


def test_a_verdict_and_models_need_no_formula(rain, monkeypatch, capsys):
    monkeypatch.delattr(ClauseList, "_formulas")
    kb = KB.load(rain)
    with kb.assuming("x1", "x1 | x3"):
        assert kb.ask("x2")
    kb.tell("~x3", "x2")
    kb.retract("x2")
    assert list(kb.copy().models()) == [{"x1": True, "x2": True, "x3": False}]
    assert repr(kb).startswith("<KB of 3 sentences")
    main(["logic", "ask", rain, "~x3", "x2"])
    main(["logic", "models", rain, "~x3"])
    assert capsys.readouterr().out == "yes: x2 follows.\nx1 x2 ~x3\n"


def test_a_pickle_holds_formulas_and_not_loaded_clauses(rain):
    assert b"clause_list" not in pickle.dumps(KB.load(rain))


@pytest.mark.parametrize("call", [lambda kb: kb.why("x2 | x3"), lambda kb: kb.prove("x2 | x3"), KB.count])
def test_building_the_formulas_does_not_use_up_the_time_out(rain, monkeypatch, call):
    clock, build = [0], ClauseList.__iter__

    def slowly(clauses):
        clock[0] += 60
        return build(clauses)

    monkeypatch.setattr("kb.deadline.monotonic", lambda: clock[0])
    monkeypatch.setattr(ClauseList, "__iter__", slowly)
    assert call(KB.load(rain, timeout=1)) and clock[0]


def test_ctrl_c_while_the_formulas_are_built_loses_nothing(rain, monkeypatch):
    def interrupted(clauses):
        yield clauses[0]
        raise KeyboardInterrupt

    kb = KB.load(rain)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(ClauseList, "__iter__", interrupted)
        kb.retract("x1 | x3")
    assert kb.why("x2 | x3") == [parse("~x1 | x2"), parse("x1 | x3")]


def test_a_long_file_is_read_whole_and_a_late_fault_is_placed(tmp_path):
    rng = Random(2)
    clauses = [draw(rng) for _ in range(5000)]
    path = saved_untidily(tmp_path / "long.cnf", clauses, rng)
    assert [*map(str, KB.load(path).sentences)] == [*dict.fromkeys(map(written, clauses))]
    path.write_text(text := path.read_text() + "\n1 2-3 0\n1 0\n")
    with pytest.raises(ParseError) as caught:
        KB.load(path)
    assert (caught.value.line, caught.value.column) == (text.count("\n") - 1, 3)


def test_a_listing_that_is_split_many_times_has_each_model_once(monkeypatch):
    monkeypatch.setattr(enumeration, "BLOCKED_MODELS", 40)
    monkeypatch.setattr(enumeration, "SAMPLE", 5)
    no_two_neighbours = KB(*(f"~x{n} | ~x{n + 1}" for n in range(1, 14)))
    rows = [row for row in product((False, True), repeat=14) if (True, True) not in pairwise(row)]
    assert rows_of(no_two_neighbours.models()) == rows


@pytest.mark.parametrize(("right", "slip"), [("Wet", "wet"), ("x1", "X1"), ("x1", "x_1")])
@pytest.mark.parametrize("is_copied", [False, True])
def test_a_misspelt_variable_is_refused_where_it_changes_the_answer(tmp_path, right, slip, is_copied):
    (file := tmp_path / "rain.cnf").write_text("c var 2 Wet\np cnf 2 2\n-1 2 0\n1 0\n", "utf-8")
    kb = KB.load(file).copy() if is_copied else KB.load(file)
    assert kb.ask(right)
    with pytest.raises(ValueError, match="Spell them alike"):
        kb.ask(slip)
    assert kb.ask(right) and not kb.ask(f'"{slip}"')


def test_two_variables_of_one_file_may_look_alike(tmp_path):
    (file := tmp_path / "two.cnf").write_text("c var 1 p\nc var 2 P\np cnf 2 1\n1 0\n", "utf-8")
    kb = KB.load(file)
    assert (kb.ask("p"), kb.ask("P"), kb.count()) == (True, False, 2)


def test_marginals_include_a_variable_that_is_in_no_clause(tmp_path):
    (file := tmp_path / "spare.cnf").write_text("p cnf 3 1\n1 2 0\n", "utf-8")
    assert KB.load(file).marginals({"x3": 0.2}) == pytest.approx({"x1": 2 / 3, "x2": 2 / 3, "x3": 0.2})


def test_quotes_keep_a_variable_apart_in_a_copy_too(tmp_path):
    (file := tmp_path / "rain.cnf").write_text("c var 1 Wet\np cnf 1 1\n1 0\n", "utf-8")
    kb = KB.load(file)
    kb.tell("wet | Dry")
    assert kb.ask('"Wet"')
    assert not kb.ask("wet") and not kb.copy().ask("wet")
