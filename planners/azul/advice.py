"""What Azul tells the planners that know no game: heuristics, move orderings and rollout policies."""

from functools import lru_cache
from random import Random

from planners.azul.board import (
    CELL,
    COLUMN_OF,
    DIAGONALS,
    FLOOR,
    PENALTY,
    ROWS,
    Board,
    place,
    points,
    tile_wall,
)
from planners.azul.outlook import Forecast
from planners.azul.playout import playout
from planners.azul.state import NOBODY, OVER, Action, State, taken
from planners.azul.table import CENTRE
from planners.game import Advice, Evaluation, Game, lead

NEARNESS = {1: 3, 2: 1}  # the weight of a column, row or colour, by the steps that it still needs


def advise(game: Game[State, Action]) -> Advice[State, Action]:
    playout_random = Random(0)

    def outlook(root: State, player: int) -> Evaluation[State]:
        """Go by the likely totals, as the champion does."""
        totals = Forecast(root).totals
        return lambda state: lead(totals(state), player)

    def round_end(root: State, player: int) -> Evaluation[State]:
        """Go by the scores if the round ended now."""
        return lambda state: lead(
            game.scores(state) if state.turn == OVER else map(round_score, state.boards), player
        )

    def played_out(root: State, player: int) -> Evaluation[State]:
        """Go by the final scores of one random game."""
        return lambda state: lead(game.scores(playout(game, state, playout_random)[0]), player)

    def promising(state: State, player: int) -> list[Action]:
        return sorted(game.actions(state, player), key=lambda move: promise(state, move), reverse=True)

    def gainful(state: State, player: int) -> list[Action]:
        return sorted(game.actions(state, player), key=lambda move: gain(state, move), reverse=True)

    def scoring(state: State, player: int, random: Random) -> Action:
        """Take the move that scores most, or if none scores, that with the smallest floor penalty."""
        moves = game.actions(state, player)
        ranks = [(won > 0, won - lost) for won, lost, _ in [effect(state, move) for move in moves]]
        best = max(ranks)
        return random.choice([move for move, rank in zip(moves, ranks, strict=True) if rank == best])

    return Advice(
        heuristics={"outlook": outlook, "round": round_end, "playout": played_out},
        orderings={"gain": gainful, "completion": promising},
        policies={"scoring": scoring},
    )


@lru_cache(1 << 14)
def round_score(board: Board) -> int:
    return tile_wall(board)[0].score


def effect(state: State, move: Action) -> tuple[int, int, int]:
    """Give what a move wins on the wall, what it loses on the floor, and the tiles that it puts on a line."""
    source, _, row = move
    with_marker = source == CENTRE and state.marker == NOBODY
    return _effect(state.boards[state.turn], taken(state, move), row, with_marker)


@lru_cache(1 << 15)
def _effect(board: Board, tiles: str, row: int, marker: bool) -> tuple[int, int, int]:
    after, _ = place(board, tiles, row, marker)
    lost = PENALTY[len(after.floor)] - PENALTY[len(board.floor)]
    if row == FLOOR:
        return 0, lost, 0
    won = points(board.wall, CELL[row][tiles[0]]) if len(after.lines[row]) > row else 0
    return won, lost, len(after.lines[row]) - len(board.lines[row])


def gain(state: State, move: Action) -> tuple[int, int]:
    """Rank a move by its points less its penalty, and then by the tiles that it puts on a line."""
    won, lost, placed = effect(state, move)
    return won - lost, placed


def promise(state: State, move: Action) -> tuple[int, ...]:
    """Rank a move by what it scores at once, then by how near its column, row and colour are to complete."""
    (won, lost, placed), (_, colour, row) = effect(state, move), move
    if row == FLOOR:
        return 0, 0, 0, 0, -lost
    empty = ~state.boards[state.turn].wall
    groups = COLUMN_OF[CELL[row][colour]], ROWS[row], DIAGONALS[colour]
    nearness = [NEARNESS.get((empty & cells).bit_count(), 0) for cells in groups]
    return max(won - lost, 0), *nearness, placed - lost
