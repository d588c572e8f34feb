"""Prolog files: their answers, the ways to write a query, what is refused, and saving."""

import pytest

from kb import FolKB, ParseError, Verdict

FAMILY = r"""
:- dynamic parent/2, male/1.
:- table ancestor/2.
/* The rules come first. A dot. in a comment ends nothing. */
ancestor(X, Z) :- ancestor(X, Y), parent(Y, Z).  % left-recursive
ancestor(X, Y) :- parent(X, Y).
sibling(X, Y) :- X \= Y,
                 parent(P, X), parent(P, Y).
parent(X) :- parent(X, _).
childless(X) :- (male(X) ; female(X)), \+ parent(X, _).
adult(X) :- age(X, N), N >= 18.
parent(tom, bob). parent(tom, 'Liz'). parent(bob, 'Mary Ann'). parent(bob, x).
male(tom). male(bob). female('Liz'). female('mary-ann').
age(tom, 60). age(x, 9).
sex(tom, male).
member(X, [X|_]).
member(X, [_|T]) :- member(X, T).
append([], L, L).
append([H|T], L, [H|R]) :- append(T, L, R).
without(_, [], []).
without(X, [X|T], R) :- without(X, T, R).
without(X, [H|T], [H|R]) :- X \= H, without(X, T, R).
stranger(X) :- male(X), not(member(X, [tom, joe])).
"""


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "family.pl").write_text(text, "utf-8")
        return FolKB.load(tmp_path / "family.pl")

    return load


ANSWERS = {
    "?- ancestor(tom, Who).": ['"Mary Ann"', "Liz", "bob", "x"],
    "sibling('Liz', Who)": ["bob"],
    "parent(Who)": ["bob", "tom"],
    "parent(Who, _), parent(_, Who).": ["bob"],
    r"male(Who), \+ parent(Other, Who)": ["tom"],
    "adult(Who) ; parent(Who, x)": ["bob", "tom"],
    "childless(Who)": ["Liz", "mary-ann"],
    "sex(tom, Who)": ["male"],
    "age(Who, 60)": ["tom"],
    "append(Who, _, [a, b])": ["[]", "[a]", "[a, b]"],
    "append([a], [b|_], Who)": ["[a, b|_0]"],
    "without(a, [a, b, a, c], Who)": ["[b, c]"],
    "stranger(Who)": ["bob"],
    "male(Who) & ~adult(Who)": ["bob"],
}


@pytest.mark.parametrize("query", ANSWERS)
def test_a_query_has_prologs_answers_also_after_saving(load, tmp_path, query):
    (family := load(FAMILY)).save(tmp_path / "saved.kb")
    saved = FolKB.load(tmp_path / "saved.kb")
    assert saved.sentences == family.sentences
    for kb in family, saved:
        assert sorted(kb.find(query), key=str) == sorted(({"Who": a} for a in ANSWERS[query]), key=str)


@pytest.mark.parametrize("query", ["stranger(bob)", "without(a, [a, b], [b])", "member(b, [a, b])."])
def test_an_answer_about_lists_has_a_reason_and_a_proof(load, query):
    answer = (family := load(FAMILY)).decide(query)
    assert answer.proof is not None and 0 < len(answer.reason) <= 3
    assert set(answer.reason) <= set(family.sentences)


def test_what_is_not_derived_is_false(load):
    family = load(FAMILY)
    for query in "member(c, [a, b])", "stranger(tom)", "male('Liz')":
        assert family.classify(query) is Verdict.CONTRADICTED


def test_clauses_can_be_told_and_retracted(load):
    family = load(FAMILY)
    family.tell("father(X) :- parent(X), male(X).", "likes(tom, parent).")
    family.retract("male(tom).")
    assert family.find("father(X)") == [{"X": "bob"}]
    assert family.find("likes(tom, X)") == [{"X": "parent"}]


def test_a_quoted_atom_is_neither_a_number_nor_a_variable(load):
    assert (
        len(load("p(1). p('1'). p('X'). p('it''s'). p('it\\'s'). p(''). p(a). p('a'). p('a ').").find("p(X)"))
        == 7
    )


@pytest.mark.parametrize(
    ("clause", "cause"),
    [
        ("p(X) :- q(X), !.", "! is the cut"),
        ("p(X) :- q(X), write(X).", "write/1 is input or output"),
        ("p(X) :- assert(q(X)).", "assert/1"),
        ("p(L) :- findall(X, q(X), L).", "findall/3"),
        ("p(X) :- q(Y), X is Y + 1.", "is/2 is arithmetic"),
        ("p(X) :- q(X), X + 1 > 2.", "arithmetic"),
        ("p(X) :- (q(X) -> r ; s).", "if-then-else"),
        ("p(X) :- member(X, [a]).", "member/2 is part of Prolog's library"),
        (":- initialization(main).", "directive initialization"),
        ("s --> np, vp.", "grammar rule"),
        (r"p(X, Y) :- q(X), X \= Y.", "gives Y a value"),
        ("p(a)", "no dot"),
        ("p(a) q(b).", "the dot that ends"),
        ("p(a), q(b).", "End each fact with a dot"),
        ("Male(tom).", "Male is a variable"),
        ("p('a).", "never closed"),
        ("/* p(a).", "never closed"),
        ("p(" * 5000 + "a" + ")" * 5000 + ".", "nested at most"),
    ],
    ids=lambda text: text[:30],
)
def test_the_rest_is_refused_by_name_and_line(load, clause, cause):
    with pytest.raises(ParseError, match=cause) as refusal:
        load(f"% 1 + 1\nq(a).\n{clause}\n")
    assert refusal.value.line == 3


def test_a_negation_in_a_loop_of_lists_is_refused(load):
    with pytest.raises(ValueError, match="loop"):
        load(r"p([X]) :- q(X), \+ p([X]). q(a).").ask("p([a])")


def test_saving_never_replaces_a_prolog_file(load, tmp_path):
    with pytest.raises(ValueError, match="not written"):
        load(FAMILY).save(tmp_path / "family.pl")
    assert (tmp_path / "family.pl").read_text("utf-8") == FAMILY


def test_each_case_of_a_rule_binds_its_own_variables(load):
    kb = load(r"p(a). p(b). r(a, c). w(X) :- p(X), r(X, Y), p(Y) ; p(X), \+ r(X, Y).")
    assert kb.find("w(X)") == [{"X": "b"}]


def test_an_endless_list_of_answers_keeps_those_found(load):
    with pytest.raises(TimeoutError) as stop:
        load("nat(0). nat(s(X)) :- nat(X).").find("nat(X)")
    assert stop.value.answers[:2] == [{"X": "0"}, {"X": "s(0)"}]
