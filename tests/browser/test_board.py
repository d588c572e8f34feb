"""The cave as the agent knows it, and the reason behind each room."""

from playwright.sync_api import expect

from benchmarks.large import large_cave
from tests.browser.steps import (
    ORIGINAL,
    TEXTBOOK,
    button,
    caption,
    choose,
    panel,
    pictures,
    press,
    room,
)
from wumpus.formats import format_cave


def test_a_proven_pit_shows_its_proof_and_lights_its_percepts(visit, either):
    page = visit(either(*TEXTBOOK))
    press(page, "End")
    expect(pictures(room(page, 3, 1), "pit")).to_have_count(1)
    choose(page, 3, 1)
    why = panel(page, "Why")
    expect(why).to_contain_text("(3,1) proven pit")
    expect(why).to_contain_text("a breeze in (2,1)")
    expect(why.get_by_role("row").last).to_contain_text("false")
    expect(page.locator('.lights [href="#lit"][transform="translate(200 -100)"]')).to_have_count(1)
    press(page, "Home")
    expect(why).to_contain_text("(3,1) unknown")


def test_an_unknown_room_shows_a_safe_world_and_an_unsafe_one(visit, write_page):
    page = visit(write_page(*TEXTBOOK))
    press(page, "n")  # a breeze in (2,1): the pit is in (2,2) or (3,1)
    expect(pictures(room(page, 2, 2), "doubt")).to_have_count(1)
    choose(page, 2, 2)
    safe, unsafe = panel(page, "Why").get_by_role("figure").all()
    expect(safe.get_by_text("Pits:")).to_have_text("Pits: (3,1)")
    expect(pictures(unsafe.locator('[data-room="2,2"]'), "pit")).to_have_count(1)


def test_both_worlds_of_a_room_in_the_fog_explain_the_breeze(visit, write_page):
    page = visit(write_page(*TEXTBOOK))
    press(page, "n")
    choose(page, 4, 4)
    safe, unsafe = panel(page, "Why").get_by_text("Pits:").all_inner_texts()
    assert "(2,2)" in safe or "(3,1)" in safe
    assert set(unsafe.split()) == {*safe.split(), "(4,4)"}


def test_the_keyboard_chooses_a_room(visit, write_page):
    page = visit(write_page(*TEXTBOOK))
    press(page, "ArrowUp", "Shift+ArrowUp", "ArrowLeft")  # the agent's room, the one above, the wall
    expect(panel(page, "Why")).to_contain_text("(1,2) proven safe")
    press(page, "Escape")
    expect(panel(page, "Why")).to_contain_text("Latest conclusions")


def test_the_switches_reveal_the_cave_and_the_textbooks_odds(visit, write_page):
    page = visit(write_page(*TEXTBOOK))
    press(page, "n")
    expect(pictures(room(page, 1, 3), "mist")).to_have_count(1)
    page.get_by_label("True cave").check()
    page.get_by_label("Probabilities").check()
    expect(pictures(room(page, 1, 3), "hidden-wumpus")).to_have_count(1)
    expect(pictures(room(page, 2, 3), "gold")).to_have_count(1)
    expect(room(page, 2, 2)).to_have_text("P 56%")  # 0.2 / (1 - 0.8 * 0.8)


def test_the_trail_lies_behind_the_agent_and_the_route_ahead(visit, write_page):
    page = visit(write_page(*TEXTBOOK))
    press(page, "n", "n")  # it has walked to (2,1), and turns back for (1,2)
    expect(page.locator(".grid .trail")).to_have_attribute("d", "M100 -100h100")
    expect(page.locator(".grid .route")).to_have_attribute("d", "M200 -100L100 -100L100 -200")
    press(page, "n", "n")
    expect(page.locator(".grid .route")).to_have_attribute("d", "M100 -100L100 -200")


def test_scrubbing_back_gives_the_picture_that_stepping_gave(visit, write_page):
    page = visit(write_page(*ORIGINAL))
    tiles = "(rooms) => rooms.map((room) => room.outerHTML).sort()"
    expect(room(page, 1, 1)).to_be_visible()
    at_first = page.locator(".grid .room").evaluate_all(tiles)
    press(page, "End")
    expect(pictures(room(page, 3, 8), "dead-wumpus")).to_have_count(1)
    press(page, "Home")
    expect(pictures(room(page, 3, 8), "mist")).to_have_count(1)
    assert page.locator(".grid .room").evaluate_all(tiles) == at_first


def test_a_large_cave_draws_only_what_is_in_view_and_pans_zooms_and_follows(visit, write_page, tmp_path):
    (tmp_path / "large.txt").write_text(format_cave(large_cave(24)), "utf-8")
    page = visit(write_page("file", str(tmp_path / "large.txt")))
    expect(room(page, 1, 1)).to_be_visible()
    press(page, "End")
    expect(caption(page)).to_contain_text("Game over")
    assert page.locator(".grid .room").count() < 200
    assert page.locator(".list").get_by_role("listitem").count() < 40

    press(page, "Home")
    page.mouse.move(500, 150)
    page.mouse.down()
    page.mouse.move(100, 550, steps=3)
    page.mouse.up()
    expect(room(page, 15, 15)).to_be_visible()
    expect(room(page, 1, 1)).to_have_count(0)
    button(page, "Follow the agent").click()
    expect(room(page, 1, 1)).to_be_visible()

    press(page, "End")
    button(page, "Show the whole cave").click()
    expect(page.locator(".grid .room")).to_have_count(0)
    expect(page.locator(".grid .shape-pit")).to_be_visible()
    page.mouse.move(500, 130)
    page.mouse.wheel(0, -500)
    expect(room(page, 22, 22)).to_be_visible()
