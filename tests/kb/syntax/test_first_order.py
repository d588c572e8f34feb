import pickle
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import kb
from kb import KB, FolKB, ParseError
from kb.syntax.first_order.formulas import ForAll, Predication
from kb.syntax.first_order.reading import Reading, parse, parse_open
from kb.syntax.first_order.terms import MAX_DEPTH
from tests.kb.fol.problems import problem, z3_says

RULE = "forall x. (Man(x) -> Mortal(x))"
SYMMETRY = "forall x. forall y. (R(x, y) -> R(y, x))"


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        *[
            (text, RULE)
            for text in [
                "Man(x) -> Mortal(x)",
                "∀x Man(x) ⇒ Mortal(x)",
                "∀xMan(x)→Mortal(x)",
                "(∀x)[Man(x) ⊃ Mortal(x)]",
                "∀x: Man (x) => Mortal (x).",
                "∀ x, Man(x) → Mortal(x)",
                "For all x, Man(x) implies Mortal(x)",
                "all x.(Man(x) -> Mortal(x))",
                "forall x. Man(x) >> Mortal(x)",
                "forall x. Implies(Man(x), Mortal(x))",
                r"$\forall x\; \mathit{Man}(x) \Rightarrow \text{Mortal}(x)$",
                "\uf022x Man(x) \uf0de Mortal(x)",
            ]
        ],
        *[
            (f"{prefix}(R(x,y) -> R(y,x))", SYMMETRY)
            for prefix in ["∀x∀y", "∀x,y", "∀x y ", "all x y.", "(∀x)(∀y)", "∀x. ∀y. ", "forall x forall y "]
        ],
        *[(f"A {sign} B", "A != B") for sign in ["!=", "≠", r"\neq", "~=", "/=", "<>", r"\not="]],
        ("~A == B", "A != B"),
        ("A=B=>P", "A = B -> P"),
        ("--p(socrates) & -q", "~~p(socrates) & ~q"),
        ("-1 = Minus(0.5, 1.5)", "-1 = Minus(0.5, 1.5)"),
        ("P($x) -> Q($x, ?who)", "forall $x. forall ?who. (P($x) -> Q($x, ?who))"),
        ("∀X p(X)", "forall X. p(X)"),
        ("∀v P(v) v Q(v)", "forall v. (P(v) | Q(v))"),
        ('In("New  York", "USA", "x")', 'In("New York", USA, "x")'),
        ("P1,2 & At(S1,2)", "P1,2 & At(S1, 2)"),
        ("∀x (P(x) → Q(x)) → R", "(forall x. (P(x) -> Q(x))) -> R"),
        ("all x.(P(x)) -> Q", "(forall x. P(x)) -> Q"),
        ("∀x ∃y [R(x,y)] → Q", "(forall x. exists y. R(x, y)) -> Q"),
        ("∀x ∃y (R(x,y)) → P(x)", "forall x. ((exists y. R(x, y)) -> P(x))"),
        ("∀x (P(x)) → Q(x)", "forall x. (P(x) -> Q(x))"),
        ("∀x Fx → Gx", "forall x. (F(x) -> G(x))"),
        ("∀x∃yRxy ∧ Fa ∧ Snow", "(forall x. exists y. R(x, y)) & F(a) & Snow"),
        ("∃𝑥 𝑃(x)", "exists x. P(x)"),
        ("∀x-not-guilty(x, x-ray)", "forall x. ~not-guilty(x, x-ray)"),
        ("P(a) -> Q(a)", "forall a. (P(a) -> Q(a))"),
        ("∀x P(x, X) & Ex(x)", "forall x. (P(x, X) & Ex(x))"),
        ("∀xy P(xy, x, y)", "forall x. forall y. forall xy. P(xy, x, y)"),
        ("all or some", "all | some"),
        ("forall x. P(x) -> Q", "forall x. (P(x) -> Q)"),
        ("∀x P(x) → ∀x Q(x)", "(forall x. P(x)) -> (forall x. Q(x))"),
        ("∀x P(x) ∧ Q", "(forall x. P(x)) & Q"),
        ("∀x P(x) ∧ ∀y Q(y) → R(y)", "(forall x. P(x)) & (forall y. (Q(y) -> R(y)))"),
        ("¬∃x P(x) ∧ Q(x)", "~(exists x. (P(x) & Q(x)))"),
        ("∀x ∀y R(x,y) → P(x)", "forall x. forall y. (R(x, y) -> P(x))"),
        ("∀x∃y R(x,y) → ∃y∀x R(x,y)", "(forall x. exists y. R(x, y)) -> (exists y. forall x. R(x, y))"),
        ("all x.(P(x)) -> all x.(Q(x))", "(forall x. P(x)) -> (forall x. Q(x))"),
    ],
)
def test_a_notation_is_read_as_its_writer_means(text, printed):
    assert str(parse(text)) == printed
    assert parse(printed) == parse(text)


@pytest.mark.parametrize(
    ("text", "column", "advice"),
    [
        ("∀x P(x) → Q", 1, "(forall x. P(x)) → Q or else forall x. (P(x) → Q)"),
        ("¬∃x P(x) ∧ Q", 2, "how far"),
        ("A ∧ ∀x P(x) ∨ B", 5, "how far"),
        ("∀x ∃y R(x,y) → P(x)", 4, "how far"),
        ("Likes(person, Tea) -> Calm(person)", 7, "bind person with forall"),
        ("parent(X, bob)", 8, "Prolog"),
        ("P(A) & P(A, B)", 8, "2 arguments here, but a predicate of 1 argument"),
        ("Red(Ball) & Colour(Red)", 20, "a constant here"),
        ("∀x F(x) → Gx", 11, "Write G(x)"),
        ("∀x (Humanx → Mortalx)", 5, "Write Human(x)"),
        *((f"∃{mark}x P(x)", 2, "To count") for mark in ["²", "=1 ", "_1 ", "^1 ", "≥2 "]),
        ("exists unique x. P(x)", 1, "unique is read as a variable"),
        *((f"∀x ∀y (x {sign} y)", 10, "comparisons") for sign in ["≤", "≥", "<", ">", "<=", ">="]),
        ("∀x (x ∈ S)", 7, "sets"),
        ("a != b != c", 8, "two sides"),
        ("At(S^1)", 5, "raised number"),
        ("AND(0,0,0)", 1, "name of a connective"),
        ("forall x, y. P(x-y)", 17, "arithmetic"),
        ("∀x x", 4, "cannot be true or false"),
        ("Forall(x, P(x))", 1, "not written as a call"),
        ("Equivalent(x, y) -> P(x)", 1, "name of a connective"),
        ("∀x ∈ S P(x)", 6, "no sort S"),
        ("P(x + 1)", 5, "arithmetic"),
        ("∃xy P(x,y)", 1, "Write x, y"),
        ("∃X P(x)", 1, "binds X, but the sentence has x"),
        ("Rain | exists x. P(X)", 8, "binds x, but the sentence has X"),
        ("Ex (P(x))", 1, "Write exists x"),
        ("∄x P(x)", 1, "~exists"),
        ("∀x,y,a,b Adjacent([x,y],[a,b])", 19, "lists"),
        ("-> Mortal(x)", 1, "found '->'"),
        ("P(x,", 5, "the text ends"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_refused_at_its_place(text, column, advice):
    with pytest.raises(ParseError) as refusal:
        parse(text)
    assert (refusal.value.column, advice in refusal.value.cause) == (column, True)


def test_free_variables_stay_free_only_where_that_is_asked_for():
    assert parse_open("P(a, F(x))") == Predication(("P", "a", ("F", "x")))
    assert Reading().terms("F(x, F(A))") == [("F", "x", ("F", ("A",)))]
    with pytest.raises(ParseError, match="exists x or forall x, or use find"):
        FolKB().ask("Mortal(x)")
    with pytest.raises(ParseError, match="the end of the term"):
        kb.unify("F(x) & G(x)", "y")


def test_a_repr_names_parse_only_if_that_would_give_the_formula_back():
    assert repr(parse("P(A) & ~Q")) == "<first-order 'P(A) & ~Q'>"
    assert repr(parse("forall x. true")) == "<first-order 'forall x. true'>"
    assert repr(kb.parse("P(A) & ~Q")) == "parse('P(A) & ~Q')"


def test_random_sentences_are_read_back_as_they_were_printed():
    for sentences, query in map(problem, range(100)):
        assert [parse(str(each)) for each in (*sentences, query)] == [*sentences, query]


def test_a_scope_is_chosen_unasked_only_if_the_other_reading_is_equivalent():
    random, accepted = Random(1), 0
    for _ in range(60):
        left, middle, right = (random.choice(["&", "|", "&", "|", "->", "<=>", "xor"]) for _ in range(3))
        head = f"P(A) {left} {random.choice(['', '', '~'])}{random.choice('∀∃')}x"
        body = f"Q(x) {middle} P(B) {right} Rain"
        try:
            chosen = parse(f"{head} {body}")
        except ParseError:
            continue
        accepted += 1
        assert z3_says([], chosen.iff(parse(f"{head}. {body}")))
    assert accepted > 5


@pytest.mark.parametrize(
    "nested",
    [
        lambda n: "P(" + "F(" * (n - 1) + "A" + ")" * n,
        lambda n: "P(A) -> " * n + "Q",
        lambda n: "P(A) <=> " * n + "Q",
        lambda n: "~" * n + "Q",
        lambda n: "".join(f"{'∀∃'[k % 2]}x{k} " for k in range(n)) + "P(x0)",
        lambda n: f"P({', '.join(f'?x{k}' for k in range(n))})",
    ],
)
def test_the_deepest_sentence_is_answered_and_a_deeper_one_refused(nested):
    deepest = FolKB(nested(MAX_DEPTH), "Rain")
    assert deepest.ask("Rain")
    assert parse(str(deepest.sentences[0])) == deepest.sentences[0]
    for depth in MAX_DEPTH + 1, 3000:
        with pytest.raises(ParseError, match=f"at most {MAX_DEPTH} deep"):
            FolKB(nested(depth))


def test_a_symbol_keeps_its_use_until_its_sentences_are_retracted():
    fol = FolKB("Likes(Ann, Tea)")
    for call in fol.tell, fol.ask:
        with pytest.raises(ParseError, match="column 8: Likes is a predicate of 1 argument"):
            call("Rain & Likes(Ann)")
    with pytest.raises(ValueError, match="Likes is"):
        fol.tell("Rain", kb.parse("Likes(Ann)"))
    fol.retract("Likes(Ann,Tea)")
    fol.tell("Likes(Ann)", "Wet(Rain)")
    assert repr(fol) == "<FolKB of 2 sentences>"
    with pytest.raises(ValueError, match="cannot retract"):
        fol.retract("Likes(Bob)")


def test_an_assumption_ends_with_its_block_unless_it_is_told():
    fol = FolKB(RULE)
    with fol.assuming("Man(x) -> Mortal(x)", "Man(Bob)", "Man(Cy)"):
        assert fol.ask("Mortal(Bob)")
        fol.tell("Man(Cy)")
    assert [*map(str, fol.sentences)] == [RULE, "Man(Cy)"]


def test_formulas_mean_what_their_text_would():
    fol = FolKB(kb.parse("Man(x) -> Mortal(x)"), kb.parse("Man(Socrates) & P[1,2] & B1,1"), True)
    assert fol.ask("Mortal(Socrates) & B1,1") and fol.ask(kb.Atom("P[1,2]"))
    assert FolKB(parse_open("P(x)")).sentences == (ForAll("x", Predication(("P", "x"))),)
    with pytest.raises(ValueError, match="no quantifier binds"):
        fol.ask(parse_open("Man(x)"))


def test_copies_and_saved_files_have_the_same_sentences(tmp_path):
    fol = FolKB(RULE, "1.5 = Half(3)", '"Ann (the cook)"', "Goal", timeout=3)
    fol.save(path := tmp_path / "saved.kb.gz")
    for twin in fol.copy(), pickle.loads(pickle.dumps(fol)), FolKB.load(path, timeout=3):
        assert (twin.sentences, twin.timeout) == (fol.sentences, 3)
        twin.tell("Rain")
    assert len(fol.sentences) == 4
    with pytest.raises(ValueError, match="DIMACS"):
        fol.save(tmp_path / "saved.cnf")


def test_a_file_may_have_labels_comments_and_the_quotes_of_a_spreadsheet(tmp_path):
    path = tmp_path / "rules.kb"
    path.write_text('R1: ∀x Man(x) ⇒ Mortal(x)  # all\r\n"R2: R(x, y) -> R(y, x)",,\r\n', "utf-16")
    assert [*map(str, FolKB.load(path).sentences)] == [RULE, SYMMETRY]
    path.write_text("Man(Bob)\n\nR2: Man(Bob, Cy)\n")
    with pytest.raises(ParseError, match=r"rules\.kb:3:5: Man is"):
        FolKB.load(path)


def test_ctrl_c_while_telling_leaves_the_kb_as_it_was(monkeypatch):
    def interrupted(*arguments, read=Reading.read):
        read(*arguments)
        raise KeyboardInterrupt

    fol = FolKB(RULE)
    before = fol.sentences, fol.signature
    monkeypatch.setattr(Reading, "read", interrupted)
    with pytest.raises(KeyboardInterrupt):
        fol.tell("Likes(Ann, Tea)")
    assert (fol.sentences, fol.signature) == before


@pytest.mark.parametrize("timeout", [-1, float("nan")])
def test_a_timeout_is_a_number_of_seconds(timeout):
    with pytest.raises(ValueError, match="number of seconds"):
        FolKB(timeout=timeout)


@pytest.mark.parametrize("sentence", [RULE, parse(RULE), parse("Man(Socrates)")], ids=repr)
def test_a_propositional_kb_refuses_first_order_sentences_by_name(sentence):
    with pytest.raises(ValueError, match="FolKB"):
        KB(sentence)


def test_importing_kb_loads_no_first_order_logic():
    program = "import sys, kb; print('kb.fol' in sys.modules, kb.FolKB.__name__)"
    root = Path(kb.__file__).parents[1]
    assert subprocess.check_output([sys.executable, "-c", program], cwd=root, text=True) == "False FolKB\n"


def test_quantifiers_and_terms_are_typeset():
    sentence = parse("∀x ∃y F(G(x), y) ≠ x")
    assert sentence._repr_html_() == "<code>∀x ∃y F(G(x), y) ≠ x</code>"
    plain = sentence._repr_latex_().replace(r"\textit", "")
    assert plain == r"$\forall {x}\; \exists {y}\; {F}({G}({x}), {y}) \neq {x}$"


def test_every_view_of_a_proof_shows_the_unifier():
    proof = FolKB(RULE, "Man(Socrates)").prove("Mortal(Socrates)")
    assert "{x/Socrates}" in proof.to_text() and "{x/Socrates}" in proof.to_dot()
    assert "{`x`/`Socrates`}" in proof.to_markdown()
    assert r"\{$\textit{x}$/$\textit{Socrates}$\}" in proof.to_latex()


@pytest.mark.parametrize(
    "text",
    [
        *(rf"{head} Thief(x)" for head in [r"\exists_x", r"\exists_{x}", "∃ₓ", "∃х", "∃?x", "∃X"]),
        "∃x₁ Thief(x1)",
        "∃x Thief($x)",
        "(exists X. Thief(x)) & (forall x. Rich(x))",
        "(exists x₁. Thief(x1)) & (forall x1. Rich(x1))",
        "exists x_1. Thief(x_1) & Rich(x1)",
    ],
)
def test_a_quantifier_that_misses_its_variable_by_the_spelling_is_refused(text):
    with pytest.raises(ParseError, match="Write them alike"):
        FolKB(text)
