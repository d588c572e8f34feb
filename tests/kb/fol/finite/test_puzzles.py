"""Puzzles as a teacher would write them. Their numbers of solutions are well known, or counted by hand."""

import pickle
import re
from itertools import product
from math import comb
from random import Random

import pytest

from kb import FolKB, ParseError
from kb.fol.finite import comparisons
from kb.fol.finite.grounder import Grounder
from tests.kb.fol.finite.problems import ORDERS

PUZZLES = {
    "magic square": (
        8,
        """sort I = {1..3}; sort V = {1..9}; function M(I, I) -> V
        forall v in V. exists! r, c in I. M(r, c) = v
        forall i. M(i, 1) + M(i, 2) + M(i, 3) = 15 & M(1, i) + M(2, i) + M(3, i) = 15
        M(1, 1) + M(2, 2) + M(3, 3) = 15 & M(1, 3) + M(2, 2) + M(3, 1) = 15""",
    ),
    "Hamiltonian cycle": (
        2,
        """sort City = {A, B, C, D}, Step = {0..3}; function At(Step) -> City; closed Road
        Road(A, B) & Road(B, C) & Road(C, D) & Road(D, A) & Road(A, C) & At(0) = A
        Road(x, y) -> Road(y, x)
        forall c in City. exists! s in Step. At(s) = c
        forall s in Step. Road(At(s), At((s + 1) % 4))""",
    ),
    "schedule": (
        6,
        """sort Job = {Wash, Dry, Iron}, Time = {0..6}; function Start(Job) -> Time, Length(Job) -> Time
        Length(Wash) = 2 & Length(Dry) = 3 & Length(Iron) = 1
        forall a, b in Job. a != b -> Start(a) + Length(a) <= Start(b) | Start(b) + Length(b) <= Start(a)
        forall j in Job. Start(j) + Length(j) <= 6""",
    ),
    "Latin square": (
        12,
        "sort N = {1..3}; function L(N, N) -> N; a != b -> L(c, a) != L(c, b) & L(a, c) != L(b, c)",
    ),
    "minesweeper": (
        comb(8, 2),
        """sort N = {1..3}; predicate Mine(N, N); closed Next; ~Mine(2, 2)
        forall a, b, x, y in N. Next(a, b, x, y) <=> abs(a - x) <= 1 & abs(b - y) <= 1 & ~(a = x & b = y)
        exactly 2 x, y in N. Next(2, 2, x, y) & Mine(x, y)""",
    ),
    "knights and knaves": (
        1,
        """sort Person = {A, B, C}
        Knight(A) <=> (forall p. ~Knight(p)); Knight(B) <=> (exactly 1 p. Knight(p))""",
    ),
    "SEND + MORE in one equation": (
        1,
        """sort Digit = {0..9}; constant S, E, N, D, M, O, R, Y in Digit; distinct(S, E, N, D, M, O, R, Y)
        S != 0 & M != 0
        1000*S + 100*E + 10*N + D + 1000*M + 100*O + 10*R + E = 10000*M + 1000*O + 100*N + 10*E + Y""",
    ),
    "two primes": (
        3,
        """sort N = {2..40}; closed Composite, Prime; constant P, Q in N
        forall x, y in N. Composite(x * y); forall x in N. ~Composite(x) -> Prime(x)
        Prime(P) & Prime(Q) & P + Q = 40 & P < Q""",
    ),
    "even numbers": (
        6,
        "sort N = {0..10}; closed Even; Even(0); Even(x) -> Even(x + 2); constant K in N; Even(K)",
    ),
    "queens by distinct": (
        2,
        """sort N = {1..4}; constant A, B, C, D in N
        distinct(A, B, C, D) & distinct(A, B + 1, C + 2, D + 3) & distinct(A, B - 1, C - 2, D - 3)""",
    ),
    "a long sum": (
        comb(22, 11),
        "sort Bit = {0, 1}, N = {1..22}; function B(N) -> Bit; 11 = "
        + " + ".join(f"B({n + 1})" for n in range(22)),
    ),
    "a rule that leaves its sort": (
        1,
        """sort N = {1..3}, Low = {1, 2}; predicate P(Low); closed P, Q; constant K in N
        forall x in N. x > 1 -> P(x); forall x in N. P(x) -> Q(x); Q(K)""",
    ),
    "a bracket that opens a term": (1, "sort N = {1, 2}; forall x in N. (x + 1) * 2 > 3 -> Q"),
}
PEOPLE = "sort Person = {Ann, Bob}, N = {1..200}; function Age(Person) -> N; closed Likes"


def kb_of(text, **options):
    return FolKB(*re.split(r"[;\n]\s*", text), **options)


@pytest.mark.parametrize("name", PUZZLES)
def test_a_puzzle_has_its_number_of_solutions_and_can_be_saved(name, tmp_path):
    count, text = PUZZLES[name]
    kb = kb_of(text)
    assert kb.count() == count
    kb.save(tmp_path / "puzzle.kb")
    assert (
        FolKB.load(tmp_path / "puzzle.kb").sentences
        == pickle.loads(pickle.dumps(kb)).sentences
        == kb.sentences
    )


@pytest.mark.parametrize("few_cases", [0, 10_000])
@pytest.mark.parametrize("sign", ["<", "<=", ">", ">=", "=", "!="])
def test_a_sum_has_the_same_solutions_as_clauses_and_as_a_count(sign, few_cases, monkeypatch):
    monkeypatch.setattr(comparisons, "FEW_CASES", few_cases)
    random, holds = Random(sign), (ORDERS | {"=": int.__eq__, "!=": int.__ne__})[sign]
    for _ in range(3):
        a, b, c, d = random.choices(range(-2, 3), k=4)
        kb = kb_of(
            f"sort N = {{-1, 0, 2}}; constant X, Y, Z in N; {a} * X - Y * {b} {sign} {c} * (Z + 1) + {d}"
        )
        cases = product([-1, 0, 2], repeat=3)
        assert kb.count() == sum(holds(a * x - y * b, c * (z + 1) + d) for x, y, z in cases)


@pytest.mark.parametrize(
    ("sentence", "column", "cause"),
    [
        ("Age(2) = 3", 5, "Age takes a Person here"),
        ("Age(Bobb) = 3", 5, "Did you mean Bob?"),
        ("Age(Ann) = Bob", 12, "different sorts"),
        ("Likes(Ann, 300)", 12, "300 is in no sort"),
        ("distinct(Ann)", 1, "two things or more"),
        ("forall x, y, z in N. x + y != z", 1, "8,000,000 instances"),
    ],
)
def test_a_faulty_sentence_is_refused_with_its_place(sentence, column, cause):
    with pytest.raises(ParseError, match=f"column {column}: .*{re.escape(cause)}"):
        kb_of(PEOPLE).tell(sentence)


@pytest.mark.parametrize(
    "line", ["sort Pet = {Tom}", "predicate Tall(Person, Person)", "constant Tall in Person"]
)
def test_a_declaration_may_not_change_what_was_told(line):
    with pytest.raises(ParseError, match="Tall"):
        kb_of("sort Person = {Ann, Bob}; Tall(Ann)").tell(line)


def test_counting_and_distinct_need_no_sorts():
    assert FolKB("exists! x. King(x)", "King(John)", "King(Jack)").ask("John = Jack")
    assert FolKB("at_most 2 x. P(x)", "distinct(A, B, C)", "P(A)", "P(B)").ask("~P(C)")
    assert not FolKB("at_most 2 x. P(x)", "P(A)", "P(B)").ask("~P(C)")


def test_grounding_stops_at_the_time_out():
    with pytest.raises(TimeoutError):
        kb_of("sort N = {1..100}; exists a, b, c. P(a, b) & P(b, c)", timeout=0.05).model()


def test_ctrl_c_while_grounding_loses_nothing(monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    kb = kb_of("sort N = {1..3}; P(1)")
    assert kb.count() == 4
    kb.tell("P(2)")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Grounder, "atom", interrupted)
        kb.count()
    assert kb.count() == 2


def test_a_variable_that_ranges_over_everything_still_does_when_it_is_written():
    kb = kb_of("sort N = {1, 2}, Pet = {Tom}; predicate P(N); exactly 3 x, y. P(y)")
    assert FolKB(*kb.reading.lines(), *kb.written()).count() == kb.count() == 2
