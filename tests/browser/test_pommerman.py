from playwright.sync_api import expect

from tests.browser.steps import PHONE, button, caption, expect_step, overflow, panel, pictures, press

STILL = "do-nothing"
WATCHED = "pommerman", "play", "rule-based", "random", "random", "random", "--seed", "1"


def field(page, words):
    return page.get_by_role("img", name=words)


def test_a_game_shows_its_reasons_and_its_winner_and_no_hidden_power_up(visit, either):
    page = visit(either(*WATCHED))
    expect(pictures(page.locator(".field"), "wood")).to_have_count(20)
    expect(page.locator(".field .tiles use")).to_have_count(40)  # the wood and the walls
    button(page, "STEP").click()
    expect(panel(page, "Agent 1")).to_contain_text("Chosen at random")
    press(page, "End")
    expect(caption(page)).to_contain_text("Game over: agent 0 won")
    expect(panel(page, "Agent 0")).to_contain_text("Winner")
    expect(page.locator(".field .bomber")).to_have_count(1)
    assert overflow(page) == (0, 0)


def test_two_people_share_the_keyboard_and_one_runs_on_a_held_key(visit, serve):
    page = visit(serve("pommerman", "play", "human", STILL, "human", STILL, "--mode", "team"))
    page.keyboard.down("ArrowRight")
    press(page, "ShiftRight", "w")
    expect(field(page, "agent 0 at 3,1")).to_be_visible()
    page.keyboard.up("ArrowRight")
    press(page, "Space")
    expect(panel(page, "Agent 0")).to_contain_text("Ammo 0")
    page.get_by_label("Timeline").fill("2")
    expect(field(page, "agent 2 at 9,8; agent 3 at 9,1; a bomb at 9,9 with 8 to go")).to_be_visible()


def test_a_person_plays_in_the_fog_on_a_phone(visit, serve):
    page = visit(serve("pommerman", "play", "human", STILL, STILL, STILL, "--vision", "1"), **PHONE)
    expect_step(page, 0)
    expect(pictures(page.locator(".field"), "fog")).to_have_count(121 - 9)
    expect(button(page, "Lay a bomb")).to_be_in_viewport()
    button(page, "Go down").tap()
    expect(field(page, "agent 0 at 1,2; agent 1 out of sight")).to_be_visible()
    assert overflow(page)[0] == 0


def test_a_pause_is_shown_and_one_who_is_out_is_told_why_and_can_skip_the_rest(visit, serve):
    page = visit(serve("pommerman", "play", "human", "random", "random", "rule-based", "--seed", "1"))
    clock = page.get_by_role("status", name="Clock")
    press(page, "Space")
    expect(clock).to_be_hidden()
    press(page, "?")
    expect(page.locator(".banner")).to_contain_text("Paused")
    press(page, "Escape", "Space")
    expect(clock).to_contain_text("You are out")
    expect(panel(page, "Agent 0")).to_contain_text("caught in the blast of its own bomb")
    expect(page.locator(".field .grave").first).to_have_text("0")
    button(page, "STEP").click()
    expect(caption(page)).to_contain_text("@3")
    expect(panel(page, "Agent 3").locator("p b")).to_have_count(1)  # its action
    button(page, "Skip to the end").click()
    expect(caption(page)).to_contain_text("Game over")


def test_a_phone_pauses_with_a_button(visit, serve):
    page = visit(serve("pommerman", "play", "human", STILL, STILL, STILL), **PHONE)
    clock = page.get_by_role("status", name="Clock")
    button(page, "Go down").tap()
    expect(clock).to_be_hidden()
    expect(button(page, "Pause")).to_be_in_viewport(ratio=1)
    button(page, "Pause").tap()
    expect(clock).to_contain_text("Paused")
    button(page, "Go up").tap()
    expect(clock).to_be_hidden()


def test_one_of_two_people_who_dies_out_of_the_others_sight_is_told_why(visit, serve):
    page = visit(serve("pommerman", "play", "human", STILL, "human", STILL, "--vision", "4"))
    press(page, "Space")
    expect(panel(page, "Agent 0")).to_contain_text("caught in the blast of its own bomb")
    expect(page.locator(".field .grave")).to_have_text("0")
    expect(caption(page)).not_to_contain_text("@1")  # the second person still plays
