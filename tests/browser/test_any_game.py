from playwright.sync_api import expect

from tests.browser.steps import button, caption, expect_step, press
from tests.wumpus_ui.toys import TOYS


def test_a_board_offers_the_legal_moves_to_the_mouse(visit, serve, tmp_path):
    page = visit(serve("heaps", "random:index=0", "human", "--static", tmp_path / "static", program=TOYS))
    expect(page.locator("output")).to_have_text("1,0")
    button(page, "take 2").click()
    expect(page.locator("output")).to_have_text("2,2")


def test_in_real_time_a_key_starts_the_clock_and_moves_only_its_own_person(visit, serve, tmp_path):
    page = visit(
        serve("race", "human", "random:index=1", "human", "--static", tmp_path / "static", program=TOYS)
    )
    page.wait_for_timeout(100)
    expect_step(page, 0)
    press(page, "ShiftRight")
    expect(caption(page)).to_contain_text("Game over: b won")
    expect(page.locator("output")).to_have_text("0,4,1")
