"""Tables and a closed world, in the commands, at the prompt and on the workbench."""

import io
import sys
from base64 import b64encode
from pathlib import Path

from kb import FolKB
from wumpus_ui.logic.workbench.session import WorkbenchSession

PARENTS = "parent,child\nAnn,Bob\nAnn,Cy\n"
SIBLINGS = "Parent(z, x) & Parent(z, y) & x != y -> Sibling(x, y)"


def test_the_options_give_what_the_open_world_does_not(wumpus):
    Path("Parent.csv").write_text(PARENTS)
    Path("rules.kb").write_text(SIBLINGS)
    options = "", "--unique-names", "--closed-world"
    for query, words in ("Sibling(Bob,Cy)", "no yes yes"), ("~Sibling(Ann,Cy)", "no no yes"):
        said = [wumpus(f"logic ask rules.kb Parent.csv {query} {option}").out for option in options]
        assert [out.partition(":")[0] for out in said] == words.split()


def test_a_misspelt_closed_name_is_pointed_out(wumpus):
    Path("rules.kb").write_text("closed Parnet, Sibling\n" + SIBLINGS)
    warnings = wumpus("logic find rules.kb Sibling(x,y)").err
    assert "Parnet is declared closed" in warnings and "Did you mean Parent?" in warnings
    assert "Sibling is declared" not in warnings


def test_a_column_of_names_is_a_table_only_beside_predicates(wumpus):
    Path("Day.csv").write_text("Rain\nCold\n")
    assert wumpus("logic ask Day.csv Rain").out.startswith("yes")
    assert wumpus("logic find Day.csv Day(x)").out == "x = Cold\n"


def test_saved_answers_stay_text_and_can_be_read_again(wumpus):
    Path("Has.csv").write_text("who,what\nAnn Lee,=1+1\nBob,-3\n")
    assert wumpus("logic find Has.csv Has(x,y) --csv Found.csv").out == "saved 2 answers in Found.csv\n"
    assert Path("Found.csv").read_text("utf-8-sig") == "x,y\nAnn Lee,'=1+1\nBob,-3\n"
    assert wumpus("logic find Found.csv Found(x,y)").out == wumpus("logic find Has.csv Has(x,y)").out


def test_saved_answers_replace_no_input_and_no_other_table(wumpus):
    for name, text in ("Has.csv", "x,y\nAnn,Bob\n"), ("Parent.csv", PARENTS):
        Path(name).write_text(text)
        assert wumpus(f"logic find Has.csv Has(x,y) --csv {name}").code == 2
        assert Path(name).read_text() == text


def test_the_prompt_saves_a_table_and_its_closed_world(wumpus, monkeypatch):
    Path("Parent.csv").write_text(PARENTS)
    monkeypatch.setattr(
        sys, "stdin", io.StringIO(f"load Parent.csv\ntell {SIBLINGS}\nsave Parent.csv\nsave all.kb")
    )
    wumpus("logic repl --closed-world")
    assert FolKB.load("all.kb").ask("Sibling(Bob, Cy) & ~Parent(Bob, Cy)")
    assert Path("Parent.csv").read_text() == PARENTS


def test_the_workbench_opens_a_table_as_facts_and_takes_declarations():
    session, file = WorkbenchSession(), {"name": "Parent.csv", "base64": b64encode(PARENTS.encode()).decode()}
    text = session.open(file)["text"]
    assert text == "logic first-order\nParent(Ann, Bob)\nParent(Ann, Cy)\n"
    assert session.open(file | {"proof": True})["text"] == PARENTS
    request = {"query": "~Parent(Bob, Cy)", "logic": "auto", "view": "ask", "seconds": 10}
    replies = [
        session.view(request | {"sentences": text + line}) for line in ("closed Parent", "closed Parnet")
    ]
    assert ["does not follow" in str(reply) for reply in replies] == [False, True]
    assert "Parnet is declared closed" in replies[1]["warnings"][0]
