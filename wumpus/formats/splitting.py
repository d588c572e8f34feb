"""Cutting the rows of a picture into rooms: at dots, at another separator, or between all characters."""

import re
from collections import Counter

from wumpus.formats.symbols import DASHES

OTHER_SEPARATORS = "\t", ";", "|", ",", " "
EMPTY_ROOM = re.compile(f"[{DASHES}_]")
ROOM_AMONG_TABS = re.compile(r"-|(?:(?:P_G|H_P|[A-Z])(?:[,/] ?(?=\w))?)++", re.IGNORECASE)
QUOTED_CELL = re.compile(r'(?!^"[^"]*"$)"[^"]*"')  # not quotes around a whole row
INNER_COMMA = re.compile(r"\b ?, ?\b")
EMPTY_BETWEEN_DOTS = re.compile(r"^\s*\.|\.\s*\.")


def split_rows(rows: list[str], size: int | None) -> list[list[str]]:
    """Cut every row into the texts of its rooms. `size` is the number on the first line, if there is one.

    >>> split_rows(["-.BG", "A.P"], 2), split_rows(["-G", "AP"], None), split_rows([".G", "P."], None)
    ([['-', 'BG'], ['A', 'P']], [['-', 'G'], ['A', 'P']], [['-', 'G'], ['P', '-']])
    """
    rooms = _split_without_dots(rows, size)
    if not any("." in row for row in rows):
        return rooms
    if _dots_are_rooms(rows, rooms, size):
        return [["-" if room.strip() == "." else room for room in row] for row in rooms]
    return [row.split(".") for row in rows]


def find_separator(rows: list[str]) -> str | None:
    """Find what stands between the rooms of most rows, dots aside."""
    rows = list(map(unquoted, rows))
    if _has_one_room_among_tabs(rows):
        return "\t"
    inner = [separator for separator in OTHER_SEPARATORS if any(separator in row.strip() for row in rows)]
    uses = Counter(separator for separator in inner for row in rows if separator in row.strip(" "))
    return next((separator for separator, count in uses.most_common(1) if count > len(rows) / 2), None)


def _has_one_room_among_tabs(rows: list[str]) -> bool:
    """Tell a sparse sheet, with tabs only at the ends of its rows, from an indented picture."""
    if not all(ROOM_AMONG_TABS.fullmatch(row.strip()) for row in rows if row.strip()):
        return False
    indents = {row.removesuffix(row.lstrip()).count("\t") for row in rows}
    return len(indents) > 1 or (bool(rows) and all("\t" in row for row in rows))


def unquoted(row: str) -> str:
    """Take the quotes off a spreadsheet's cells, and keep its "W,G" in one room."""
    return QUOTED_CELL.sub(lambda cell: INNER_COMMA.sub("/", cell[0][1:-1]).replace(",", ""), row)


def _split_without_dots(rows: list[str], size: int | None) -> list[list[str]]:
    if separator := find_separator(rows):
        return [row.split() if separator == " " else unquoted(row).split(separator) for row in rows]
    trimmed = [row.strip() for row in rows]
    if size is not None and all(map(_is_one_room, trimmed)):
        return [[row] for row in trimmed]  # the course format, one room wide
    return [list("".join(row.split())) for row in rows]


def _is_one_room(row: str) -> bool:
    return row == "-" or row in ("P_G", "H_P") or (row.isalpha() and len(set(row)) == len(row))


def _dots_are_rooms(rows: list[str], rooms: list[list[str]], size: int | None) -> bool:
    """Tell a grid such as `.P.G` from course rows, whose dots stand between the rooms."""
    if any(map(EMPTY_ROOM.search, rows)):
        return False
    square = all(len(row) == len(rows) for row in rooms)
    gaps = any(map(EMPTY_BETWEEN_DOTS.search, rows))  # these dots are empty rooms, not separators
    if size is not None:
        return square and gaps
    even_as_grid = len({len(row) for row in rooms}) == 1
    even_as_course = len({row.count(".") for row in rows}) == 1
    return square or (gaps and (even_as_grid or not even_as_course))
