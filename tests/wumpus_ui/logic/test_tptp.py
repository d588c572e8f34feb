import json
from pathlib import Path

import pytest

MORTAL = "fof(rule, axiom, ![X]: (man(X) => mortal(X))).\nfof(fact, axiom, man(plato)).\n"


@pytest.fixture
def solve(wumpus, folder):
    def run(text, options=""):
        Path("ABC001+1.p").write_text(text)
        return wumpus(f"logic solve ABC001+1.p {options}")

    return run


def conjecture(formula):
    return f"fof(goal, conjecture, {formula})."


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (MORTAL + conjecture("mortal(plato)"), "Theorem"),
        (MORTAL + conjecture("mortal(plato)") + conjecture("mortal(zeus)"), "CounterSatisfiable"),
        (MORTAL + "cnf(1, negated_conjecture, ~mortal(X), file('a.p', b), [c(d)]).", "Unsatisfiable"),
        (MORTAL + "/* a\ncomment */ cnf('no 2', unknown, ~'mortal'(plato)).", "Unsatisfiable"),
        (MORTAL, "Satisfiable"),
        ("cnf(a, axiom, p). cnf(b, axiom, ~p)." + conjecture("$false"), "Theorem"),
        (conjecture("((p <= q) <=> (q => p)) & ((p ~& q) <~> (p & q)) & ((p ~| q) => ~p)"), "Theorem"),
        (conjecture("![X]: p(X) => p(a)"), "Theorem"),
        (conjecture('1 != 2 & "a" != "b" & -1 != 1 & +1 = 1 & "1" != 1'), "Theorem"),
        (conjecture('"a" != a'), "CounterSatisfiable"),
        (conjecture("p(1) => p(2)"), "CounterSatisfiable"),
        (conjecture("![X]: p(X) => (p(a, a) | p)"), "CounterSatisfiable"),
        (conjecture("![X]: p(X) => p(p(a))"), "Theorem"),
        (conjecture("(" * 600 + "p" + " | ~p)" * 600), "Theorem"),
    ],
)
def test_the_status_is_all_that_is_printed(solve, text, status):
    assert solve(text)[:2] == (0, f"% SZS status {status} for ABC001+1\n")


def test_running_out_of_time_is_a_status(solve):
    assert solve(MORTAL, "--timeout 0.000001") == (0, "% SZS status Timeout for ABC001+1\n", "")


def test_the_data_has_the_proof_or_the_model(solve):
    yes, no = (
        json.loads(solve(MORTAL + conjecture(f"mortal({x})"), "--json").out) for x in ("plato", "zeus")
    )
    assert (yes["status"], yes["proof"]["steps"][-1]["clause"], yes["model"]) == ("Theorem", [], None)
    assert [no["model"]["constants"]["zeus"]] not in no["model"]["relations"]["mortal"]


def test_an_include_is_found_beside_the_file_or_through_the_variable(solve, monkeypatch):
    Path("library/Axioms").mkdir(parents=True)
    Path("library/Axioms/A.ax").write_text(MORTAL)
    goal = conjecture("mortal(plato)")
    monkeypatch.delenv("TPTP", raising=False)
    assert "Theorem" in solve("include('library/Axioms/A.ax')." + goal).out
    assert solve("include('Axioms/A.ax')." + goal)[0] == 2
    monkeypatch.setenv("TPTP", str(Path("library").resolve()))
    assert "Theorem" in solve("include('Axioms/A.ax')." + goal).out
    assert "CounterSatisfiable" in solve("include('Axioms/A.ax', [rule])." + goal).out


def test_several_files_get_a_line_each_and_an_output_can_be_checked(solve, wumpus):
    Path("out.txt").write_text(solve(MORTAL).out)
    Path("b.p").write_text(conjecture("$true"))
    assert wumpus("logic solve ABC001+1.p b.p").out.split()[3::6] == ["Satisfiable", "Theorem"]
    assert wumpus("logic solve ABC001+1.p --check out.txt").out.startswith("correct")
    assert wumpus("logic solve b.p --check out.txt").out == "wrong: the status is Theorem, not Satisfiable.\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("tff(a, type, p: $o).", "1:1: this is TFF"),
        (MORTAL + "thf(a, axiom, p).", "3:1: this is THF"),
        (conjecture("p & q | r"), "brackets between different connectives"),
        (conjecture("$less(1, 2)"), "$less has a built-in meaning"),
        (conjecture("p(1.5)"), "1.5 has a built-in meaning"),
        (conjecture("p(" * 200 + "a" + ")" * 200), "at most 100 deep"),
        (conjecture("~" * 5000 + "p"), "at most 1,000 deep"),
        ("include('ABC001+1.p').", "includes itself"),
        (MORTAL + "/* fof(a, axiom, p).", "never closed"),
        ("% nothing", "no formulas"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(solve, text, cause):
    code, out, error = solve(text)
    assert (code, out) == (2, "")
    assert cause in error
