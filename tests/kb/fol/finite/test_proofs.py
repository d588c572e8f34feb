"""Proofs and reasons about finite worlds, against the models found by trying every interpretation."""

import json
from dataclasses import replace
from random import Random

import pytest

from kb import FolKB
from kb.fol.finite import grounder
from kb.fol.finite.atoms import Cell
from kb.fol.finite.definitions import ClosedRelations
from kb.formula import Cardinality, Not
from kb.proofs.checker import Checker
from kb.proofs.line import Line
from tests.kb.fol.finite.problems import Problem

KEYWORDS = ("sort", "function", "constant", "predicate", "closed")
MAP = [
    "sort State = {A, B, C, D}, Colour = {Red, Green}",
    "function Paint(State) -> Colour",
    "closed Road, Borders",
    "Road(A, B)",
    "Road(C, B)",
    "Road(C, D)",
    "forall x, y in State. Road(x, y) -> Borders(x, y)",
    "forall x, y in State. Borders(x, y) -> Paint(x) != Paint(y)",
    "Paint(A) = Red",
]


def check_proofs(seed):
    """Prove what follows in one random problem, and give the number of proofs."""
    problem = Problem(Random(seed))
    kb, count = FolKB(*problem.lines()), 0
    for query in [problem.sentence() for _ in range(3)]:
        verdict = problem.verdict(query)
        for text, wanted in (query.text, "entailed"), (f"~({query.text})", "contradicted"):
            proof = kb.prove(text)
            assert (proof is not None) == (verdict in (wanted, "inconsistent"))
            if proof:
                count += 1
                assert proof.check()
                assert '"' not in proof.to_text()
                declared = [line for line in problem.lines() if line.split()[0] in KEYWORDS]
                assert FolKB(*declared, *kb.why(text)).ask(text)
    return count


def check_judgements(seed):
    """Put random clauses to the checker as premises: it must pass just those that follow."""
    problem = Problem(random := Random(seed))
    kb = FolKB(*problem.lines())
    rules, sentence = kb.prove("true").rules, problem.sentence()
    source = Not(query := kb.decide(f"~({sentence.text})").query)
    checker = Checker(kb.sentences, query, rules=rules)
    models = [each for each in problem.interpretations if sentence.value(each, {})]
    places = [*problem.interpretations[0]]
    for _ in range(8):
        literals = [
            (random.random() < 0.5, place, random.choice(problem.interpretations)[place])
            for place in random.choices(places, k=random.randint(0, 4))
        ]
        follows = all(any((it[place] == value) == sign for sign, place, value in literals) for it in models)
        clause = tuple(literal(*each) for each in literals)
        assert (checker.fault(Line(clause, "instance", source=source), []) is None) == follows


def literal(sign, place, value):
    term = (place[0], *[(str(thing),) for thing in place[1]])
    return (sign == value, term) if isinstance(value, bool) else (sign, ("=", term, (str(value),)))


def test_every_proof_of_random_problems_checks():
    assert sum(map(check_proofs, range(10))) > 10


@pytest.mark.parametrize("seed", range(25))
def test_the_checker_passes_exactly_the_clauses_that_follow_from_an_instance(seed):
    check_judgements(seed)


def test_a_premise_names_its_sentence_and_values_and_no_form_has_quotes():
    proof = FolKB(*MAP).prove("Paint(B) = Green")
    assert f"from {MAP[-2]} with {{x/A, y/B}}" in proof.to_text()
    assert "each cell has one value" in FolKB(*MAP).prove("Paint(A) != Green").to_text()
    assert str(proof.query) == "Paint(B) = Green"
    assert '"' not in proof.to_text() + proof.to_markdown() + proof.to_latex()
    assert '\\"' not in proof.to_dot() + json.dumps(proof.to_dict())
    assert {"x": "A", "y": "B"} in [step["unifier"] for step in proof.to_dict()["steps"]]


def test_why_has_just_the_facts_and_rules_that_matter():
    assert [*map(str, FolKB(*MAP).why("Paint(C) = Red"))] == [
        "Road(A, B)",
        "Road(C, B)",
        MAP[6],
        *MAP[-2:],
    ]


def test_why_drops_a_sentence_whose_instances_others_repeat():
    kb = FolKB("sort N = {1..3}", "P(1) & P(2)", "P(1)", "forall x in N. P(x)", "Q(1)")
    assert [*map(str, kb.why("P(1) & P(2) & P(3)"))] == ["forall x in N. P(x)"]


def test_why_keeps_a_fact_without_which_the_sentences_would_clash():
    sentences = ["Near(1)", "Near(2)", "exists x in N. Near(x) & P(x)", "forall x in N. Near(x) -> Q(x)"]
    kb = FolKB("sort N = {1..3}", "closed Near", *sentences)
    assert [*map(str, kb.why("Q(1)"))] == [sentences[0], sentences[3]]


@pytest.mark.parametrize(
    ("sentences", "query"),
    [
        (["at_least 10 x in N. P(x)"], "at_least 9 x in N. P(x)"),
        (["exactly 9 x in N. P(x) & Q(x)"], "at_least 9 x in N. P(x)"),
        (["function F(N) -> Bit", "at_least 9 x in N. F(x) > 0"], "at_most 9 x in N. F(x) = 0"),
    ],
)
def test_a_proof_with_definitions_checks_and_a_changed_definition_does_not(monkeypatch, sentences, query):
    monkeypatch.setattr("kb.proofs.premises.MOST_TAKEN", 0)  # or it takes long to give up on plain clauses
    proof = FolKB("sort N = {1..14}, Bit = {0, 1}", "predicate P(N), Q(N)", *sentences).prove(query)
    assert proof.definitions
    assert proof.check()
    assert '"' not in proof.to_text()
    place = next(n for n, step in enumerate(proof.steps) if step.rule == "instance")
    wrong = proof.steps[place]._replace(content=tuple((not s, atom) for s, atom in proof.steps[place].clause))
    assert "does not follow" in replace(proof, steps=(wrong,)).fault()
    assert not replace(proof, definitions=proof.definitions[1:]).check()


def test_a_proof_turns_to_definitions_when_few_plain_clauses_are_long_together(monkeypatch):
    told = ("sort N = {1..12}", "at_least 10 x in N. P(x) & Q(x)")
    query = "at_least 10 x in N. P(x)"
    assert not FolKB(*told).prove(query).definitions
    monkeypatch.setattr("kb.proofs.premises.MOST_LITERALS", 10)
    assert FolKB(*told).prove(query).definitions


def test_a_defined_name_for_a_count_of_comparisons_checks_without_trying_every_function(monkeypatch):
    monkeypatch.setattr("kb.proofs.premises.MOST_TAKEN", 0)
    kb = FolKB("sort N = {1..8}", "function F(N) -> N", "exactly 4 x in N. F(x) < F(x + 1)")
    proof = kb.prove("at_least 3 x in N. F(x) < F(x + 1)")
    assert proof.definitions
    assert proof.check()


@pytest.mark.parametrize(
    ("values", "fault"),
    [
        ({"x": ("A",), "y": ("D",)}, "does not follow"),
        ({"x": ("A",), "y": ("Red",)}, "not in the sort"),
        ({"z": ("A",)}, "outer variable"),
    ],
)
def test_a_premise_with_other_values_is_rejected(values, fault):
    proof = FolKB(*MAP).prove("Paint(B) = Green")
    steps = tuple(step._replace(unifier=values) if step.unifier else step for step in proof.steps)
    assert fault in replace(proof, steps=steps).fault()


def miscounting(kind, bound, cases, counted=grounder.counted):
    return counted(kind, bound + 1, cases)


def with_an_extra_row(self, name, arity, rows=ClosedRelations.rows):
    return {**rows(self, name, arity), (2,): None} if name == "Near" else None


def with_no_rows(self, name, arity):
    return {} if name == "Near" else None


def off_by_one(symbol, values, applied=grounder.applied):
    return applied(symbol, values) + 1 if symbol == "+" else applied(symbol, values)


def without_its_last_value(cell):
    return Cardinality("exactly", 1, *[*cell.has.values()][:-1])


@pytest.mark.parametrize(
    ("owner", "name", "fault", "sentence", "query"),
    [
        (grounder, "counted", miscounting, "at_least 2 x in N. P(x)", "P(1)"),
        (grounder, "applied", off_by_one, "forall x in N. x < 2 -> P(x + 1)", "P(3)"),
        (ClosedRelations, "rows", with_an_extra_row, "forall x in N. Near(x) -> P(x)", "P(2)"),
        (ClosedRelations, "rows", with_no_rows, "forall x in N. ~Near(x) -> P(x)", "P(1)"),
        (Cell, "has_one_value", without_its_last_value, "K != 1", "K = 2"),
    ],
)
def test_a_fault_planted_in_the_grounder_gives_no_proof(monkeypatch, owner, name, fault, sentence, query):
    lines = ["sort N = {1..3}", "constant K in N", "closed Near", "Near(1)", sentence]
    assert not FolKB(*lines).ask(query)
    monkeypatch.setattr(owner, name, fault)
    kb = FolKB(*lines)
    assert kb.ask(query)
    with pytest.raises(AssertionError, match="the checker rejects"):
        kb.prove(query)
