"""Every try at a cave can be watched, and played by hand."""

from playwright.sync_api import expect

from tests.browser.steps import ask, button, caption, expect_step, overflow, panel, pictures, press, room

THREE_TRIES = "file", "textbook.txt", "--rules", "wsu", "--tries", "3"


def expect_try(page, number):
    expect(page.locator(".masthead p")).to_contain_text(f"try {number} of")


def go_to_try(page, number):
    page.get_by_label("Try", exact=True).select_option(str(number))
    expect_try(page, number)


def test_each_try_of_a_recording_is_watched_in_any_order(visit, write_page, either, tmp_path):
    write_page(*THREE_TRIES, "--record", str(tmp_path / "game.json"))
    page = visit(either("replay", str(tmp_path / "game.json")))
    expect_try(page, 1)
    expect(button(page, "Next try")).to_be_hidden()
    go_to_try(page, 3)
    expect(pictures(room(page, 2, 3), "gold")).to_have_count(1)
    go_to_try(page, 1)
    expect_step(page, 0)
    expect(pictures(room(page, 2, 3), "gold")).to_have_count(0)
    press(page, "End")
    expect(caption(page)).to_contain_text("Game over")
    button(page, "Next try").click()
    expect_try(page, 2)
    expect_step(page, 0)


def test_a_person_plays_each_try_and_the_kb_remembers_the_fatal_pit(visit, serve):
    page = visit(serve(*THREE_TRIES, "--agent", "human"))
    expect(page.get_by_role("option", name="Try 2")).to_be_disabled()
    press(page, "ArrowRight", "ArrowRight")
    expect(caption(page)).to_contain_text("Game over")
    assert overflow(page) == (0, 0)
    button(page, "Next try").click()
    expect_try(page, 2)
    press(page, "ArrowRight")
    expect_step(page, 1)
    ask(page, "P3,1")
    expect(panel(page, "Why").locator(".verdict")).to_have_text("entailed")
    go_to_try(page, 1)
    ask(page, "P3,1")
    expect(panel(page, "Why").locator(".verdict")).to_have_text("unknown")
    go_to_try(page, 2)
    expect_step(page, 1)
