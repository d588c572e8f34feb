"""The format of UC Irvine's CS 171: bare numbers in a fixed order, rooms counted from 0.

4 4     columns and rows; older files give one number
0 2     the Wumpus
1 2     the gold
1       the number of pits
2 0     each pit
"""

from collections.abc import Iterator

from wumpus.formats.draft import Draft
from wumpus.formats.lines import Line, numbers, words
from wumpus.formats.symbols import Symbol

# Half of the worlds from the course's generator need this warning. It is always the same, so that a batch
# can give it once.
PITS_OUTSIDE = "the pits that lie outside the cave were dropped, as Irvine's own shell drops them."


def is_uci(first: Line, second: Line) -> bool:
    return all(numbers(words(line.text)) for line in (first, second))


def read_uci(first: Line, rest: Iterator[Line]) -> Draft:
    size = _expect(first, "the columns and rows", "4 4", lengths=(1, 2))
    first.check_size(size[0], size[-1])
    draft = Draft(size[0], size[-1], usual_start=(1, 1))

    line = first
    for symbol, what in (Symbol.WUMPUS, "the Wumpus's room"), (Symbol.GOLD, "the gold's room"):
        line = _after(line, rest, what)
        draft.place_at(symbol, _expect(line, what, "2 0"), line, origin=0)
    count_line = _after(line, rest, "the number of pits")
    (count,) = _expect(count_line, "the number of pits", "3", lengths=(1,))
    listed = 0
    for line in rest:
        listed += 1
        if draft.holds(position := _expect(line, "a pit's room", "2 0"), origin=0):
            draft.place_at(Symbol.PIT, position, line, origin=0)

    if count != listed:
        raise count_line.error(f"the number of pits is {count}, but the list has {listed}. Correct one.")
    if listed > len(draft.rooms[Symbol.PIT]):
        draft.notes.append(PITS_OUTSIDE)
    return draft


def _after(line: Line, rest: Iterator[Line], what: str) -> Line:
    if (following := next(rest, None)) is None:
        raise line.error(f"the file ends here, before {what}. Add it on the next line.")
    return following


def _expect(line: Line, what: str, example: str, lengths: tuple[int, ...] = (2,)) -> list[int]:
    found = numbers(words(line.text))
    if len(found) not in lengths:
        raise line.error(f"expected {what}, but found {line.quoted()}. Write a line like '{example}'.")
    return found
