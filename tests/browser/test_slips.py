"""A tap, a double click or a mistake does no more than the user meant, and the page's figures agree."""

import re

from playwright.sync_api import expect

from tests.browser.steps import BY_HAND, PHONE, ask, button, caption, choose, expect_step, panel, press, room

SHORT_PHONE = PHONE | {"viewport": {"width": 390, "height": 720}}


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def second_click(page, element):
    page.mouse.move(*middle(element))
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)


def test_a_tap_on_a_room_presses_no_button_that_scrolls_under_the_finger(visit, serve):
    page = visit(serve(*BY_HAND), **SHORT_PHONE)
    button(page, "Go east").tap()
    expect_step(page, 1)
    page.evaluate(
        "addEventListener('click', ({ target }) => (window.onGrid = !!target.closest('.grid')), true)"
    )
    page.touchscreen.tap(*middle(room(page, 1, 2)))
    expect(panel(page, "Why")).to_contain_text("(1,2) proven safe")
    assert page.evaluate("[scrollY > 0, window.onGrid]") == [True, True]
    second_click(page, button(page, "Shoot"))
    press(page, "ArrowUp")
    expect(caption(page)).to_contain_text("Step 2 left")
    expect(page.get_by_label("Percept")).to_contain_text("arrows left: 1")


def test_a_double_click_on_play_again_begins_one_game_and_plays_no_move(visit, serve):
    page = visit(serve(*BY_HAND))
    press(page, "c")
    with page.expect_navigation():
        button(page, "Play again").evaluate("again => { again.click(); again.click(); }")
    expect_step(page, 0)
    expect(page.get_by_role("alert")).to_have_count(0)
    second_click(page, button(page, "Shoot"))  # on a quick machine, the new page is there by then
    press(page, "ArrowUp")
    expect(caption(page)).to_contain_text("Step 1 left")


def test_an_error_goes_when_the_user_does_something_else(visit, serve):
    address = serve(*BY_HAND)
    page, other = visit(address), visit(address)
    errors = page.get_by_role("alert").filter(has_text=re.compile("."))
    press(other, "ArrowRight")
    expect_step(other, 1)
    for mistake, moving_on in [
        (lambda: press(page, "ArrowUp"), lambda: press(page, "b")),
        (lambda: ask(page, "P9,9"), lambda: press(page, "Escape", "n")),
        (lambda: ask(page, "P9,9"), lambda: choose(page, 1, 2)),
        (lambda: ask(page, "P9,9"), lambda: press(page, "Backspace")),
    ]:
        mistake()
        expect(errors).to_have_count(1)
        moving_on()
        expect(errors).to_have_count(0)
    button(page, "New cave").click()
    page.get_by_label("Pits").fill("99")
    button(page, "Roll").click()
    expect(errors).to_have_count(1)
    choose(page, 3, 3, within=".editor")
    expect(errors).to_have_count(0)


def test_the_score_panel_and_the_log_show_the_same_figures(visit, serve, tmp_path):
    (tmp_path / "cave.txt").write_text("2\n-.W\nAG.-\n", "utf-8")
    page = visit(serve("file", str(tmp_path / "cave.txt"), "--rules", "hcmus-2024", "--agent", "human"))
    press(page, "s", "g", "c")
    minus = "\N{MINUS SIGN}"
    expect(panel(page, "Action log").locator(".gain")).to_have_text(
        [f"{minus}100", f"{minus}10 +5,000", "+10"]
    )
    items = [f"actions{minus}10", f"arrows{minus}100", "gold+5,000", "climb+10"]
    expect(panel(page, "Score").locator("dl > div")).to_have_text(items)


def test_an_opened_or_painted_cave_gets_a_seed_that_repeats_its_game(visit, serve, write_page):
    def log(page):
        press(page, "End")
        expect(caption(page)).to_contain_text("Game over")
        return panel(page, "Action log").inner_text()

    page = visit(serve(*BY_HAND))
    subtitle = page.locator(".masthead p")
    button(page, "Open map").click()
    page.get_by_role("combobox", name="Agent").select_option("random")
    with page.expect_navigation():
        button(page, "Play").click()
    seed = re.search(r"seed (\d+)", subtitle.inner_text())[1]
    again = write_page("file", "textbook.txt", "--rules", "textbook", "--agent", "random", "--seed", seed)
    assert log(page) == log(visit(again))
    press(page, "e")
    choose(page, 4, 1, within=".editor")
    with page.expect_navigation():
        button(page, "Play").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("edited cave")
    expect(subtitle).to_contain_text("seed")
