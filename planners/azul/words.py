"""Moves in words. People count factories, lines and players from 1."""

from planners.azul.board import FLOOR, NAMES
from planners.azul.state import NOBODY, Action, State, taken
from planners.azul.table import CENTRE
from planners.game import CHANCE


def describe(state: State, action: Action) -> str:
    """Say what an action does in the state before it."""
    if state.turn == CHANCE:
        if state.first == NOBODY:
            return f"player {action[0] + 1} starts"
        return f"round {state.round + 1} is dealt: {' '.join(filter(None, action))}"
    source, colour, row = action
    count = len(taken(state, action))
    words = f"{count} {NAMES[colour]} {route(source, row)}"
    if row != FLOOR and (spare := count + len(state.boards[state.turn].lines[row]) - row - 1) > 0:
        words += f", {spare} of them to the floor"
    return f"{words}, with the marker" if source == CENTRE and state.marker == NOBODY else words


def route(source: int, row: int) -> str:
    """Say where tiles go."""
    origin = "the centre" if source == CENTRE else f"factory {source + 1}"
    return f"from {origin} to {'the floor' if row == FLOOR else f'line {row + 1}'}"
