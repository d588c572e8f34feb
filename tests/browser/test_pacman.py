import pytest
from playwright.sync_api import expect

from tests.browser.steps import PHONE, button, caption, expect_step, overflow, panel, pictures, press

# The ghost is walled in, so every move is known: a dot, the capsule, and two more dots.
HALL = "%%%%%%%%%\n%P.o..%G%\n%%%%%%%%%\n"
EAST = """
class East:
    def __init__(self, game, player, random):
        self.reason = "<b>onward</b>"

    def act(self, state):
        return "East"
"""


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pacman")
    (folder / "east.py").write_text(EAST)

    def command(name, maze=HALL, agent=f"{folder}/east.py:East"):
        (folder / name).write_text(maze)
        return "pacman", "play", str(folder / name), "--agent", agent

    return command


def facts(page):
    return page.locator(".maze-facts")


def test_stepping_eats_dots_and_scares_ghosts_and_stepping_back_undoes_it(visit, either, games):
    page = visit(either(*games("hall.lay")))
    button(page, "STEP").click()
    expect(caption(page)).to_contain_text("Step 1 East<b>onward</b>")
    expect(facts(page)).to_contain_text("Dots left 2Capsules 1")
    button(page, "STEP").click()
    expect(pictures(page.locator(".maze"), "capsule")).to_have_count(0)
    expect(pictures(page.locator(".maze"), "scared")).to_have_count(1)
    expect(page.locator(".maze .ghost")).to_have_text("39")
    press(page, "Home")
    expect(facts(page)).to_have_text("Dots left 3Capsules 1")
    expect(pictures(page.locator(".maze"), "ghost")).to_have_count(1)


def test_running_all_ends_with_the_result_and_the_score_by_item(visit, either, games):
    page = visit(either(*games("hall.lay")))
    button(page, "RUN ALL").click()
    expect(caption(page)).to_contain_text("Game over: Pac-Man ate every dot")
    expect(panel(page, "Score")).to_contain_text("526moves−4dots+30win+500ghosts0")


def test_a_forfeit_ends_a_live_run_with_its_cause(visit, serve, games):
    page = visit(serve(*games("wall.lay", "%%%%%\n%.P %\n%%%%%\n")))
    button(page, "RUN ALL").click()
    expect(caption(page)).to_contain_text("'East', which is not a legal action")
    expect(caption(page)).to_contain_text("Game over: forfeited")
    expect(panel(page, "Score").locator(".total")).to_have_text("−500")
    expect(panel(page, "Score")).to_contain_text("forfeit−499")


def test_a_person_plays_with_keys_and_buttons_and_can_reload(visit, serve, games):
    page = visit(serve(*games("hall.lay", agent="human")))
    press(page, "ArrowUp", "ArrowRight", "Space", "d")  # the first is into a wall
    expect_step(page, 3)
    page.reload()
    expect(page.get_by_role("img", name="Pac-Man at (3,1)")).to_be_visible()
    button(page, "Go east").click()
    press(page, "ArrowRight")
    expect(caption(page)).to_contain_text("Game over")
    expect(panel(page, "Score")).to_contain_text("525")


def test_a_served_recording_of_a_large_maze_fits_a_phone_in_close_up_or_whole(
    visit, serve, write_page, games, tmp_path
):
    wide = f"{'%' * 100}\n%P.{' ' * 96}%\n{'%' * 100}\n"
    write_page(*games("wide.lay", wide), "--record", str(tmp_path / "wide.json"))
    page = visit(serve("replay", str(tmp_path / "wide.json")), **PHONE)
    expect(page.locator(".maze")).to_have_attribute("viewBox", "-50 -250 4400 300")
    page.get_by_label("Whole maze").check()
    expect(page.locator(".maze")).to_have_attribute("viewBox", "-50 -250 10000 300")
    assert overflow(page)[0] == 0
