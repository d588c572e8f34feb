"""Pommerman's first board as a recording holds it, so that no replay depends on how boards are drawn."""

from planners.harness.recording import Json, typed
from planners.pommerman import State, parse_state
from planners.pommerman.board import PASSAGE, POWER_UPS, SIZE, WOOD, grid_of, rows_of
from planners.pommerman.state import PLAYERS


def board_data(start: State) -> Json:
    return {"board": rows_of(start.grid), "hidden": rows_of(start.hidden)}


def read_board(data: Json) -> State:
    start = parse_state(_rows(data, "board"), grid_of(_rows(data, "hidden")))
    if start.living != PLAYERS:
        raise ValueError("its board lacks an agent")
    for above, beneath in zip("".join(data["board"]), "".join(data["hidden"]), strict=True):
        if ord(beneath) != PASSAGE and not (ord(above) == WOOD and ord(beneath) in POWER_UPS):
            raise ValueError(f"{beneath!r} cannot be hidden under {above!r}")
    return start


def _rows(data: Json, key: str) -> list[str]:
    rows = [typed(row, str) for row in typed(data[key], list)]
    if [len(row) for row in rows] != [SIZE] * SIZE:
        raise ValueError(f"{key!r} does not have {SIZE} rows of {SIZE} tiles")
    return rows
