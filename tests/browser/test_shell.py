"""Moving through time, the keys, the themes and the layout."""

import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    ORIGINAL,
    TEXTBOOK,
    button,
    caption,
    expect_step,
    overflow,
    panel,
    press,
)
from wumpus import TEXTBOOK as TEXTBOOK_RULES
from wumpus import load_cave, play
from wumpus_ui.web.page import render_page


def test_step_plays_one_action_and_step_back_undoes_it(visit, either):
    page = visit(either(*TEXTBOOK))
    button(page, "STEP").click()
    expect(caption(page)).to_contain_text("Step 1 forward")
    expect(panel(page, "Action log").get_by_role("listitem")).to_contain_text(["(2,1) is proven safe"])
    expect(panel(page, "Knowledge base").locator("mark code").first).to_contain_text("B2,1 <=>")
    button(page, "Step back").click()
    expect(caption(page)).to_contain_text("The start")
    expect(panel(page, "Knowledge base")).not_to_contain_text("B2,1")


def test_run_all_ends_with_the_score_that_the_referee_gives(visit, either):
    episode = play(load_cave("textbook.txt"), "logical", rules=TEXTBOOK_RULES)
    page = visit(either(*TEXTBOOK))
    page.get_by_label("Speed").select_option("100")
    button(page, "RUN ALL").click()
    expect(caption(page)).to_contain_text("Game over")
    expect_step(page, len(episode.steps))
    expect(panel(page, "Score").locator(".total")).to_have_text(str(episode.score))
    expect(panel(page, "Score")).to_contain_text("+1,000")
    expect(button(page, "STEP")).to_be_disabled()


def test_step_pauses_a_run(visit, either):
    page = visit(either(*ORIGINAL))
    page.clock.install()
    button(page, "RUN ALL").click()
    expect(caption(page)).to_contain_text("Step")
    expect(button(page, "PAUSE")).to_be_visible()
    button(page, "STEP").click()
    expect(button(page, "RUN ALL")).to_have_attribute("aria-pressed", "false")
    paused_at = int(page.get_by_label("Timeline").input_value())
    page.clock.run_for(5000)
    button(page, "STEP").click()
    expect_step(page, paused_at + 1)


def test_keys_the_timeline_and_the_log_move_through_time(visit, write_page):
    page = visit(write_page(*ORIGINAL))
    press(page, "n", "PageDown", ".", "b")
    expect_step(page, 2)
    press(page, "End")
    expect(caption(page)).to_contain_text("Game over")
    press(page, "Home", "]")
    expect_step(page, 0)
    expect(page.get_by_label("Speed")).to_have_value("15")
    page.get_by_label("Timeline").fill("50")
    panel(page, "Action log").get_by_role("button").filter(has=page.get_by_text("49", exact=True)).click()
    expect(caption(page)).to_contain_text("Step 49")


def test_the_help_lists_the_keys_of_the_shell_and_the_board(visit, write_page):
    page = visit(write_page(*TEXTBOOK))
    press(page, "?")
    expect(page.get_by_role("dialog", name="Keys")).to_contain_text("Step back")
    expect(page.get_by_role("dialog", name="Keys")).to_contain_text("Reveal the true cave")


def test_the_theme_follows_the_system_until_it_is_switched(visit, write_page):
    page = visit(write_page(*TEXTBOOK), color_scheme="dark")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    button(page, "Light or dark").click()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "light")


def test_the_page_fits_a_projector(visit, write_page):
    page = visit(write_page(*ORIGINAL))
    press(page, "End", "ArrowUp")
    expect(caption(page)).to_contain_text("Game over")
    assert overflow(page) == (0, 0)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such name")
def test_a_hostile_file_name_is_shown_as_text(visit, write_page, tmp_path):
    folder = tmp_path / "<!--<script><"  # with the slash after it, the path closes a script element
    name = "script><img src=x onerror=alert(1)>$nonce.txt"
    folder.mkdir()
    shutil.copy(Path(__file__).parents[2] / "maps" / "textbook.txt", folder / name)
    page = visit(write_page("file", str(folder / name)))
    expect(page.get_by_role("heading", level=1)).to_contain_text(name)
    expect(page.locator("img")).to_have_count(0)


def test_the_board_in_the_manual_needs_nothing_more_from_the_shell(visit, tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "wumpus" / "page.md").read_text("utf-8")
    (tmp_path / "board.js").write_text(manual.split("```js\n")[1].split("```")[0], "utf-8")
    markup = "</script><b>bold</b>"
    frames = [{"score": 0, "count": 40}, {"action": markup, "reason": markup, "score": 1, "count": 41}]
    game = {"game": "counter", "title": "Counter", "subtitle": markup, "warnings": [markup], "frames": frames}
    html = render_page(game | {"result": None, "live": None}, {"counter": tmp_path})
    (tmp_path / "page.html").write_text(html, "utf-8")
    page = visit((tmp_path / "page.html").as_uri())
    button(page, "STEP").click()
    expect(page.locator(".stage")).to_have_text("41")
    expect(page.get_by_text(markup, exact=True)).to_have_count(6)  # masthead, notice, caption and log


def test_a_game_without_a_board_is_refused():
    with pytest.raises(ValueError, match=r"no board for the game '\.\./shell'"):
        render_page({"game": "../shell"}, {})
