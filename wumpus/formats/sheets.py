"""Pictures from a spreadsheet, where an empty row is nothing but tabs, commas or semicolons."""

from collections.abc import Iterator
from itertools import islice, pairwise

from wumpus.formats.lines import Line
from wumpus.formats.splitting import find_separator, unquoted
from wumpus.rooms import MAX_SIZE

SEPARATORS = "\t", ",", ";"


def with_empty_rows(filled: list[Line], empty: Iterator[Line], header: list[int]) -> list[Line]:
    """Put the empty rows of a sheet among the filled ones. Between other rows they are blank lines."""
    spare = list(islice(empty, MAX_SIZE + 1))
    if not (separator := _separator(filled or spare)):
        return filled
    cells = [unquoted(line.text).split(separator) for line in filled or spare]
    width = min(map(len, cells))
    fewest = max(width - 1, 1) if separator == "\t" else 1  # a tab or two may be a mere indent
    rows = sorted([*filled, *(line for line in spare if line.text.count(separator) >= fewest)])
    if header:
        return _cut_to_size(rows, filled, header[-1] if header[0] == width else header[0], header[-1])
    if len(filled) == width and all(cell.strip() for row in cells for cell in row):
        return filled  # a whole square, whose empty rooms are all written out
    return rows


def has_blank_rooms(lines: list[Line], rows: list[list[str]]) -> bool:
    """Tell a sheet that leaves its empty rooms blank. A separator that ends one of its rows is no stray."""
    written_out = any(not any(map(str.isalpha, room)) and room.strip() for row in rows for room in row)
    return bool(_separator(lines)) and not written_out and not all(map(all, rows))


def doubts(lines: list[Line], rows: list[list[str]], width: int) -> Iterator[str]:
    """In a sheet without a size, point out empty edges, and refuse a blank line that may be a row."""
    if width == len(rows) or not _separator(lines):
        return
    used = [number for number, line in enumerate(lines) if not line.is_empty()]
    gaps = [above.number + 1 for above, below in pairwise(lines) if below.number > above.number + 1]
    reading = f"the cave was read as {width}x{len(rows)}"
    remedy = "If that is wrong, give the size on a first line, and write - in an empty room."
    if used[-1] - used[0] < width < len(rows):
        yield f"{reading}, with the empty rows at its edge. {remedy}"
    elif width == len(rows) + 1 and not any("".join(row[-1:]).strip() for row in rows):
        yield f"{reading}, with its empty last column. {remedy}"
    elif 0 < len(gaps) <= width - len(rows) and has_blank_rooms(lines, rows):
        blank = lines[0]._replace(number=gaps[0])
        raise blank.error(
            "this line may be a row of empty rooms, or none. Write - in each room, or remove it."
        )


def _separator(lines: list[Line]) -> str | None:
    rows = [line.text for line in lines]
    if (separator := find_separator(rows)) not in SEPARATORS:
        return None
    dotted = any("." in cell and cell.strip() != "." for row in rows for cell in row.split(separator))
    return None if dotted else separator


def _cut_to_size(rows: list[Line], filled: list[Line], *heights: int) -> list[Line]:
    """Drop the empty rows that a size leaves no place for, if there is only one way to do so."""
    if len(rows) in heights or not filled:
        return rows
    if len(filled) in heights:
        return filled
    top, bottom, height = rows.index(filled[0]), rows.index(filled[-1]), heights[0]
    starts = range(max(bottom + 1 - height, 0), min(top, len(rows) - height) + 1)
    return rows[starts[0] : starts[0] + height] if len(starts) == 1 else rows
