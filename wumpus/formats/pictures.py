"""Caves drawn row by row, top row first: the course format, its 2024 variant and plain grids.

4
S.-.B.P         ---P
W.GBS.P.B       WGP-
S.-.B.-         ----
A.B.P.B         --P-
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from wumpus.cave import MapError
from wumpus.formats.draft import Draft
from wumpus.formats.lines import Line, numbers, words
from wumpus.formats.sheets import doubts, has_blank_rooms, with_empty_rows
from wumpus.formats.splitting import split_rows
from wumpus.formats.symbols import MARKS, Symbol, read_room, tokens
from wumpus.rooms import MAX_SIZE, some

TIMES = re.compile(r"[xX×]")
MAX_ROOM_LENGTH = 2000  # characters: enough for a full stack of every kind


def read_picture(first: Line, rest: Iterator[Line], empty: Iterator[Line]) -> Draft:
    """Read rows of rooms, under a line with their number or without one."""
    header = _read_header(first)
    lines = ([] if header else [first]) + list(islice(rest, MAX_SIZE + 1))
    lines = with_empty_rows(lines, (line for line in empty if not header or line > first), header)
    if not lines:
        raise first.error("there is a size, but no cave. Add the rows of rooms below it.")
    if len(lines) > MAX_SIZE:
        raise lines[MAX_SIZE].error(f"a cave has at most {MAX_SIZE} rows. Use a smaller one.")
    texts, size = [line.text for line in lines], len(lines) if header else None
    one_wide = header == [1, size] and not any("." in text for text in texts)
    rows = [[text] for text in texts] if one_wide else split_rows(texts, size)
    spellings = {room: tokens(room[:MAX_ROOM_LENGTH]) for room in set(chain.from_iterable(rows))}
    writes_hp = any("HP" in spelling for spelling in spellings.values())
    contents = _read_rooms(lines, rows, writes_hp)
    doubtful = {room for room, spelling in spellings.items() if "PG" in spelling and not writes_hp}

    width, height = _width(rows, header, has_blank_rooms(lines, rows)), len(rows)
    _check_header(first, header, width, height)
    lines[0].check_size(width, height)
    draft = Draft(width, height)
    if not header:
        draft.notes += doubts(lines, rows, width)
    mended = []
    for y, line, row in zip(range(height, 0, -1), lines, rows, strict=True):
        if width in _lengths(row):
            _place_row(draft, line, y, [contents[room] for room in row])
            draft.written_pg += [(x, y) for x, room in enumerate(row, start=1) if room in doubtful]
        elif all(
            symbol in MARKS for room in row for symbol in contents[room]
        ):  # nothing in it can be misplaced
            mended.append(str(line.number))
        else:
            raise _ragged(line, _lengths(row)[0], width, header)
    if mended:
        draft.notes.append(f"a row with nothing in it was read as {width} rooms long: line {some(mended)}.")
    return draft


def _read_header(line: Line) -> list[int]:
    """Read `10`, `10 8` or `10x8`. A line that is anything else gives no numbers."""
    header = numbers(words(TIMES.sub(" ", line.text.strip().removesuffix("."))))
    if len(header) not in (1, 2):
        return []
    line.check_size(header[0], header[-1])
    return header


def _check_header(line: Line, header: list[int], width: int, height: int) -> None:
    if len(header) == 1 and header != [height]:
        raise line.error(
            f"this line says {_count(header[0], 'row')}, but the file has {height}. "
            f"{'Add what is missing' if height < header[0] else 'Remove what is extra'}, or correct the size."
        )
    if len(header) == 2 and sorted(header) != sorted([width, height]):
        raise line.error(f"this line says {line.quoted()}, but the rows make {width}x{height}. Correct one.")


def _read_rooms(lines: list[Line], rows: list[list[str]], writes_hp: bool) -> dict[str, list[Symbol]]:
    """Read each distinct spelling of a room once: a million rooms have a few dozen."""
    contents: dict[str, list[Symbol]] = {}
    for line, row in zip(lines, rows, strict=True):
        if _lengths(row)[0] > MAX_SIZE:
            cause = f"this row has {len(row)} rooms, but the limit is {MAX_SIZE}"
            raise line.error(f"{cause}. Use a smaller cave.")
        for room in dict.fromkeys(row):
            if len(room) > MAX_ROOM_LENGTH:
                raise line.error(f"{line.quoted()} is not a row of rooms. Write one like -.B.P.BG")
            try:
                if room not in contents:
                    contents[room] = read_room(room, writes_hp=writes_hp)
            except KeyError as unknown:
                raise line.error(
                    f"unknown symbol {unknown} in room {row.index(room) + 1} of {line.quoted()}. "
                    "Write A (agent), W (Wumpus), P (pit), G (gold), P_G (gas), H_P (potion), "
                    "B (breeze), S (stench) or - (empty)."
                ) from None
    return contents


def _lengths(row: list[str]) -> range:
    """Count a row's rooms. Each separator at its end may be a stray, or have a blank room after it."""
    blanks = next((count for count, room in enumerate(reversed(row)) if room.strip()), len(row))
    return range(len(row) - blanks, len(row) + 1)


def _width(rows: list[list[str]], header: list[int], blank_rooms: bool) -> int:
    """Choose the width: one that all rows share, or else the size's, or else the commonest."""
    height = len(rows)
    votes = Counter(length for row in rows for length in _lengths(row)[: MAX_SIZE + 1])
    if blank_rooms and not header:
        return max(votes, key=lambda width: (votes[width], width))
    stated = height if not header else header[-1] if header[0] == height else header[0]
    sign = 1 if blank_rooms else -1
    return max(votes, key=lambda width: (votes[width] == height, width == stated, votes[width], sign * width))


def _place_row(draft: Draft, line: Line, y: int, rooms: list[list[Symbol]]) -> None:
    for x, symbols in enumerate(rooms, start=1):
        for symbol in symbols:
            draft.place(symbol, (x, y), line)


def _ragged(line: Line, length: int, width: int, header: list[int]) -> MapError:
    expected = f"the first line says {width}" if width in header else f"the cave is {width} wide"
    surplus = length - width
    remedy = f"{'Remove' if surplus > 0 else 'Add'} {'one' if abs(surplus) == 1 else abs(surplus)}"
    return line.error(
        f"this row has {_count(length, 'room')}, but {expected}. "
        f"{remedy}{', or correct the size' if header else ''}."
    )


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
