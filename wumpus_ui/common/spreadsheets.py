"""Tables for a spreadsheet. One never replaces a file that holds somebody's own work."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from kb.files.text import TextFileError, read_text, write_text
from wumpus_ui.common.messages import printable
from wumpus_ui.common.outputs import is_stream

FORMULA_SIGNS = "=", "+", "-", "@"
WORKBOOKS = ".xlsx", ".xls", ".ods", ".numbers"
BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads UTF-8 in the local code page
FEWEST_COLUMNS = 8  # in any table of ours. New columns go at the end, so an older table has the first ones
LARGEST_TABLE = 500_000_000  # bytes


def save_table(path: Path, columns: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    check_table(path, columns)  # it may have been edited while the work went on
    text = io.StringIO()
    cells = ([inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text).writerows([columns, *cells])
    write_text(path, BYTE_ORDER_MARK + text.getvalue(), pack=True)


def check_table(path: Path | None, columns: Sequence[str]) -> None:
    """Refuse a name that a spreadsheet would not open, and a file that is not an earlier such table."""
    if path and path.suffix.lower() in WORKBOOKS:
        raise ValueError(f"a spreadsheet will not open CSV that is called {path}. End the name in .csv.")
    if path and path.is_file() and path.stat().st_size and not (is_stream(path) or _is_ours(path, columns)):
        problem = "it is not a table that this command wrote, or its columns have been changed"
        raise ValueError(f"cannot replace {path}: {problem}. Choose another name, or remove the file.")


def _is_ours(path: Path, columns: Sequence[str]) -> bool:
    csv.field_size_limit(LARGEST_TABLE)
    try:
        rows = csv.reader(io.StringIO(read_text(path, LARGEST_TABLE)))
    except TextFileError:
        return False
    heading = next(rows, [])
    width = max(len(heading), FEWEST_COLUMNS)
    return heading == list(columns[:width]) and not any(any(row[width:]) for row in rows)


def inert(text: str) -> str:
    """Keep a spreadsheet from running text as a formula.

    >>> inert("=1+1")
    "'=1+1"
    """
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(FORMULA_SIGNS) else text
