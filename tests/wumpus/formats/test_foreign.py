import json

import pytest

from wumpus.cave import MapError
from wumpus.formats import load_cave, parse_cave

OURS = "course .* grid .* spreadsheet .* Washington State .* Irvine"


@pytest.mark.parametrize(
    ("text", "sign"),
    [
        (json.dumps({"size": 4, "pits": [[3, 1]]}), "JSON"),
        (json.dumps([["-", "G"], ["A", "P"]], indent=2), "JSON"),
        ("[['-', 'G'],\n ['A', 'P']]", "Python"),
        ('<?xml version="1.0"?>\n<cave/>', "XML"),
        ('<cave>\n<size>4</size>\n<pit x="3" y="1"/>\n</cave>', "XML"),
        ("size: 4\nwumpus: [1, 3]\npits:\n  - [3, 1]", "YAML"),
        ("[cave]\nwidth = 4\npits = [[3, 1]]", "TOML"),
        ("[cave]\nsize=4\n[pits]\nfirst=3,1", "INI"),
        ("{\\rtf1\\ansi\n2\\\n-.G\\\nA.P}", "RTF"),
        ("%%%%\n%P.%\n%%%%", "Pac-Man"),
        ("3\n0 0 1\n0 2 0\n0 0 3", "a table of numbers"),
        ("M44\nA11\nW13\nP31", "'M44' is"),
        ("at(wumpus, 1, 3).\nat(pit, 3, 1).", "'at.wumpus"),
    ],
)
def test_another_format_is_named_and_ours_are_listed(text, sign):
    with pytest.raises(MapError, match=rf"^cave:\d: .*{sign}.* not a supported cave format.*{OURS}"):
        parse_cave(text, "cave")


def test_a_binary_file_gets_the_list_of_formats_too(tmp_path):
    (tmp_path / "cave.xlsx").write_bytes(b"PK\3\4\x14\0\0\0\x08\0")
    with pytest.raises(MapError, match=f"binary.*{OURS}"):
        load_cave(tmp_path / "cave.xlsx")
