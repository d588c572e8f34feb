import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from kb import KB

HOLES = range(12)
HARD = [" | ".join(f"In{p},{h}" for h in HOLES) for p in range(13)]
HARD += [f"~In{p},{h} | ~In{q},{h}" for h in HOLES for p in range(13) for q in range(p)]


@pytest.fixture(autouse=True)
def rules(folder):
    Path("rules.kb").write_text("Rain -> Wet\nRain\nCold | Windy\n")


@pytest.mark.parametrize(
    "line", ["rules.kb Wet", "Rain->Wet Rain Wet", "rules.kb --engine resolution Wet", r"Rain/\Wet Wet"]
)
def test_the_last_input_is_the_query(wumpus, line):
    assert wumpus(f"logic ask {line}") == (0, "yes: Wet follows.\n", "")


@pytest.mark.parametrize("command", ["ask", "prove", "why"])
def test_a_no_comes_with_a_counterexample(wumpus, command):
    code, out, _ = wumpus(f"logic {command} rules.kb Cold")
    assert code == 0 and out.startswith("no: Cold does not follow.")
    assert out.endswith("counterexample: Rain Wet ~Cold Windy\n")
    data = json.loads(wumpus(f"logic {command} rules.kb Cold --json").out)
    assert (data["version"], data["entailed"], data["verdict"]) == (1, False, "unknown")
    assert data["counterexample"] == {"Rain": True, "Wet": True, "Cold": False, "Windy": True}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ask rulez.kb Wet", "rulez.kb: no such file"),
        ("count data/rules", "data/rules: no such file"),
        ("ask rules.kb", "the query belongs here"),
        ("ask Rain A^B Wet", "<sentence 2>:1:2: "),
        ("ask rules.kb Wet&", "<query>:1:5: "),
        ("ask rules.kb Wet --timeout soon", "not a number of seconds"),
        ("ask rules.kb Wet --jsno", "unrecognized arguments: --jsno"),
        ("count A --weight A=2", "probability from 0 to 1"),
        ("cnf A --output out.txt", "ends in .cnf"),
        ("table " + "|".join(f"A{n}" for n in range(21)), "at most 20 atoms"),
        ("grade rules.kb Wet", "the file with the proof"),
        ("grade rules.kb Wet porof.txt", "porof.txt: no such file"),
        ("ask \x1b[2J Wet", "<sentence 1>:1:1: "),
    ],
)
def test_bad_input_gets_one_message(wumpus, line, message):
    code, out, err = wumpus(f"logic {line}")
    assert (code, out, err.count("error:")) == (2, "", 1)
    assert message in err and "\x1b" not in err


@pytest.mark.parametrize(
    "line", ["ask rules.kb ~Wet Cold", "prove rules.kb ~Wet Cold", "count rules.kb ~Wet"]
)
def test_a_warning_names_the_sentences_that_clash(wumpus, line):
    code, _, err = wumpus(f"logic {line}")
    assert code == 0 and err.endswith("These clash:\n  Rain -> Wet\n  Rain\n  ~Wet\n")


def test_a_misspelt_atom_is_pointed_out(wumpus):
    assert wumpus("logic ask rules.kb Wett").err == "warning: no sentence mentions Wett.\n"


@pytest.mark.parametrize("command", ["ask", "prove", "why", "count", "table", "trace dpll", "trace forward"])
def test_an_answer_that_hangs_on_a_spelling_is_refused(wumpus, command):
    result = wumpus(f"logic {command} Rain->Wet rain Wet")
    assert (result.code, result.out) == (2, "") and "Rain and rain differ only in case" in result.err


def test_an_empty_file_is_pointed_out(wumpus):
    Path("empty.kb").touch()
    assert wumpus("logic count empty.kb") == (0, "1 model\n", "warning: empty.kb holds no sentences.\n")
    assert wumpus("logic grade A A empty.kb").out == "unfinished: the proof has no steps.\n"


def test_why_lists_only_the_sentences_that_matter(wumpus):
    assert wumpus("logic why rules.kb Wet").out == "Wet follows from:\n  Rain -> Wet\n  Rain\n"


@pytest.mark.parametrize(
    ("form", "mark"), [("markdown", "| Step |"), ("latex", r"\begin{enumerate}"), ("dot", "digraph")]
)
def test_a_proof_comes_in_the_format_asked_for(wumpus, form, mark):
    assert mark in wumpus(f"logic prove rules.kb Wet --format {form}").out


def test_a_printed_proof_is_graded_correct_until_it_is_spoilt(wumpus):
    proof = wumpus("logic prove rules.kb Wet").out
    Path("proof.txt").write_text(proof)
    assert wumpus("logic grade rules.kb Wet proof.txt") == (0, "correct: Wet is proved in 5 steps.\n", "")
    Path("proof.txt").write_text(proof.replace("2. Rain", "2. Cold"))
    assert wumpus("logic grade rules.kb Wet proof.txt").out.startswith("step 2 is wrong (line 3): Cold is")
    data = json.loads(wumpus("logic grade rules.kb Wet proof.txt --json").out)
    assert (data["correct"], data["step"], data["line"]) == (False, 2, 3)


def test_grade_lists_what_it_passed_over_and_names_a_look_alike(wumpus):
    Path("proof.txt").write_text("Ada Lovelace\n1. Wet  by magic\n2. ~Dry")
    out = wumpus("logic grade Wet Wet proof.txt").out
    assert out.startswith("step 2 is wrong") and "line 1: Ada Lovelace" in out and "line 2: by magic" in out
    Path("proof.txt").write_text("1. Wet\n2. ~wet")
    assert (
        "proof.txt:2:1: wet is not in the exercise, which has Wet"
        in wumpus("logic grade Wet Wet proof.txt").err
    )


def test_grade_knows_the_labels_of_a_kb_file(wumpus):
    Path("named.kb").write_text("R2: A\nR1: B")
    Path("proof.txt").write_text("1. A  from R2\n2. B  from R2")
    assert json.loads(wumpus("logic grade named.kb A proof.txt --json").out)["step"] == 2


def test_weights_give_probabilities(wumpus):
    weights = "--weight A=0.2 --weight B=0.2"  # P(A | A or B) = 0.2 / 0.36
    assert wumpus(f"logic count A|B --probability A {weights}").out == "3 models\nP(A) = 0.555556\n"
    data = json.loads(wumpus(f"logic count A|B {weights} --json").out)
    assert data["probabilities"] == pytest.approx({"A": 5 / 9, "B": 5 / 9})


def test_a_count_may_have_any_number_of_digits(wumpus):
    Path("wide.cnf").write_text("p cnf 20001 1\n1 0\n")
    digits = wumpus("logic count wide.cnf").out.split()[0]
    assert len(digits) == 6021 and int(digits[-9:]) == pow(2, 20000, 10**9)
    assert wumpus("logic count wide.cnf --json").out == f'{{"version": 1, "count": {digits}}}\n'


def test_a_count_has_the_variables_of_every_file(wumpus):
    Path("wide.cnf").write_text("p cnf 3 1\n1 0\n")
    Path("wider.cnf").write_text("p cnf 6 1\n2 5 0\n")
    for files in "wide.cnf wider.cnf", "wider.cnf wide.cnf":
        assert wumpus(f"logic count {files}") == (0, f"{3 * 2**3} models\n", "")
    Path("named.cnf").write_text("c var 1 Rain\np cnf 1 1\n1 0\n")
    assert "named.cnf: variable 1 is Rain in one file" in wumpus("logic count wide.cnf named.cnf").err


def test_cnf_and_tables_come_as_data(wumpus):
    [converted] = json.loads(wumpus("logic cnf A->B --minimal --json").out)["sentences"]
    assert converted["cnf"] == "~A | B" and "minimal_dnf" in converted
    rows = json.loads(wumpus("logic table A->B --json").out)["rows"]
    assert [row["atoms"] for row in rows if row["sentences"] == [False]] == [[True, False]]


def test_cnf_saves_dimacs_but_not_over_its_input(wumpus):
    assert wumpus("logic cnf rules.kb --output rules.cnf").code == 0
    assert KB.load("rules.cnf").sentences == KB.load("rules.kb").sentences
    assert "already uses that file" in wumpus("logic cnf rules.cnf --output rules.cnf").err


def test_a_time_out_is_one_message_and_no_answer(wumpus):
    code, out, err = wumpus("logic ask --timeout 0.05", *HARD, "false")
    assert (code, out) == (2, "")
    assert err == "error: no answer within 0.05 seconds; allow a longer timeout\n"


def test_ctrl_c_ends_a_question_quietly(wumpus, monkeypatch):
    monkeypatch.setattr(KB, "classify", lambda *_: signal.raise_signal(signal.SIGINT))
    assert wumpus("logic ask rules.kb Wet") == (130, "", "interrupted\n")


def test_the_logic_commands_load_nothing_of_caves_or_sympy():
    program = f"""
import sys
sys.path.insert(0, {str(Path(__file__).parents[3])!r})
from wumpus_ui.main import main
main(["logic", "ask", "A", "A"]), main(["logic", "repl"])
print({{"networkx", "wumpus", "sympy"}} & set(sys.modules))
"""
    result = subprocess.run([sys.executable, "-c", program], input="", capture_output=True, text=True)
    assert result.stdout == "yes: A follows.\nset()\n"
