"""One small proof, in the many ways that it may be written, and with one thing wrong at a time."""

import csv
import io

import pytest

from kb import KB, ParseError
from kb.grading import grade

TOLD = ["P -> Q", "P"]
LINES = ["1. ~P | Q", "2. P", "3. ~Q", "4. Q", "5. false"]
PROOF = "\n".join(LINES)


def graded(number, line):
    """Grade the proof with one of its lines replaced."""
    return grade("\n".join([*LINES[: number - 1], line, *LINES[number:]]), TOLD, "Q")


CITATIONS = """
    ({a},{b}) ¦ {a}+{b} ¦ {a} & {b} ¦ [{b}; {a}] ¦ ({a})({b}) ¦ #{a} and #{b} ¦ from # {a}, # {b} ¦ C{a}, C{b}
    c{a}+c{b} ¦ R{a} & R{b} ¦ Res {a},{b} on P ¦ Res(S{a}, S{b}) ¦ R({a},{b}) ¦ from premises C{a} and C{b}
    by resolution of lines {a} and {b} ¦ resolve clause {a} with clause {b}, eliminating P ¦ {a}, {b} [P]
    <- {a}, {b} ¦ -- {a}/{b} ¦ // {a} {b} ¦ modus ponens, {a}, {b} ¦ {a} (~P v Q) and {b} (P) ¦ C_{a}, C_{b}
    {a},{b} (P and ~P cancel) ¦ resolving ({a}) against ({b}), pivot: ~P. ¦ {a}-{b} ¦ from steps {a} and {b}.
"""


def cases(text):
    return [case.strip() for line in text.strip().split("\n") for case in line.split("¦")]


@pytest.mark.parametrize("citation", cases(CITATIONS))
@pytest.mark.parametrize("gap", [" ", "\t"])
def test_a_citation_is_understood_and_checked(citation, gap):
    right = graded(4, f"4. Q{gap}{citation.format(a=1, b=2)}")
    assert (right.fault, right.not_understood, right.skipped) == (None, (), ())
    for a, b in (1, 3), (2, 3), (7, 9), (1, 4), (2, 5):
        assert graded(4, f"4. Q{gap}{citation.format(a=a, b=b)}").step == 4


RIGHT = """
    1. ~P | Q  from KB ¦ 1. ~P | Q  premise 1 ¦ 1. ~P | Q  CNF of 1 ¦ 1. ~P | Q  (from P => Q)
    1. ~P v Q given ¦ 1. ~P | Q  implication elimination on P -> Q ¦ 1. {-P, Q}  from R1
    1. Premise: ~P | Q ¦ 2. P  premise 2 ¦ 2. P  second sentence ¦ 2. P  (fact) ¦ 3. ~Q  negated goal
    3. ~Q  negation of Q ¦ 3. ~Q  ¬α ¦ 3. Assume ~Q ¦ 3. ~Q  assumed for contradiction
    3. Negated conclusion: ~Q ¦ 4. Q(1,2) ¦ 4. Q  resolution on P ¦ 4. Q  from ~P | Q and P
    4. Resolving 1 and 2 gives Q. ¦ 4. (1,2) Q ¦ 4. 1 + 2 => Q ¦ C4 = Res(C1, C2) = Q
    4. Q  from C₁ and C₂ ¦ 4. Q  from steps one and two ¦ 5. NIL  resolve 4 with negated query (3)
    5. {}  from 4 and the negated query ¦ 5. ⊥  3, 4 (contradiction) ¦ 5. □ (empty clause) ¦ 5. [] 3,4 QED
    5. From 3 and 4 we get the empty clause, so Q holds. ¦ 5. Contradiction (3, 4) ¦ 5. $\\square$ (3, 4)
    4. Q  resolve 1 and 2 to get Q ¦ 4. Q  from the two premises ¦ 4. Q  from 1 and 2 (this is the query)
    1. ~P | Q  negation normal form of P -> Q ¦ 3. ~Q  negating Q gives ~Q ¦ 4.00 Q  1.00, 2.00
    1. ~P | Q  P -> Q ≡ ~P | Q ¦ 2. P  KB, line 2 ¦ 4. Q  based on 1 and 2
    5. F  (3, 4) ¦ 5. φ  from 3 and 4 ¦ 5. _|_  3, 4 ¦ 5. ⟂ (3, 4)
"""


@pytest.mark.parametrize("line", cases(RIGHT))
def test_a_true_justification_passes(line):
    result = graded(int(line.lstrip("C")[0]), line)
    assert (result.fault, result.steps, result.not_understood, result.skipped) == (None, 5, (), ())


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("1. ~P | Q  negated query", "comes from P -> Q, not from the negated query"),
        ("1. ~P | Q  from P", "comes from P -> Q, not from P"),
        ("1. ~P | Q  from Q -> P", "not from Q -> P"),
        ("1. ~P | Q  from Z -> Q", "not from Z -> Q"),
        ("1. ~P | Q  premise 2", "not a clause of P, which it cites as 2"),
        ("2. P  premise 7", "sentence 7, which does not exist"),
        ("2. P  CNF of 1", "not a clause of P -> Q"),
        ("2. P  from step 1", "does not follow from step 1"),
        ("2. P  by resolution", "not the resolvent of two earlier steps"),
        ("3. ~Q  from KB", "from the negated query, not from a sentence"),
        ("4. Q  given", "not a clause of any sentence"),
        ("4. Q  negated goal", "not a clause of any sentence"),
        ("4. Q  from 9", "step 9, which does not exist"),
        ("4. Q  from 3", "does not follow from step 3"),
        ("4. Q  resolve 1, 2 on Q", "resolved on P, not on Q"),
        ("4. Q  resolve 1, 2 on Z", "resolved on P, not on Z"),
        ("4. Q  resolve 1, 2 on the atom Cold", "resolved on P, not on Cold"),
        ("4. Q  # from 7 and 9", "step 7, which does not exist"),
        ("4. Q  by resolution (p. 253) from 1 and 3", "gives ~P, not Q"),
        ("4. Q  resolve on Q", "resolved on P, not on Q"),
        ("4. Q  1, 2 [Q]", "nor their pivot P"),
        ("4. Q  resolve 1 with the negated query (2)", "neither of steps 1 and 2"),
        ("4. Q  resolve 1 with ¬α (2)", "neither of steps 1 and 2"),
        ("4. Q  resolve 3 with negated P in 1", "gives ~P, not Q"),
        ("3. ~Q  negation of P", "not from P"),
        ("4. Q  smashing 7 into 9", "step 7, which does not exist"),
        ("4. Resolving 1 and 3 gives Q", "gives ~P, not Q"),
        ("5. □  resolve 2 with the negated query", "not the resolvent of step 2"),
    ],
)
def test_a_false_justification_is_a_fault(line, fault):
    result = graded(int(line[0]), line)
    assert result.step == int(line[0]) and fault in result.fault


@pytest.mark.parametrize("words", ["by magic", "see lecture 3, slide 12", "obvious?", "theo định lý"])
def test_a_justification_that_is_not_understood_is_reported_and_its_clause_judged_alone(words):
    result = graded(4, f"4. Q  {words}")
    assert (result.fault, result.not_understood) == (None, ((4, words),))
    assert graded(4, f"4. ~P | ~Q  {words}").step == 4


@pytest.mark.parametrize(
    "line",
    cases("""
        1. ~P | Q  negate P in P -> Q ¦ 1. ~P | Q  P -> Q with P negated
        4. Q  resolve 2 with negated P in 1 ¦ 4. Q  1, 2 (P and its negation cancel)
    """),
)
def test_negating_something_else_does_not_cite_the_negated_query(line):
    result = graded(int(line[0]), line)
    assert (result.fault, result.steps, len(result.not_understood)) == (None, 5, 1)


PROSE = """
    Name: A. Student ¦ Ada Lovelace ¦ Ada ¦ P. Smith ¦ 20261234 ¦ 2026-03-04 ¦ 4.3.2026 ¦ 4 March 2026
    3/4/26 ¦ March 4, 2026 ¦ Exercise 2 ¦ Exercise 7.2 (b) ¦ Problem 3: resolution
    CS 188: Artificial Intelligence ¦ CS188 ¦ HW3 ¦ Q1. Prove Q by resolution ¦ # Proof ¦ **Resolution**
    ======== ¦ - - - - ¦ ______ ¦ ``` ¦ KB: P -> Q, P ¦ KB = {P -> Q, P} ¦ Goal: Q ¦ Query: Q
    P -> Q, P ⊢ Q ¦ Step 1: Convert to CNF ¦ Premises: ¦ We negate the query and add it to the KB.
    I use resolution. ¦ A proof by refutation ¦ Q.E.D. ¦ ∎ ¦ ∴ Q ¦ Therefore Q follows. QED ¦ Q is proved.
    Q follows from the KB. ¦ [CONCLUSION]: q is true ¦ Hence KB |= Q
    Since we derived the empty clause, the KB entails Q.
    Steps 3 and 4 contradict each other, so Q holds. ¦ Step\tClause\tReason ¦ No.,Clause,From
    Page 1 of 2 ¦ Student ID: 12, group 3 ¦ P -> Q
    21120001 - Nguyễn Văn A
"""


@pytest.mark.parametrize("prose", cases(PROSE))
@pytest.mark.parametrize("place", [0, 3, 5])
def test_prose_is_skipped_and_listed(prose, place):
    result = grade("\n".join([*LINES[:place], prose, *LINES[place:]]), TOLD, "Q")
    assert (result.fault, result.steps, result.skipped) == (None, 5, ((place + 1, prose),))


@pytest.mark.parametrize("line", ["6. Therefore Q", "6. Q  by contradiction", "~Q leads to a contradiction."])
def test_the_conclusion_may_follow_the_empty_clause(line):
    assert grade(f"{PROOF}\n{line}", TOLD, "Q").skipped == ((6, line),)


def test_the_exercise_may_have_a_number_above_the_first_step():
    result = grade(f"2. Show that Q follows\n{PROOF}", TOLD, "Q")
    assert (result.fault, result.skipped) == (None, ((1, "2. Show that Q follows"),))


STRAYS = """
    ~P | ~Q ¦ 9. Z ¦ ~Z obviously ¦ Cold  premise
    Cold (1, 2) ¦ q (1,2) ¦ Q from 7 and 9 ¦ - ~P (1, 2) ¦ {P, Z}
    Resolving 1 and 2 gives ~P. ¦ So we get Z from 1 and 2 ¦ P & Q (1, 2) ¦ R7: Z ¦ 9 Cold ¦ 9. some words
    P ^ Q ¦ ~P | (Q ¦ 9. ??? ¦ 9. ¦ C9: ~P | ¦ 9. P Q ¦ 9. Q ~P (1, 2) ¦ Negated query: ~P ¦ 9. Name (1, 2)
"""


@pytest.mark.parametrize("line", cases(STRAYS))
@pytest.mark.parametrize("numbered", [True, False])
def test_a_wrong_step_is_never_taken_for_prose(line, numbered):
    lines = LINES if numbered else [text[3:] for text in LINES]
    try:
        assert grade("\n".join([*lines[:3], line, *lines[3:]]), TOLD, "Q").line == 4
    except ParseError as error:
        assert error.line == 4


ROWS = [
    ("Step", "Clause", "Reason"),
    (1, "~P | Q", "from P -> Q"),
    (2, "P", "given"),
    (3, "~Q", ""),
    (4, "Q", "1,2"),
    (5, "{}", "resolve 3, 4 on Q"),
]


def spreadsheet(**dialect):
    def write(rows):
        csv.writer(text := io.StringIO(), **dialect).writerows(rows)
        return text.getvalue()

    return write


def each_row(pattern):
    return lambda rows: "\n".join(pattern.format(*row) for row in rows)


@pytest.mark.parametrize(
    "write",
    [
        spreadsheet(),
        spreadsheet(delimiter=";"),
        spreadsheet(delimiter="\t"),
        spreadsheet(quoting=csv.QUOTE_ALL),
        lambda rows: spreadsheet()([("", *row, "", "") for row in rows]),
        lambda rows: spreadsheet()([["{}. {}  {}".format(*row)] for row in rows]),
        *map(
            each_row,
            ["| {} | {} | {} |", "|{}|`{}`|{}|", "{} | {} | {}", "- **{}.** `{}` *{}*", "> ({}) ${}$ {}"],
        ),
        *map(each_row, ["Step {}: {}  {}", "c{}) {}  {}", "#{} {}  {}", "S{}\t{}\t{}", "{} - {} - {}"]),
        *map(each_row, ["* {1}  {2}", "{1},{2}", "{}.\u00a0{}\u00a0{}"]),
    ],
)
def test_a_proof_gets_the_same_mark_in_any_layout(write):
    right = grade(write(ROWS), TOLD, "Q")
    assert (right.fault, right.steps, right.not_understood) == (None, 5, ())
    assert grade(write([*ROWS[:4], (4, "Q", "1,3"), ROWS[5]]), TOLD, "Q").step == 4


@pytest.mark.parametrize("form", [".1f", ".2f", ".0E", ".2E"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_step_numbers_may_have_a_spreadsheets_format(form, delimiter):
    def write(*parents):
        rows = [(1, "~P | Q"), (2, "P"), (3, "~Q"), (10, "Q", *parents), (20, "{}", 3, 10)]
        cells = [[format(cell, form) if isinstance(cell, int) else cell for cell in row] for row in rows]
        return spreadsheet(delimiter=delimiter)(cells)

    right = grade(write(1, 2), TOLD, "Q")
    assert (right.fault, right.steps, right.not_understood) == (None, 5, ())
    assert grade(write(1, 3), TOLD, "Q").line == 4


def test_a_table_whose_numbers_come_last_is_refused():
    with pytest.raises(ParseError, match="first column"):
        grade(spreadsheet()([row[::-1] for row in ROWS]), TOLD, "Q")


def test_a_markdown_list_may_number_every_item_1():
    assert grade("1. ~P | Q\n1. P\n1. ~Q\n1. Q (1, 2)\n1. □ (3, 4)", TOLD, "Q").correct


def test_labels_of_two_kinds_are_kept_apart():
    proof = "P1: ~P | Q\nP2: P\nN1: ~Q\nC1: Q (P1, P2)\nC2: □ (C1, {})"
    assert grade(proof.format("n1"), TOLD, "Q").correct
    assert "do not clash" in grade(proof.format("P1"), TOLD, "Q").fault
    assert "N2, which does not exist" in grade(proof.format("N2"), TOLD, "Q").fault


def test_sentences_may_be_listed_and_then_converted():
    proof = "1. {} premise\n2. P\n3. ~Q\n4. ~P | Q  CNF of {}\n5. Q (2, {})\n6. □ (3, 5)"
    assert grade(proof.format("P -> Q", 1, 4), TOLD, "Q").correct
    assert grade(proof.format("P -> Q", 2, 4), TOLD, "Q").step == 4
    assert "step 1 is not a clause" in grade(proof.format("P -> Q", 1, 1), TOLD, "Q").fault
    assert grade(proof.format("P <=> Q", 1, 4), TOLD, "Q").step == 1


def test_a_sentence_is_cited_by_its_own_label():
    proof, labels = "1. ~P | Q from {}\n2. P from {}\n3. ~Q\n4. Q\n5. □", {"R2": "P -> Q", "R4": "P"}
    assert grade(proof.format("R2", "R4"), TOLD, "Q", labels=labels).correct
    assert grade(proof.format("R4", "R2"), TOLD, "Q", labels=labels).step == 1
    unlabelled = grade(proof.format("R2", "R4"), TOLD, "Q")
    assert (unlabelled.fault, len(unlabelled.not_understood)) == (None, 2)


@pytest.mark.parametrize(
    "names",
    cases("""
        A;B;C ¦ C1;C2;C3 ¦ P1,2;Pit(1,2);B1,1 ¦ a;R;I ¦ from;on;premise ¦ Name;Date;Proof ¦ the;query;nil
        A';A'';α ¦ P[1,1]_0;P₁,₂;Mưa ¦ "A is a Knight";"B lies, 1 and 2";"on #3" ¦ "a|b";"x -> 1";"{$5}"
    """),
)
@pytest.mark.parametrize("form", ["to_text", "to_markdown", "to_latex"])
def test_printed_proofs_are_understood_whatever_the_atoms_are_called(names, form):
    a, b, c = names.split(";")
    kb = KB(f"{a} | {b}", f"{a} -> {b}", f"{b} <=> {c}", a)
    proof = kb.prove(f"{a} & {c}")
    result = grade(getattr(proof, form)(), kb.sentences, proof.query)
    assert (result.fault, result.steps, result.not_understood) == (None, len(proof.steps), ())


def test_a_long_sentence_is_cited_through_an_earlier_step():
    kb = KB(" & ".join(f"(X{n} -> X{n + 1})" for n in range(20)), "X0")
    proof = str(kb.prove("X20"))
    result = grade(proof, kb.sentences, "X20")
    assert "the same sentence as" in proof and (result.fault, result.not_understood) == (None, ())


@pytest.mark.parametrize(
    ("line", "fault", "is_noted"),
    [
        ("4. Q  # resolve 1 and 2", None, False),
        ("4. Q  # resolve 1 and 2, clearly", None, True),
        ("4. Q  # the hard part", None, True),
        ("4. Q  # resolve 2 and 8, clearly", "it cites step 8, which does not exist.", True),
        ("4. Q  resolution # 1 and 3, clearly", "resolving steps 1 and 3 gives ~P, not Q.", True),
        ("4. Q  1, 2 # resolve 1 and 2", None, False),
        ("4. Q  1, 2 # used in step 5", None, True),
        ("4. Q  1, 2 # on Q", "steps 1 and 2 are resolved on P, not on Q.", False),
        ("4. Q  1, 2 on Q # phew", "steps 1 and 2 are resolved on P, not on Q.", True),
    ],
)
def test_a_comment_is_checked_or_reported(line, fault, is_noted):
    result = graded(4, line)
    assert (result.fault, bool(result.not_understood)) == (fault, is_noted)


@pytest.mark.parametrize("step", cases("Q  R({}) ¦ Q R({}) ¦ Q  (R {}) ¦ Q  by R[{}] on R ¦ R({}) = Q"))
def test_r_stands_for_resolution_even_where_it_is_an_atom(step):
    def marked(parents):
        return grade(f"1. ~R | Q\n2. R\n3. ~Q\n4. {step.format(parents)}\n5. □ R(3,4)", ["R -> Q", "R"], "Q")

    assert (marked("1,2").fault, marked("1,2").not_understood) == (None, ())
    assert marked("1,3").fault == "resolving steps 1 and 3 gives ~R, not Q."


def test_an_atom_called_f_is_not_the_empty_clause():
    result = grade("1. ~P | F\n2. P\n3. ~F\n4. F  (1, 2)\n5. {}  (3, 4)", ["P -> F", "P"], "F")
    assert (result.fault, result.steps) == (None, 5)


@pytest.mark.parametrize("name", ["F Smith", "F Smith, group 3, 2027", "P. J. Smith (groups 1, 2)"])
def test_a_students_initial_is_neither_an_atom_nor_the_empty_clause(name):
    result = grade("\n".join([name, *LINES]), TOLD, "Q")
    assert (result.fault, result.steps, [line.text for line in result.skipped]) == (None, 5, [name])
