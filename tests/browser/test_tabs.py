"""Two tabs on one game, and reloading."""

from playwright.sync_api import expect

from tests.browser.steps import BY_HAND, TEXTBOOK, button, caption, expect_step, press


def test_a_stale_tab_plays_nothing_and_catches_up_with_a_move_or_a_new_game(visit, serve):
    address = serve(*BY_HAND)
    stale, fresh = visit(address), visit(address)
    press(fresh, "ArrowRight")
    expect_step(fresh, 1)
    button(stale, "Go east").evaluate("east => { east.click(); east.click(); }")  # each would reach the pit
    expect(stale.get_by_role("alert")).to_contain_text("not played")
    expect_step(stale, 1)
    press(stale, "ArrowUp")
    expect(caption(stale)).to_contain_text("Step 2 left")
    expect(stale.get_by_role("alert")).to_have_count(0)

    for page in fresh, stale:
        press(page, "e")
        with page.expect_navigation():
            button(page, "Play").click()
        expect_step(page, 0)
    expect(stale.get_by_role("alert")).to_contain_text("not done: a new game was begun in another tab")


def test_a_served_replay_shows_its_length_and_a_reload_keeps_the_step(visit, write_page, serve, tmp_path):
    saved = visit(write_page(*TEXTBOOK, "--record", str(tmp_path / "game.json")))
    served = visit(serve("replay", str(tmp_path / "game.json")))
    expect(served.locator(".position")).to_have_text(saved.locator(".position").inner_text())
    for page in saved, served:
        page.get_by_label("Timeline").fill("9")
        expect(caption(page)).to_contain_text("Step 9")
        button(page, "Step back").click()
        page.reload()
        expect(caption(page)).to_contain_text("Step 8")
