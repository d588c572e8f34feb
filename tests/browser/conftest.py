"""Real Chromium on the real program. Every test also fails on a console error or a request to elsewhere."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from wumpus_ui.main import main

CLI = [sys.executable, str(Path(__file__).parents[2] / "cli.py")]
BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chrome"]
PROJECTOR = {"width": 1280, "height": 720}


@pytest.fixture(scope="package")  # Playwright runs an event loop, which other folders' tests must not meet
def browser():
    give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
    with sync_playwright() as playwright:
        candidates = [os.environ.get("CHROMIUM", ""), *BROWSERS, playwright.chromium.executable_path]
        if not (program := next(filter(None, map(shutil.which, candidates)), None)):
            give_up("no Chromium: install it, or name its program in CHROMIUM")
        chromium = playwright.chromium.launch(
            executable_path=program, args=["--disable-gpu", "--disable-software-rasterizer"]
        )
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser, serve):
    """Open an address in a fresh window. Asking for `serve` closes the windows before their servers stop."""
    contexts, problems = [], []

    def visit(address, **options):
        def check_request(request):
            if not request.url.startswith((address.partition("?token=")[0], "data:")):
                problems.append(f"a request for {request.url}")

        contexts.append(browser.new_context(**{"viewport": PROJECTOR, **options}))
        page = contexts[-1].new_page()
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.on("request", check_request)
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture(scope="session")
def write_page(tmp_path_factory):
    """Run a command with --html, once however many tests want it, and return the file's address."""
    written = {}

    def write_page(*arguments):
        if arguments not in written:
            path = tmp_path_factory.mktemp("page") / "replay.html"
            assert main([*map(str, arguments), "--quiet", "--html", str(path)]) == 0
            written[arguments] = path.as_uri()
        return written[arguments]

    return write_page


@pytest.fixture
def serve():
    """Run a command with --gui, and return the address that it prints."""
    servers = []

    def serve(*arguments, program=CLI):
        no_browser = os.environ | {"BROWSER": "true"}
        servers.append(
            subprocess.Popen([*program, *arguments, "--gui"], stdout=subprocess.PIPE, env=no_browser)
        )
        return servers[-1].stdout.readline().decode().strip()

    yield serve
    for server in servers:
        server.kill()
        server.communicate()


@pytest.fixture(params=["file", "live"])
def either(request, write_page, serve):
    """Give the address of a command's page: in one run of the test a file, in the other a server."""
    return write_page if request.param == "file" else serve
