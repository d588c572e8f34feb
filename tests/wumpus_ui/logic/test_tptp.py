import json
from pathlib import Path

import pytest

from kb.homework.szs import KINDS, STATUSES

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
        ("fof(a, axiom-local, p). fof(b, axiom-1, q). fof(c, conjecture-f([a, b], c), p & q).", "Theorem"),
        (conjecture("`P(`Cat) => 'P'('Cat')"), "Theorem"),
        (conjecture("p(`X) => p(a)"), "CounterSatisfiable"),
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


@pytest.mark.parametrize("name", ["rules", "`Rules", "./rules", "Rules-1.ax"])
def test_an_include_needs_no_quotes(solve, name):
    Path(name.removeprefix("`")).write_text(MORTAL)
    assert "Theorem" in solve(f"include({name}, [rule, fact])." + conjecture("mortal(plato)")).out


def test_formulas_that_an_include_leaves_out_play_no_part(solve):
    Path("inner.ax").write_text('fof(two, unknown, p("a", 1, 2)). fof(one, axiom, ![X, Y]: (X = Y & p(X))).')
    Path("outer.ax").write_text("include('inner.ax', [one, two]).")
    for file in "inner.ax", "outer.ax":
        assert solve(f"include('{file}', [one]).") == (0, "% SZS status Satisfiable for ABC001+1\n", "")
        assert "Unsatisfiable" in solve(f"include('{file}', [one]). fof(own, axiom, q(1, 2)).").out
        assert "Unsatisfiable" in solve(f"include('{file}').").out


@pytest.mark.parametrize(
    ("axiom", "goal", "true"),
    [
        ("p & ~p", "q", {"Theorem", "ContradictoryAxioms"}),
        ("p & ~p", "p", {"Theorem", "ContradictoryAxioms"}),
        ("p & q", "p", {"Theorem", "SatisfiableTheorem"}),
        ("p", "p", {"Theorem", "SatisfiableTheorem", "Equivalent"}),
        ("p", "q | ~q", {"Theorem", "SatisfiableTheorem", "TautologousConclusion"}),
        ("p", "~p", {"CounterSatisfiable", "CounterTheorem"}),
        ("p", "q", {"CounterSatisfiable"}),
    ],
)
def test_a_status_that_says_more_is_accepted_if_it_is_true(solve, axiom, goal, true):
    for word in *STATUSES.values(), *KINDS, "Timeout":
        Path("out.txt").write_text(f"% SZS status {word} for ABC001+1")
        out = solve(f"fof(a, axiom, {axiom})." + conjecture(goal), "--check out.txt").out
        assert out.startswith("correct" if word in true else "wrong"), word


@pytest.mark.parametrize(
    ("statuses", "mark"),
    [
        (["Timeout", "Satisfiable"], "correct"),
        (["Theorem for other", "Satisfiable for dir/ABC001+1.p"], "correct"),
        (["Satisfiable for other", "Theorem for ABC001+1"], "wrong"),
        (["Satisfiable", "Unsatisfiable"], "wrong"),
    ],
)
def test_every_answer_for_the_problem_must_be_right(solve, statuses, mark):
    Path("out.txt").write_text("".join(f"% SZS status {status}\n" for status in statuses))
    assert solve(MORTAL, "--check out.txt").out.startswith(mark)


def test_a_status_stands_when_its_proof_is_too_large_to_write(solve):
    xs, fs, ys = (
        ", ".join(form.format(n, n + 1) for n in range(40)) for form in ("X{1}", "f(X{0}, X{0})", "Y{0}")
    )
    _, out, error = solve(f"cnf(a, axiom, p({xs}, {fs})). cnf(b, axiom, ~p({ys}, {ys})).")
    assert "Unsatisfiable" in out and "the proof is left out" in error
