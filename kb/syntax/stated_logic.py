"""The lines `logic propositional` and `logic first-order`, by which a file says how it is to be read."""

import re
from collections.abc import Iterable
from typing import TypeVar

from kb.syntax.passage import Passage

T = TypeVar("T")
STATEMENT = re.compile(r"\s*+logic:?\s++(propositional|first[- ]order)\.?\s*+", re.IGNORECASE)
LOGICS = {False: "propositional", True: "first-order"}


def logic_stated_by(line: object) -> bool | None:
    """Say whether a line chooses first-order logic, or give None if it chooses no logic."""
    text = line.text if isinstance(line, Passage) else line
    found = STATEMENT.fullmatch(text) if isinstance(text, str) else None
    return found[1].lower() != "propositional" if found else None


def split_logic(lines: Iterable[T], first_order: bool | None) -> tuple[list[T], bool | None]:
    """Give the other lines, and whether they are first-order. Refuse a line that goes against the choice.

    >>> split_logic(["logic propositional", "Man(x)"], None)
    (['Man(x)'], False)
    """
    others = []
    for line in lines:
        if (stated := logic_stated_by(line)) is None:
            others.append(line)
        elif first_order in (None, stated):
            first_order = stated
        else:
            assert isinstance(line, str | Passage)
            cause = f"this line chooses {LOGICS[stated]} logic, but {LOGICS[not stated]} logic is in use."
            raise Passage.of(line).error(f"{cause} Remove the line, or use the logic that it names.")
    return others, first_order
