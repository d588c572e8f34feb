"""`site`, with stand-ins for the parts. tests/browser/test_site.py runs a site made of the real ones."""

import json
import subprocess
import sys
import tarfile
from base64 import b64encode
from io import BytesIO
from zipfile import ZipFile

import pytest

from wumpus_ui.main import main
from wumpus_ui.site import building, parts
from wumpus_ui.site.visit import Visit


@pytest.fixture
def stock(tmp_path):
    (folder := tmp_path / "parts").mkdir()
    with tarfile.open(folder / parts.RUNTIME, "w:gz") as runtime:
        for name in *building.MODULES, *building.DATA:
            runtime.addfile(tarfile.TarInfo(f"package/{name}"), BytesIO())
    for name in parts.WHEELS:
        ZipFile(folder / name, "w").close()
    return folder


def test_a_site_is_written_again_and_its_archive_runs_without_the_terminals_libraries(tmp_path, stock):
    site = tmp_path / "new" / "site"
    assert main(["site", str(site), "--parts", str(stock)]) == 0
    (site / "CNAME").write_text("mine")
    (site / "index.html").write_text("old")
    assert main(["site", str(site), "--parts", str(stock)]) == 0
    assert (site / "CNAME").read_text() == "mine"
    assert (site / "index.html").read_text("utf-8").startswith("<!doctype html>")
    ZipFile(site / "packages.zip").extractall(tmp_path / "unpacked")
    program = """if True:
        import sys
        sys.modules.update(dict.fromkeys(["rich", "uvicorn", "starlette", "sympy", "_multiprocessing"]))
        from wumpus_ui.site import visit
        assert "unpacked" in visit.__file__
        for page in visit.PAGES:
            print(visit.Visit(page, "null").document())"""
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path / "unpacked")
    assert json.loads(printed.splitlines()[0])["title"] == "original.txt"


def test_a_folder_of_other_files_is_left_alone(tmp_path, stock, capsys):
    (home := tmp_path / "home").mkdir()
    (home / "index.html").write_text("mine")
    assert main(["site", str(home), "--parts", str(stock)]) == 2
    assert "holds index.html, and is no site" in capsys.readouterr().err
    assert [path.read_text() for path in home.iterdir()] == ["mine"]


@pytest.mark.parametrize("part", [parts.RUNTIME, min(parts.WHEELS)])
def test_a_damaged_or_missing_part_is_named(tmp_path, stock, capsys, part):
    command = ["site", str(tmp_path / "site"), "--parts", str(stock)]
    (stock / part).write_bytes((stock / part).read_bytes()[:10])
    assert main(command) == 2
    assert f"{part} is damaged" in capsys.readouterr().err
    (stock / part).unlink()
    assert main(command) == 2
    assert f"lacks {part}." in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_without_npm_the_other_way_is_given(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["site", str(tmp_path / "site")]) == 2
    assert "npm, which is not installed" in (said := capsys.readouterr().err) and "--parts" in said


def call(visit, name, /, **request):
    return json.loads(visit.call(name, json.dumps(request)))


@pytest.mark.parametrize(
    ("rules", "agent"), [("hcmus-2025-moving", "logical"), ("hcmus-2024", "random"), ("uci", "human")]
)
def test_a_bookmark_brings_back_the_same_game(rules, agent):
    visit = Visit("index", "null")
    assert call(visit, "open", name="textbook.txt", rules=rules, agent=agent) == {}
    name = "act" if agent == "human" else "advance"
    assert call(visit, name, have=1, count=12, actions=["forward", "shoot"])["frames"]
    assert json.loads(Visit("index", visit.bookmark()).document()) == json.loads(visit.document())


def test_a_bookmark_that_cannot_be_followed_gives_the_first_cave():
    assert json.loads(Visit("index", '{"cave": 7}').document())["title"] == "original.txt"


def test_a_fault_in_an_opened_map_is_placed_in_the_users_file():
    content = b64encode("2\r\n-.-\r\n-.?!\r\n".encode("utf-16")).decode()
    reply = call(Visit("index", "null"), "open", name="a.txt", content=content, rules="course", agent="human")
    assert reply["error"].startswith("a.txt:3:")
