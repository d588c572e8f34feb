"""Truth tables, CNF stages, DPLL, WalkSAT and the three properties, against the oracle."""

import pytest
from hypothesis import HealthCheck, given, reject, settings
from hypothesis import strategies as st

from kb import (
    KB,
    And,
    Atom,
    Not,
    Or,
    at_most,
    cnf_stages,
    dpll,
    equivalent,
    exactly,
    is_satisfiable,
    is_valid,
    truth_table,
    tt_entails,
    walksat,
)
from kb.formula import Cardinality, Constant, Iff, Implies, Xor
from tests.kb import oracle

told_lists = st.lists(oracle.sentences, max_size=6)
crowded = st.lists(oracle.clauses, min_size=10, max_size=30)
with_fixtures = settings(suppress_health_check=list(HealthCheck))


def texts(told):
    return [sentence.text for sentence in told]


def extensions(model):
    return {i for i, world in enumerate(oracle.WORLDS) if model.items() <= world.items()}


def worlds_of(formula):
    table = truth_table(formula)
    true_rows = (dict(zip(table.atoms, row, strict=True)) for row, (value,) in table.rows() if value)
    return set().union(*map(extensions, true_rows))


def names(count):
    return [f"X{i}" for i in range(count)]


# Truth tables


@given(told_lists)
def test_every_row_of_a_truth_table_agrees_with_the_oracle(told):
    table = truth_table(*texts(told))
    rows = list(table.rows())
    assert len(set(rows)) == 2 ** len(table.atoms) and rows == sorted(rows)
    for row, values in rows:
        world = min(extensions(dict(zip(table.atoms, row, strict=True))))
        assert values == tuple(world in sentence.worlds for sentence in told)


@given(told_lists, oracle.sentences)
def test_model_checking_finds_what_is_entailed(told, query):
    assert tt_entails(texts(told), query.text) is (oracle.models_of(told) <= query.worlds)


def test_rows_stay_right_from_one_page_to_the_next():
    table = truth_table(exactly(9, names(17)), "X0 -> X16")
    assert all(values == (sum(row) == 9, row[0] <= row[16]) for row, values in table.rows())


def test_twenty_atoms_are_tabulated_and_more_are_refused():
    assert not tt_entails([], "~(" + " & ".join(names(20)) + ")")  # only the very last row says no
    with pytest.raises(ValueError, match="at most 20 atoms, and this one has 21"):
        truth_table(*names(21))


# CNF stages


@given(oracle.sentences)
def test_each_stage_keeps_the_meaning_and_removes_its_connective(sentence):
    try:
        stages = cnf_stages(sentence.text)
    except ValueError:
        reject()
    gone = (Cardinality, Xor, Iff, Implies)
    for number, stage in enumerate(stages):
        assert worlds_of(stage.formula) == sentence.worlds
        assert not any(isinstance(part, gone[: number + 2]) for part in stage.formula.parts())
    cnf = stages[-1].formula
    for clause in () if isinstance(cnf, Constant) else cnf.operands if isinstance(cnf, And) else [cnf]:
        literals = clause.operands if isinstance(clause, Or) else [clause]
        atoms = [literal.operands[0] if isinstance(literal, Not) else literal for literal in literals]
        assert all(isinstance(atom, Atom) for atom in atoms) and len(set(atoms)) == len(atoms)


def test_the_stages_of_the_breeze_rule_are_the_textbooks():
    assert [str(stage.formula) for stage in cnf_stages("B <=> P | Q")[1:5]] == [
        "(B -> P | Q) & (P | Q -> B)",
        "(~B | P | Q) & (~(P | Q) | B)",
        "(~B | P | Q) & (~P & ~Q | B)",
        "(~B | P | Q) & (~P | B) & (~Q | B)",
    ]


def test_a_cnf_that_is_small_only_when_tidied_is_still_found():
    assert len(cnf_stages("~(A xor B xor C xor D xor E)")[-1].formula.operands) == 16


@pytest.mark.parametrize(
    "sentence",
    [
        " | ".join(f"A{i} & B{i}" for i in range(40)),
        " <=> ".join(names(100)),
        " xor ".join(names(100)),
        at_most(50, names(100)),
    ],
    ids=["dnf", "iff", "xor", "count"],
)
def test_an_exponential_cnf_is_refused(sentence):
    with pytest.raises(ValueError, match="100,000 literals"):
        cnf_stages(sentence)


# DPLL


@with_fixtures
@given(told_lists | crowded)
def test_dpll_finds_a_model_exactly_when_there_is_one(limits, told):
    search, models = dpll(*texts(told)), oracle.models_of(told)
    assert bool(search) is bool(models)
    if models:
        assert tuple(search.model) == KB(*texts(told)).atoms
        assert extensions(search.model) <= models


def test_dpll_shows_both_branches_of_a_contradiction():
    assert str(dpll("A <=> B", "A xor B", "C | A")).splitlines() == [
        "pure symbol: C = true",
        "decision: A = true",
        "  unit: B = true, from ~A | B",
        "  conflict: ~A | ~B is false",
        "backtrack: A = false",
        "  unit: B = false, from ~B | A",
        "  conflict: A | B is false",
        "Unsatisfiable",
    ]


def test_dpll_backtracks_through_many_levels():
    search = dpll(oracle.pigeonhole(5))
    assert search.model is None and max(step.depth for step in search.steps) > 3


def test_dpll_out_of_time_is_not_an_answer():
    with pytest.raises(TimeoutError):
        dpll(oracle.pigeonhole(12), timeout=0.01)


def test_dpll_takes_thousands_of_decisions_without_recursing():
    search = dpll([f"A{i} xor B{i}" for i in range(3000)])
    assert sum(search.model.values()) == 3000 and max(map(len, str(search).splitlines()[:-1])) < 130


# WalkSAT


@with_fixtures
@given(told_lists | crowded)
def test_walksat_returns_only_true_models(limits, told):
    walk = walksat(*texts(told), max_flips=200, seed=0)
    if walk:
        assert tuple(walk.model) == KB(*texts(told)).atoms
        assert extensions(walk.model) <= oracle.models_of(told)


@given(crowded)
def test_walksat_solves_small_satisfiable_clauses(told):
    assert bool(walksat(texts(told), max_flips=500, seed=0)) is bool(oracle.models_of(told))


@pytest.mark.parametrize(("sentence", "flips"), [("A & ~A", 7), ("false", 0)])
def test_giving_up_is_not_called_unsatisfiable(sentence, flips):
    walk = walksat(sentence, max_flips=7)
    assert (walk.gave_up, walk.model, len(walk.steps)) == (True, None, flips)
    assert "Gave up" in str(walk) and "nsatisfiable" not in str(walk)


def test_a_seed_fixes_the_walk():
    first, again, other = (walksat(oracle.pigeonhole(3), max_flips=30, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_a_greedy_flip_picks_the_symbol_that_leaves_most_clauses_true():
    walks = [walksat("A | B", "~B | C", "~B | ~C", p=0, seed=seed) for seed in range(30)]
    assert {flip.literal for walk in walks for flip in walk.steps if flip.clause == "A | B"} == {"A"}


@pytest.mark.parametrize("option", [{"p": 1.5}, {"max_flips": -1}])
def test_walksat_names_an_impossible_option(option):
    with pytest.raises(ValueError, match=f"^{next(iter(option))} is"):
        walksat("A", **option)


# All of them


@given(oracle.sentences, oracle.sentences)
def test_validity_satisfiability_and_equivalence_agree_with_the_oracle(one, other):
    assert is_valid(one.text) is (one.worlds == oracle.EVERYWHERE)
    assert is_satisfiable(one.text, other.text) is bool(one.worlds & other.worlds)
    assert equivalent(one.text, other.text) is (one.worlds == other.worlds)


def test_a_kb_stands_for_its_sentences():
    kb = KB("A -> B", "A")
    assert truth_table(kb).formulas == kb.sentences and tt_entails(kb, "B")
    assert dpll(kb).model == walksat(kb, seed=0).model == {"A": True, "B": True}
    assert equivalent(kb, "A & B") and not is_valid(kb) and not is_satisfiable(kb, "~B")


def test_a_formula_nested_to_the_limit_needs_no_recursion():
    deep = "~" * 1000 + "A"
    assert str(cnf_stages(deep)[-1].formula) == "A"
    assert tt_entails([deep], "A") and equivalent(deep, "A") and not is_valid(deep)
    assert dpll(deep).model == walksat(deep, seed=0).model == {"A": True}
    assert len(cnf_stages(" -> ".join(names(1000)))[-1].formula.operands) == 1000
