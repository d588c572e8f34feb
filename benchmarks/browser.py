"""A site beside the local page, in Chromium: the download, and the times to first use and for a whole game.

Give it a folder that `site` wrote. CPU time is that of the browser and the program together.
"""

import gzip
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from time import perf_counter

import psutil
from playwright.sync_api import Browser, sync_playwright

CLI = Path(__file__).parents[1] / "cli.py"
STAGES = "first use", "whole game"


def clocks() -> tuple[float, float]:
    cpu = 0.0
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            cpu += sum(child.cpu_times()[:4])
    return perf_counter(), cpu


@contextmanager
def serving(arguments: list[str]) -> Iterator[str]:
    """Run a server, and give the address that it prints."""
    command, environment = [sys.executable, "-u", *arguments], os.environ | {"BROWSER": "true"}
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as server:
        try:
            yield re.search(r"http://[\d.:]+/(\?token=\w+)?", server.stdout.readline().decode())[0]
        finally:
            server.kill()


def visit(browser: Browser, arguments: list[str]) -> list[tuple[float, float]]:
    """Give the wall and CPU seconds of each stage. The first includes starting the server."""
    with browser.new_context() as context:  # with an empty cache
        context.set_default_timeout(300_000)
        page, start = context.new_page(), clocks()
        with serving(arguments) as address:
            page.goto(address)
            page.get_by_role("button", name="STEP", exact=True).wait_for()
            ready = clocks()
            page.keyboard.press("End")
            page.get_by_role("status", name="This step").get_by_text("Game over").wait_for()
            over = clocks()
            assert page.locator(".total").inner_text() == "−730"
    return [(end[0] - begin[0], end[1] - begin[1]) for begin, end in ((start, ready), (ready, over))]


def main(site: str, runs: str = "3") -> None:
    files = [path.read_bytes() for path in Path(site).iterdir() if path.is_file()]
    plain, packed = sum(map(len, files)), sum(len(gzip.compress(file, 6)) for file in files)
    print(f"download: {plain / 1e6:.1f} MB, or {packed / 1e6:.1f} MB from a host that compresses")
    servers = {
        "local": [str(CLI), "file", "original.txt", "--gui"],
        "site": ["-m", "http.server", "0", "--bind", "127.0.0.1", "--directory", site],
    }
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which(os.environ.get("CHROMIUM", "chromium"))
        )
        rounds = [{name: visit(browser, servers[name]) for name in servers} for _ in range(int(runs))]
    for stage, name in enumerate(STAGES):
        for clock, unit in enumerate(("wall", "CPU")):
            local, hosted = (median(each[side][stage][clock] for each in rounds) for side in servers)
            print(f"{name}, {unit}: site {hosted:.1f} s, local {local:.1f} s: {hosted / local:.1f}x")


if __name__ == "__main__":
    main(*sys.argv[1:])
