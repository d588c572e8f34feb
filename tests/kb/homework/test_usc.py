import pytest

from kb import ParseError, homework

TWO = "2\nBarks(Rex)\n~Barks(Tom)\n3\nDog(x) => Barks(x)\nDog(Rex)\nCat(Tom)\n"


@pytest.fixture
def solve(tmp_path):
    def run(text, **options):
        (tmp_path / "input.txt").write_text(text)
        return homework.solve(tmp_path / "input.txt", **options)

    return run


@pytest.mark.parametrize(
    ("text", "output"),
    [
        (TWO, "TRUE FALSE"),
        ("C(Al)\n3\nA(x) | B(x) => C(x)\n~A(Al) => B(Al)\nD(Al)", "TRUE"),
        ("1\nC(Al)\n2\nA(x) | B(x) & D(x) => C(x)\nA(Al)", "TRUE"),
        ("1\nNot(Or)\n2\nOr(who) ^ True(who, v) => Not(who)\n(Or(Or) & True(Or,X))", "TRUE"),
        ("2\nP(Al)\nP(x)\n1\nP(AL)", "FALSE TRUE"),
    ],
)
def test_each_query_gets_true_if_it_follows(solve, text, output):
    assert solve(text).lines == solve(text, format="usc").lines == output.split()


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("2\nP(A)\n1\nP(A)", 1, "the count says 2"),
        ("1\nP(A)\n1\nP(F(A))", 4, "no functions"),
        ("1\nP(A)\n1\nP(A) => ", 4, "missing"),
        ("P(A)\nP(B)\n1\nP(A)", 2, "number of sentences"),
    ],
)
def test_a_faulty_file_is_refused_at_its_line(solve, text, line, cause):
    with pytest.raises(ParseError, match=cause) as refusal:
        solve(text)
    assert refusal.value.line == line


def test_inconsistent_sentences_give_a_warning(solve):
    assert "inconsistent" in solve("Q(A)\n2\nP(x)\n~P(A)").warnings[0] and not solve(TWO).warnings


@pytest.mark.parametrize(
    ("output", "fault"),
    [
        ("True\r\nfalse\r\n\r\n", None),
        (
            "TRUE\nTRUE",
            "answer 2 is `TRUE` (line 2). It should be `FALSE`, since `~Barks(Tom)` does not follow.",
        ),
        ("FALSE", "answer 1 is `FALSE` (line 1). It should be `TRUE`, since `Barks(Rex)` follows."),
        ("TRUE", "answer 2 is missing. It should be `FALSE`, since `~Barks(Tom)` does not follow."),
        ("TRUE\nFALSE\nTRUE", "`TRUE` (line 3) is one answer too many."),
    ],
)
def test_check_names_the_first_wrong_answer(solve, tmp_path, output, fault):
    (tmp_path / "output.txt").write_text(output)
    assert solve(TWO).check(tmp_path / "output.txt") == fault
