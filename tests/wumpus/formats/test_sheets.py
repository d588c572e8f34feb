"""Caves that were pasted from a spreadsheet, or saved by one."""

import csv
import io
import random

import pytest

from wumpus.cave import Cave, MapError
from wumpus.formats import parse_cave

separators = pytest.mark.parametrize("separator", ["\t", ",", ";"])
MIDDLE = Cave(3, 3, pits=[(3, 1)], gold=[(3, 3)])


def as_sheet(cave, separator, size, quoting):
    layers = {"A": {cave.start}, "W": cave.wumpuses, "P": cave.pits, "G": cave.gold}
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=quoting)
    if size:
        writer.writerow(size + [""] * (cave.width - len(size)))
    for y in range(cave.height, 0, -1):
        rooms = [(x, y) for x in range(1, cave.width + 1)]
        writer.writerow(",".join(name for name in layers if room in layers[name]) for room in rooms)
    return text.getvalue()


@separators
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_a_sparse_sheet_keeps_every_empty_row_and_column(separator, quoting):
    chance = random.Random(0)
    for _ in range(300):
        width, height = chance.randint(2, 5), chance.randint(1, 5)
        rooms = [(x + 1, y + 1) for x in range(width) for y in range(height)]
        things = (chance.sample(rooms, chance.randint(0, 1)) for _ in range(3))
        cave = Cave(width, height, chance.choice(rooms), *things)
        size = chance.choice([[], [width, height], [height] if width <= height else []])
        text = as_sheet(cave, separator, size, quoting)
        read = parse_cave(text)
        assert read == cave, text
        assert not (read.notes and (size or width == height)), text


@separators
@pytest.mark.parametrize(
    "text",
    [
        "||G\n||\nA||P",
        "-|-|G\n||\nA|-|P\n",
        "||G\n | | \nA||P\n\n",
        "||G\n||  # nothing here\nA||P\n\t\n",
        "||\n3||\n||G\n||\nA||P\n",
        "3||\n||\n||G\n||\nA||P\n",
        "3\n||G\n||\nA||P\n||\n||\n",
        "3||||\n||G||\n||||\nA||P||\n",
        "3\n-|-|G\n||\n-|-|-\n||\nA|-|P\n",
        "-|-|G\n-|-|-\nA|-|P\n||\n",
        "||\nsize|3|\n||\ngold|3|3\npit|3|1\n",
        "||\n3\n-.-.G\n||\n-.-.-\nA.-.P\n||\n",
        "\t--G\n\t\n\t---\n\tA-P\n\t",
    ],
)
def test_an_empty_row_is_told_from_a_spare_line(text, separator):
    cave = parse_cave(text.replace("|", separator))
    assert (cave, cave.notes) == (MIDDLE, ())


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("\tG\nA\t\n\t\n", "read as 2x3, with the empty rows at its edge"),
        (",G,\nA,,\n", "read as 3x2, with its empty last column"),
    ],
)
def test_a_sheet_that_may_have_been_meant_as_a_square_gives_a_warning(text, warning):
    (note,) = parse_cave(text).notes
    assert warning in note


def test_a_blank_line_that_may_be_a_row_of_a_square_is_refused():
    with pytest.raises(MapError, match=":2: this line may be a row of empty rooms"):
        parse_cave("\t\tG\n\nA\t\tP\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3\n\t\t\n\t\tG\nA\t\tP\n\t\t\n", "1: this line says 3 rows, but the file has 4"),
        ("\t\tG\n\tP\nA\n", "this row has"),
        ("A\t\n" + "\t\n" * 1000, "1001: a cave has at most 1000 rows"),
        (",,\n,,\n", "1: the file is empty"),
    ],
)
def test_a_sheet_whose_rooms_cannot_be_placed_is_refused(text, message):
    with pytest.raises(MapError, match=message):
        parse_cave(text)
