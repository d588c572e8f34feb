"""Azul's strongest player, and its account of each move."""

from collections.abc import Iterator, Sequence

from planners.azul.advice import effect
from planners.azul.board import CELL, FLOOR, NAMES
from planners.azul.draft import Draft
from planners.azul.state import Action, State, Take, take, taken
from planners.harness.budget import Budget, Meter
from planners.planner import Planner

LONG = 3  # the lines from this one on usually take more than one move to fill
TRAP = 3  # points of floor penalty


class Champion(Planner[State, Action]):
    """Searches the rest of the round by alpha-beta. An iteration looks one move further, by anyone."""

    usual_budget = Budget(seconds=0.6)  # a third of 0.9 s is kept for the pauses of a busy machine

    def act(self, view: State) -> Action:
        line, lead, depth, solved = Draft(view, Meter(self.budget)).decide()
        sight = "Round solved" if solved else f"Depth {depth}"
        self.reason = " ".join([f"{sight}, expected lead {lead:+.1f}.", *merits(view, line)])
        return line[0]


def merits(state: State, line: Sequence[Take]) -> Iterator[str]:
    """Say what is to be seen in the first move of an expected line of play. People count from 1."""
    move, player = line[0], state.turn
    (_, colour, row), (won, lost, _), after = move, effect(state, move), take(state, move)
    if won:
        yield f"Fills line {row + 1} for {won}."
    elif row != FLOOR:
        lacking = row + 1 - len(after.boards[player].lines[row])
        yield f"Builds {'long ' if row >= LONG else ''}line {row + 1}, which then lacks {lacking}."
    if lost:
        yield f"Pays {lost} on the floor."
    if after.marker != state.marker:
        yield "Starts the next round."
    if (wanted := blocked_line(state, move)) is not None:
        yield f"Blocks player {after.turn + 1}, who needs that {NAMES[colour]} for line {wanted + 1}."
    for reply in line[1:]:
        if after.turn != player and (cost := effect(after, reply)[1]) >= TRAP:
            yield f"Floor trap: player {after.turn + 1} should lose {cost} on {NAMES[reply[1]]}."
            return
        after = take(after, reply)


def blocked_line(state: State, move: Take) -> int | None:
    """Find a begun line that the next player could fill with these tiles, and with no others on the table."""
    colour, after = move[1], take(state, move)
    board, left = after.boards[after.turn], "".join((after.centre, *after.factories)).count(colour)
    for row, line in enumerate(board.lines):
        if line and board.open & CELL[row][colour] and left < row + 1 - len(line) <= len(taken(state, move)):
            return row
    return None
