"""Azul's moves as a person types them: `3r2` takes the red tiles of factory 3 to line 2."""

import re
from collections.abc import Sequence

from planners.azul import State, describe
from planners.azul.board import CELL, FLOOR, NAMES
from planners.azul.state import Action
from planners.azul.table import CENTRE
from planners.harness.spec import either
from wumpus_ui.play.match.description import Reading

WORDS = {name: colour.lower() for colour, name in NAMES.items()}
WORDS |= {"centre": "c", "center": "c", "floor": "f", "factory": "", "line": "", "to": ""}
MOVE = re.compile(r"(?:([0-9]{1,2}|c)(?:([byrkw])([0-9]{1,2}|f)?)?)?")  # or the start of one


def spell_move(move: Action) -> str:
    """Write a move.

    >>> spell_move((2, "R", 1)), spell_move((CENTRE, "K", FLOOR))
    ('3r2', 'ckf')
    """
    source, colour, row = move
    return f"{'c' if source == CENTRE else source + 1}{colour.lower()}{'f' if row == FLOOR else row + 1}"


def read_move(state: State, text: str, names: Sequence[str]) -> Reading:
    """Go through a move's three parts, and stop at the first that is missing or wrong. Words do too."""
    short = re.sub(r"[a-z]+|[\s,]+", lambda word: WORDS.get(word[0], word[0].strip(" ,\t")), text)
    if not (parts := MOVE.fullmatch(short)) or not parts[1]:
        return Reading(None, f"type a factory or c, a colour, and a line or f, as in {names[0]}")

    source = CENTRE if parts[1] == "c" else int(parts[1]) - 1
    if parts[1] != "c" and source not in range(len(state.factories)):
        return Reading(None, f"the factories are 1 to {len(state.factories)}, and c is the centre")
    place = "the centre" if source == CENTRE else f"factory {source + 1}"
    tiles, colour = state.centre if source == CENTRE else state.factories[source], (parts[2] or "").upper()
    if not tiles:
        return Reading(None, f"{place} is empty; take from {either(name[0] for name in names)}")
    if not colour or colour not in tiles:
        lack = f"no {NAMES[colour]}, only " if colour else ""
        offered = [f"{NAMES[each]} ({each.lower()})" for each in tiles]
        return Reading(None, f"{place} has {lack}{', '.join(dict.fromkeys(offered))}")

    lines = either(name[2] for name in names if name[:2] == spell_move((source, colour, FLOOR))[:2])
    if not parts[3]:
        return Reading(None, f"{tiles.count(colour)} {NAMES[colour]} can go to {lines} (the floor)")
    row = FLOOR if parts[3] == "f" else int(parts[3]) - 1
    if parts[3] != "f" and (obstacle := _obstacle(state, colour, row)):
        return Reading(None, f"{obstacle}; choose {lines} (the floor)")
    return Reading(spell_move((source, colour, row)), describe(state, (source, colour, row)))


def _obstacle(state: State, colour: str, row: int) -> str | None:
    """Say why a line cannot take a colour."""
    board = state.boards[state.turn]
    if row not in range(len(board.lines)):
        return f"there is no line {row + 1}"
    if board.open & CELL[row][colour]:
        return None
    if board.wall & CELL[row][colour]:
        return f"row {row + 1} of your wall has {NAMES[colour]} already"
    line = board.lines[row]
    return f"line {row + 1} is full" if len(line) > row else f"line {row + 1} holds {NAMES[line[0]]}"
