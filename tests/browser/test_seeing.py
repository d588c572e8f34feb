"""Nothing that a reader or a player needs is cut off, out of reach or off the screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import BY_HAND, ORIGINAL, PHONE, caption, choose, panel, press

CUT_OFF = """boxes => boxes
    .filter(box => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1)
    .map(box => box.textContent)"""


def test_long_sentences_wrap_and_the_newest_is_in_view(visit, write_page):
    page = visit(write_page(*ORIGINAL))
    for step in "60", "20":
        page.get_by_label("Timeline").fill(step)
        assert page.locator(".sentence, .log button, .caption p").evaluate_all(CUT_OFF) == []
        assert page.locator(".list").evaluate_all("all => all.every(e => e.scrollWidth <= e.clientWidth)")
        expect(page.locator(".sentence").last).to_be_in_viewport(ratio=0.9)
        expect(page.locator(".log [aria-current]")).to_be_in_viewport(ratio=0.9)


def test_the_keyboard_scrolls_a_long_proof(visit, write_page):
    page = visit(write_page(*ORIGINAL), viewport={"width": 1280, "height": 540})
    page.get_by_label("Timeline").fill("60")
    choose(page, 1, 2)
    panel(page, "Why").get_by_label("Explanation", exact=True).focus()
    last = panel(page, "Why").locator(".explanation > :last-child")
    expect(last).not_to_be_in_viewport(ratio=1)
    press(page, "ArrowDown", "PageDown", "End")
    expect(last).to_be_in_viewport()
    assert page.locator(".explanation").evaluate("box => box.scrollTop") > 0
    expect(caption(page)).to_contain_text("Step 60")


@pytest.mark.parametrize(
    ("game", "needed"),
    [
        (BY_HAND, '[aria-label="Follow the agent"]'),
        (("pacman", "play", "small", "--agent", "human"), ".maze-score"),
        (("capture", "play", "--red", "human", "--seed", "3"), ".scoreboard"),
        (("pommerman", "play", "human", "random", "random", "random"), ".field"),
    ],
    ids=["cave", "pacman", "capture", "pommerman"],
)
def test_a_small_phone_shows_the_board_and_the_move_buttons_together(visit, serve, game, needed):
    page = visit(serve(*game), **PHONE)
    moves = page.get_by_role("group", name="Your move")
    for width, height in (320, 568), (375, 667), (375, 812):
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator(needed)).to_be_in_viewport(ratio=1)
        expect(moves).to_be_in_viewport(ratio=1)
        pad, transport = moves.bounding_box(), page.locator(".transport").bounding_box()
        assert pad["y"] + pad["height"] <= transport["y"]
