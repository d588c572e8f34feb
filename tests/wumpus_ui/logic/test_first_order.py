import io
import json
import sys
from pathlib import Path

import pytest

from kb.fol import decision

ENDLESS = "forall x. exists y. Less(x, y)\n~Less(x, x)\nLess(x, y) & Less(y, z) -> Less(x, z)\n"


@pytest.fixture(autouse=True)
def files(folder):
    Path("men.kb").write_text("Socrates != Zeus\nforall x. Man(x) -> Mortal(x)\nMan(Socrates)\n")
    Path("plain.kb").write_text("Man(x) -> Mortal(x)  # for all x. Really\nMan(Socrates)\n")


def test_a_quantifier_a_variable_or_the_flag_makes_the_input_first_order(wumpus):
    yes = (0, "yes: Mortal(Socrates) follows.\n", "")
    assert wumpus("logic ask men.kb Mortal(Socrates)") == yes
    assert wumpus("logic ask plain.kb --first-order Mortal(Socrates)") == yes
    assert wumpus("logic ask plain.kb", "∃x Mortal(x)").out.startswith("yes")
    assert wumpus("logic ask men.kb -Mortal(Zeus) -Man(Zeus)").out == "yes: ~Man(Zeus) follows.\n"
    assert wumpus("logic ask", "exists x.Rain", "Rain").out == "yes: Rain follows.\n"
    assert wumpus("logic ask plain.kb Mortal(Socrates)") == yes
    assert wumpus("logic ask Loves(x,Mother(x)) Loves(Ann,Mother(Ann))").out.startswith("yes")


@pytest.mark.parametrize("command", ["ask", "prove", "why"])
def test_a_no_comes_with_a_model(wumpus, command):
    code, out, _ = wumpus(f"logic {command} men.kb Mortal(Zeus)")
    assert code == 0 and out.startswith("no: Mortal(Zeus) does not follow.") and "A world of 2 things" in out
    data = json.loads(wumpus(f"logic {command} men.kb Mortal(Zeus) --json").out)
    model = data["counterexample"]
    assert (data["entailed"], data["verdict"], data["saturated"]) == (False, "unknown", False)
    assert model["relations"]["Mortal"] == [[model["constants"]["Socrates"]]]


def test_a_no_without_a_finite_model_says_that_the_clauses_are_saturated(wumpus, monkeypatch):
    monkeypatch.setattr(decision, "DETAIL", 1000)
    code, out, _ = wumpus("logic ask", "∀x S(x) != Zero", "S(x) = S(y) -> x = y", "Rain")
    assert code == 0 and out.startswith("no: Rain does not follow.") and "saturated" in out


def test_proofs_reasons_answers_stages_and_traces(wumpus):
    assert "{x/Socrates}" in wumpus("logic prove men.kb Mortal(Socrates)").out
    assert json.loads(wumpus("logic why men.kb Mortal(Socrates) --json").out)["sentences"] == [
        "forall x. (Man(x) -> Mortal(x))",
        "Man(Socrates)",
    ]
    assert wumpus("logic find plain.kb Mortal(x)") == (0, "x = Socrates\n", "")
    data = json.loads(wumpus("logic find N(Zero) N(x)->N(S(x)) N(y) --limit 2 --json").out)
    assert (data["answers"], data["complete"]) == ([{"y": "Zero"}, {"y": "S(Zero)"}], False)
    data = json.loads(wumpus("logic cnf --json", "∃x P(x)", "∃x Q(x)").out)
    assert [each["cnf"] for each in data["sentences"]] == ["P(Sk1)", "Q(Sk2)"]
    for method in "forward", "backward":
        data = json.loads(wumpus(f"logic trace {method} plain.kb Mortal(x) --first-order --json").out)
        assert data["answers"] == [{"x": "Socrates"}]
    assert wumpus("logic ask", "∀x P(x) → ∃x P(x)").out.endswith(" is valid.\n")


def test_inconsistent_sentences_and_misspelt_symbols_get_a_warning(wumpus):
    assert "These clash:\n  Socrates != Zeus\n" in wumpus("logic ask men.kb Zeus=Socrates Man(Socrates)").err
    assert "no sentence mentions Sokrates" in wumpus("logic ask men.kb Mortal(Sokrates)").err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("count men.kb", "logic count is for propositional logic, or"),
        ("table A --first-order", "logic table is for propositional logic only"),
        ("trace dpll men.kb", "trace dpll is for propositional logic only"),
        ("cnf men.kb --output men.cnf", "--output is for propositional logic only"),
        ("trace forward A A --limit 2", "--limit is for a first-order query"),
        ("ask men.kb Mortal(x)", "<query>:1:8: x is a variable"),
        ("ask men.kb Man(A,B) Rain", "<sentence 2>:1:1: Man is a predicate of 2 arguments"),
        ("ask A=B Rain", "choose first-order logic"),
        ("ask men.kb missing.kb Rain", "missing.kb: no such file"),
        ("find men.kb Mortal(Zeus)", "no variable to find"),
        ("find N(Zero) N(x)->N(S(x)) N(y) --timeout 0.2", "--limit"),
        ("ask endless.kb Rain --timeout 0.0001", "no answer within"),
    ],
)
def test_bad_input_and_time_outs_are_never_answers(wumpus, line, message):
    Path("endless.kb").write_text(ENDLESS)
    code, out, err = wumpus(f"logic {line}")
    assert (code, out) == (2, "") and message in err


def test_the_prompt_turns_first_order_when_it_is_told_a_quantifier(wumpus, monkeypatch):
    lines = "tell Man(Plato)", "ask ∃x Man(x)", "count", "load men.kb", "retract 4", "find Mortal(x)", "count"
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines)))
    _, out, err = wumpus("logic repl")
    assert out.splitlines() == [
        "1. Man(Plato)",
        "yes: exists x. Man(x) follows.",
        "1 model",
        "The KB has 4 sentences.",
        "retracted Man(Socrates)",
        "x = Plato",
    ]
    assert "first-order from here on" in err and "count is for propositional logic, or" in err


def test_a_capital_that_may_be_meant_as_a_variable_is_refused_until_the_names_are_stated(wumpus):
    problem = "man(X) -> mortal(X)", "man(bob)", "mortal(bob)"
    assert "X is a variable in Prolog" in wumpus("logic ask", *problem).err
    assert wumpus("logic ask --names prolog", *problem) == (0, "yes: mortal(bob) follows.\n", "")
    assert wumpus("logic ask", "names prolog", *problem).out.startswith("yes")
    assert "already read as logic" in wumpus("logic ask --names logic", "names prolog", *problem).err


def test_the_answer_says_which_letters_were_taken_for_variables(wumpus):
    problem = "Parent(p, c) -> Child(c, p)", "Parent(Ada, Ben)", "Child(Ben, Ada)"
    note = 'c, p are read as "for all".'
    assert wumpus("logic ask", *problem).out.splitlines() == ["yes: Child(Ben, Ada) follows.", note]
    _, out, err = wumpus("logic ask --json", *problem)
    assert json.loads(out)["for_all"] == ["c", "p"] and note in err


@pytest.mark.parametrize("sign", ["⊨", "|=", "⊢", "|-", r"\models"])
def test_a_sequent_holds_sentences_and_their_query(wumpus, sign):
    assert wumpus("logic ask", f"B1,1 -> P1,2, B1,1 {sign} P1,2").out == "yes: P1,2 follows.\n"
    assert wumpus("logic ask", f"{{∀x,y R(x, y), Q(A)}} {sign} R(A, A)").out == "yes: R(A, A) follows.\n"
    Path("argument.kb").write_text(f"A -> B\nB {sign} A\n", "utf-8")
    assert wumpus("logic ask argument.kb").out.startswith("no: A does not follow")
    assert "argument.kb:2:3: this sign comes before a query" in wumpus("logic ask argument.kb B").err
