import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb import KB, backward_chain, forward_chain
from tests.kb import oracle

conjunctions = st.lists(oracle.atoms, min_size=1, max_size=3).map(lambda atoms: oracle.join("&", atoms))
rules = st.tuples(conjunctions, conjunctions).map(lambda sides: oracle.join("->", sides))
definite = st.one_of(oracle.atoms, rules, rules)
horn = st.lists(definite, max_size=10) | st.lists(definite | conjunctions.map(oracle.negation), max_size=10)
both_ways = pytest.mark.parametrize("chain", [forward_chain, backward_chain])


@both_ways
@settings(max_examples=200)
@given(horn, conjunctions | oracle.constants)
def test_chaining_decides_entailment_and_uses_only_what_it_has_shown(chain, told, query):
    result = chain([sentence.text for sentence in told], query.text)
    assert result.entailed is bool(result) is (oracle.models_of(told) <= query.worlds)
    known = set()
    for step in result.steps:
        if step.kind in ("fact", "infer"):
            assert known >= set(step.rule.premises) and step.atom not in known
            known.add(step.atom)


def test_forward_chaining_takes_the_textbooks_order():
    kb = KB("P -> Q", "L & M -> P", "B & L -> M", "A & P -> L", "A & B -> L", "A", "B")
    assert [step.atom for step in forward_chain(kb, "Q").steps] == list("ABLMPQ")


@both_ways
def test_a_cycle_proves_nothing_by_itself(chain):
    assert str(chain(["A -> B", "B -> A"], "A")).endswith("A does not follow")


def test_a_goal_that_failed_inside_a_cycle_is_proved_once_the_cycle_is():
    assert backward_chain(["A & B -> Q", "B -> A", "A -> B", "C -> A", "C"], "Q")


@both_ways
def test_a_fired_goal_clause_entails_everything_and_says_why(chain):
    result = chain(["A", "B", "~A | ~B"], "Q")
    assert result and "infer false by A & B -> false" in str(result) and "inconsistent" in str(result)


@both_ways
def test_a_sentence_that_is_not_horn_is_named(chain):
    with pytest.raises(ValueError, match=r"^A -> B \| C is not a Horn sentence"):
        chain(["A", "A -> B | C"], "A")


@both_ways
@pytest.mark.parametrize("query", ["~A", "A | B"])
def test_a_query_that_chaining_cannot_decide_is_refused(chain, query):
    with pytest.raises(ValueError, match="chaining proves atoms"):
        chain(["A"], query)


@both_ways
def test_ten_thousand_rules_in_a_row_need_no_recursion(chain):
    result = chain(["X0", *(f"X{i} -> X{i + 1}" for i in range(10_000))], "X10000")
    assert result and max(map(len, str(result).splitlines())) < 130


@both_ways
def test_a_horn_sentence_may_be_deep_or_wide(chain):
    atoms = [f"X{i}" for i in range(1000)]
    assert chain(["A", "A -> " + " & ".join(atoms), " -> ".join([*atoms, "Q"])], "Q")


def test_a_failing_goal_with_exponentially_many_routes_is_tried_once():
    ladder = [f"{a}{i} -> {b}{i + 1}" for i in range(100) for a in "LR" for b in "LR"]
    result = backward_chain([*ladder, "L100 -> L0"], "L100")
    assert not result and len(result.steps) < 4 * len(ladder)
