"""A stage must be a right conversion of its source. To follow from it is not enough."""

import pytest

from kb import ParseError, grading
from kb.fol import grading as first_order
from kb.grading import inference
from tests.kb.staged_proofs import right_proof, with_a_wrong_stage, written


def numbered(steps):
    return "\n".join(f"{n}. {step}" for n, step in enumerate(steps.split("; "), 1))


@pytest.mark.parametrize("grade", [grading.grade, first_order.grade])
@pytest.mark.parametrize(
    ("sentence", "stage", "is_right"),
    [
        ("P -> Q & R", "(~P | Q) & (~P | R)", True),
        ("P -> Q & R", "~(Q & R) -> ~P", True),
        ("P -> Q & R", "P -> Q", True),
        ("P -> Q & R", "~P | Q | R", False),
        ("P | Q -> R", "~P | ~Q | R", False),
        ("P <=> Q", "P & Q | ~P & ~Q", True),
        ("P & (P -> Q)", "P & Q", True),
        ("(P | Q) & (P | ~Q)", "P", True),
        ("(P -> Q) & (Q -> R) & P", "R & P", False),
        ("P & (Q | R)", "P & (Q | ~Q)", False),
        ("~((P -> Q) -> (~Q -> ~P))", "(~P | Q) & ~Q & P", True),
        ("~((P -> Q) -> (~Q -> ~P))", "(P | Q) & ~Q & ~P", False),
        ("~((P -> Q) & (Q -> R) -> (P -> R))", "P & ~P", False),
        ("~((P -> Q) & (Q -> R) -> (P -> R))", "false", False),
        ("(P | Q) & ~P & ~Q & (R -> P & ~P)", "(P | Q) & ~P & ~Q & ~R", True),
    ],
)
def test_a_stage_has_the_meaning_or_the_clauses_of_its_source(grade, sentence, stage, is_right):
    result = grade(numbered(f"{sentence}  premise; {stage}  CNF of 1; P  from 2"), [sentence], "Z")
    assert ([fault.step for fault in result.faults if fault.step < 3], result.unread) == (
        [] if is_right else [2],
        (),
    )


@pytest.mark.parametrize(
    ("sentence", "stage", "is_right"),
    [
        ("exists x. P(x) & Q(x)", "(exists x. P(x)) & (exists x. Q(x))", False),
        ("S & (exists x. P(x) & Q(x))", "S & (exists x. P(x)) & (exists x. Q(x))", False),
        ("exists y. forall x. R(x, y)", "forall x. exists y. R(x, y)", False),
        ("forall x. P(x) & Q(x)", "exists x. P(x) & Q(x)", False),
        ("forall x. P(x) & Q(x)", "P(Z) & Q(Z)", False),
        ("(exists x. P(x)) | (exists x. Q(x))", "exists x. P(x) | Q(x)", True),
        ("((exists x. P(x)) | (exists x. Q(x))) & S & ~S", "(exists x. P(x) | Q(x)) & S & ~S", True),
        ("~((exists y. forall x. R(x, y)) -> (forall x. exists y. R(x, y)))", "R(x, y) & ~R(x, y)", False),
    ],
)
def test_quantifiers_must_be_converted_rightly(sentence, stage, is_right):
    result = first_order.grade(numbered(f"{sentence}  premise; {stage}  CNF of 1"), [sentence], "W(Z)")
    assert ([fault.step for fault in result.faults], result.unread) == ([] if is_right else [2], ())


@pytest.mark.parametrize("grade", [grading.grade, first_order.grade])
def test_the_sentences_and_the_negated_query_may_be_converted_together(grade):
    steps = "(P -> Q) & P & ~Q; (~P | Q) & P & ~Q  CNF of 1; ~P | Q  from 2; P  premise; ~Q; Q; []"
    assert grade(numbered(steps), ["P -> Q", "P"], "Q").fault is None


@pytest.mark.parametrize(("grade", "seeds"), [(grading.grade, 25), (first_order.grade, 8)])
def test_random_staged_proofs_are_correct_until_a_stage_changes_its_meaning(grade, seeds):
    for seed in range(seeds):
        told, query, lines, stages = right_proof(seed, grade is first_order.grade)
        assert grade(written(lines), told, query).fault is None, seed
        spoilt, place = with_a_wrong_stage(lines, stages, seed)
        assert grade(written(spoilt), told, query).line > place, seed


def test_a_stage_cannot_bring_back_what_the_step_that_it_cites_left_out():
    both = "(forall x. P(x)) & (exists x. Q(x))"
    steps = f"{both}  premise; forall y. P(y)  standardise 1; (forall y. P(y)) & Q(K)  Skolemise 2"
    assert first_order.grade(numbered(steps), [both], "Z").step == 3


def test_a_step_that_reaches_a_limit_is_unread_and_not_wrong(monkeypatch):
    monkeypatch.setattr(inference, "MAX_EFFORT", 5)
    exercise = numbered("P(x); ~P(A); []"), ["forall x. P(x)"], "P(A)"
    result = first_order.grade(*exercise, keep_going=True)
    assert (result.faults, [each.line for each in result.unread], result.refuted) == ((), [3], False)
    with pytest.raises(ParseError, match=r"line 3.*too large to be checked"):
        first_order.grade(*exercise)


def test_a_long_quantified_sentence_is_read_to_its_end():
    sentence = "forall x. " + " & ".join(f"P{n}(x)" for n in range(160))
    assert first_order.grade(numbered(f"{sentence}  premise; P159(x)  from 1"), [sentence], "Z").faults == ()
