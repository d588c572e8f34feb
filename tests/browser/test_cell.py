from playwright.sync_api import expect

from wumpus import load_cave, play
from wumpus.recording import Setting
from wumpus_ui.main import main
from wumpus_ui.notebook import page_of


def open_cell(visit, folder, page):
    (notebook := folder / "notebook.html").write_text("<meta charset=utf-8>" + page._repr_html_(), "utf-8")
    return visit(notebook.as_uri()).frame_locator("iframe")


def test_an_episode_plays_in_a_cell_and_its_title_stays_text(visit, tmp_path):
    title, episode = '"><script><b>&amp;', play(load_cave("textbook"), "logical")
    cell = open_cell(visit, tmp_path, page_of(episode, Setting(title)))
    expect(cell.locator(".masthead")).to_contain_text(title)
    cell.get_by_role("button", name="STEP", exact=True).click()
    expect(cell.locator(".now")).to_contain_text(episode.steps[0].reason)


def test_a_cell_goes_from_try_to_try(visit, tmp_path):
    assert main(["file", "textbook", "--tries", "2", "--record", str(tmp_path / "game.json")]) == 0
    cell = open_cell(visit, tmp_path, page_of(tmp_path / "game.json"))
    for number in "2", "1":
        cell.get_by_label("Try", exact=True).select_option(number)
        expect(cell.locator(".masthead")).to_contain_text(f"try {number} of 2")
