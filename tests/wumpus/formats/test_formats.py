import re
from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from wumpus.cave import MAX_STACK, Cave, MapError
from wumpus.formats import format_cave, load_cave, parse_cave, save_cave
from wumpus.generate import random_cave

CAVE = Cave(3, 3, (1, 1), pits=[(3, 2)], wumpuses=[(1, 3)], gold=[(2, 3)])
COURSE = "3\nW.GS.B\nS.B.P\nA.-.B\n"
SPELLINGS = {
    "course": COURSE,
    "no final newline": COURSE.rstrip(),
    "Windows line ends": COURSE.replace("\n", "\r\n"),
    "old Mac line ends": COURSE.replace("\n", "\r"),
    "blank lines": "\n" + COURSE.replace("\n", "\n \n"),
    "byte-order mark": "\ufeff" + COURSE,
    "comments": "# my cave\n3 // the size\nW.G.-\n-.-.P  # careful\nA.-.-",
    "no marks": "3\nW.G.-\n-.-.P\nA.-.-",
    "marks on the hazards": "3\nWS.SG.B\nS.B.PB\nA.-.B",
    "no header": "W.G.-\n-.-.P\nA.-.-",
    "two sizes": "3 3\nW.G.-\n-.-.P\nA.-.-",
    "size with a cross": "3x3\nW.G.-\n-.-.P\nA.-.-",
    "blank rooms": "3\nW.G.\n.-.P\nA.-.-",
    "only blank rooms": "3\nW.G.\n..P\nA..",
    "trailing dots": "3\nW.G.-.\n-.-.P.\nA.-.-.",
    "one trailing dot": "3\nW.G.-\n-.-.P.\nA.-.-",
    "hyphens with letters": "3\nW,-.G.-\n-.-.-P\n-A.-.-",
    "long dashes": "3\nW.G.–\n—.–.P\nA.–.–",
    "lower case": COURSE.lower(),
    "spaces": " 3 \n W . G S . B\nS. B. P \nA .- .B",
    "quoted rooms": "3\n'W'. 'G'. '-'\n'-'. '-'. 'P'\n\"A\". '-'. '-'",
    "commas in a room": "3\nW.G,S.B\nS.B.P\nA.-.B",
    "slashes in a room": "3\nW.G/S.B\nS.B.P\nA.-.B",
    "C for gold": COURSE.replace("G", "C"),
    "2024 percepts": "3\nW.G.W_H\nG_L.-.P\nA.-.-",
    "tabs": COURSE.replace(".", "\t"),
    "tabs and blank rooms": "3\t\t\nW\tG\t\n\t\tP\nA\t\t",
    "commas": COURSE.replace(".", ","),
    "semicolons": COURSE.replace(".", ";"),
    "a note of the separator": "sep=;\n" + COURSE.replace(".", ";"),
    "a Markdown fence": f"```text\n{COURSE}```\n",
    "aligned columns": "3\nW  GS B\nS  B  P\nA  -  B",
    "grid": "WG-\n--P\nA--",
    "grid with a size": "3\nWG-\n--P\nA--",
    "grid of dots": "WG.\n..P\nA..",
    "grid of dots with a size": "3\nWG.\n..P\nA..",
    "spaced grid of dots": "W G .\n. . P\nA . .",
    "spaced grid of underscores": "W G _ \n_ _ P \nA _ _",
    "Washington State": "size 3\nwumpus 1 3\ngold 2 3\npit 3 2\n",
    "Washington State, loosely": "Size: 3\nPit (3, 2)\nGOLD\t2\t3\nwumpus 1,3",
    "Irvine": "3\t3\n0\t2\n1\t2\n1\n2\t1",
    "Irvine with one size and spaces": "3\n0 2\n1 2\n1\n2 1\n",
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_every_spelling_gives_the_same_cave_without_a_warning(text):
    cave = parse_cave(text)
    assert (cave, cave.notes) == (CAVE, ())


@pytest.mark.parametrize(
    ("text", "cave"),
    [
        ("2\n-.-.G\nA.P.-", Cave(3, 2, pits=[(2, 1)], gold=[(3, 2)])),
        ("2\n-.-.G.\nA.P.-.", Cave(3, 2, pits=[(2, 1)], gold=[(3, 2)])),
        ("...G\nAP..", Cave(4, 2, pits=[(2, 1)], gold=[(4, 2)])),
        ("3 2\n2 1\n0 1\n0", Cave(3, 2, wumpuses=[(3, 2)], gold=[(1, 2)])),
        ("size 3 2\nagent 3 2", Cave(3, 2, (3, 2))),
        ("2\nWG\nA", Cave(1, 2, wumpuses=[(1, 2)], gold=[(1, 2)])),
        ("1\nA.PGW", Cave(2, 1, (1, 1), [(2, 1)], [(2, 1)], [(2, 1)])),
        ("2\n-.A\n-.-", Cave(2, 2, (2, 2))),
        ("A.G\n.W.\nP.P", Cave(3, 3, (1, 3), [(1, 1), (3, 1)], [(2, 2)], [(3, 3)])),
        ("WG..\n..P\nA..", Cave(3, 3, (1, 1), [(3, 2)], [(1, 3)], [(1, 3)])),
    ],
)
def test_rectangles_shared_rooms_and_bare_caves_are_legal(text, cave):
    assert parse_cave(text) == cave


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("3\nW.G.-\n-.-.P\n-.-.-", "there is no agent (A), so the start is (1,1)"),
        ("WG.\n..P\n...", "there is no agent (A), so the start is (1,1)"),
        ("3\nW.GS.B\nS.-.P\nA.-.B", "a B or S is missing in (2,2)"),
        ("3\nW.GS.B\nS.B.P\nA.S.B", "no hazard beside it in (2,1)"),
    ],
)
def test_a_mended_fault_gives_one_warning_that_names_the_rooms(text, warning):
    cave = parse_cave(text, "cave.txt")
    (note,) = cave.notes
    assert cave == CAVE
    assert note.startswith("cave.txt: ") and warning in note


@pytest.mark.parametrize("row", ["-.-", "-.-.-.-"])
def test_an_empty_row_of_the_wrong_length_is_mended(row):
    cave = parse_cave(f"3\nW.G.-\n{row}\nA.-.P")
    assert cave == replace(CAVE, pits=[(3, 1)])
    assert "read as 3 rooms long: line 3" in cave.notes[0]


def test_without_an_agent_a_deadly_corner_moves_the_start_to_the_top_left():
    cave = parse_cave("2\n-.G\nW.-")
    assert cave.start == (1, 2)
    assert "(1,1) is deadly" in cave.notes[0]


@pytest.mark.parametrize("text", ["2\nP.G\nW.-", "2\n-.-\nPA.-", "size 2\npit 1 1"])
def test_a_cave_with_a_deadly_start_loads_but_needs_another(text):
    cave = parse_cave(text)
    with pytest.raises(MapError, match="Choose another start"):
        cave.check_start()
    moved = parse_cave(text, start=(2, 1))
    assert (moved, moved.notes) == (replace(cave, start=(2, 1)), ())


def test_a_start_outside_the_cave_is_refused():
    with pytest.raises(MapError, match=r"cave.txt: the start \(4,1\) lies outside the 3x3 cave"):
        parse_cave(COURSE, "cave.txt", start=(4, 1))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n\n", "1: the file is empty"),
        ("4\n", "1: there is a size, but no cave"),
        (
            "2\n\n-.P.-\nA.-",
            "3: this row has 3 rooms, but the first line says 2. Remove one, or correct the size.",
        ),
        ("3\n-.-.-\nP\nA.-.-", "3: this row has 1 room, but the first line says 3. Add 2"),
        ("---\n-P--\n---", "2: this row has 4 rooms, but the cave is 3 wide"),
        ("...\n.P\n...", "2: this row has 2 rooms, but the cave is 3 wide"),
        ("3\n-.-.-\nA.-.P", "1: this line says 3 rows, but the file has 2"),
        ("1\n-.-\nA.P", "1: this line says 1 row, but the file has 2"),
        ("3 2\n-.-\nA.P", "1: this line says '3 2', but the rows make 2x2"),
        ("2\n-.X\nA.-", "2: unknown symbol 'X' in room 2"),
        ("---\n#-P\n---", "2: unknown symbol '#' in room 1"),
        ("2\n-.P_\nA.-", "2: unknown symbol '_' in room 2"),
        ("2\n-.A\nA.-", "3: there are two agents, in (2,2) and (1,1)"),
        ("[size]\n[x] [y]", "1: '[size]' is a template's placeholder"),
        ("0\n-", "1: a cave cannot be 0x0"),
        ("1001\n-.-", "1: a cave cannot be 1001x1001"),
        pytest.param("-\n" * 1001, "1001: a cave has at most 1000 rows", id="tall"),
        pytest.param("-" * 1001, "1: this row has 1001 rooms, but the limit is 1000", id="wide"),
        ("size 99999999999\npit 2 2", "1: a cave cannot be 99999999999x"),
        ("wumpus 1 3", "1: expected the size"),
        ("size 4\npit 2", "2: cannot read 'pit 2'"),
        ("size 4\nbat 2 2", "2: cannot read 'bat 2 2'"),
        ("size 4\npit 0 2", "2: the pit at 0 2 lies outside the cave. This format counts from 1"),
        ("4 4\n4 4\n1 1\n0", "2: the Wumpus at 4 4 lies outside the cave. This format counts from 0"),
        ("4 4\n2 2", "2: the file ends here, before the gold's room"),
        ("4 4\n2 2\n1 1\n3 3", "4: expected the number of pits"),
        ("4 4\n2 2\n1 1\n2\n3 3", "4: the number of pits is 2, but the list has 1"),
    ],
)
def test_what_cannot_be_read_without_a_guess_is_refused_with_its_line(text, message):
    with pytest.raises(MapError, match=re.escape(f"cave.txt:{message}")):
        parse_cave(text, "cave.txt")


def test_a_cave_is_saved_in_the_course_format_with_its_marks(tmp_path):
    save_cave(CAVE, tmp_path / "cave.txt")
    assert (tmp_path / "cave.txt").read_text() == COURSE


@st.composite
def caves(draw):
    width, height = draw(st.integers(1, 5)), draw(st.integers(1, 5))
    room = st.tuples(st.integers(1, width), st.integers(1, height))
    kinds = ["pits", "wumpuses", "gold", *draw(st.sampled_from([(), ("gas", "potions")]))]
    count = draw(st.sampled_from([st.just(1), st.sampled_from([1, 1, 2, MAX_STACK])]))
    return Cave.of(width, height, draw(room), {kind: draw(st.dictionaries(room, count)) for kind in kinds})


@settings(max_examples=250)
@given(caves())
@example(Cave(1, 2, pits=[(1, 2)], gold=[(1, 2)]))  # PG over AB looks like a 2x2 grid
@example(Cave(2, 3, gold=[(2, 1), (1, 2), (2, 2), (1, 3), (2, 3)]))  # G.G looks like a grid of dots
def test_every_cave_survives_being_written_and_read(cave):
    read = parse_cave(format_cave(cave))
    assert (read, read.notes) == (cave, ())


def test_the_largest_cave_survives_being_written_and_read():
    cave = random_cave(100, 100, 100, size=1000, seed=0)
    assert parse_cave(format_cave(cave)) == cave


PIECES = st.sampled_from([*"\n\n..--,;\t _#'AWPGBS0123", "P_G", "HP", "size ", "pit ", "-1", "²", "9" * 5000])


@settings(max_examples=1000)
@given(
    st.sampled_from(["", *SPELLINGS.values()]),
    st.lists(st.tuples(st.integers(0, 40), st.integers(0, 3), PIECES | st.text(max_size=3)), max_size=6),
)
def test_a_damaged_file_gives_a_cave_or_a_one_line_error(text, edits):
    for at, cut, piece in edits:
        text = text[:at] + piece + text[at + cut :]
    try:
        cave = parse_cave(text)
    except MapError as error:
        assert re.fullmatch(r"<text>:\d+: .{,300}", str(error))
    else:
        assert parse_cave(format_cave(cave)) == cave


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_loads_in_any_common_encoding(tmp_path, encoding):
    (tmp_path / "cave.txt").write_text(f"# by Zoë\n{COURSE}", encoding=encoding)
    assert load_cave(tmp_path / "cave.txt") == CAVE


def test_a_name_is_a_path_then_a_file_in_maps_then_a_bundled_cave(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "maps").mkdir()
    (tmp_path / "original").mkdir()  # a directory hides nothing
    assert load_cave("original").width == load_cave("original.txt").width == 10
    save_cave(Cave(2, 2), "maps/original.txt")
    assert load_cave("original").width == load_cave("original.txt").width == 2
    save_cave(Cave(3, 3), "original.txt")
    assert load_cave("original").width == load_cave("original.txt").width == 3


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("nowhere.txt", r"nowhere.txt: there is no such file.*original.txt, textbook.txt"),
        ("", "there is no such file"),
        (".", "this is a directory"),
        pytest.param("x" * 5000, "too long|no such file", id="long name"),
    ],
)
def test_a_name_that_is_no_file_is_refused(name, message):
    with pytest.raises(MapError, match=message):
        load_cave(name)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "empty"), (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"), (b"-" * 16_000_001, "too large")],
    ids=["empty", "binary", "huge"],
)
def test_a_file_that_holds_no_cave_is_refused(tmp_path, data, cause):
    (tmp_path / "cave.txt").write_bytes(data)
    with pytest.raises(MapError, match=f"cave.txt:.*the file is {cause}"):
        load_cave(tmp_path / "cave.txt")
