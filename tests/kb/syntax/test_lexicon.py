import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb import KB, Atom, ParseError, equivalent, is_satisfiable, parse, pl_resolution, tt_entails
from tests.kb import oracle


@pytest.mark.parametrize(
    ("sentences", "cause"),
    [
        (["Man(x) -> Mortal(x)", "Man(Zeno)"], "FolKB"),
        (["Pit(1,2)", "Pit(x,y) -> Deadly(x,y)"], "FolKB"),
        (["PvQ"], r"P \| Q"),
        (["~p", "pvq"], r"p \| q"),
        (["RainvSnow", "~Rain"], r"Rain \| Snow"),
        (["Rain", "Wet", "Rain-Wet"], "Rain -> Wet"),
    ],
)
def test_a_sentence_that_cannot_be_meant_as_it_would_be_read_is_refused_in_any_order(sentences, cause):
    with pytest.raises(ParseError, match=cause):
        KB(*sentences)
    for order in sentences, sentences[::-1]:
        kb = KB(*order[:-1]) if len(order) == 1 or order[0] != "pvq" else KB()
        for _ in range(2):  # a refusal leaves no trace that would let it pass the next time
            with pytest.raises(ParseError, match=cause):
                kb.tell(*order[len(kb.sentences) :])


def test_a_query_is_read_with_the_sentences_even_if_it_was_asked_before():
    kb = KB()
    assert not kb.ask("Man(Zeno)")
    kb.tell("Man(x)")
    with pytest.raises(ParseError, match="FolKB"):
        kb.ask("Man(Zeno)")
    kb.retract("Man(x)")
    assert not kb.ask("Man(Zeno)")


def test_a_lone_heading_is_not_told_with_its_query():
    with pytest.raises(ParseError, match="heading"):
        KB("A -> B", "ASK", "C")
    assert KB("Goal", "Goal -> Won").ask("Won") and KB("(ASK)", "C").ask("ASK")


@pytest.mark.parametrize(
    "atoms",
    [["Alive", "e"], ["Eve", "E", "ivy", "y"], ["DVD", "D"], ["S1,12", "S11,2", "S1,12'"], ["x-ray", "x"]],
)
def test_ordinary_names_are_left_alone(atoms):
    assert KB(*(f"{atom} | ~{atom}" for atom in atoms)).count() == 2 ** len(atoms)


@pytest.mark.parametrize(
    ("one", "other"), [("Rain", "rain"), ("A", "А"), ("X₁", "X1"), ("P1,2", "P[1,2]"), ("P_1_2", "p(1,2)")]
)
def test_names_that_look_alike_are_refused_only_where_the_answer_hangs_on_them(one, other):
    told = KB(f"{one} -> Wet", other, "Cold")
    for kb in told, told.copy(), pickle.loads(pickle.dumps(told)):
        assert kb.ask("Cold") and not kb.ask("Hot") and kb.classify("~Cold") == "contradicted"
        for question in kb.ask, kb.classify, kb.prove, kb.why, kb.counterexample, kb.probability:
            with pytest.raises(ValueError, match="Spell them alike"):
                question("Wet")
        for question in kb.count, kb.models, kb.model, kb.facts, kb.marginals:
            with pytest.raises(ValueError, match="Spell them alike"):
                question()


def test_the_procedures_and_properties_refuse_them_too():
    for call in pl_resolution, tt_entails, equivalent:
        with pytest.raises(ValueError, match="differ only in case"):
            call(["Rain"], "rain")
    with pytest.raises(ValueError, match="differ only in case"):
        is_satisfiable("Rain", "~rain")


@given(st.lists(oracle.sentences, max_size=3), oracle.sentences)
def test_a_query_in_other_letters_gets_the_answer_that_was_meant_or_none(told, query):
    kb = KB(*(sentence.text for sentence in told))
    shouted = "".join(
        piece if isinstance(piece, str) else piece.name.swapcase() for piece in parse(query.text).pieces()
    )
    try:
        answer = kb.ask(shouted)
    except ValueError:
        assert oracle.models_of(told) <= query.worlds
    else:
        assert answer == (oracle.models_of(told) <= query.worlds)


def test_atoms_that_are_quoted_built_or_joined_are_taken_as_they_are(tmp_path):
    built = [
        Atom("Man(x)"),
        Atom("Man(Zeno)"),
        Atom("PvQ"),
        Atom("𝑃"),
        Atom("P"),
        Atom("p"),
        Atom("ASK"),
        Atom("Z"),
    ]
    for kb in KB(*built), KB(*(f'"{atom.name.strip(chr(34))}"' for atom in built)), KB("p -> P", "p"):
        kb.save(tmp_path / "saved.kb")
        loaded = KB.load(tmp_path / "saved.kb")
        assert (loaded.sentences, loaded.count(), kb.count()) == (kb.sentences, 1, 1)


def test_letters_from_an_equation_editor_and_hyphens_are_read():
    assert KB("𝑅 → 𝐖", "Ｒ").ask("W")
    assert KB("not-guilty -> Free(north-gate)", "not-guilty").ask("Free(north-gate)")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A ≤ B", "comparisons"),
        ("a ∈ S", "sets"),
        ("S^1", "raised"),
        ("AND(0,0,0)", "connective"),
        ("A, B ⊨ C", "query"),
    ],
)
def test_a_sign_from_elsewhere_is_refused_for_its_real_cause(text, cause):
    with pytest.raises(ParseError, match=cause):
        parse(text)


def test_a_built_atom_stays_as_it_is_when_a_query_names_it():
    kb = KB(Atom("Man(x)"), Atom("Man(Zeno)"), Atom("p"), ~Atom("P"))
    assert kb.ask("Man(x) & Man(Zeno)") and kb.classify("p & ~P") == "entailed"
