"""What the cave page says of queries, corpses and deaths, and what it keeps from a player."""

from playwright.sync_api import expect

from benchmarks.large import large_cave
from tests.browser.steps import (
    BY_HAND,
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
from tests.browser.test_rules import by_hand
from wumpus import Cave, save_cave


def test_a_game_by_hand_explains_queries_deeds_a_corpse_and_a_death_and_is_played_again(visit, serve):
    page = visit(serve(*BY_HAND))
    why, percept = panel(page, "Why"), page.get_by_label("Percept")
    press(page, "g")
    expect(caption(page)).to_contain_text("nothing to grab")
    expect(percept).to_contain_text("gold held: 0arrows left: 1")
    press(page, "ArrowRight", "ArrowLeft", "ArrowLeft", "ArrowUp", "ArrowUp")
    expect(percept).to_contain_text("(1,2) facing north")
    ask(page, "P1,2")
    expect(why).to_contain_text("To prove ~P1,2, assume that it is false")
    ask(page, "B4,1")
    expect(why).to_contain_text("B4,1 entailed")
    for query, message in (
        ("w1,3", "Did you mean W1,3?"),
        ("P22", "Did you mean P2,2?"),
        ("Scream1,3", "there is no atom Scream1,3"),
        ("P9,9", "outside this cave"),
    ):
        ask(page, query)
        expect(panel(page, "Ask the KB").get_by_role("alert")).to_contain_text(message)
    press(page, "Escape", "s", "s")
    expect(caption(page)).to_contain_text("no arrow left")
    expect(percept).to_contain_text("arrows left: 0")
    choose(page, 1, 3)
    for words in "proven dead Wumpus", "the shot from (1,2)", "Dead2,1 means", "Scream1 means":
        expect(why).to_contain_text(words)
    press(page, "ArrowUp", "ArrowRight", "ArrowRight", "g", "ArrowRight")
    expect(page.locator(".ending.died")).to_contain_text("You died.")
    expect(percept).to_contain_text("gold held: 1")
    choose(page, 3, 3)
    expect(why).to_contain_text("(3,3) fatalThe agent fell into the pit in (3,3).")
    assert overflow(page) == (0, 0)
    button(page, "Play again").click()
    expect_step(page, 0)
    expect(pictures(room(page, 3, 3), "mist")).to_have_count(1)


def test_a_room_whose_proof_is_long_gets_easy_steps_first(visit, write_page, tmp_path):
    save_cave(large_cave(12), tmp_path / "large.txt")
    page = visit(write_page("file", tmp_path / "large.txt"))
    why = panel(page, "Why")
    press(page, "End")
    choose(page, 3, 11)
    expect(why.locator("h3")).to_contain_text(["Step by step", "Resolution proof"])
    steps = why.locator(".easy-steps li")
    expect(steps.last).to_contain_text("P3,11by B4,11 <=> ")
    assert steps.count() < why.locator(".proof tr").count() / 2
    choose(page, 1, 2)
    expect(why).to_contain_text("Resolution proof")
    expect(why).not_to_contain_text("Step by step")


def test_a_player_is_shown_no_cave_and_the_editor_keeps_a_drawing_and_waits_for_a_roll(
    visit, serve, tmp_path
):
    cave = Cave(3, 3, pits=[(3, 3)], wumpuses=[(3, 3)], gold=[(2, 1)])
    page = visit(serve(*by_hand(tmp_path, cave, "hcmus-2025")))
    expect(page.locator(".notices")).to_contain_text("could give it away")
    expect(page.get_by_text("(3,3) holds a pit")).to_be_hidden()
    press(page, "v")
    expect(page.get_by_text("(3,3) holds a pit")).to_be_visible()
    press(page, "e")
    pits = pictures(page.locator(".editor .grid"), "pit")
    expect(page.locator(".editor .room")).to_have_count(9)
    expect(pits).to_have_count(0)
    choose(page, 1, 1, within=".editor")
    page.reload()
    button(page, "New cave").click()
    expect(pits).to_have_count(1)
    button(page, "Download map").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("holds a pit. Paint the Start")

    held = []
    page.route("**/api/roll", lambda route: held.append(route))
    with page.expect_request("**/api/roll"):
        button(page, "Roll").click()
    expect(page.get_by_role("dialog")).to_contain_text("Rolling…")
    expect(button(page, "Play")).to_be_disabled()
    held[0].continue_()
    expect(page.get_by_role("dialog")).to_contain_text("Rolled with seed")
    button(page, "Play a random cave").click()
    expect(page.locator(".masthead h1")).to_have_text("random")
    expect(page.locator('.stage .grid use[href^="#hidden"]')).to_have_count(0)
    expect(button(page, "Shoot")).to_be_visible()
