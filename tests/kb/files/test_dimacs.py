import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb import KB, ParseError, exactly, parse
from kb.files.dimacs import Variables, read_dimacs, write_dimacs
from tests.kb import oracle

LARGE = [exactly(5, [f"x{n}" for n in range(30, 10, -1)]), parse(" xor ".join("ABCDEFGHIJKL"))]


def clauses(text):
    return [str(sentence) for sentence in read_dimacs(text)[0]]


def without_sentences(text):
    return re.sub(r"(?m)^c sentence.*\n", "", text)


@pytest.mark.parametrize(
    "text",
    [
        "c remark\np cnf 3 2\n1 -2 0\n3 0\n",
        "p  cnf\t3 2 \n 1 -2 0\n3 0\n%\n0\n\n",
        "p cnf 3 2\n1\nc between\n-2\n0 3 0",
        "p cnf 3 2\n1 -2 0\n3",
        "p cnf 3 2\n1 -2 0\n3 0\n0\n",
        "p cnf 2 1\n+1 −2 0\n3 0\n",
        "1 -2 0\n3 0\n",
        "c t is for time\np cnf 3 2 1\n1 -2 0\n3 0\n",
    ],
)
def test_clauses_may_be_laid_out_in_any_way(text):
    assert clauses(text) == ["x1 | ~x2", "x3"]
    assert list(read_dimacs(text)[1]) == ["x1", "x2", "x3"]


def test_an_empty_clause_that_the_header_counts_is_false():
    assert clauses("p cnf 1 2\n1 0\n0\n") == ["x1", "false"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("p cnf 3 3\n1 0\n2 0\n", "f:3:4: the file ends after 2 of the 3 clauses"),
        ("p cnf 3 2\n1 2\n2 3\n", "f:3:4: the file ends after 1 of the 2 clauses"),
        ("1 2\n2 3\n", "f:2:4: the last clause does not end with 0"),
        ("c only a remark", "f:1:16: the file ends before its header"),
        ("p cnf 3\n", "f:1:1: the header must read"),
        ("p cnf 3 1 2 0\n1 0", "f:1:1: the header must read"),
        ("c t pmc\np cnf 3 1 2\n1 0", "f:1:5: pmc is a projected count, but no line lists"),
        ("c t mc\np cnf 3 1\nc t wmc\n1 0", "f:3:5: the task is already mc"),
        ("p wcnf 3 1\n5 1 0", "f:1:1: the header must read"),
        ("p cnf 1 1\n1 0\np cnf 1 1\n", "f:3:1: a file has one header"),
        ("p cnf 3 1\n1  two 0\n", "f:2:4: expected a number"),
        (f"p cnf 3 1\n{'9' * 5000} 0\n", "f:2:1: expected a number"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_file_is_refused_at_the_place(text, message):
    with pytest.raises(ParseError, match=f"^{message}"):
        read_dimacs(text, "f")


def test_no_beginning_of_a_saved_file_passes_for_something_else():
    told = [parse("A -> B & C"), parse("C | D | A")]
    text = write_dimacs(told).rstrip()
    for length in range(len(text)):
        with pytest.raises(ParseError):
            read_dimacs(text[:length])
    assert read_dimacs(text)[0] == told


@pytest.mark.parametrize(
    ("comments", "clause"),
    [
        ("c var 1 P1,2", "P1,2 | x2"),
        ("c 2 = Wet", "x1 | Wet"),
        ("c 1 Rain\nc 2 Wet", "Rain | Wet"),
        ("c 2 variables", "x1 | x2"),
        ("c var 1 true", "x1 | x2"),
        ("c var 1 Rain\nc var 2 Rain", "Rain | x2"),
        ("c var 1 x2", "x2 | x2'"),
    ],
)
def test_comments_name_variables_but_never_merge_them(comments, clause):
    assert clauses(f"{comments}\np cnf 2 1\n1 2 0") == [clause]


def test_variables_know_their_names():
    variables = Variables(10**9, {2: "Rain"})
    assert [name for name in ("x0", "x1", "x01", "x2", "Rain", "x1000000001") if name in variables] == [
        "x1",
        "Rain",
    ]


def test_auxiliary_variables_do_not_come_back(tmp_path):
    KB(*LARGE).save(tmp_path / "large.cnf")
    again = KB.load(tmp_path / "large.cnf")
    assert again.sentences == tuple(LARGE)
    assert again.count() == 15504 * 2**11  # 20 choose 5, and half of the rows of 12 atoms


def test_a_file_opens_under_another_encoding_and_spacing(monkeypatch):
    text = write_dimacs(LARGE)
    monkeypatch.setattr("kb.clauses.quotas.COUNTER_CELLS", 0)
    assert write_dimacs(LARGE) != text
    assert read_dimacs("c a remark\n" + text.replace(" ", "  "))[0] == LARGE


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [("-1 2 0", "1 2 0", ["A | B"]), ("2 0\n", "2 0\n1 0\n", ["~A | B", "A"]), ("->", "&", ["~A | B"])],
)
def test_after_an_edit_the_clauses_count_and_not_the_comments(old, new, expected):
    assert clauses(write_dimacs([parse("A -> B")]).replace(old, new)) == expected


@given(st.lists(oracle.sentences, max_size=4), oracle.sentences)
def test_the_sentences_come_back_and_the_clauses_alone_entail_the_same(told, query):
    formulas = [parse(sentence.text) for sentence in told]
    text = write_dimacs(formulas)
    assert read_dimacs(text)[0] == formulas
    assert KB(*read_dimacs(without_sentences(text))[0]).classify(query.text) == oracle.verdict(told, query)


PIECES = ["p cnf ", "c ", "var ", "sentence ", "checksum ", "atoms ", "x2", *"0123-% \n", "0\n", "1000000000"]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map(lambda pieces: "p cnf 2 1\n" + "".join(pieces)))
def test_any_text_gives_clauses_or_a_parse_error(text):
    try:
        sentences, declared = read_dimacs(text)
    except ParseError as error:
        assert error.text == text.split("\n")[error.line - 1]
    else:
        assert all(name in declared for sentence in sentences for name in sentence.atoms)


@pytest.mark.parametrize(
    ("task", "count", "weight"), [("mc", 7, 7), ("wmc", 7, 3.25), ("pmc", 4, 4), ("pwmc", 4, 2), ("", 4, 2)]
)
def test_the_task_says_which_lines_count(tmp_path, task, count, weight):
    path = tmp_path / "task.cnf"
    path.write_text(f"c t {task}\np cnf 3 1 2\nc p show 1 2 0\nc p weight 1 0.25 0\n1 2 3 0\n")
    for _ in "as written", "as saved":
        kb = KB.load(path)
        assert (kb.count(), kb.weighted_count()) == (count, weight)
        kb.save(path)
