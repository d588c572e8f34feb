"""What the assignments' rules add to the page: gas, potions, stacks, moving Wumpuses and a hidden size."""

from dataclasses import replace

from playwright.sync_api import expect

from tests.browser.steps import (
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
from tests.wumpus.test_episode import scripted
from wumpus import RULES, Cave, load_cave, play
from wumpus.formats import format_cave
from wumpus.recording import Setting, save_recording


def by_hand(tmp_path, cave, rules):
    (tmp_path / "cave.txt").write_text(format_cave(cave), "utf-8")
    return "file", str(tmp_path / "cave.txt"), "--rules", rules, "--agent", "human"


def test_a_person_crosses_gas_heals_shoots_a_stack_and_edits_the_cave(visit, serve, tmp_path):
    stacks = {"wumpuses": {(1, 4): 2}}
    cave = Cave(1, 4, gas=[(1, 2)], potions=[(1, 3)], wumpuses=[(1, 4)], stacks=stacks)
    page = visit(serve(*by_hand(tmp_path, cave, "hcmus-2024")))
    percept = page.get_by_label("Percept")
    expect(percept).to_contain_text("(1,1) facing north")
    expect(percept.locator(".sensed")).to_have_text("whiff")
    choose(page, 1, 2)
    expect(panel(page, "Why")).to_contain_text("(1,2) proven gas")
    ask(page, "Potion1,4")
    expect(page.locator(".worlds figure")).to_contain_text(["Gas: (1,2)Potions: (1,4)", "Potions: none"])
    press(page, "Escape")
    press(page, "ArrowUp")
    expect(percept).to_contain_text("health 75%")
    expect(pictures(room(page, 1, 3), "potion")).to_have_count(1)
    press(page, "ArrowUp", "g")
    expect(percept).to_contain_text("potions held: 1")
    expect(pictures(room(page, 1, 3), "potion")).to_have_count(0)
    press(page, "h", "v")
    expect(percept).to_contain_text("health 100%potions held: 0")
    expect(room(page, 1, 4)).to_have_text("×2")
    press(page, "s")
    expect(pictures(room(page, 1, 4), "dead-wumpus")).to_have_count(1)
    expect(pictures(room(page, 1, 4), "wumpus")).to_have_count(1)  # the stench proves a second
    press(page, "s")
    expect(room(page, 1, 4)).to_have_text("×2")
    expect(pictures(room(page, 1, 4), "wumpus")).to_have_count(0)
    assert overflow(page) == (0, 0)
    button(page, "Key").click()
    expect(page.get_by_role("dialog", name="Atoms")).to_contain_text("Whiff1,1")
    press(page, "Escape")
    expect_the_editor_to_offer_what_the_chosen_rules_have(page)  # here, to save a server and a window


def expect_the_editor_to_offer_what_the_chosen_rules_have(page):
    press(page, "e")
    page.get_by_role("combobox", name="Rules").select_option("course")
    expect(button(page, "Gas")).to_have_count(0)
    page.get_by_role("combobox", name="Rules").select_option("hcmus-2024")
    button(page, "Clear").click()
    button(page, "Gas").click()
    choose(page, 1, 2, within=".editor")
    button(page, "Gold").click()
    page.get_by_label("Stack of").fill("3")
    choose(page, 1, 2, within=".editor")
    with page.expect_download() as download:
        button(page, "Download map").click()
    painted = Cave(1, 4, gas=[(1, 2)], gold=[(1, 2)], stacks={"gold": {(1, 2): 3}})
    assert load_cave(download.value.path()) == painted

    page.get_by_role("combobox", name="Rules").select_option("hcmus-2025")
    button(page, "Random cave").click()
    expect(page.locator(".editor .room")).to_have_count(8 * 8)
    expect(pictures(page.locator(".editor .grid"), "wumpus")).to_have_count(2)
    button(page, "Play").click()
    expect(page.locator(".masthead")).to_contain_text("hcmus-2025 rules")


def test_a_moving_wumpus_stays_unseen_and_marks_lapse_until_the_rules_stop(visit, write_page, tmp_path):
    rules = replace(RULES["hcmus-2025-moving"], max_actions=5)
    cave, script = Cave(9, 1, wumpuses=[(9, 1)], gold=[(8, 1)]), ["forward"] * 5
    games = (play(cave, scripted(script), rules, seed=seed) for seed in range(99))
    game = next(game for game in games if game.steps[-1].wumpus_moves == (((9, 1), (8, 1)),))
    save_recording(tmp_path / "game.json", Setting("hall", "mine.py:Mine"), game)
    page = visit(write_page("replay", str(tmp_path / "game.json")))
    press(page, "End")
    expect(caption(page)).to_contain_text("Game over: the game stops after 5 actions")
    expect(pictures(room(page, 8, 1), "mist")).to_have_count(1)
    expect(page.locator(".grid .prowl")).to_have_count(0)
    choose(page, 1, 1)
    expect(panel(page, "Why")).to_contain_text("(1,1) proven free of pits")
    press(page, "v")
    expect(pictures(room(page, 8, 1), "hidden-wumpus")).to_have_count(1)
    expect(page.locator(".grid .prowl")).to_have_count(1)
    press(page, "b")
    expect(pictures(room(page, 9, 1), "hidden-wumpus")).to_have_count(1)


def test_caves_of_hidden_sizes_look_alike_until_a_bump(visit, serve, tmp_path):
    pages = []
    for width, height in (2, 2), (20, 9):
        cave = Cave(width, height, wumpuses=[(width, height)], gold=[(1, 2)], pits=[(1, 2)])
        pages.append(page := visit(serve(*by_hand(tmp_path, cave, "uci"))))
        press(page, "p", "s", "Shift+ArrowUp", "Shift+ArrowUp")
        expect(page.locator(".grid .shot")).to_have_attribute("d", "M100 -100L300 -100l1 0")
        expect(room(page, 3, 3)).to_be_visible()
        press(page, "e")
        expect(page.locator(".editor .room")).to_have_count(16)
    small, large = pages
    assert small.locator("body").inner_text() == large.locator("body").inner_text()
    press(small, "Escape", "ArrowRight", "ArrowRight")
    expect_step(small, 3)
    expect(small.locator(".stage .grid .room")).to_have_count(2 * 3)


def test_a_later_try_begins_with_the_marks_of_the_earlier_ones(visit, write_page, tmp_path):
    (tmp_path / "cave.txt").write_text("size 2\nwumpus 2 2\ngold 1 2\n", "utf-8")
    page = visit(write_page("file", str(tmp_path / "cave.txt"), "--rules", "wsu", "--tries", "2"))
    page.get_by_label("Try", exact=True).select_option("2")
    expect(page.locator(".masthead p")).to_contain_text("try 2 of 2")
    expect_step(page, 0)
    expect(pictures(room(page, 1, 2), "gold")).to_have_count(1)
    choose(page, 2, 1)
    expect(pictures(room(page, 2, 1), "in-stench")).to_have_count(1)
    expect(panel(page, "Why")).to_contain_text("(2,1) proven safe")
