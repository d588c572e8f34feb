import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb import KB, ParseError, parse
from kb.files import sentences as files
from kb.files.sentences import read_kb
from kb.syntax.problem import read_problem

RULES = (parse("Rain -> Wet"), parse("Été | P1,2"))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def load(tmp_path, content, name="rules.kb"):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return KB.load(name)


@pytest.mark.parametrize(
    "content",
    [
        "# rules\n\nRain -> Wet  # always\nÉté | P1,2",
        "\ufeffRain -> Wet\r\n\ufeffÉté | P1,2\r\n",
        "Rain -> Wet\rÉté | P1,2\r".encode("utf-16"),
        "Rain -> Wet\nÉté | P1,2".encode("cp1252"),
        "\u00a0Rain\u00a0->\u202fW\u200bet\u2028\u200b\nÉté | P1,2\u200e",
        "R1: Rain -> Wet\nRule 2 : Été | P1,2",
        "1. Rain -> Wet\n 2)Été | P1,2",
        "(1) Rain -> Wet\n[2]\tÉté | P1,2",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, content):
    assert load(tmp_path, content).sentences == RULES


def test_a_bracketed_atom_is_not_a_label():
    assert read_problem(read_kb("(R1) -> R2\nR1")[0]).sentences == [parse("R1 -> R2"), parse("R1")]


def test_a_line_headed_query_is_not_told():
    with pytest.raises(ParseError):
        read_problem(read_kb("Rain\nQuery: Wet")[0])


def test_an_error_points_into_the_line_as_it_was_written(tmp_path):
    with pytest.raises(ParseError) as caught:
        load(tmp_path, "Rain\n\nR2: Rain ^ Cold # hm")
    assert str(caught.value).startswith("rules.kb:3:10: ")
    assert str(caught.value).endswith("\n    R2: Rain ^ Cold # hm\n             ^")


def test_a_binary_file_is_refused_at_its_line(tmp_path):
    with pytest.raises(ParseError, match=r"^rules.kb:2: the file is binary[^\n]*$") as caught:
        load(tmp_path, b"Rain\n\x01\x02")
    assert caught.value.line == 2


def test_a_file_over_the_limit_is_refused(tmp_path):
    with (tmp_path / "big.kb").open("wb") as file:
        file.truncate(files.MAX_BYTES + 1)
    with pytest.raises(ParseError, match="too large"):
        KB.load("big.kb")


def test_dimacs_is_recognised_by_its_header_or_its_suffix(tmp_path):
    assert load(tmp_path, "c hi\n p cnf 3 1\n1 0\n", "puzzle.txt").count() == 4
    assert load(tmp_path, "1 -2 0\n", "PUZZLE.CNF").sentences == (parse("x1 | ~x2"),)


def test_a_saved_file_is_just_its_sentences(tmp_path):
    KB(*RULES).save("rules.kb")
    assert (tmp_path / "rules.kb").read_text("utf-8") == "Rain -> Wet\nÉté | P1,2\n"
    assert KB.load("rules.kb").sentences == tuple(RULES)


@pytest.mark.parametrize("name", ["again.kb", "again.cnf"])
def test_unused_variables_survive_saving(tmp_path, name):
    kb = load(tmp_path, "c var 2 Rain\np cnf 3 1\n1 0\n", "first.cnf")
    kb.tell("Wet | x9")
    kb.save(name)
    again = KB.load(name)
    assert again.count() == 4 * 3
    assert set(next(again.models())) == {"x1", "Rain", "x3", "Wet", "x9"}


@pytest.mark.parametrize("name", ["again.kb", "again.cnf"])
def test_a_billion_variables_take_no_room(tmp_path, name):
    load(tmp_path, "p cnf 1000000000 1\n-1000000000 0\n", "first.cnf").save(name)
    again = KB.load(name)
    assert (tmp_path / name).stat().st_size < 200 and len(pickle.dumps(again)) < 1000
    assert pickle.loads(pickle.dumps(again)).ask("~x1000000000")
    with pytest.raises(ValueError, match="at most 1,000,000 atoms"):
        again.count()


PIECES = [*"AB1v~&|()#:. \n\r\u200b\x00", "->", "R1:", "#! atoms ", "#! var 1 ", "at_most(1;", "p cnf "]


@given(
    st.binary() | st.text().map(str.encode) | st.lists(st.sampled_from(PIECES)).map("".join).map(str.encode)
)
def test_any_file_gives_sentences_or_a_parse_error(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "fuzz.kb"
    path.write_bytes(content)
    try:
        sentences = [*KB.load(path).sentences]
    except ParseError as error:
        assert error.file == str(path) and error.line >= 1 and error.column >= 1
    else:
        assert [parse(str(sentence)) for sentence in sentences] == sentences
