import csv
import json
import shutil
from pathlib import Path

import pytest

from wumpus_ui.grammar import EXERCISES

EXAMPLE = Path(__file__).parents[3] / "examples/assignment"


@pytest.fixture
def sheet(wumpus):
    shutil.copytree(EXAMPLE, ".", dirs_exist_ok=True)


def marks(wumpus, command):
    result = wumpus(f"logic mark {command} --json")
    assert result.code == 0, result.err
    return {each["file"]: each for each in json.loads(result.out)["files"]}


@pytest.mark.parametrize("kind", [*EXERCISES, "wumpus"])
def test_the_key_of_a_sheet_gets_full_marks_in_every_format(wumpus, kind):
    command = f"logic exercise {kind} --count 2 --seed 3"
    data = json.loads(wumpus(f"{command} --output md --json").out)
    wumpus(f"{command} --output tex --format latex")
    Path("class").mkdir()
    for suffix in "md", "tex":
        shutil.copy(f"{suffix}/{kind}-key.{suffix}", "class")
    solutions = [each["solution"] for each in data["exercises"]]
    for name, heading in {"worded": "Question {}", "bare": "{}."}.items():
        text = "\n\n".join(f"{heading.format(n)}\n{each}" for n, each in enumerate(solutions, 1))
        Path(f"class/{name}.txt").write_text(text, "utf-8")
    Path("class/swapped.txt").write_text("Q2\n{}\nQ1\n{}".format(*solutions), "utf-8")
    shutil.copy(f"md/{kind}-sheet.md", "class/sheet.md")
    found = marks(wumpus, f"md/{kind}.toml class")
    assert found.pop("swapped.txt")["points"] < 2 and found.pop("sheet.md")["points"] == 0
    assert [each["points"] for each in found.values()] == [2] * 4, found


def test_a_class_gets_a_table_feedback_and_a_list_for_the_teacher(wumpus, sheet):
    Path("class/=cleo.pdf").write_bytes(b"%PDF")
    command = "logic mark logic.toml class --csv class/marks.csv --feedback class/back"
    first, second = wumpus(command), wumpus(command)
    assert first.out == second.out and "ben.md, question 1:" in first.out and "not plain text" in first.out
    cleo, ada, ben = csv.DictReader(Path("class/marks.csv").read_text("utf-8-sig").splitlines())
    assert (ada["points"], ada["out_of"], ben["points"], ben["Q1"]) == ("14.5", "14.5", "0.5", "review")
    assert (cleo["file"], cleo["points_to_review"]) == ("'=cleo.pdf", "14.5")
    assert "not a most general one" in Path("class/back/ben.md.feedback.txt").read_text("utf-8")


@pytest.mark.parametrize("edited", ["marks.csv", "back/ben.md.feedback.txt"])
def test_what_the_teacher_has_edited_is_not_replaced(wumpus, sheet, edited):
    command = "logic mark logic.toml class --csv marks.csv --feedback back"
    wumpus(command)
    text = Path(edited).read_bytes().replace(b",review,", b",1,").replace(b"? of", b"1 of")
    Path(edited).write_bytes(text)
    assert "has been edited" in wumpus(command).err and Path(edited).read_bytes() == text


@pytest.mark.parametrize("flag", ["--csv", "--gradescope"])
@pytest.mark.parametrize("path", ["logic.toml", "class/ben.md", "class/ada.txt"])
def test_no_input_or_foreign_file_is_replaced(wumpus, sheet, flag, path):
    before = Path(path).read_bytes()
    assert wumpus(f"logic mark logic.toml class/ben.md {flag} {path}").code == 2
    assert Path(path).read_bytes() == before


def test_gradescope_gets_no_score_for_what_is_left_to_the_teacher(wumpus, sheet):
    assert "one submission" in wumpus("logic mark logic.toml class --gradescope results.json").err
    assert wumpus("logic mark logic.toml class/ben.md --gradescope results.json").code == 0
    data = json.loads(Path("results.json").read_text("utf-8"))
    assert data["score"] == 0.5 and "score" not in data["tests"][0] and data["tests"][1]["status"] == "failed"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "there are no questions"),
        ("[[question]]\nkind = cnf", "line 2"),
        ('\n[[question]]\nkind = "prof"', "a.toml:2: question 1: kind cannot be 'prof'. Did you mean proof?"),
        ('[[question]]\nkind = "cnf"\nsentence = "A"\npoint = 2', "Did you mean points?"),
        ('[[question]]\nkind = "cnf"\nsentence = "A"\npoints = "2"', "without quotes"),
        ('[[question]]\nkind = "cnf"\nsentence = "\\neg A"', "single quotes"),
        ('[[question]]\nkind = "proof"\nquery = "A"', "does not follow"),
        ('[[question]]\nkind = "proof"\nquery = "A -> A"\ncalculus = "fitch"\nrules = ["Magic"]', "Magic"),
        ('[[question]]\nkind = "list"\nkey = "A"\nnumber = 1\n' * 2, "a.toml:5: question 1: an earlier"),
    ],
)
def test_a_fault_in_the_assignment_is_named_with_its_place(wumpus, text, message):
    Path("a.toml").write_text(text, "utf-8")
    result = wumpus("logic mark a.toml .")
    assert result.code == 2 and message in result.err
