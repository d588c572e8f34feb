from itertools import combinations

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from kb import KB, Atom, pl_resolution, pl_resolve
from tests.kb import oracle

numbered_clauses = st.frozensets(st.sampled_from([1, -1, 2, -2, 3, -3, 4, -4]), min_size=1, max_size=3)


def spelt(clause):
    return frozenset(f"x{n}" if n > 0 else f"~x{-n}" for n in clause)


def rounds_by_the_book(clauses):
    """Resolve every pair in every round, on numbers, with no economy."""

    def without_tautologies(found):
        return {clause for clause in found if not any(-n in clause for n in clause)}

    clauses, rounds = without_tautologies(clauses), []
    while not rounds or (rounds[-1] and frozenset() not in rounds[-1]):
        found = {(a - {n}) | (b - {-n}) for a, b in combinations(clauses, 2) for n in a if -n in b}
        rounds.append(without_tautologies(found) - clauses)
        clauses |= rounds[-1]
    return rounds


@given(st.lists(numbered_clauses, max_size=8), st.sampled_from([1, -2]))
def test_each_round_holds_just_the_new_resolvents_of_all_earlier_clauses(clauses, query):
    result = pl_resolution([" | ".join(sorted(spelt(clause))) for clause in clauses], *spelt([query]))
    expected = rounds_by_the_book([*clauses, frozenset([-query])])
    assert [set(new) for new in result.rounds] == [set(map(spelt, new)) for new in expected]
    assert list(map(len, result.rounds)) == list(map(len, expected))


@settings(max_examples=80)
@given(st.lists(oracle.sentences, max_size=4), oracle.sentences)
def test_it_finds_what_a_truth_table_entails(told, query):
    try:
        result = pl_resolution([sentence.text for sentence in told], query.text)
    except ValueError:  # the CNF is too long to write out
        reject()
    assert result.entailed is bool(result) is (oracle.models_of(told) <= query.worlds)


def test_printing_shows_each_round_with_the_parents_and_finishes_the_last():
    assert str(pl_resolution(KB("A | B", "~B | C", "A"), "A")).splitlines() == [
        "The sentences and the negated query, as clauses",
        "1. A | B",
        "2. ~B | C",
        "3. A",
        "4. ~A",
        "Round 1",
        "5. A | C   resolve 1, 2 on B",  # kept, though 3 subsumes it
        "6. B       resolve 1, 4 on A",
        "7. false   resolve 3, 4 on A",
        "A follows",
    ]


def test_a_query_that_does_not_follow_ends_with_an_empty_round():
    result = pl_resolution(["A | B"], "A")
    assert not result and result.rounds == [[{"B"}], []]
    assert str(result).endswith("Round 2 gives no new clause\nA does not follow")


def test_a_sentence_too_large_to_multiply_out_at_once_gets_no_auxiliary_atom():
    pairs = " | ".join(f"X{i} & Y{i}" for i in range(8))
    assert "$" not in str(pl_resolution([pairs], "Z"))


def test_two_complementary_pairs_give_two_tautologies_and_never_the_empty_clause():
    assert pl_resolve({"A", "B"}, {"~A", "~B"}) == {frozenset({"A", "~A"}), frozenset({"B", "~B"})}
    assert not pl_resolution(["A | B", "~A | ~B"], "C")


def test_a_literal_may_be_a_formula_or_have_any_spelling_of_not():
    assert pl_resolve({"¬A", Atom("B")}, {"A", "!C", "$1"}) == {frozenset({"B", "~C", "$1"})}
    with pytest.raises(ValueError, match="not a literal"):
        pl_resolve({"A | B"}, {"~A"})


def test_text_is_not_taken_for_a_set_of_literals():
    with pytest.raises(TypeError, match="set of literals"):
        pl_resolve("A | B", {"~A"})


def test_too_many_clauses_or_too_little_time_is_never_an_answer():
    with pytest.raises(ValueError, match=r"passed 10,000 clauses in round \d.*KB\.prove"):
        pl_resolution(oracle.pigeonhole(5), "Q")
    with pytest.raises(ValueError, match="passed 2 clauses"):
        pl_resolution(["A", "B"], "C", max_clauses=2)
    with pytest.raises(TimeoutError):
        pl_resolution(oracle.pigeonhole(5), "Q", timeout=0.01, max_clauses=10**9)
