"""A built site, from a plain file server, under a sub-path. SITE names its folder."""

import os
import re
import shutil
import subprocess
import sys
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.steps import PHONE, ask, button, caption, choose, expect_step, overflow, panel, press

pytestmark = pytest.mark.skipif("SITE" not in os.environ, reason="SITE names no folder that `site` wrote")
PATIENCE = 180_000  # milliseconds


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Give the site's address, and the folder that is served there."""
    root = tmp_path_factory.mktemp("host")
    folder = shutil.copytree(os.environ["SITE"], root / "course" / "week 3")
    command = [sys.executable, "-u", "-m", "http.server", "0", "--bind", "127.0.0.1"]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        port = re.search(rb"port (\d+)", server.stdout.readline())[1].decode()
        yield f"http://127.0.0.1:{port}/course/week%203/", folder
        server.kill()


@pytest.fixture
def enter(browser, site):
    """Open a page of the site. A request for anything else is blocked and fails the test, like an error."""
    contexts, problems = [], []

    def block(route):
        problems.append(f"a request for {route.request.url}")
        route.abort()

    def enter(name="", **options):
        contexts.append(browser.new_context(**options))
        contexts[-1].route(lambda url: not url.startswith(site[0]), block)
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.goto(site[0] + name)
        return page

    expect.set_options(timeout=PATIENCE)
    yield enter
    expect.set_options(timeout=None)
    for context in contexts:
        context.close()
    assert problems == []


def open_map(page, rules, agent, bundled=None, file=None):
    button(page, "Open map").click()
    form = page.get_by_role("dialog", name="Open a map")
    if file:
        form.get_by_label("Or your own file").set_input_files(file)
    else:
        form.get_by_label("A bundled map").select_option(bundled)
    form.get_by_label("Rules").select_option(rules)
    form.get_by_label("Agent").select_option(agent)
    button(form, "Play").click()
    return form


def test_the_courses_cave_is_played_to_its_score_which_outlives_a_reload(enter):
    page = enter()
    expect(page.get_by_role("progressbar")).to_be_visible()
    button(page, "STEP").click()
    expect_step(page, 1)
    for _ in range(2):
        press(page, "End")
        expect(caption(page)).to_contain_text("Game over")
        expect(panel(page, "Score").locator(".total")).to_have_text("−730")
        page.reload()
        expect(page.get_by_label("Timeline")).not_to_have_attribute("max", "0")


def test_a_game_by_hand_on_a_phone_goes_on_after_a_reload(enter):
    page = enter(**PHONE)
    open_map(page, "textbook", "human", bundled="textbook.txt")
    button(page, "Go east").tap()
    expect_step(page, 1)
    page.reload()
    expect(page.get_by_label("Percept").locator(".sensed")).to_have_text("breeze")
    ask(page, "P2,2 | P3,1")
    expect(panel(page, "Why").locator(".verdict")).to_have_text("entailed")
    assert overflow(page)[0] == 0


def test_a_visitors_file_is_read_in_its_encoding_and_stays_text(enter):
    page = enter()
    file = {"name": "<img src=x>.txt", "mimeType": "text/plain", "buffer": b"2\n-.-\n-.<b>\n"}
    form = open_map(page, "course", "logical", file=file)
    expect(form.get_by_role("alert")).to_contain_text("<img src=x>.txt:3")
    press(page, "Escape")
    open_map(page, "course", "hunter", file=file | {"buffer": "2\r\n-.G\r\nA.-\r\n".encode("utf-16")})
    expect(page.get_by_role("heading", level=1)).to_have_text("<img src=x>.txt")
    button(page, "New cave").click()
    choose(page, 1, 2, within=".editor")
    button(page.get_by_role("dialog"), "Play").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("edited cave")
    expect(page.get_by_label("Percept").locator(".sensed")).to_have_text("breeze")


def pigeons(holes):
    """Say that each of holes + 1 pigeons has a hole to itself."""
    housed = [" | ".join(f"P{p}_{h}" for h in range(holes)) for p in range(holes + 1)]
    alone = [f"~P{p}_{h} | ~P{q}_{h}" for h in range(holes) for p in range(holes + 1) for q in range(p)]
    return "\n".join(housed + alone)


def test_the_workbench_proves_in_both_logics_and_a_long_question_can_be_stopped(enter):
    page = enter("workbench.html#" + urlencode({"sentences": "Rain -> Wet\nRain", "query": "Wet"}))

    def pose(sentences, query):
        page.get_by_role("textbox", name="Sentences").fill(sentences)
        ask(page, query)

    expect(page.locator(".verdict")).to_have_text("Wet follows.")
    expect(panel(page, "Result")).to_contain_text("resolve")
    pose(pigeons(13), "Wet")
    expect(page.get_by_text(re.compile(r"Thinking for ([6-9]|\d\d+) s"))).to_be_visible()
    button(page, "Stop").click()
    expect(page.get_by_text("Stopped.")).to_be_visible()
    pose("forall x. Man(x) -> Mortal(x)\nMan(Socrates)", "Mortal(Socrates)")
    for reloaded in False, True:
        if reloaded:
            page.reload()
        expect(page.locator(".verdict")).to_have_text("Mortal(Socrates) follows.")
        expect(panel(page, "Result")).to_contain_text("x/Socrates")
    expect(page.get_by_role("link", name="Cave")).to_have_attribute("href", "index.html")


def test_a_missing_file_is_named(enter, site):
    aside = (site[1] / "python_stdlib.zip").rename(site[1] / "aside")
    try:
        expect(enter().get_by_role("alert")).to_contain_text("python_stdlib.zip gave error 404")
    finally:
        aside.rename(site[1] / "python_stdlib.zip")
