"""Tic-tac-toe as a `Game`. A state is a mask of the crosses, a mask of the noughts, and who moves."""

from collections.abc import Sequence

from planners import Game

Board = tuple[int, int, tuple[int, ...]]

FULL = 0o777
LINES = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124]
HAS_LINE = [any(marks & line == line for line in LINES) for marks in range(FULL + 1)]
FREE = [tuple(square for square in range(9) if not taken >> square & 1) for taken in range(FULL + 1)]


class TicTacToe(Game[Board, int]):
    def start(self) -> Board:
        return 0, 0, (0,)

    def movers(self, state: Board) -> Sequence[int]:
        return state[2]

    def actions(self, state: Board, player: int) -> Sequence[int]:
        return FREE[state[0] | state[1]]

    def result(self, state: Board, actions: Sequence[int]) -> Board:
        crosses, noughts, (mover,) = state
        if mover:
            noughts |= 1 << actions[0]
            return crosses, noughts, () if HAS_LINE[noughts] else (0,)
        crosses |= 1 << actions[0]
        return crosses, noughts, () if HAS_LINE[crosses] or crosses | noughts == FULL else (1,)

    def scores(self, state: Board) -> Sequence[float]:
        lead = HAS_LINE[state[0]] - HAS_LINE[state[1]]
        return lead, -lead
