"""The library states a cause, and the front adds the flag that mends it."""

import ast
import json
import pickle
import re
from base64 import b64encode
from pathlib import Path

import pytest

from wumpus import MapError
from wumpus.formats import parse_cave
from wumpus_ui.games.cave.advice import ON_A_PAGE, advised
from wumpus_ui.games.cave.uploads import opened_cave

ROOT = Path(__file__).parents[4]


@pytest.mark.parametrize(
    ("command", "text", "message"),
    [
        ("file m.txt", "-G\n-P", "the start is (1,1). Choose another with --start X,Y."),
        ("file m.txt --start 2,1", "-G\nAP", "holds a pit. Choose another start with --start X,Y."),
        ("file m.txt --rules course", "2\n-.P_G\nA.-", "from (2,2); --rules hcmus-2024 has it."),
        (
            "bench m.txt --agent logical --rules course --jobs 1",
            "2\n-.P_G\nA.-",
            "; --rules hcmus-2024 has it.",
        ),
        (
            "bench --agent logical --journal m.txt",
            "-G\nAP",
            "m.txt already exists. Continue it with --resume",
        ),
        ("replay m.txt", "-G\nAP", "this is not a recording. Name a file that --record wrote."),
        ("logic solve m.txt", "-G", "m.txt:1:1: the format is unknown. Name it with --format, one of"),
    ],
)
def test_the_command_line_names_the_flag(command, text, message, wumpus):
    Path("m.txt").write_text(text)
    assert message in wumpus(command).err


def test_the_json_of_a_game_has_the_same_warnings(wumpus):
    Path("m.txt").write_text("2\n-.P_G\nA.-")
    [warning] = json.loads(wumpus("file m.txt --rules course --json").out)["warnings"]
    assert warning.endswith("; --rules hcmus-2024 has it.")


def test_a_note_keeps_its_remedy_in_another_process():
    [note] = pickle.loads(pickle.dumps(parse_cave("-G\n-P"))).notes
    assert advised(note, ON_A_PAGE).endswith("(1,1). Choose another with an A in the map, or in the editor.")


@pytest.mark.parametrize("content", [b"", b"\0\1\2", b"A.-\n-.?"])
def test_a_fault_in_an_upload_is_placed_in_the_users_file(content):
    with pytest.raises(MapError, match=r"^mine\.txt:\d"):
        opened_cave({"name": "mine.txt", "content": b64encode(content).decode()})


def test_no_text_in_the_library_names_a_flag():
    files = [file for name in ("kb", "pathing", "planners", "wumpus") for file in (ROOT / name).rglob("*.py")]
    named = [
        (file.name, node.value)
        for file in files
        if re.search(r" --[a-z]", source := file.read_text("utf-8"))
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Constant) and re.search(r" --[a-z]", str(node.value))
    ]
    assert files and named == []
