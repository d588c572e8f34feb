"""Nothing that a student does on the workbench loses work."""

from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from wumpus_ui.main import main

CHAIN = {"sentences": "A\nA -> B\nB -> C", "query": "C", "view": "build"}  # four clauses


@pytest.fixture
def bench(visit, serve):
    def bench(**work):
        page = visit(serve("logic"), permissions=["clipboard-read", "clipboard-write"])
        expect(page.locator(".verdict")).to_be_visible()
        page.evaluate("work => { location.hash = work }", urlencode(work))
        expect(box(page, "Sentences")).to_have_value(work["sentences"])
        return page

    return bench


def box(page, name):
    return page.get_by_role("textbox", name=name)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def lines(page):
    return page.locator(".work:not(.stale) .refutation li button")


def open_text(page, button, text):
    file = {"name": "mine.txt", "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_label(button, exact=True).set_input_files(file)


def test_a_saved_file_holds_all_the_work_and_the_commands_read_it_alike(bench, tmp_path, capsys):
    told, proof = "Man(x) -> Mortal(x)\nMan(Ann)\nMan(x)", "1. Man(Ann)\n\n  # Query: no\nASK"
    work = {"logic": "propositional", "view": "build", "moves": "1.3.0", "proof": proof}
    page = bench(sentences=told, query="Mortal(Ann)", **work)
    expect(lines(page)).to_have_count(5)
    with page.expect_download() as saved:
        press(page, "Save")
    (file := tmp_path / "saved.kb").write_text(text := Path(saved.value.path()).read_text("utf-8"), "utf-8")
    assert main(["logic", "ask", str(file), "Mortal(Ann)"]) == 0
    assert capsys.readouterr().out.startswith("no")

    open_text(page, "Open", f"{told}\n# Query: Mortal(Ann)\n")  # as version 1 saved it
    press(page, "Verdict")
    expect(page.locator(".verdict")).to_have_text("Mortal(Ann) follows.")
    open_text(page, "Open", text.replace("\n", "\r\n"))
    expect(lines(page).last).to_contain_text("resolve 1, 3")
    expect(box(page, "Sentences")).to_have_value(told)
    expect(page.get_by_label("Your proof")).to_have_value(proof)
    press(page, "Verdict")
    expect(page.locator(".verdict")).to_contain_text("does not follow")
    open_text(page, "Open", text.replace("version 2", "version 3"))
    expect(page.locator(".verdict")).to_contain_text("newer workbench")


def test_a_proof_outlasts_typing_and_every_loss_is_undone(bench):
    page = bench(**CHAIN, moves="1.2.0_3.5.0_4.6.0", proof="1. A")
    expect(lines(page)).to_have_count(7)
    box(page, "Sentences").fill("B -> C  # first now\nA\nA -> B")
    press(page, "Ask")
    expect(page.locator(".verdict")).to_contain_text("C is proved")
    box(page, "Query").fill("D")
    press(page, "Ask")
    expect(page.locator(".work .notice")).to_contain_text("1 step of your proof does not fit")
    lines(page).nth(0).click()
    lines(page).nth(2).click()
    press(page, "Bring back the work from before “Prove it yourself”")
    press(page, "Bring back the earlier text")
    expect(page.locator(".verdict")).to_contain_text("C is proved")
    for loss, left, remedy in (
        ("Start again", 4, "Undo"),
        ("Undo", 6, "Bring back the work from before “Undo”"),
    ):
        press(page, loss)
        expect(lines(page)).to_have_count(left)
        press(page, remedy)
        expect(page.locator(".verdict")).to_contain_text("C is proved")
    press(page, "Grade a proof")
    open_text(page, "Open a proof", "1. ~C")
    expect(box(page, "Your proof")).to_have_value("1. ~C")
    page.set_viewport_size({"width": 340, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    press(page, "Bring back the work from before “Open a proof”")
    expect(box(page, "Your proof")).to_have_value("1. A")


def test_a_reload_keeps_the_last_move_and_the_place_in_a_trace_and_a_hint_goes_on(bench):
    page = bench(**CHAIN, moves="2.3.0")
    expect(lines(page)).to_have_count(5)
    lines(page).nth(0).click()
    lines(page).nth(4).click()
    lines(page).nth(5).wait_for()
    page.reload()
    expect(lines(page)).to_have_count(6)
    press(page, "Hint")
    expect(page.locator(".advice")).to_have_text("Try clauses 4 and 6.")
    press(page, "Step by step")
    expect(page.locator(".position")).to_contain_text("1 of")
    press(page, "Next")
    press(page, "Next")
    page.reload()
    expect(page.locator(".position")).to_contain_text("3 of")


def test_an_answer_leads_to_its_proof(bench):
    page = bench(sentences="Man(Ann)\nMan(Bob)\nforall x. Man(x) -> Mortal(x)", query="Mortal(x)")
    page.get_by_role("button", name="Show the proof").nth(1).click()
    expect(page.locator(".verdict")).to_have_text("Mortal(Bob) follows.")
    expect(page.locator(".refutation")).to_contain_text("x/Bob")
    press(page, "All answers")
    expect(page.locator(".verdict")).to_contain_text("for these values")


def test_a_copied_grade_has_every_fault_and_a_symbol_goes_to_a_box_in_sight(bench):
    proof = "1. A\n2. ~A | B\n3. ~B | C\n4. C  (1, 2)\n5. A | C  (2, 3)"
    page = bench(**CHAIN | {"view": "grade", "proof": proof})
    expect(page.locator(".verdict")).to_contain_text("Step 4 is wrong")
    for form in "Markdown", "LaTeX":
        press(page, form)
        copied = page.evaluate("navigator.clipboard.readText()")
        assert (copied.count("Step 4 is wrong"), copied.count("Step 5 is wrong")) == (1, 1)
    box(page, "Sentences").press("Control+End")
    page.keyboard.type(" ")
    box(page, "Your proof").click()
    press(page, "Verdict")
    press(page, "and")
    expect(box(page, "Sentences")).to_have_value(CHAIN["sentences"] + " ∧")
    expect(page.get_by_label("Your proof")).to_have_value(proof)
    page.keyboard.press("Control+z")
    expect(box(page, "Sentences")).to_have_value(CHAIN["sentences"] + " ")
