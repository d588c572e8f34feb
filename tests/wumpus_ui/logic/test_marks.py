import csv
import json
from pathlib import Path

import pytest

PREMISES = "1. ~A | B  premise\n2. A  premise\n3. ~B  negated query\n"
RIGHT = PREMISES + "4. B  (1, 2)\n5. {}  (3, 4)\n"
MARK = "logic grade A->B A B class"


def hand_in(files):
    for name, content in files.items():
        path = Path("class", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())


@pytest.fixture
def marks(wumpus):
    def run(files, output="marks.csv"):
        hand_in(files)
        assert wumpus(f"{MARK} --csv {output}")[::2] == (0, "")
        with Path(output).open(encoding="utf-8-sig", newline="") as file:
            return {row["file"]: row for row in csv.DictReader(file)}

    return run


@pytest.mark.parametrize(
    ("proof", "verdict", "right", "blamed", "sound"),
    [
        (RIGHT, "correct", 5, [], "yes"),
        (PREMISES, "unfinished", 3, [], "no"),
        ("", "no steps", 0, [], "no"),
        (PREMISES + "4. ~A  (1, 2)\n5. {}  (2, 4)", "wrong", 4, [4], "no"),
        (
            PREMISES + "4. A | B  (2, 3)\n5. ~B  (1, 2)\n6. B  (1, 2)\n7. {}  (3, 6)",
            "wrong",
            5,
            [4, 5],
            "yes",
        ),
        ("1. B  premise\n2. B  copy of 1\n3. ~B\n4. {}", "wrong", 3, [1], "no"),
        ("1. B  premise\n2. ~A | B\n3. A\n4. B\n5. ~B\n6. {}", "wrong", 5, [1], "yes"),
        ("1. B  premise\n2. ~A | B\n3. A\n4. B\n5. ~B\n6. {}  (1, 5)", "wrong", 5, [1], "no"),
        (PREMISES + "3. B  (1, 2)\n4. ~A  (1, 3)\n5. {}  (3, 3)", "wrong", 5, [3], "no"),
        (RIGHT.replace("~A | B", "A -> B"), "wrong", 4, [1], "no"),
        (RIGHT.replace("~A | B", "~A B"), "partly read", 4, [], "no"),
        ("1. ~A | | B\n2. A  premise 2\n3. ~B\n4. B\n5. {}", "partly read", 4, [], "no"),
        (PREMISES + "4. B &\n5. B  copy of 4\n6. {}  (3, 5)", "partly read", 5, [], "no"),
        (PREMISES + "4. B &\n5. {}  (1, 4)", "wrong", 3, [5], "no"),
        (PREMISES + "4. B &\n5. A  (1, 2)\n6. B  (1, 2)\n7. {}  (3, 6)", "wrong", 5, [5], "yes"),
    ],
)
def test_each_mistake_is_blamed_once(marks, proof, verdict, right, blamed, sound):
    row = marks({"a.txt": proof})["a.txt"]
    assert (row["verdict"], int(row["right_steps"]), row["soundly_refuted"]) == (verdict, right, sound)
    assert int(row["wrong_steps"]) == row["faults"].count("(line ") == len(blamed)
    assert all(f"step {step} (line" in row["faults"] for step in blamed)


def test_a_line_that_is_not_read_is_named_and_is_no_fault(marks, wumpus):
    row = marks({"a.txt": PREMISES + "4. B  (1, 2)\n5. leere Klausel  (3, 4)"})["a.txt"]
    assert (row["verdict"], row["wrong_steps"], row["faults"]) == ("partly read", "0", "")
    assert row["notes"].startswith("Not read: line 5")
    [data] = json.loads(wumpus(f"{MARK} --json").out)["files"]
    assert (data["faults"], [each["line"] for each in data["unread"]]) == ([], [5])
    alone = wumpus(f"{MARK}/a.txt")
    assert alone.code == 2 and "a.txt:5:1" in alone.err


def test_what_cannot_be_read_is_a_row_and_litter_is_none(marks):
    unreadable = {"b.docx": b"PK\x03\x04", "c.rtf": r"{\rtf1 1. A}", "d.jpg": b"\xff\xd8\xff\x00\x10"}
    unreadable["e.txt"] = "\n\n\n1. B & & A"
    litter = dict.fromkeys([".DS_Store", "__MACOSX/a.txt", "~$b.docx", "Zed/.hidden", ".git/HEAD"], "A")
    rows = marks({"Ann/10.txt": RIGHT.encode("utf-16"), "Ann/9.txt": RIGHT, **unreadable, **litter})
    assert list(rows) == ["Ann/9.txt", "Ann/10.txt", *unreadable, "Zed"]
    assert [row["verdict"] for row in rows.values()] == ["correct"] * 2 + ["unreadable"] * 5
    assert rows["e.txt"]["faults"].startswith("line 4, column")


def test_cells_stay_text(marks):
    rows = marks(dict.fromkeys(["007", "=1+1.txt", "@a.txt", "Nguyễn, 李.txt"], RIGHT))
    assert list(rows) == ["'007", "'=1+1.txt", "'@a.txt", "Nguyễn, 李.txt"]
    assert Path("marks.csv").read_bytes().startswith(b"\xef\xbb\xbffile,")


def test_marks_in_the_folder_are_not_marked(marks, wumpus):
    assert marks({"a.txt": RIGHT}, "class/marks.csv") == marks({}, "class/marks.csv")
    result = wumpus(MARK)
    assert result.out.endswith("1 file: 1 correct.\n") and "marks.csv is left out" in result.err


def test_marks_never_replace_a_proof(wumpus):
    hand_in({"a.csv": RIGHT})
    assert wumpus(f"{MARK} --csv class/a.csv").code == 2
    assert Path("class/a.csv").read_text() == RIGHT


def test_the_exercise_may_lie_among_the_proofs(wumpus):
    hand_in({"rules.kb": "A -> B\nA\n", "a.txt": RIGHT})
    [row] = json.loads(wumpus("logic grade class/rules.kb B class --json").out)["files"]
    assert (row["file"], row["right_steps"], row["refuted"], row["faults"]) == ("a.txt", 5, True, [])


def test_a_teacher_is_told_of_an_empty_folder_and_of_a_query_that_does_not_follow(wumpus):
    Path("class").mkdir()
    assert "holds no proofs" in wumpus(MARK).err
    hand_in({"a.txt": RIGHT})
    assert "B does not follow" in wumpus("logic grade A->B B class").err


def test_marks_are_not_saved_under_the_name_of_a_workbook(wumpus):
    hand_in({"a.txt": RIGHT})
    assert "End the name in .csv" in wumpus(f"{MARK} --csv marks.xlsx").err
    assert not Path("marks.xlsx").exists()


def test_a_lemma_under_a_pasted_note_is_not_marked_correct(marks, wumpus):
    pasted = PREMISES + "4. {}  lemma from 1, 2, 3\nEach lemma stands for a run of resolution steps."
    rows = marks({"a.txt": RIGHT, "b.txt": pasted})
    assert [row["verdict"] for row in rows.values()] == ["correct", "long form"]
    assert wumpus(MARK)[1].endswith("2 files: 1 correct, 1 long form.\n")
    assert [each["correct"] for each in json.loads(wumpus(f"{MARK} --json")[1])["files"]] == [True, False]
