import copy
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb import FALSE, KB, TRUE, And, Atom, Iff, Implies, Not, Or, ParseError, Xor, parse
from tests.kb import oracle

A, B, C, v = map(Atom, "ABCv")


@pytest.mark.parametrize(
    ("texts", "formula"),
    [
        (["~A", "!A", "¬A", "not A", "not(A)", "NOT(A)", r"\neg A"], Not(A)),
        (["A&B", "A && B", "A ∧ B", "A /\\ B", "A and(B)", r"A \land B"], And(A, B)),
        (["A|B", "A || B", "A ∨ B", "A \\/ B", "A or B", r"A \lor B", "A v B", "(A)v(B)"], Or(A, B)),
        (["A ⊕ B", "A xor B"], Xor(A, B)),
        (["A->B", "A => B", "A ==> B", "A → B", "A ⇒ B", "A implies B", r"A \to B"], Implies(A, B)),
        (["B <- A", "B <== A"], Implies(A, B)),
        (["A<->B", "A <=> B", "A ↔ B", "A ⇔ B", "A iff B", r"A \leftrightarrow B"], Iff(A, B)),
        (["true & false", "⊤ & ⊥", "True & False"], And(TRUE, FALSE)),
        (["v v v"], Or(v, v)),
        (["A -> B -> C"], Implies(A, Implies(B, C))),
        (["A <=> B <=> C"], Iff(Iff(A, B), C)),
        (["A <=> B -> C | A xor B & ~C"], Iff(A, Implies(B, Or(C, Xor(A, And(B, Not(C))))))),
        (["~C & B xor A | C -> B <=> A"], Iff(Implies(Or(Xor(And(Not(C), B), A), C), B), A)),
        (["P[1, 2]", "\u00a0P[ 1,2 ]\n"], Atom("P[1,2]")),
        (["E\u0301te\u0301"], Atom("Été")),
    ],
)
def test_every_notation_is_read(texts, formula):
    assert [parse(text) for text in texts] == [formula] * len(texts)


@pytest.mark.parametrize(
    "name", ["P1,2", "P_1_2", "Pit(1,2)", "P_{1,2}", "notes", "iffy", "E", "A'", "vv", "OR"]
)
def test_a_name_is_one_atom(name):
    assert parse(name).name == name


@pytest.mark.parametrize(
    ("text", "line", "column", "advice"),
    [
        ("Rain  ^ Cold", 1, 7, '"and" in some books and "xor" in others'),
        ("A &\n (B | C", 2, 2, "never closed"),
        ("A)", 1, 2, "closes nothing"),
        ("A & ", 1, 4, "ends where an atom"),
        ("", 1, 1, "ends where an atom"),
        ("A B", 1, 3, "expected a connective"),
        ("A & or", 1, 5, "found 'or'"),
        ("A, B", 1, 2, "comma"),
        ("A <= B", 1, 3, "Write <- or ->"),
        ("A <- B -> C", 1, 8, "two readings"),
        ("Implies(A, B, C)", 1, 1, "takes 2 operands, not 3"),
        ("A & B >> C", 1, 7, "two readings"),
        ("A >> B >> C", 1, 3, "two readings"),
        ("[A | B)", 1, 7, "does not match"),
        ("$A =⇒ B", 1, 1, "no partner"),
        (r"$\text{Rain} \land \foo$", 1, 20, "foo"),
        ("Ann lies", 1, 5, "goes in quotes"),
        ('A & "Ann', 1, 5, "never closed"),
        ("at_most(1, A, B)", 1, 1, r"at_most\(1; A; B\)"),
        ("AtMost(1,A,B)", 1, 1, r"at_most\(1; A; B\)"),
        ("(A; B)", 1, 3, "semicolon"),
        ("3 | A", 1, 1, "x3"),
    ],
)
def test_an_error_names_the_place_and_the_cause(text, line, column, advice):
    with pytest.raises(ParseError, match=advice) as caught:
        parse(text)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.line, error.column) == (line, column)
    assert str(error).splitlines()[-1] == " " * (3 + column) + "^"


def test_an_error_in_a_long_line_quotes_only_its_surroundings_and_no_control_codes():
    with pytest.raises(ParseError) as caught:
        parse("A & " * 5000 + "\x1b[2J" + " & A" * 5000)
    _, quoted, caret = str(caught.value).splitlines()
    assert len(quoted) < 90
    assert quoted[len(caret) - 1 :].startswith("?[2J")


@given(oracle.sentences)
def test_a_formula_survives_printing_and_pickling(sentence):
    formula = parse(sentence.text)
    for twin in parse(str(formula)), pickle.loads(pickle.dumps(formula)):
        assert twin == formula
        assert hash(twin) == hash(formula)


PIECES = [
    "A",
    "v",
    "P1,2",
    "(",
    ")",
    "[",
    "]",
    "~",
    "&",
    "|",
    "->",
    "<-",
    "<=>",
    "not",
    "at_most(1",
    ";",
    " ",
    "\n",
    *['"', "“a b”", "And(", "ITE(", ",", "$", "\\", "{", "}", ">>", "’", "₁", ".", "=⇒", r"\left"],
]


@settings(max_examples=600)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_a_formula_or_a_parse_error(text):
    try:
        formula = parse(text)
    except ParseError as error:
        assert 1 <= error.column <= len(text.split("\n")[error.line - 1]) + 1
    else:
        assert parse(str(formula)) == formula


def deep(levels):
    yield "(" * levels + "A" + ")" * levels
    yield "~~" * (levels // 2) + "A"
    yield "A & ~(~A | " * levels + "A" + ")" * levels
    yield "A <=> (" * (levels // 2 * 2) + "A" + ")" * (levels // 2 * 2)


@pytest.mark.parametrize("text", [*deep(1000)], ids=range(4))
def test_nesting_up_to_the_limit_never_overflows_the_stack(text, engine):
    formula = parse(text)
    assert parse(str(formula)) == pickle.loads(pickle.dumps(formula)) == copy.deepcopy(formula) == formula
    assert KB(formula, engine=engine).classify("A").value == "entailed"


@pytest.mark.parametrize("text", [*deep(1002), "A -> " * 1005 + "A", "~" * 10**6], ids=range(6))
def test_nesting_past_the_limit_is_refused(text):
    with pytest.raises(ParseError, match="at most 1,000 deep"):
        parse(text)


WORDS = [
    "A",
    "~A",
    "P1,2",
    "P1,2a",
    "P,1",
    "v",
    "V",
    "not",
    "~true",
    "False",
    "or",
    "ORe",
    "At_1",
    "_x",
    "xor",
]


@given(st.sampled_from(["", "A <=> ", "~B1,1 -> ", "true -> "]), st.lists(st.sampled_from(WORDS), max_size=3))
def test_a_clause_as_it_is_printed_reads_the_same_as_with_other_spacing(start, words):
    def read(text):
        try:
            return parse(text)
        except ParseError:
            return "refused"

    text = start + " | ".join(words)
    assert str(read(text)) == str(read(f" {text}"))


def test_a_long_chain_is_not_nesting():
    assert KB(" & ".join(f"A{i}" for i in range(100_000))).ask("A99999")


def test_python_operators_build_what_the_parser_builds():
    assert (~A & B & C | A ^ B).implies(A >> B).iff(C) == parse("~A & B & C | A xor B -> (A -> B) <=> C")


def test_pythons_own_connectives_say_what_to_write():
    with pytest.raises(TypeError, match=r"a & b, a \| b or ~a"):
        _ = A and B


def test_a_formula_cannot_be_changed():
    with pytest.raises(AttributeError):
        A.name = "B"


@pytest.mark.parametrize("name", ["", "A | B", "not", "~A", "A\nB"])
def test_an_atom_needs_a_name_that_can_be_read_back(name):
    with pytest.raises(ValueError, match="cannot name an atom"):
        Atom(name)
