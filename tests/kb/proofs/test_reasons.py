import copy
import dataclasses
import pickle
import re
from itertools import islice
from xml.etree import ElementTree

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kb import KB, Atom, Not, Xor, at_least, at_most, exactly, parse
from kb.proofs.line import Line
from tests.kb import oracle

told_lists = st.lists(oracle.sentences, max_size=7)
with_fixtures = settings(suppress_health_check=list(HealthCheck))


def worlds_of(clause):
    holds = [
        oracle.negation(oracle.atom(name[1:])) if name[0] == "~" else oracle.atom(name) for name in clause
    ]
    return frozenset().union(*(literal.worlds for literal in holds))


def extensions(assignment):
    return {i for i, world in enumerate(oracle.WORLDS) if assignment.items() <= world.items()}


@with_fixtures
@given(told=told_lists, query=oracle.sentences)
def test_a_proof_exists_just_when_the_query_follows_and_each_step_is_right(engine, limits, told, query):
    proof = KB(*(sentence.text for sentence in told), engine=engine).prove(query.text)
    assert (proof is not None) == (oracle.models_of(told) <= query.worlds)
    if proof is None:
        return
    meaning = {parse(sentence.text): sentence.worlds for sentence in [*told, oracle.negation(query)]}
    steps = proof.to_dict()["steps"]
    for number, step in enumerate(steps):
        if step["parents"]:
            assert max(step["parents"]) < number
            left, right = (set(steps[parent]["clause"]) for parent in step["parents"])
            [atom] = {name for name in left | right if "~" + name in left | right}
            assert set(step["clause"]) == (left | right) - {atom, "~" + atom}
        else:
            assert meaning[parse(step["source"])] <= worlds_of(step["clause"])
    assert steps[-1]["clause"] == []
    assert {parent for step in steps for parent in step["parents"]} == set(range(len(steps) - 1))
    assert proof.check()


@with_fixtures
@given(told=told_lists, query=oracle.sentences)
def test_why_gives_sentences_that_suffice_and_are_all_needed(engine, limits, told, query):
    meaning = {parse(sentence.text): sentence for sentence in told}
    reasons = KB(*meaning, engine=engine).why(query.text)
    assert (reasons is not None) == (oracle.models_of(told) <= query.worlds)
    if reasons is not None:
        goal = query.worlds if oracle.models_of(told) else frozenset()
        chosen = [meaning[reason] for reason in reasons]
        assert oracle.models_of(chosen) <= goal
        assert not any(oracle.models_of(chosen[:i] + chosen[i + 1 :]) <= goal for i in range(len(chosen)))


@with_fixtures
@given(told=told_lists, query=oracle.sentences)
def test_counterexamples_models_and_facts_agree_with_a_truth_table(engine, shortcuts, limits, told, query):
    kb = KB(*(sentence.text for sentence in told), engine=engine, shortcuts=shortcuts)
    models = oracle.models_of(told)
    example = kb.counterexample(query.text)
    assert models <= query.worlds if example is None else set() < extensions(example) <= models - query.worlds
    listed = [extensions(model) for model in kb.models()]
    assert sorted(world for worlds in listed for world in worlds) == sorted(models)
    literals = [sign + name for name in kb.atoms for sign in ("", "~")]
    assert kb.facts() == {literal for literal in literals if models <= worlds_of([literal])}


def test_models_are_lazy_and_are_those_of_the_moment_of_asking(engine):
    kb = KB(" | ".join(f"A{i}" for i in range(200)), engine=engine)
    models = kb.models()
    kb.tell("false")
    assert len({tuple(model.values()) for model in islice(models, 50)}) == 50


def test_why_without_a_query_finds_the_clash():
    assert KB("A", "C", "A -> B", "C | B", "~B").why() == [parse("A"), parse("A -> B"), parse("~B")]
    assert KB("A").why() is None


def test_a_long_chain_is_explained_without_recursion(engine):
    kb = KB("A0", *(f"A{i} -> A{i + 1}" for i in range(3000)), "B | C", engine=engine)
    assert kb.why("A3000") == list(kb.sentences[:-1])
    assert kb.prove("A3000").check()


def test_large_counts_are_proved_in_the_users_own_atoms(engine):
    names = [f"M{i}" for i in range(40)]
    kb = KB(exactly(20, names), *names[:19], "M19 | M20", engine=engine)
    assert any("$" in literal for clause in kb.clauses for literal in clause)
    proof = kb.prove("~M39")
    assert proof.check()
    assert {literal.lstrip("~") for step in proof.steps for literal in step.clause} <= set(names)


def test_a_large_sentence_yields_only_the_clauses_that_the_proof_needs(engine):
    pairs = " | ".join(f"Y{i} & X{i}" for i in range(30))
    kb = KB(pairs, *(f"~X{i} | Z" for i in range(29)), *(f"~X{i} | ~Z" for i in range(29)), engine=engine)
    assert len(kb.prove("Y29").steps) < 200


def test_counts_take_sentences_one_by_one_or_in_a_list():
    assert at_most(1, "A", Atom("B")) == at_most(1, iter("AB")) == parse("at_most(1; A; B)")
    assert KB(at_least(2, "A", "B & C", Xor(Atom("A"), Atom("A")))).facts() == {"A", "B", "C"}
    with pytest.raises(ValueError, match="whole number"):
        exactly(-1, "A")


@pytest.fixture
def proof():
    return KB("B_1 <=> P_{1,2} | P[2,1]", "~B_1", "Unrelated").prove("~P_{1,2}")


def test_the_checker_rejects_every_kind_of_tampering(proof):
    def with_step(number, step):
        return dataclasses.replace(proof, steps=(*proof.steps[:number], step, *proof.steps[number + 1 :]))

    first, last = proof.steps[0], len(proof.steps) - 1
    assert proof.check()
    assert not with_step(0, first._replace(source=parse("~B_1"))).check()
    assert not with_step(last, Line((), "premise", (), parse("false"))).check()
    assert not with_step(last, Line((), "resolve", (0, 1))).check()
    assert not with_step(last, Line((), "resolve", (last, last))).check()
    assert not with_step(last, Line((), "premise")).check()
    assert not dataclasses.replace(proof, steps=proof.steps[:-2]).check()
    assert not dataclasses.replace(proof, query=Not(proof.query)).check()


def test_resolving_on_two_atoms_at_once_is_rejected(proof):
    both, neither = parse("A | B"), parse("~A | ~B")
    steps = (
        Line(("A", "B"), "premise", (), both),
        Line(("~A", "~B"), "premise", (), neither),
        Line((), "resolve", (0, 1)),
    )
    assert not dataclasses.replace(proof, sentences=(both, neither), steps=steps).check()


def test_every_written_form_has_each_step_and_keeps_names_as_text(proof):
    assert len(proof.steps) == 5
    table = proof.to_markdown().splitlines()[4:]
    assert [len(re.findall(r"(?<!\\)\|", row)) for row in table] == [4] * 5
    assert r"\item $\textit{B\_1} \lor \neg \textit{P\_\{1,2\}}$" in proof.to_latex()
    assert len(re.findall(r"^  \d -> \d;$", proof.to_dot(), re.MULTILINE)) == 4
    page = ElementTree.fromstring(proof._repr_html_())
    assert len(page.findall("tr")) == 5
    assert "B_1 ⇔ P_{1,2} ∨ P[2,1]" in [code.text for code in page.iter("code")]


@pytest.mark.parametrize(
    "duplicate", [KB.copy, copy.copy, copy.deepcopy, lambda kb: pickle.loads(pickle.dumps(kb))]
)
def test_a_copy_has_the_same_settings_and_a_life_of_its_own(duplicate, engine):
    kb = KB(*oracle.pigeonhole(3), engine=engine, timeout=9)
    assert not kb.consistent()
    twin = duplicate(kb)
    twin.retract(kb.sentences[0])
    assert (twin.engine, twin.timeout, twin.consistent(), kb.consistent()) == (engine, 9, True, False)
