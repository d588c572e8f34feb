"""What only the live page can do: play by hand, answer queries and make caves."""

from playwright.sync_api import expect

from tests.browser.steps import (
    BY_HAND,
    PHONE,
    TEXTBOOK,
    ask,
    button,
    caption,
    choose,
    expect_step,
    overflow,
    panel,
    pictures,
    press,
    room,
)
from wumpus import Cave, load_cave


def test_a_person_wins_with_the_arrow_keys_and_the_kbs_advice(visit, serve):
    page = visit(serve(*BY_HAND))
    press(page, "ArrowUp")
    expect(page.get_by_label("Percept")).to_contain_text("(1,1) facing north")
    press(page, "ArrowUp", "ArrowRight", "ArrowRight", "ArrowUp", "ArrowUp")
    expect(page.get_by_label("Advice", exact=True)).to_contain_text("advises grab")
    assert overflow(page) == (0, 0)
    press(page, "a", *["ArrowDown"] * 3, *["ArrowLeft"] * 2, "c")
    expect(caption(page)).to_contain_text("Game over")
    expect(panel(page, "Score").locator(".total")).to_have_text("986")  # 1000, less 14 actions
    expect(page.locator(".ending.won")).to_have_text("You won! Score 986")


def test_a_person_who_walks_into_a_pit_sees_it(visit, serve):
    page = visit(serve(*BY_HAND))
    press(page, "ArrowRight", "ArrowRight", "ArrowRight")
    expect(caption(page)).to_contain_text("Game over")
    expect(pictures(room(page, 3, 1), "hidden-pit")).to_have_count(1)
    expect_step(page, 2)


def test_a_phone_plays_and_explains_by_touch(visit, serve):
    page = visit(serve(*BY_HAND), **PHONE)
    button(page, "Go east").tap()
    expect(page.get_by_label("Percept").locator(".sensed")).to_have_text("breeze")
    room(page, 2, 2).tap()
    expect(panel(page, "Why").get_by_role("figure")).to_have_count(2)
    expect(panel(page, "Why").get_by_role("figure").first).to_be_in_viewport()
    expect(button(page, "STEP")).to_be_in_viewport()
    assert overflow(page)[0] == 0


def test_a_query_is_answered_as_of_the_step_on_show(visit, serve):
    page = visit(serve(*TEXTBOOK))
    ask(page, "P2,2 | P3,1")
    expect(panel(page, "Why").locator(".verdict")).to_have_text("unknown")
    expect(panel(page, "Why").get_by_role("figure")).to_have_count(2)
    button(page, "STEP").click()
    expect_step(page, 1)
    button(page, "Ask").click()
    expect(panel(page, "Why").locator(".verdict")).to_have_text("entailed")
    expect(panel(page, "Why")).to_contain_text("a breeze in (2,1)")
    ask(page, "P1,2")
    expect(panel(page, "Why").locator(".verdict")).to_have_text("contradicted")


def test_typing_a_bad_query_plays_no_move_and_shows_the_mistake_as_text(visit, serve):
    page = visit(serve(*BY_HAND))
    press(page, "/")
    page.keyboard.type("<img src=x> cans\n")
    error = panel(page, "Ask the KB").get_by_role("alert")
    expect(error).to_contain_text("<img src=x> cans")
    expect(error).to_contain_text("^")
    press(page, "Escape", "ArrowRight")
    expect(caption(page)).to_contain_text("Step 1 forward")


def test_an_edited_cave_is_downloaded_and_played(visit, serve):
    page = visit(serve(*TEXTBOOK))
    button(page, "New cave").click()
    button(page, "Clear").click()
    page.get_by_label("Width").fill("5")
    page.get_by_label("Height").fill("5")
    button(page, "Wumpus").click()
    choose(page, 5, 5, within=".editor")
    button(page, "Gold").click()
    page.get_by_label("The cave to edit").focus()
    press(page, "ArrowLeft", "Enter")
    with page.expect_download() as download:
        button(page, "Download map").click()
    assert load_cave(download.value.path()) == Cave(5, 5, wumpuses=[(5, 5)], gold=[(4, 5)])

    page.get_by_role("combobox", name="Agent").select_option("human")
    button(page, "Play").click()
    expect(button(page, "Shoot")).to_be_visible()
    press(page, "v")
    expect(pictures(room(page, 5, 5), "hidden-wumpus")).to_have_count(1)


def test_rolling_gives_the_counts_asked_for_or_says_why_not(visit, serve):
    page = visit(serve(*TEXTBOOK))
    press(page, "e")
    page.get_by_label("Solvable").uncheck()
    page.get_by_label("Pits").fill("99")
    button(page, "Roll").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("Ask for fewer")
    page.get_by_label("Pits").fill("5")
    button(page, "Roll").click()
    expect(pictures(page.locator(".editor .grid"), "pit")).to_have_count(5)
    expect(page.get_by_role("dialog").get_by_role("alert")).to_have_count(0)


def test_a_tab_left_behind_by_a_new_game_says_so(visit, serve):
    address = serve(*TEXTBOOK)
    old, new = visit(address), visit(address)
    press(new, "e")
    with new.expect_navigation():
        button(new, "Play").click()
    button(old, "RUN ALL").click()
    expect(old.get_by_role("alert")).to_contain_text("another tab")
    expect(button(old, "RUN ALL")).to_have_attribute("aria-pressed", "false")


def test_a_replayed_recording_takes_queries_but_has_no_editor(visit, write_page, serve, tmp_path):
    write_page(*TEXTBOOK, "--record", str(tmp_path / "game.json"))
    page = visit(serve("replay", str(tmp_path / "game.json")))
    press(page, "End")
    expect(caption(page)).to_contain_text("Game over")
    ask(page, "W1,3")
    expect(panel(page, "Why").locator(".verdict")).to_have_text("entailed")
    expect(button(page, "New cave")).to_have_count(0)
