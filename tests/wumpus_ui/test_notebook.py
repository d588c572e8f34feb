import asyncio
import json
from urllib.error import URLError
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener
from xml.etree import ElementTree

import pytest

from wumpus.recording import load_recording
from wumpus_ui.main import main
from wumpus_ui.notebook import page_of, stop_serving


@pytest.fixture
def start(monkeypatch, capsys, tmp_path):
    """Run a command with --gui as a kernel runs a cell, and give the address that it prints."""
    monkeypatch.setattr("wumpus_ui.web.access._open", lambda file: None)
    monkeypatch.chdir(tmp_path)

    async def cell(line):
        assert main([*line.split(), "--gui"]) == 0
        return capsys.readouterr().out.strip()

    yield lambda line: asyncio.run(cell(line))
    stop_serving()


def read(request):
    with build_opener(ProxyHandler({}), HTTPCookieProcessor()).open(request, timeout=30) as response:
        return response.read().decode()


@pytest.mark.parametrize(
    ("line", "name"),
    [("file textbook", "wumpus"), ("azul play random random", "azul"), ("logic", "workbench")],
)
def test_a_server_outlives_its_cell_until_it_is_stopped(start, line, name):
    address = start(line)
    assert f'"{name}/board.js"' in read(address)
    stop_serving()
    with pytest.raises(URLError):
        read(address)


def test_stopping_saves_an_unfinished_game_where_it_was_asked_for(start, tmp_path, monkeypatch):
    address = start("file textbook --agent human --record game.json")
    (tmp_path / "later").mkdir()
    monkeypatch.chdir("later")
    move = json.dumps({"have": 1, "actions": ["left"]}).encode()
    read(Request(address.replace("/?", "/api/act?"), move, {"Content-Type": "application/json"}))
    stop_serving()
    assert [step.action.value for step in load_recording(tmp_path / "game.json")] == ["left"]


def test_a_cell_holds_the_saved_page_in_a_sandbox(tmp_path, capsys):
    record, saved = tmp_path / "game.json", tmp_path / "game.html"
    assert main(["file", "textbook", "--record", str(record), "--html", str(saved)]) == 0
    capsys.readouterr()
    page = page_of(record)
    assert page.html == saved.read_text("utf-8") and capsys.readouterr().out == ""
    frame = ElementTree.XML(page._repr_html_())
    assert frame.get("sandbox") == "allow-scripts" and frame.get("srcdoc").split() == page.html.split()
