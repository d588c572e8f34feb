import io
import json
from itertools import product
from pathlib import Path
from random import Random

import pytest

from wumpus_ui.logic import arguments, tracing

HORN = "A A->B A&B->C D->C"
PIGEONS = ["|".join(f"In{p},{h}" for h in range(9)) for p in range(10)]
PIGEONS += [f"~In{p},{h}|~In{q},{h}" for h in range(9) for p in range(10) for q in range(p)]


@pytest.fixture
def data(wumpus):
    return lambda line: json.loads(wumpus(f"logic {line} --json").out)


def test_every_method_agrees_with_the_closure_of_random_rules(data):
    assert list(tracing.METHODS) == arguments.METHODS
    random, answers = Random(1), set()
    for _ in range(8):
        rules, known = [random.sample("ABCDE", 3) for _ in range(7)], {"A", "B"}
        for _ in rules:
            known |= {c for a, b, c in rules if {a, b} <= known}
        answers.add(follows := "E" in known)
        told = " ".join(f"{a}&{b}->{c}" for a, b, c in rules)
        for method in arguments.METHODS:
            limit = " --max-flips 200" if method == "walksat" else ""
            result = data(f"trace {method} A B {told} E --seed 1{limit}")
            assert result["entailed"] is (None if follows and method == "walksat" else follows)
    assert answers == {True, False}


@pytest.mark.parametrize("method", arguments.METHODS)
@pytest.mark.parametrize(
    ("form", "end"),
    [("text", "D does not"), ("markdown", "`D` does not"), ("latex", r"\textit{D}$ does not")],
)
def test_a_trace_ends_with_its_verdict_in_every_format(wumpus, method, form, end):
    code, out, err = wumpus(f"logic trace {method} --format {form} {HORN} D")
    assert (code, err) == (0, "") and end in out.splitlines()[-1]


def test_a_walk_names_the_seed_that_repeats_it(wumpus):
    out = wumpus(f"logic trace walksat {HORN} C --max-flips 30").out
    seed = out.splitlines()[0].split()[-1]
    assert out == wumpus(f"logic trace walksat {HORN} C --max-flips 30 --seed {seed}").out
    assert out.endswith("Whether C follows is left open\n")


def test_a_search_needs_no_query_after_a_file(data):
    Path("a.cnf").write_text("p cnf 2 2\n1 2 0\n-1 0\n")
    result = data("trace dpll a.cnf")
    assert (result["query"], result["entailed"], result["model"]) == (None, None, {"x1": False, "x2": True})


def test_a_long_truth_table_keeps_the_models_of_the_kb(data):
    result = data("trace tt " + " ".join(f"A{n}->A{n + 1}" for n in range(17)) + " A17")
    assert (result["rows"], result["models"], result["entailed"]) == (2**18, 19, False)
    assert [step["atoms"] for step in result["steps"]] == [[False] * (18 - n) + [True] * n for n in range(19)]
    assert not any(result["counterexample"].values())


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("trace magic A A", "invalid choice"),
        ("trace forward A|B A", "Use logic ask"),
        ("trace resolution A A->B B --max-clauses 2", "Raise --max-clauses"),
        ("trace tt A A --format dot", "tt has no graph"),
        ("trace dpll A A --noise 0.1", "--noise does not apply"),
        ("trace walksat A A --noise 2", "--noise is a probability"),
        ("trace forward A A->B B --timeout 1e-9", "no answer within"),
        ("trace backward A A->B B --timeout 1e-9", "no answer within"),
        ("trace tt rules.kb", "the query belongs here"),
        ("cnf A --output a.cnf --format latex", "Give one of them"),
        ("trace walksat A A --max-flips 999999999 --timeout 0.05", "no answer within"),
        (f"trace dpll {' '.join(PIGEONS)} false --timeout 0.05", "no answer within"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_input_gets_one_message(wumpus, line, message):
    code, out, err = wumpus(f"logic {line}")
    assert (code, err.count("error:")) == (2, 1) and message in err
    # Chaining runs out of time while it reads the rules, before its first step.
    is_stopped = message in ("Raise --max-clauses", "no answer within") and "ward" not in line
    assert out.endswith("follows is left open\n") if is_stopped else out == ""


def test_the_prompt_traces_its_sentences(wumpus, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("trace forward A\ntrace A\n"))
    _, out, err = wumpus("logic repl A")
    assert out == "A is a fact\nA follows\n" and "write it as: trace tt|" in err


@pytest.mark.parametrize(
    ("sentence", "status", "verdict", "model", "counterexample"),
    [
        ("A|~A", "valid", "entailed", {"A": False}, None),
        ("~A", "satisfiable", "unknown", {"A": False}, {"A": True}),
        ("false", "unsatisfiable", "contradicted", None, {}),
    ],
)
def test_a_sentence_alone_is_classified(wumpus, data, sentence, status, verdict, model, counterexample):
    assert f" is {status}" in wumpus(f"logic ask {sentence}").out
    result = data(f"ask {sentence}")
    assert (result["status"], result["verdict"], result["entailed"]) == (status, verdict, status == "valid")
    assert (result["model"], result["counterexample"]) == (model, counterexample)


def test_a_table_has_the_unused_variables_of_a_dimacs_file(wumpus, data):
    Path("a.cnf").write_text("p cnf 3 1\n1 -2 0\n")
    result = data("table a.cnf")
    assert result["atoms"] == ["x1", "x2", "x3"]
    assert [row["sentences"] for row in result["rows"]] == [
        [a or not b] for a, b, _ in product((0, 1), repeat=3)
    ]
    Path("a.cnf").write_text("p cnf 9000000000 1\n1 0\n")
    assert "this one has 9,000,000,000" in wumpus("logic table a.cnf").err


@pytest.mark.parametrize(
    ("line", "part"),
    [
        ("table A|B --format markdown", r"| `A` | `B` | `A \| B` |"),
        ("table A|B --format latex", r"F & T & T \\"),
        ("cnf A->B --minimal --format markdown", "- Minimal DNF: "),
        ("cnf A->B --format latex", r"\item[{CNF:}] $\neg \textit{A} \lor \textit{B}$"),
        ("trace backward A A --format dot", "digraph chaining"),
    ],
)
def test_work_comes_in_the_format_asked_for(wumpus, line, part):
    assert part in wumpus(f"logic {line}").out


@pytest.mark.parametrize(
    ("sentence", "start"),
    [
        ("A|~A", "yes: A | ~A follows.\n"),
        ("A&~A", "no: A & ~A does not follow. It is false in every model.\ncounterexample: ~A\n"),
        ("false", "no: the sentences do not clash.\n"),
    ],
)
def test_a_sentence_alone_is_first_answered_as_any_query_is(wumpus, sentence, start):
    assert wumpus(f"logic ask {sentence}").out.startswith(start)


LOOP = "P(F(x))->P(x) Q(x)->P(F(x)) P(A) Q(B) P(B)"


def test_a_depth_first_search_that_loops_shows_its_steps_so_far(wumpus):
    code, out, err = wumpus(f"logic trace backward {LOOP} --depth-first --max-steps 3")
    assert out.splitlines()[2:] == ["    goal P(F(B))", "Whether P(B) follows is left open"]
    assert code == 2 and "after 3 steps" in err and "Raise --max-steps" in err
    data = json.loads(wumpus(f"logic trace backward {LOOP} --depth-first --json").out)
    assert (data["finished"], data["entailed"], len(data["steps"])) == (False, None, 200)
    assert wumpus(f"logic trace backward {LOOP}").out.endswith("P(B) follows\n")


def test_an_option_is_refused_where_it_would_do_nothing(wumpus):
    assert "--depth-first does not apply to forward" in wumpus("logic trace forward A A --depth-first").err
    assert "limit of --depth-first" in wumpus("logic trace backward A A --max-steps 5").err


def test_dnf_converts_the_sentences_together_and_a_table_can_show_parts(wumpus):
    assert json.loads(wumpus("logic dnf A|B ~A --json").out)["dnf"] == "B & ~A"
    assert json.loads(wumpus("logic table ~A|B --subformulas --json").out)["sentences"] == ["~A", "~A | B"]
