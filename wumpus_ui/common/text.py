"""Lines of styled text, and how words, fields and tables are laid out in them."""

import textwrap
from collections.abc import Iterable, Sequence

from wumpus_ui.common.messages import printable

Span = tuple[str, str]  # some text and its style, such as "bold red". The text is never read as markup.
Line = list[Span]

PAGE_WIDTH = 100  # of a pipe or a file, and the most that is used of a wide screen
LABEL_WIDTH = 9
CAUSE_SHOWN = 200  # characters of the cause of a forfeit, which may quote a user's error


def plain(lines: Iterable[Line]) -> str:
    """Write lines without their styles."""
    return "".join("".join(printable(text) for text, _ in line).rstrip() + "\n" for line in lines)


def fill(items: Iterable[str], width: int, separator: str = "") -> list[str]:
    """Pack items into rows, breaking only an item that is longer than a row.

    >>> fill(["A | B", "~A", "B => C"], 12, ";")
    ['A | B; ~A;', 'B => C']
    """
    width -= len(separator)
    rows: list[str] = []
    for item in map(printable, items):
        if rows:
            rows[-1] += separator
        if rows and len(rows[-1]) + 1 + len(item) <= width:
            rows[-1] += " " + item
        else:
            rows += [item] if len(item) <= width else textwrap.wrap(item, width, break_on_hyphens=False)
    return rows


def counted(number: int, one: str, many: str = "", *, commas: bool = False) -> str:
    """Write a number with its noun.

    >>> counted(1, "pit"), counted(2, "Wumpus", "Wumpuses"), counted(1200, "game", commas=True)
    ('1 pit', '2 Wumpuses', '1,200 games')
    """
    return f"{number:{',' if commas else ''}} {one if number == 1 else many or one + 's'}"


def field(name: str, value: str) -> Line:
    return [(name.ljust(LABEL_WIDTH), "bold"), (value, "")]


def labelled(label: str, rows: Iterable[str], style: str = "", indent: int = LABEL_WIDTH) -> list[Line]:
    """Put a label before the first row, and line the others up under that row."""
    return [[(("" if n else label).ljust(indent), "bold"), (row, style)] for n, row in enumerate(rows)]


def styled(rows: Iterable[str], style: str = "", indent: int = 0) -> list[Line]:
    """Make a line of each row."""
    return [[(" " * indent + row, style)] for row in rows]


def table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> list[Line]:
    """Lay out names on the left and figures on the right, after an empty line. No rows make no table."""
    cells = [[printable(cell) for cell in row] for row in (heads, *rows)]
    widths = [max(map(_columns, column)) for column in zip(*cells, strict=True)]

    def aligned(row: list[str]) -> str:
        gaps = [" " * (width - _columns(cell)) for cell, width in zip(row, widths, strict=True)]
        return "  ".join([row[0] + gaps[0], *map(str.__add__, gaps[1:], row[1:])])

    return [[], [(aligned(cells[0]), "bold")], *([(aligned(row), "")] for row in cells[1:])] if rows else []


def _columns(text: str) -> int:
    """Measure text as a terminal shows it, where a letter may take two columns or none."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def window(centre: int, length: int, most: int) -> range:
    """Choose at most `most` consecutive numbers of 1..length, around the centre.

    >>> window(50, 100, 5), window(100, 100, 5), window(2, 3, 5)
    (range(48, 53), range(96, 101), range(1, 4))
    """
    first = max(1, min(centre - most // 2, length - most + 1))
    return range(first, min(first + most, length + 1))
