"""Telling a file in some other format from one of ours with a mistake in it."""

import re
from collections.abc import Iterator
from itertools import islice

from wumpus.cave import MapError
from wumpus.formats.lines import Line, numbers, words
from wumpus.formats.symbols import DASHES
from wumpus.formats.wsu import is_wsu

OUR_FORMATS = (
    "The cave formats are: course (rows like A.-.P.G), grid (A-PG), spreadsheet (A,,P,G), "
    "Washington State (size 4, pit 3 1) and Irvine (4 4, then positions)."
)
SAMPLE = 20  # lines

# How a file's first line gives its format away.
OPENINGS = {
    "RTF": r"\{\\rtf",
    "JSON or a Python literal": r"\{|\[\s*([\[{\"'\d]|$)",
    "XML or HTML": r"<[?!]|<\w+ \w+=|<\w+>\s*<\w+.*/",
    "a Pac-Man layout": r"%{3,}$",
}
# These name the format only if most lines are none of ours.
HINTS = {
    "XML or HTML": r"<.*(</|/>)",
    "TOML, INI or program text": r"[\w.]+\s*=",
    "YAML": r"\w+:(\s|$)",
    "a table of numbers": r"\d+([\s,;.]+\d+){2}",
}
PICTURE = re.compile(rf"[{DASHES}AWPGBSCHL_\s.,;|/+&'\"‘’“”]*|[\d\s]+[x×][\d\s]+", re.IGNORECASE)
SECTION = re.compile(r"\s*\[[\w .]+\]\s*")
PLACEHOLDER = re.compile(r"\s*[\[<][A-Za-z ]+[\]>](?!.*</)")  # such as [dim]


def foreign_format(lines: Iterator[Line]) -> MapError | None:
    """Given a file that could not be read, make the error for it if it is in none of our formats."""
    sample = list(islice(lines, SAMPLE))
    strange = [line for line in sample if not _could_be_ours(line)]
    if name := _name(OPENINGS, sample[:1]):
        line = sample[0]
    elif sample and SECTION.fullmatch(sample[0].text) and any("=" in line.text for line in sample):
        name, line = "TOML or INI", sample[0]
    elif len(strange) > len(sample) / 2:
        name, line = _name(HINTS, strange), strange[0]
    else:
        return None
    cause = f"this looks like {name}, which is" if name else f"{line.quoted()} is"
    return line.error(f"{cause} not a supported cave format. {OUR_FORMATS}")


def _name(signs: dict[str, str], lines: list[Line]) -> str | None:
    starts = [line.text.strip()[:200] for line in lines]
    return next((name for name, sign in signs.items() if any(re.match(sign, text) for text in starts)), None)


def _could_be_ours(line: Line) -> bool:
    items = words(line.text)
    if is_wsu(line):
        return bool(numbers(items[1:]))
    start = line.text[:200]
    return bool(PICTURE.fullmatch(start) or PLACEHOLDER.match(start) or len(numbers(items)) in (1, 2))
