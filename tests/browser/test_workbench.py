"""The logic workbench, as a student uses it."""

from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

HEADING = "# Workbench file, version 2\n"
PIGEONS = [" | ".join(f"P{p}_{h}" for h in range(13)) for p in range(14)] + [
    f"~P{p}_{h} | ~P{q}_{h}" for h in range(13) for p in range(14) for q in range(p)
]


@pytest.fixture
def page(visit, serve):
    page = visit(serve("logic"), permissions=["clipboard-read", "clipboard-write"])
    expect(page.locator(".verdict")).to_have_text("¬Match follows.")
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def press_until(keys, key, arrived):
    assert any(keys.press(key) or arrived() for _ in range(20))


def test_the_keyboard_alone_mends_a_fault_and_builds_a_proof_that_a_reload_keeps(page):
    keys, lines = page.keyboard, page.locator(".refutation li button")
    for key, text in ("s", "A -> B\nA ^ A"), ("q", "B"):
        keys.press(key)
        keys.press("Control+a")
        keys.type(text)
        keys.press("Escape")
    expect(page.locator(".faulty mark")).to_have_text("^")
    keys.press("s")
    keys.press("Control+End")
    for _ in " ^ A":
        keys.press("Backspace")
    keys.press("Control+Enter")
    expect(page.locator(".verdict")).to_have_text("B follows.")
    lines.nth(3).focus()
    expect(page.locator(".node[data-lit=premise] text")).to_have_text(["1. ¬A ∨ B", "2. A"])
    keys.press("5")
    expect(lines).to_have_count(3)
    press_until(keys, "Tab", lambda: lines.first.evaluate("line => line === document.activeElement"))
    for key in "Enter", "ArrowDown", "Enter":
        keys.press(key)
    expect(lines.last).to_have_text("4Bresolve 1, 2 on A")
    expect(lines.last).to_be_focused()
    press(page, "Hint")
    expect(page.locator(".advice")).to_have_text("Try clauses 3 and 4.")
    lines.nth(2).click()
    lines.nth(3).click()
    expect(page.locator(".verdict")).to_contain_text("B is proved")
    press(page, "LaTeX")
    assert r"\begin{enumerate}" in page.evaluate("navigator.clipboard.readText()")
    press(page, "Link")
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    page.reload()
    expect(lines).to_have_count(5)


def test_files_and_links_stay_text_and_every_view_fits_a_phone(page, tmp_path):
    markup = '"<img src=x onerror=alert(1)>"'
    (file := tmp_path / "mine.kb").write_text(f"{markup} ⇒ B\r\n{markup}\r\n", "utf-16")
    page.set_viewport_size({"width": 340, "height": 700})
    page.get_by_label("Open", exact=True).set_input_files(file)
    expect(page.locator(".verdict")).to_have_text("The sentences do not clash.")
    with page.expect_download() as saved:
        press(page, "Save")
    assert Path(saved.value.path()).read_text("utf-8") == f"{markup} ⇒ B\n{markup}\n{HEADING}"
    page.get_by_label("Query").fill("B")
    for view in "Verdict", "Truth table", "CNF", "Prove it yourself", "Step by step":
        press(page, view)
        expect(page.locator(".work:not(.stale)")).to_contain_text("<img src=x")
        assert page.evaluate("document.documentElement.scrollWidth") <= 340
    press(page, "Next")
    expect(page.locator(".unit:visible")).to_have_count(2)
    work = {"sentences": "A", "query": "A", "view": "grade", "method": "toString"}
    page.goto(page.url.split("#")[0] + "#" + urlencode(work | {"proof": "1. A\n2. ~A\n3. A  (1, 2)"}))
    expect(page.locator(".verdict")).to_contain_text("Step 3 is wrong")
    expect(page.locator("img")).to_have_count(0)


def test_a_refusal_is_shown_names_keep_their_case_and_a_file_keeps_the_query(page):
    page.get_by_label("Examples").select_option("First-order: every keeper")
    press(page, "Truth table")
    expect(page.locator(".verdict")).to_contain_text("a truth table is for propositional logic only")
    press(page, "Verdict")
    text = "rain -> Wet\nRain\n# Query: Wet\n"
    file = {"name": "mine.kb", "mimeType": "text/plain", "buffer": text.replace("\n", "\r\n").encode()}
    page.get_by_label("Open", exact=True).set_input_files(file)
    expect(page.locator(".verdict")).to_contain_text("rain and Rain differ only in case")
    with page.expect_download() as saved:
        press(page, "Save")
    assert Path(saved.value.path()).read_text("utf-8") == text.replace("# Query", f"{HEADING}# Query")


def test_a_long_question_is_stopped_and_the_cave_is_a_link_away(page):
    page.evaluate("work => { location.hash = work }", urlencode({"sentences": "\n".join(PIGEONS)}))
    press(page, "Stop")
    expect(page.locator(".status")).to_have_text("Stopped.")
    page.get_by_label("Examples").select_option("First-order: every keeper")
    expect(page.locator(".verdict")).to_have_text("∃y Trusts(y, Mia) follows.")
    page.get_by_role("link", name="Cave").click()
    expect(page.locator(".stage")).to_be_visible()
    page.get_by_role("link", name="Logic").click()
    expect(page.locator(".verdict")).to_have_text("∃y Trusts(y, Mia) follows.")


def test_each_hint_fills_in_one_step_of_the_sudoku_and_a_reload_keeps_the_place(page):
    page.get_by_label("Examples").select_option("Sorts: a small sudoku")
    press(page, "Explain")
    cells, filled = page.locator(".grids td + td"), page.locator(".grids td + td code")
    expect(filled).to_have_text(["1", "2", "3", "4"])
    press(page, "Hint")
    expect(page.locator(".hint li").first).to_contain_text("5. ")
    expect(page.locator(".explained .outline")).to_have_count(5)
    page.reload()
    expect(page.locator(".explained .outline")).to_have_count(5)
    press(page, "All")
    expect(cells).to_have_text(list("1243342143122134"))
    press(page, "CNF")
    expect(page.locator(".verdict")).to_contain_text("cannot take a problem with sorts")
    press(page, "Models")
    expect(page.locator(".verdict")).to_have_text("1 model.")


def test_a_derivation_is_checked_as_it_is_typed_and_a_hint_goes_on_from_it(page):
    page.get_by_label("Sentences", exact=True).and_(page.locator("textarea")).fill("A & B")
    page.get_by_label("Query", exact=True).fill("B & A")
    press(page, "Grade a proof")
    proof = page.get_by_label("Your proof")
    proof.fill("1. A & B   PR\n2. C   &E 1")
    expect(page.locator(".faulty")).to_contain_text("2. C")
    proof.fill("1. A & B   PR\n2. B   &E 1")
    expect(page.locator(".verdict")).to_contain_text("Unfinished")
    press(page, "Hint")
    expect(page.locator(".work")).to_contain_text("Hint: write A, by ∧E 1.")
