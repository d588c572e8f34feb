"""The figures as printed, the traces of successful steps and of stopped runs, and DNF."""

from itertools import product
from random import Random

import pytest

import kb.textbook.tt_entails as figure
from kb import (
    KB,
    And,
    Atom,
    FolKB,
    Not,
    Or,
    backward_chain,
    dnf_stages,
    dpll,
    fol_bc_ask,
    fol_fc_ask,
    fol_resolution,
    forward_chain,
    parse,
    pl_resolution,
    pl_true,
    truth_table,
    tt_entails,
)
from kb.textbook.errors import Stopped, TooManyClauses, TooManySteps
from kb.textbook.model_checking import ModelChecking

MEANINGS = {
    "({} & {})": lambda p, q: p & q,
    "({} | {})": lambda p, q: p | q,
    "({} -> {})": lambda p, q: (ROWS - p) | q,
    "({} <=> {})": lambda p, q: ROWS - (p ^ q),
    "({} xor {})": lambda p, q: p ^ q,
    "~({} & {})": lambda p, q: ROWS - (p & q),
    "at_most(1; {}; {})": lambda p, q: ROWS - (p & q),
}
ROWS = set(product([False, True], repeat=3))


def sentence(random, depth=2):
    """Give a random text, and the rows over A, B and C in which it is true."""
    if not depth:
        n = random.randrange(4)
        return ("true", ROWS) if n == 3 else ("ABC"[n], {row for row in ROWS if row[n]})
    form, (p, p_rows), (q, q_rows) = random.choice([*MEANINGS]), *(sentence(random, depth - 1) for _ in "pq")
    return form.format(p, q), MEANINGS[form](p_rows, q_rows)


def rows_of(formula):
    return {row for row in ROWS if pl_true(formula, dict(zip("ABC", row, strict=True)))}


def test_pl_true_the_figure_of_tt_entails_and_dnf_agree_with_sets_of_rows():
    random = Random(1)
    for _ in range(100):
        (told, told_rows), (query, query_rows) = sentence(random), sentence(random)
        assert rows_of(parse(told)) == told_rows
        assert tt_entails(told, query, as_printed=True) is (told_rows <= query_rows)
        dnf = dnf_stages(told)[-1].formula
        assert rows_of(dnf) == told_rows
        for part in dnf.parts():
            assert part is dnf or not isinstance(part, Or)
            assert not isinstance(part, Not) or isinstance(part.operands[0], Atom)
            assert not part.operands or isinstance(part, And | Or | Not)


def test_the_figure_of_tt_entails_visits_every_model(monkeypatch):
    models = set()
    monkeypatch.setattr(figure, "truth_value", lambda _, model: models.add(tuple(model.values())))
    tt_entails(["A", "B"], "C", as_printed=True)
    assert models == ROWS


def test_each_subformula_gets_one_column_before_what_it_is_part_of():
    table = truth_table("~(A & B)", "A & B | C", "C", subformulas=True)
    assert [*map(str, table.formulas)] == ["A & B", "~(A & B)", "A & B | C", "C"]


def test_successful_steps_are_a_proof_with_nothing_to_spare():
    random, proofs = Random(2), 0
    for _ in range(100):
        rules = ["{} & {} -> {}".format(*random.sample("ABCDE", 3)) for _ in range(6)] + ["A", "B"]
        follows = KB(*rules).ask("E")
        for chain in forward_chain, backward_chain:
            trace = chain(rules, "E", successful=True)
            assert trace.entailed == follows
            used = [*map(str, trace.fired)] if follows else []
            assert not follows or KB(*used).ask("E")
            assert not any(KB(*used[:n], *used[n + 1 :]).ask("E") for n in range(len(used)))
        proofs += follows
    assert 10 < proofs < 90
    trace = pl_resolution(["A -> B", "A", "C"], "B", successful=True)
    assert len(trace.parents) == 5 and {"C"} not in [*trace.parents]


def literal(random, terms):
    return random.choice(["P({})", "Q({})", "R({}, {})"]).format(*random.choices(terms, k=2))


def test_first_order_resolution_agrees_with_the_ground_instances():
    random, seen = Random(3), set()
    for _ in range(60):
        atoms = [
            [random.choice(["P({})", "Q({})"]).format(random.choice("xxAB")) for _ in "12"] for _ in "1234"
        ]
        told = [" | ".join(random.choice(["", "~"]) + atom for atom in each) for each in atoms]
        follows = KB(*(text.replace("x", name) for text in told for name in "AB")).ask("P(A)")
        assert fol_resolution(told, "P(A)", successful=True).entailed == follows
        seen.add(follows)
    assert seen == {True, False}


def test_depth_first_and_successful_chaining_find_the_answers_of_the_prover():
    random, ended = Random(4), 0
    for _ in range(60):
        rules = ["{} & {} -> {}".format(*(literal(random, "xyA") for _ in "123")) for _ in "12"]
        told = [*(literal(random, "AB") for _ in "1234"), *rules]
        follows = FolKB(*told).ask("Q(A)")
        assert all(
            chain(told, "Q(A)", successful=True).entailed == follows for chain in (fol_fc_ask, fol_bc_ask)
        )
        try:
            assert fol_bc_ask(told, "Q(A)", depth_first=True).entailed == follows
            ended += 1
        except TooManySteps as stopped:
            assert len(stopped.trace.steps) == 200 and stopped.trace.entailed is None
    assert 30 < ended < 60


def test_the_order_of_the_rules_decides_whether_depth_first_search_ends():
    for chain, loop, fact, query in [
        (backward_chain, ["A -> B", "B -> A"], "A", "B"),
        (fol_bc_ask, ["Near(x, y) -> Near(y, x)"], "Near(A, B)", "Near(B, A)"),
    ]:
        assert chain([fact, *loop], query, depth_first=True) and chain([*loop, fact], query)
        with pytest.raises(TooManySteps):
            chain([*loop, fact], query, depth_first=True)
    with pytest.raises(Stopped):  # Python's stack is no limit to crash against
        fol_bc_ask([*loop, fact], query, depth_first=True, max_steps=10**6)


def test_resolution_factors_and_says_where_a_proof_breaks_down():
    assert "factor" in str(fol_resolution(["P(x) | P(y)", "~P(x) | ~P(y)"], "false", successful=True))
    trace = fol_resolution(["forall x. exists y. Loves(x, y)"], "exists y. forall x. Loves(x, y)")
    assert trace.entailed is False and "y occurs in Sk1(Sk2(y))" in str(trace)
    assert fol_resolution(["A = B", "P(A)"], "P(B)").entailed is None


def test_a_stopped_trace_claims_no_verdict():
    with pytest.raises(TooManyClauses) as caught:
        fol_resolution(["N(Zero)", "N(x) -> N(S(x))"], "N(Bob)", max_clauses=6)
    assert len(caught.value.trace.steps) == 6 and str(caught.value.trace).endswith("is left open")
    with pytest.raises(Stopped) as caught:
        ModelChecking(["A"], "B", timeout=-1)
    assert caught.value.trace.to_dict()["entailed"] is None
    with pytest.raises(Stopped) as caught:
        dpll("A | B", timeout=-1)
    assert caught.value.trace.to_dict()["satisfiable"] is None
