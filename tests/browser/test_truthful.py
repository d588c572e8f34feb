"""What the cave's page says of moving Wumpuses, of counts, of earlier tries and of gas is true."""

import json
import re

from playwright.sync_api import expect

from tests.browser.steps import ask, choose, expect_step, panel, press
from tests.browser.test_rules import by_hand
from tests.browser.test_tries import go_to_try
from tests.browser.test_worlds import DRAW, faults
from tests.wumpus.test_episode import scripted
from wumpus import RULES, Cave
from wumpus.episode import Run
from wumpus.recording import Setting
from wumpus_ui.games.cave.playthrough import CavePlaythrough
from wumpus_ui.play.session import Document


def test_worlds_and_chances_carry_the_earlier_periods(visit, serve):
    page = visit(serve("random", "--rules", "hcmus-2025-moving", "--seed", "3", "--agent", "human"))
    why = panel(page, "Why")
    press(page, "ArrowRight", "g", "g", "g", "g")
    expect_step(page, 5)
    choose(page, 1, 2)
    expect(why).to_contain_text("Both worlds fit")
    # The stench came from (2,2) or (3,1). Five moves from there would have ended it, and one leads to (1,2).
    assert 18 <= int(re.search(r"Wumpus about (\d+)%", why.inner_text())[1]) <= 26
    for figure in why.locator("figure").all():
        expect(figure).to_contain_text(re.compile(r"Wumpuses:[^A-Z]*\((1,2|2,3|3,2|4,1)\)"))
    ask(page, "W2,2_1")
    there = re.compile(r"Wumpuses in period 1:[^A-Z]*\(2,2\)")
    expect(why.locator("figure").first).to_contain_text(there)
    expect(why.locator("figure").last).to_contain_text("W2,2_1 is false")
    expect(why.locator("figure").last).not_to_contain_text(there)


def test_the_two_worlds_of_a_kill_differ_in_the_corpse(visit, serve, tmp_path):
    page = visit(serve(*by_hand(tmp_path, Cave(4, 4, wumpuses=[(1, 4)], gold=[(4, 4)]), "textbook")))
    press(page, "ArrowUp", "s")
    expect_step(page, 2)
    ask(page, "Dead1,4")
    figures = panel(page, "Why").locator("figure")
    expect(figures.first).to_contain_text("Corpses: (1,4)")
    expect(figures.last).to_contain_text("Corpses: (1,3)")


def test_a_later_try_dates_its_clues_and_takes_no_earlier_kill_for_its_own(visit, serve, tmp_path):
    cave = Cave(1, 5, wumpuses=[(1, 4)], gold=[(1, 5)])
    page = visit(serve(*by_hand(tmp_path, cave, "course")[:-2], "--agent", "hunter", "--tries", "2"))
    go_to_try(page, 2)
    choose(page, 1, 4)
    expect(panel(page, "Why")).to_contain_text(re.compile(r"(stench|scream)[^.]* \(try 1\)"))
    ask(page, "Dead1,4")
    expect(panel(page, "Ask the KB").get_by_role("alert")).to_contain_text("speaks of a shot in try 1")


def test_gas_that_would_kill_is_not_called_not_deadly(visit, serve, tmp_path):
    cave = Cave(1, 6, gas=[(1, 2), (1, 3), (1, 4), (1, 5)], gold=[(1, 6)])
    page = visit(serve(*by_hand(tmp_path, cave, "hcmus-2024")))
    press(page, "ArrowUp", "ArrowUp", "ArrowUp")
    expect(page.get_by_label("Percept")).to_contain_text("health 25%")
    expect(panel(page, "Why")).not_to_contain_text("not deadly")
    choose(page, 1, 5)
    expect(panel(page, "Why")).to_contain_text("It may hold gas, which would kill at this health")
    expect(panel(page, "Why")).not_to_contain_text("not deadly")


def test_a_count_that_ties_many_rooms_is_obeyed_by_every_world_drawn(visit, write_page):
    """Along a corridor with a pit beside every other room, the count leaves none to spare."""
    pits = [(x, 1 + 2 * (x // 2 % 2)) for x in range(2, 46, 2)]
    cave = Cave(46, 3, start=(1, 2), pits=pits, gold=[(46, 1)])
    run = Run(cave, scripted(["forward"] * 44), RULES["course"], tell_counts=True)
    game = CavePlaythrough(run, Setting("cave", "hunter", tell_counts=True))
    while game.length < 44:
        game.step()
    page = visit(write_page("file", "textbook.txt", "--rules", "textbook"))
    drawn = json.loads(page.evaluate(DRAW, json.dumps([Document(game).whole(), [44], []])))
    worlds = [world for *_, world in drawn if world]
    assert worlds
    assert [fault for world in worlds for fault in faults(run, run.steps[:44], world)] == []
