import json
from pathlib import Path

import pytest

from wumpus_ui.logic.solving import FORMATS


@pytest.fixture(autouse=True)
def files(folder):
    Path("horn.txt").write_text("TELL\na => b; a;\nASK\nb\n", "utf-16")
    Path("rules.txt").write_text("(or A B)\n")
    Path("out.txt").write_text("YES: 2\n")


def test_only_the_courses_output_is_printed(wumpus):
    assert wumpus("logic solve horn.txt --method FC") == (0, "YES: a, b\n", "")


def test_a_wrong_output_is_an_answer_and_comes_as_data_too(wumpus):
    code, out, _ = wumpus("logic solve horn.txt --check out.txt")
    data = json.loads(wumpus("logic solve horn.txt --check out.txt --json").out)
    assert (code, out) == (0, f"wrong: {data['difference']}\n")
    assert (data["verdict"], data["models"], data["output"], data["correct"]) == (
        "entailed",
        1,
        ["YES: 1"],
        False,
    )


def test_a_count_may_have_any_number_of_digits(wumpus):
    Path("wide.txt").write_text(f"TELL\nq; q || {' || '.join(f'a{n}' for n in range(15_000))}\nASK\nq")
    assert wumpus("logic solve wide.txt").out.endswith(f"{pow(2, 15_000, 10**9)}\n")


def test_the_printed_proof_is_graded_correct_against_clauses_in_any_case(wumpus):
    Path("premises.txt").write_text("Rain\n~RAIN V Wet_road\n")
    Path("task.txt").write_text("Rain\n~RAIN V Wet_road\nwet_Road\n")
    proof = wumpus("logic solve task.txt --format fer").out
    Path("proof.txt").write_text(proof)
    assert wumpus("logic grade premises.txt wet_Road proof.txt").out.startswith("correct")
    Path("proof.txt").write_text(proof.replace("(3, 4)", "(2, 4)"))
    assert wumpus("logic grade premises.txt wet_Road proof.txt").out.startswith("step 5 is wrong")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("none.txt", "none.txt: no such file"),
        ("horn.txt --check none.txt", "none.txt: no such file"),
        ("horn.txt FC", "Write --method fc"),
        ("horn.txt --method bc --timeout 1e-9", "no answer within"),
        ("horn.txt --format mit", "there is no format 'mit'"),
        ("horn.txt --method dpll", "Choose from: tt, fc, bc"),
        ("rules.txt", "the uta format takes RULES FACTS STATEMENT, not 1 file"),
        ("rules.txt rules.txt rules.txt --method fc", "the uta format has no method"),
    ],
)
def test_bad_input_gets_one_message(wumpus, line, message):
    code, out, err = wumpus(f"logic solve {line}")
    assert (code, out) == (2, "") and message in err


def test_the_help_names_every_format_and_method(wumpus):
    shown = wumpus("logic solve --help").out
    assert all(word in shown for name, row in FORMATS.items() for word in [name, *row.methods])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(("count", "word"), [(1, "correct"), (2, "wrong")])
def test_colours_in_an_output_do_not_count(wumpus, encoding, count, word):
    Path("out.txt").write_text(f"\x1b[2J\x1b[1;32mYES\x1b(B\x1b[m: \x1b[1m{count}\x1b[0m\n", encoding)
    assert wumpus("logic solve horn.txt --check out.txt").out.startswith(word)


def test_a_printed_proof_may_have_names_that_begin_with_a_digit(wumpus):
    Path("premises.txt").write_text("2B v c\n~c\n~2b v 3\n~3 v 4x\n")
    Path("task.txt").write_text(Path("premises.txt").read_text() + "4x")
    Path("proof.txt").write_text(proof := wumpus("logic solve task.txt --format fer").out)
    assert wumpus("logic grade premises.txt 4x proof.txt").out.startswith("correct")
    Path("proof.txt").write_text(proof.replace("(1, 2)", "(1, 3)"))
    assert " is wrong" in wumpus("logic grade premises.txt 4x proof.txt").out
    assert "cannot begin with a digit" in wumpus("logic grade premises.txt 4x out.txt").err
