from random import Random

import pytest

from kb import FolKB, ParseError, fol_bc_ask, unify
from kb.syntax.problem import read_problem

MOTHER = "Parent(m, c) & Female(m) -> Mother(m, c)"


def read(text, **options):
    *sentences, query = text.split(";")
    return read_problem(sentences, query, **options)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Man(x) -> Mortal(x); Man(Zeno); Mortal(Zeno)", "entailed"),
        ("Likes(x, Tea); Likes(Ann, Tea)", "entailed"),
        ("P(u) -> Q(u); P(a); Q(a)", "entailed"),
        (f"{MOTHER}; Parent(Ada, Ben); Female(Ada); Mother(Ada, Ben)", "entailed"),
        ("parent(p, c) -> child(c, p); parent(Ada, Ben); child(Ben, Ada)", "entailed"),
        ("~Cold(yy) | Wet(yy); Cold(hall); Wet(hall)", "entailed"),
        ("∀x (Born(x, y1990) → Young(x)); Born(Kim, y1950); Young(Kim)", "unknown"),
        ("Knows(j, k); ∀x Knows(x, x)", "unknown"),
        ("∀x (F(x) → G(x)); F(a) ∨ G(a); ∀x G(x)", "unknown"),
        ("∀x (F(x) → G(x)); F(m1); G(m2)", "unknown"),
        ("∃x Cow(x); Cow(ted) → ¬Pet(ted); ∀x (Cow(x) → ¬Pet(x))", "unknown"),
        ("∀x (Fx → Gx); Fa; Ga", "entailed"),
        ("∀x (Fx → Gx); Fm ∨ Gm; ∀x Gx", "unknown"),
        ("P(a) → Q(a); ∀x (P(x) → Q(x))", "unknown"),
        ("man(x) -> mortal(x); man(Zeno); mortal(Zeno)", "entailed"),
        ("∀x∀y (Lxy → Lyx); Ljm; Lmj", "entailed"),
        ("Well-Lit(x) -> Safe(x); Well-Lit(north-gate); Safe(north-gate)", "entailed"),
        ("names logic; Fx -> Gx; Fa; Ga", "entailed"),
        ("names textbook; Likes(person, Tea); Likes(Ann, Tea)", "entailed"),
        ("names prolog; likes(_, _); likes(x, y)", "entailed"),
        ("Venus = Star; Bright(Star); Bright(Venus)", "entailed"),
    ],
)
def test_names_are_read_as_their_writer_meant(text, verdict):
    problem = read(text)
    assert FolKB.of(problem).classify(problem.query) == verdict


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("∀x (Poet(x) → Dreams(x)); Poet(k); Dreams(Flint)", "k"),
        ("Parent(p, c) -> Adult(p); Parent(Ada, Ben); Adult(Ada)", "c"),
        ("parent(p, c) -> child(c, p); parent(ada, ben); child(ben, ada)", "p"),
        ("Man(person) -> Mortal(person); Man(Zeno); Mortal(Zeno)", "person"),
        ("Man(X) -> Mortal(X); Man(Zeno); Mortal(Zeno)", "X"),
        ("Likes(X, Tea); Likes(Ann, Tea)", "X"),
        ("∀x (Unit(x, mm) → Small(x)); Unit(Pin, Km); Small(Pin)", "mm"),
        ("Red(sa) -> ~Red(v); Red(sa); Red(nt)", "v"),
    ],
)
def test_a_name_that_the_problem_does_not_settle_is_refused_at_its_place(text, name):
    with pytest.raises(ParseError, match=rf"\b{name}\b") as refusal:
        read(text)
    assert name in refusal.value.text[refusal.value.column - 1 :].partition(")")[0]


@pytest.mark.parametrize(
    "text",
    [
        "Red(x) | Red(y); Red(x)",
        "On(a, b); On(b, Table); On(a, Table)",
        "Red(X) | Red(A); Red(A)",
        "Val(x1) | Val(x100); Val(x100)",
        "At(robot, hall); At(Ann, hall)",
        '"Red(v)" -> ~Red(sa); Green(v) | Green(sa); Red(nt)',
        "Pit(1,2) | Pit(2,1); Pit(1,2)",
    ],
)
def test_atoms_with_arguments_that_are_no_variables_stay_propositional(text):
    assert not read(text).is_first_order


@pytest.mark.parametrize(
    ("first", "later"),
    [
        (MOTHER, "Female(m)"),
        (MOTHER, "Parent(ada, ben)"),
        ("Man(person) -> Mortal(person)", "Man(Zeno)"),
        ("Fa", "∀x (Fx → Gx)"),
        ("Man(Zeno)", "names logic"),
    ],
)
def test_a_later_sentence_that_speaks_against_the_earlier_reading_is_refused(first, later):
    kb = FolKB(first)
    before = kb.sentences
    with pytest.raises(ParseError, match="before"):
        kb.tell(later)
    assert kb.sentences == before


def test_what_was_settled_holds_for_later_sentences_and_questions():
    kb = FolKB("∀x (P(x) → Q(x))", "P(a)")
    kb.tell("P(Bob)", "Q(a) -> R(a)")
    assert kb.ask("R(a)") and not kb.ask("R(Bob)")
    assert kb.find("R(x)") == [{"x": "a"}] and fol_bc_ask(kb, "Q(b)").answers == []


def test_a_letter_is_sought_where_the_constants_are_capitalised():
    assert FolKB(MOTHER, "Parent(Ada, Ben)").find("Parent(p, c)") == [{"p": "Ada", "c": "Ben"}]


def test_an_assumption_settles_nothing_beyond_its_block():
    kb = FolKB("∃x P(x)")
    with kb.assuming("P(m)"):
        assert not kb.ask("∀x P(x)")
    kb.tell(MOTHER, "Parent(Ada, Ben)", "Female(Ada)")
    assert kb.ask("Mother(Ada, Ben)")


def test_unify_follows_the_same_rules():
    assert unify("P(a, x)", "P(y, b)") == {"y": "a", "x": "b"}
    assert not unify("P(a)", "P(b)")
    assert unify("p(X, bob)", "p(ann, Y)", names="prolog") == {"X": "ann", "Y": "bob"}
    assert unify("Knows(John, p)", "Knows(q, Ann)", names="textbook") == {"q": "John", "p": "Ann"}
    assert unify("Rxa", "Rby", names="logic") == {"x": "b", "y": "a"}
    for terms in ("Knows(John, p)", "Knows(q, Ann)"), ("p(X, bob)", "y"):
        with pytest.raises(ParseError, match="names"):
            unify(*terms)


def test_symbols_that_look_alike_are_refused_where_the_answer_hangs_on_them():
    kb = FolKB("∀x (Man(x) → Mortal(x))", "Man(Zeno)")
    assert not kb.ask("Greek(zeno)") and not kb.ask('Mortal("zeno")')
    for question in kb.ask, kb.classify, kb.prove:
        with pytest.raises(ValueError, match="Zeno and zeno differ only in case"):
            question("Mortal(zeno)")


@pytest.mark.parametrize("names", [None, "textbook", "logic", "prolog"])
def test_a_saved_file_never_changes_its_meaning(tmp_path, names):
    random, saved = Random(1), 0
    terms = ["a", "m1", "x", "xx", "ted", "Ted", "X", '"x"', '"a"', '"Ted"', "y1995", "north-gate"]
    atoms = ["P({})", "q({})", "R({}, {})", "Fa", '"Dry"', '"PvQ"', "Goal", "(∃y S(y, {}))"]
    for _ in range(150):
        parts = [random.choice(atoms).format(*random.choices(terms, k=2)) for _ in range(4)]
        try:
            kb = FolKB(parts[0], f"{parts[1]} -> {parts[2]}", parts[3], names=names)
        except ParseError:
            continue
        kb.save(tmp_path / "saved.kb")
        loaded, saved = FolKB.load(tmp_path / "saved.kb"), saved + 1
        assert (loaded.sentences, loaded.names) == (kb.sentences, names)
    assert saved > 30


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Cow(t) → ¬Pet(t); ∃x Cow(x); ∃x ¬Pet(x)", "t may be one thing, or any"),
        ("parent(A, B) -> child(B, A); parent(ann, bob); child(bob, ann)", "A is a variable in Prolog"),
        ("man(Who) -> mortal(Who); man(zeno); mortal(zeno)", "Who is a variable in Prolog"),
        ("∀x Q(x); P(X, a); P(b, a)", "X is a variable in Prolog"),
    ],
)
def test_a_name_that_books_would_read_in_two_ways_is_refused(text, cause):
    with pytest.raises(ParseError, match=cause):
        read(text)
