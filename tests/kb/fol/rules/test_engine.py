from functools import partial
from random import Random

import pytest

from kb import FolKB, ParseError
from kb.deadline import Deadline
from kb.fol.answers.find import find
from kb.fol.decision import ProverAnswer
from kb.fol.question import Question
from kb.fol.rules import database
from tests.kb.fol.rules.programs import check_against_clingo

ANCESTORS = {
    "right": "Parent(x, y) & Ancestor(y, z) -> Ancestor(x, z)",
    "left": "Ancestor(x, y) & Parent(y, z) -> Ancestor(x, z)",
    "both": "Ancestor(x, y) & Ancestor(y, z) -> Ancestor(x, z)",
}
SINGLE = "Person(x) & ~Married(x, y) -> Single(x)"


def rows_derived(kb):
    return sum(each.size for each in kb._theory.program.database._evaluations.values())


@pytest.mark.parametrize("limits", [{}, {"FIRST_TRY": 1, "MANY_TESTS": 1, "KEPT": 2}], ids=["usual", "tight"])
def test_random_stratified_programs_have_clingos_answers(limits, monkeypatch):
    for name, value in limits.items():
        monkeypatch.setattr(database, name, value)
    closed = partial(FolKB, names="prolog", closed_world=True)
    assert sum(check_against_clingo(seed, closed) for seed in range(30)) > 500


@pytest.mark.parametrize("shape", ANCESTORS)
def test_a_question_with_a_bound_argument_derives_only_what_it_needs(shape):
    kb = FolKB("Parent(x, y) -> Ancestor(x, y)", ANCESTORS[shape])
    kb.tell_rows("Parent", ((f"P{n}", f"P{n + 1}") for n in range(1000)))
    assert len(kb.find("Ancestor(P0, x)")) == len(kb.find("Ancestor(x, P1000)")) == 1000
    assert kb.ask("Ancestor(P0, P1000)") and not kb.ask("Ancestor(P1000, P0)")
    assert rows_derived(kb) < 20_000  # the whole relation has 500,500


def test_a_new_fact_costs_only_its_consequences():
    kb = FolKB("Parent(x, y) -> Ancestor(x, y)", ANCESTORS["right"])
    kb.tell_rows("Parent", ((f"P{n // 2}", f"P{n}") for n in range(2, 256)))
    before = len(kb.find("Ancestor(x, y)"))
    kb.tell("Parent(P255, Leaf)")
    [evaluation] = kb._theory.program.database._evaluations.values()
    assert evaluation.size == before and len(kb.find("Ancestor(x, y)")) == evaluation.size == before + 8


def test_only_a_closed_predicate_is_false_for_want_of_a_fact():
    kb = FolKB(SINGLE, "Person(Ann)", "Person(Bob)", "Married(Bob, Cy)")
    assert kb.find("Single(x)") == []
    kb.tell("closed Married")
    assert kb.find("Single(x)") == [{"x": "Ann"}]
    assert [kb.classify(query).value for query in ("Married(Ann, Cy)", "Person(Cy)")] == [
        "contradicted",
        "unknown",
    ]
    kb.retract(SINGLE)
    assert not kb.ask("Single(Ann)")


def test_unique_names_alone_keep_the_world_open():
    rule = "Parent(z, x) & Parent(z, y) & x != y -> Sibling(x, y)"
    told = rule, "Parent(Ada, Ben)", "Parent(Ada, Cy)"
    assert FolKB(*told).find("Sibling(Ben, x)") == []
    kb = FolKB(*told, unique_names=True)
    assert kb.find("Sibling(Ben, x)") == [{"x": "Cy"}] and kb.classify("Parent(Ben, Cy)").value == "unknown"


def test_a_closed_world_answers_any_question_about_its_things():
    kb = FolKB("Age(Ann, 30)", "Age(Bob, 9)", "Age(x, y) & y >= 18 -> Adult(x)", closed_world=True)
    assert kb.find("exists y. Age(x, y) & ~Adult(x)") == [{"x": "Bob"}]
    assert kb.ask("forall x. Adult(x) -> x = Ann") and not kb.ask("forall x, y. Age(x, y) -> y > 10")


def test_other_sentences_see_the_closed_predicates():
    kb = FolKB("closed Guest", "Guest(Ann)", "Guest(Bob)", "exists x. Guest(x) & Thief(x)", "~Thief(Ann)")
    assert kb.find("Thief(x)") == [{"x": "Bob"}]


@pytest.mark.parametrize(
    ("sentence", "cause"),
    [
        ("Lost(x) -> Wins(x)", "a negation inside a loop: Lost needs Wins needs Lost"),
        ("~Player(x) -> Fan(x)", "no positive condition gives x a value"),
        ("Player(x) & x < y -> Young(x)", "no positive condition gives y a value"),
        ("Wins(Ann) | Wins(Bob)", "only facts and rules make something true"),
    ],
)
def test_a_rule_with_no_one_meaning_is_refused_and_changes_nothing(sentence, cause):
    kb = FolKB("Player(Ann)", "Player(x) & ~Wins(x) -> Lost(x)", closed_world=True)
    with pytest.raises(ValueError, match=cause):
        kb.tell("Player(Bob)", sentence)
    assert kb.find("Lost(x)") == [{"x": "Ann"}]


def test_a_comparison_needs_a_closed_world():
    with pytest.raises(ParseError, match="except in a closed world"):
        FolKB("Age(x, y) & y < 18 -> Child(x)")


def test_a_value_is_a_constant_and_never_code():
    values = ["x", "__import__('os').abort()", "}) or 1 #", "Zoë", 7]
    kb = FolKB("Row(x) -> Seen(x)")
    kb.tell_rows("Row", zip(values))
    assert {found["x"].strip('"') for found in kb.find("Seen(x)")} == {*map(str, values)}
    assert not kb.ask("Seen(Ann)")


def test_a_saved_file_keeps_its_declarations(tmp_path):
    kb = FolKB("closed Married", SINGLE, "Person(Ann)")
    kb.save(tmp_path / "kb.kb")
    assert FolKB.load(tmp_path / "kb.kb").ask("Single(Ann)") and kb.copy().ask("Single(Ann)")


def test_open_horn_sentences_get_the_provers_verdicts():
    random, verdicts = Random(4), set()

    def atom(terms):
        return random.choice(["P({})", "Q({})", "R({}, {})"]).format(*random.choices(terms, k=2))

    for _ in range(80):
        terms = ["x", "y", "x", "A", "B"]
        forms = ["{0}", "{0} -> {1}", "{0} & {1} -> {2}", "~{0} | {1}", "{0} -> ~{1}", "{0} | {1} -> {2}"]
        kb = FolKB(*(random.choice(forms).format(*(atom(terms) for _ in range(3))) for _ in range(5)))
        query = random.choice(["{0}", "~{0}", "{0} & {1}", "exists x. {2} | {0}", "false"])
        query = kb.read(query.format(atom("ABC"), atom("AB"), atom("xA")))
        expected = ProverAnswer(Question(kb.sentences, query, Deadline(10)))
        answer = kb.decide(query)
        assert (answer.follows, answer.verdict) == (expected.follows, expected.verdict), (kb.sentences, query)
        if answer:
            assert answer.proof.check() and FolKB(*answer.reason).ask(query)
        else:
            assert all(map(answer.counterexample.satisfies, [*kb.sentences, ~query]))
        sought = kb.read("R(x, y)", finding=True)
        assert kb.find(sought) == find(kb.sentences, sought, None, Deadline(10))
        verdicts.add(answer.verdict)
    assert len(verdicts) == 4
