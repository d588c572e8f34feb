"""Tables for a spreadsheet."""

import csv
import io
from collections.abc import Iterable

from wumpus_ui.common.messages import printable

FORMULA_SIGNS = "=", "+", "-", "@"


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([inert(c) if isinstance(c, str) else c for c in row] for row in rows)
    return text.getvalue()


def inert(text: str) -> str:
    """Keep a spreadsheet from running text as a formula.

    >>> inert("=1+1")
    "'=1+1"
    """
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(FORMULA_SIGNS) else text
