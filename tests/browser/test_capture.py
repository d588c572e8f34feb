import json
import re

import pytest
from playwright.sync_api import expect

from planners.pacman.capture.mazes import capture_maze
from tests.browser.steps import PHONE, button, caption, expect_step, overflow, panel, press
from tests.wumpus_ui.games.capture.test_play import TEAMS, YARD

FAR_APART = "capture", "play", "--red", "astar", "--blue", "baseline", "--seed", "3"


@pytest.fixture(scope="module")
def yard(tmp_path_factory):
    folder = tmp_path_factory.mktemp("capture")
    (folder / "yard.lay").write_text(YARD)
    (folder / "teams.py").write_text(TEAMS)
    game = "capture", "play", "--layout", str(folder / "yard.lay"), "--blue", f"{folder}/teams.py:Still"
    return lambda red: (*game, "--red", red.format(teams=folder / "teams.py"))


def dots(page):
    return page.locator(".maze .dots").get_attribute("d").count("M")


def believed(page):
    return page.locator(".maze .belief").evaluate_all("marks => marks.map(mark => mark.dataset.about).sort()")


def test_a_raid_is_scored_and_going_back_returns_the_dot(visit, either, yard):
    page = visit(either(*yard("{teams}:Thief")))
    button(page, "RUN ALL").click()
    expect(caption(page)).to_contain_text("Game over: red led by 1")
    expect(panel(page, "Red")).to_contain_text("Red wins")
    assert dots(page) == 5
    press(page, "b")
    expect(panel(page, "Red")).to_contain_text("0 of 1 home · 1 held")
    press(page, "Home")
    assert dots(page) == 6


def test_each_teams_beliefs_can_be_shown_on_a_phone(visit, write_page):
    page = visit(write_page(*FAR_APART), **PHONE)
    page.get_by_label("Timeline").fill("20")
    assert believed(page) == ["0", "1", "2", "3"]
    button(page, "Red").click()
    assert believed(page) == ["1", "3"]
    expect(page.locator(".maze .faint")).to_have_count(2)
    button(page, "Neither").click()
    assert (believed(page), overflow(page)[0]) == ([], 0)


def test_a_person_sees_only_their_own_team_and_moves_in_turn(visit, serve):
    page = visit(serve(*FAR_APART, "--red", "human:mate=human"))
    expect(page.get_by_role("img", name="Blue 1 out of sight")).to_be_visible()
    expect(button(page, "Blue")).to_have_count(0)
    expect(page.locator(".turn")).to_contain_text("Red 0")
    before = int(page.get_by_label("Timeline").input_value())
    press(page, "Space")
    expect_step(page, before + 2)
    expect(page.locator(".turn")).to_contain_text("Red 2")
    expect(page.locator(".intents b")).to_have_text(["Red 0", "Red 2"])
    assert overflow(page) == (0, 0)


def test_each_player_keeps_a_line_of_intent_and_its_route_ends_at_the_cell_named(visit, write_page):
    page = visit(write_page(*FAR_APART))
    page.get_by_label("Timeline").fill("40")
    lines = page.get_by_role("list", name="Intents").get_by_role("listitem")
    expect(lines).to_contain_text(["Red 0Food", "Red 2Food", "Blue 1Head for", "Blue 3Stay at home"])
    x, y = map(int, re.findall(r"\((\d+), (\d+)\)", lines.first.inner_text())[-1])
    target = page.locator('.targets [data-player="0"]')
    expect(target).to_have_attribute("transform", f"translate({100 * x} {-100 * y})")
    end = "path => (({x, y}) => [x, y].map(Math.round))(path.getPointAtLength(path.getTotalLength()))"
    assert page.locator(".route").first.evaluate(end) == [100 * x, -100 * y]
    assert overflow(page) == (0, 0)


def test_a_forfeit_is_named_and_scored_as_in_the_terminal(visit, write_page, yard):
    page = visit(write_page(*yard("{teams}:Wrong")))
    press(page, "End")
    expect(caption(page)).to_contain_text("Game over: forfeited: red chose 'Up'")
    expect(panel(page, "Red")).to_contain_text("Red forfeited")
    expect(page.locator(".side strong, .total")).to_have_text(["−1", "1", "−1"])


def test_the_route_drawn_is_the_one_that_a_star_found_and_a_patrol_has_a_post(visit, write_page, tmp_path):
    record = tmp_path / "game.json"
    page = visit(write_page(*FAR_APART, "--seed", "2", "--record", record))
    reasons = [move["reasons"][0] for move in json.loads(record.read_text())["moves"][1:]]
    frames = json.loads(page.locator("#document").text_content())["frames"][1:]
    maze = capture_maze(2)

    def is_detour(frame):
        intent = frame["intent"]
        here = tuple(frame["runners"][intent["player"]]["at"])
        return intent.get("own") and len(intent["route"]) > maze.distances(here)[tuple(intent["target"])]

    step = next(step for step, frame in enumerate(frames) if is_detour(frame))
    page.get_by_label("Timeline").fill(str(step + 1))
    planned = sum(map(int, re.findall(r"[NSEW](\d+)", reasons[step])))
    lengths = page.locator(".routes .own").evaluate_all("paths => paths.map(path => path.getTotalLength())")
    assert 100 * (planned - 1) in lengths

    step = next(step for step, reason in enumerate(reasons) if reason.startswith("Patrol"))
    page.get_by_label("Timeline").fill(str(step + 1))
    x, y = map(int, re.findall(r"\d+", reasons[step]))
    post = page.locator(f'.targets [data-player="{frames[step]["intent"]["player"]}"]')
    expect(post).to_have_attribute("transform", f"translate({100 * x} {-100 * y})")
    assert x in (maze.width // 2 - 1, maze.width // 2)
