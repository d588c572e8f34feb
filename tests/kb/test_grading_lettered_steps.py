import pytest

from kb import ParseError
from kb.grading import grade

TOLD = ["P -> Q", "Q -> R", "P"]
CLAUSES = "~P | Q", "~Q | R", "P", "~R", "Q", "R", "□"
LAYOUTS = "({}) {}  {}", "{}. {}  {}", "{}) {} {}", "Step {}: {}  {}", "{}\t{}\t{}", "| {} | {} | {} |"


def lettered(labels, layout="({}) {}  {}", citation="from {} and {}", fifth=(0, 2)):
    names = labels.split()
    reasons = [""] * 4 + [citation.format(names[a], names[b]) for a, b in (fifth, (4, 1), (3, 5))]
    return "\n".join(layout.format(*row) for row in zip(names, CLAUSES, reasons, strict=True))


@pytest.mark.parametrize(
    "labels", ["a b c d e f g", "i ii iii iv v vi vii", "A B 1 2 3 4 5", "I J K L M N O"]
)
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("citation", ["from {} and {}", "{}, {}", "({})+({})", "Res({},{})"])
def test_letters_label_steps_and_are_checked_as_citations(labels, layout, citation):
    right = grade(lettered(labels, layout, citation), TOLD, "R")
    assert (right.fault, right.steps, right.skipped, right.not_understood) == (None, 7, (), ())
    wrong = grade(lettered(labels, layout, citation, fifth=(1, 3)), TOLD, "R")
    assert (str(wrong.step), wrong.line) == (labels.split()[4], 5)
    assert wrong.fault.endswith("gives ~Q, not Q.")


def test_a_letter_that_no_step_has_is_a_fault():
    proof = lettered("a b c d e f g").replace("a and c", "a and k")
    assert grade(proof, TOLD, "R").fault == "it cites step k, which does not exist."


def test_words_of_one_letter_and_initials_are_not_labels():
    proof = lettered("A B C D E F G", "{}. {}  {}").replace("C. P  ", "C. P  A premise")
    result = grade(f"A. Student\n{proof}\nP. Smith", TOLD, "R")
    assert (result.fault, result.steps, [line for line, _ in result.skipped]) == (None, 7, [1, 9])


def test_a_lettered_step_that_cannot_be_read_is_not_prose():
    with pytest.raises(ParseError) as caught:
        grade(lettered("a b c d e f g").replace("(d) ~R", "(d) ~R | |"), TOLD, "R")
    assert (caught.value.line, caught.value.column) == (4, 10)


def test_a_label_may_be_an_atom_too():
    proof, told = "A. ~B\nB. ~A | B\nC. A\nD. B  from {}\nE. □  from A and D", ["A -> B", "A"]
    as_label = grade(proof.format("B and C"), told, "B")
    assert (as_label.fault, as_label.warnings) == (None, ())
    as_atom = grade(proof.format("~A | B and A"), told, "B")
    assert as_atom.fault is None and as_atom.warnings[0].startswith("line 4: A may be a label or an atom")
    assert grade(proof.format("A and E"), told, "B").step == "D"  # wrong in either reading


def test_a_label_that_may_be_part_of_its_clause_is_refused():
    with pytest.raises(ParseError, match="A is both a label and an atom"):
        grade("A,~A | B\nB,~B\nC,A", ["A -> B", "A"], "B")


def test_a_clause_with_commas_does_not_begin_with_a_label():
    result = grade("A, B\nB, ~A\n~B\nB\nA contradiction", ["A | B", "A -> B"], "B")
    assert (result.fault, result.steps) == (None, 5)
