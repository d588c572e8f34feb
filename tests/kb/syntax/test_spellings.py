"""Formulas as they come out of PDFs, Word, LaTeX and other programs, and atoms with any name."""

import pickle

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from kb import KB, Atom, ParseError, from_sympy, parse, to_sympy
from kb.files.sentences import read_kb, write_kb
from kb.syntax.problem import read_problem
from tests.kb import oracle


def sentences_of(text):
    return read_problem(read_kb(text)[0]).sentences


@pytest.mark.parametrize(
    ("plain", "pasted"),
    [
        ("A -> B", ["A =⇒ B", "A = ⇒ B", "A −→ B", "A –> B", "A —> B", "A \uf0de B", "A \uf0ae B", "A ⊃ B"]),
        ("A -> B", [r"$A \supset B$", r"A $\to$ B", r"\(A \implies B\)", "A >> B", "B << A", "A -> B."]),
        ("A <=> B", ["A ⇐⇒ B", "A ←→ B", "A ↔\ufe0e B", "A <−> B", "A \uf0db B", r"$$A \equiv B.$$"]),
        ("A & B | C", ["A ⋀ B ⋁ C", "A ˄ B ˅ C", "A \uf0d9 B \uf0da C", "Or(And(A, B), C)"]),
        ("~A", [r"\lnot{A}", r"\sim A", "∼A", "\uf0d8A", "Not(A)", r"\neg\text{A}"]),
        ("(A | B) & C", ["[A | B] & C", r"\left( A \vee B \right)\, \wedge C", "$A | B$ & C"]),
        ("A & B -> C", ["(A & B) >> C", "Implication(And(A, B), C)", "Implies(A & B, C)"]),
        ("A <=> ~B", ["Biconditional(A, Not(B))", "Equivalent(A, ~B)"]),
        ("(A -> B) & (~A -> C)", ["ITE(A, B, C)", "ITE(A,B,C)"]),
        ("P' & P''", ["P′ & P″", r"P^\prime & P’’"]),
        ("α -> Γ", [r"$\alpha \to \Gamma$"]),
        ('"A is a Knight" | B', ["“A is a Knight” ∨ B", '"A  is a Knight" v "B"']),
    ],
)
def test_a_pasted_formula_means_what_it_looks_like(plain, pasted):
    assert [parse(text) for text in pasted] == [parse(plain)] * len(pasted)


@pytest.mark.parametrize("name", ["P₁,₂", "P[1,1]_0", "Exclusive(Club)", "Nor(1,2)", "Order(A,B)", '"A & B"'])
def test_a_name_stays_one_atom(name):
    assert parse(name).name == name


@given(oracle.sentences)
def test_what_sympy_prints_is_read_with_the_same_meaning(sentence):
    formula = parse(sentence.text)
    printed = parse(str(to_sympy(formula)).replace("^", "xor"))
    assert KB(printed).ask(formula) and KB(formula).ask(printed)


names = st.lists(st.sampled_from([*"ab #&|~(),;:$\\%<>[]{}_'α1", " or "]), min_size=1, max_size=8).map(
    "".join
)


@given(names.filter(str.strip), st.sampled_from([".kb", ".cnf"]))
def test_any_quoted_name_prints_saves_and_loads_as_itself(tmp_path_factory, name, suffix):
    atom, path = Atom(f'"{name}"'), tmp_path_factory.getbasetemp() / f"quoted{suffix}"
    kb = KB(atom, atom >> Atom("Z"))
    kb.save(path)
    assert parse(str(atom)) == pickle.loads(pickle.dumps(atom)) == from_sympy(to_sympy(atom)) == atom
    assert KB.load(path).sentences == kb.sentences
    assert kb.prove("Z").check() and kb.prove("Z").to_latex().isascii()


def test_a_sympy_symbol_with_spaces_is_the_quoted_atom():
    knight = sympy.Symbol("A is a Knight")
    assert KB(knight).ask('"A is a Knight"') and to_sympy('"A is a Knight"') == knight


def test_a_quoted_name_stays_text_in_every_view_of_a_proof():
    proof = KB('"<b>x</b> | $y_1 \\z"').prove('"<b>x</b> | $y_1 \\z"')
    assert "<b>" not in proof._repr_html_()
    assert r"\$y\_1 \textbackslash{}z" in proof.to_latex()
    assert r"$y_1 \\z\"" in proof.to_dot()
    rows = [row for row in proof.to_markdown().splitlines() if row.startswith("|")]
    assert {row.replace("\\|", "").count("|") for row in rows} == {4}


@pytest.mark.parametrize(
    "text",
    [
        *("TELL\np => q; p;\nASK\nq\n", "Tell:\np\nAsk: q\n", "KB:\np\nQUERY\nq", "JTELL\np\nASK\nq"),
        *(f"{form.format('TELL')}\np\n{form.format('ASK')}\nq" for form in ["{},", '"{}";;', "[{}]", "{}."]),
    ],
)
def test_a_file_with_its_query_under_a_heading_is_not_told(tmp_path, text):
    (tmp_path / "a.txt").write_text(text, "utf-8")
    with pytest.raises(ParseError, match="its query would be told as a fact"):
        KB.load(tmp_path / "a.txt")


@pytest.mark.parametrize(
    ("line", "sentences"),
    [
        *((name, [name]) for name in ['"C# is fun"', '"Room #1"', '"Room # 1"', '"#1 fan"']),
        ('"Rain # all day"', ["Rain"]),
        ('"P1,2 | Q #1",,', ["P1,2 | Q"]),
        ('"# rules, first part",', []),
    ],
)
def test_a_hash_in_a_quoted_line_is_part_of_a_name_or_begins_a_comment(line, sentences):
    assert sentences_of(line) == [*map(parse, sentences)]


@pytest.mark.parametrize("name", ['"Rain #today"', '"Room #1, upstairs"', '"#rules, first part"'])
def test_a_hash_that_could_be_either_is_refused_but_a_saved_atom_loads(name):
    with pytest.raises(ParseError, match="may be one atom, or hold a comment"):
        read_kb(name)
    assert sentences_of(write_kb([name])) == [parse(name)]


def test_a_column_saved_by_a_spreadsheet_is_the_same_kb(tmp_path):
    (tmp_path / "a.kb").write_text('"P1,2 | P2,1",,\n,,\n"""Ann lies"" -> Q",\n"Bob lies"\nQ;;\n')
    assert (
        KB.load(tmp_path / "a.kb").sentences
        == KB("P1,2 | P2,1", '"Ann lies" -> Q', '"Bob lies"', "Q").sentences
    )


def test_quoted_names_that_begin_like_headings_are_atoms():
    names = ['"KB is sound"', '"Ask Ann"', '"GOAL reached"']
    assert sentences_of("\n".join(names)) == [*map(parse, names)]
