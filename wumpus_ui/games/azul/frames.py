"""Azul as the page reads it. Of the bag and the lid it gives only the sizes."""

from pathlib import Path

from planners.azul import Azul, State, describe
from planners.azul.board import CELL, COLUMNS, PENALTY, ROWS, Board, bonus, completed, points, wall_rows
from planners.azul.state import NOBODY, OVER, Action, take
from planners.game import CHANCE
from planners.harness.recording import Json
from wumpus_ui.play.match.description import Step

BOARD = {"azul": Path(__file__).with_name("board")}
LINGER = 8  # the steps' worth of time for which a run shows the scoring of a round


class Frames:
    """Each board keeps its latest move and scoring, since a person is shown many steps at once."""

    def __init__(self, game: Azul, viewer: int | None) -> None:
        self.game, self.before = game, game.start()
        self.latest: list[Json] = [{"move": "", "scoring": None} for _ in range(game.players)]

    def __call__(self, step: Step) -> Json:
        state: State = step.state
        if step.moves and self.before.turn != CHANCE:
            self._note(step.moves[0].actions[0], ends_round=state.turn in (CHANCE, OVER))
        self.before, drafting = state, state.turn not in (CHANCE, OVER)
        return {
            "round": state.round,
            "turn": state.turn if drafting else None,
            "factories": state.factories,
            "centre": state.centre,
            "marker": drafting and state.marker == NOBODY,
            "bag": sum(state.bag),
            "lid": sum(state.lid),
            "linger": 1 if drafting else LINGER,
            "boards": [self._board(state, player) for player in range(self.game.players)],
        }

    def _board(self, state: State, player: int) -> Json:
        board, score = state.boards[player], self.game.scores(state)[player]
        tiles = {"lines": board.lines, "wall": wall_rows(board.wall), "floor": board.floor}
        bonus = _bonus(board) if state.turn == OVER else None
        return {"score": score, **tiles, "bonus": bonus, **self.latest[player]}

    def _note(self, move: Action, *, ends_round: bool) -> None:
        self.latest[self.before.turn]["move"] = describe(self.before, move)
        if ends_round:
            for latest, board in zip(self.latest, take(self.before, move).boards, strict=True):
                latest["scoring"] = {"round": self.before.round} | _scoring(board)


def _scoring(board: Board) -> Json:
    """Itemise the end of a round: the column and the points of each row's new tile, and the floor's cost."""
    wall, tiles = board.wall, {}
    for row, line in enumerate(board.lines):
        if len(line) > row:
            cell = CELL[row][line[0]]
            column = (cell.bit_length() - 1) % 5
            runs = {"across": points(wall & ROWS[row], cell), "down": points(wall & COLUMNS[column], cell)}
            tiles[row] = {"column": column, "colour": line[0], "points": points(wall, cell), **runs}
            wall |= cell
    return {"before": board.score, "tiles": tiles, "floor": PENALTY[len(board.floor)]}


def _bonus(board: Board) -> Json:
    complete = dict(zip(("row", "column", "colour"), completed(board.wall), strict=True))
    return {"points": bonus(board.wall), "complete": complete}
