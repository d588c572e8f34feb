"""A position in Azul, and how a deal, a move and the end of a round change it."""

from typing import Any, NamedTuple

from planners.azul.board import Board, has_full_row, new, place, tile_wall
from planners.azul.table import CENTRE, NO_TILES, Counts, Deal, add, after_deal, tidy
from planners.game import CHANCE

NOBODY = -1  # in place of a player: the marker is in the centre, or the first player is not yet chosen
OVER = -2  # in place of a turn
MAX_ROUNDS = 50  # players who never finish a row would play for ever

Take = tuple[int, str, int]  # a factory or the CENTRE, a colour, a pattern line or the FLOOR
Action = tuple[Any, ...]  # a Take; or for CHANCE, a Deal or (the first player,)


class State(NamedTuple):
    turn: int  # a player, CHANCE or OVER
    factories: tuple[str, ...]
    centre: str
    boards: tuple[Board, ...]
    marker: int  # who has taken it in this round
    first: int  # who starts this round; between rounds, the next one
    round: int  # the number of deals so far
    bag: Counts
    lid: Counts


def begin_round(state: State, deal: Deal) -> State:
    bag, lid = after_deal(state.bag, state.lid, deal)
    return new(State, (state.first, deal, "", state.boards, NOBODY, state.first, state.round + 1, bag, lid))


def take(state: State, move: Take) -> State:
    """Make a move, but do not score the round if it was the last one."""
    turn, factories, centre, boards, marker, first, number, bag, lid = state
    source, colour, row = move
    seats = list(boards)
    if source == CENTRE:
        seats[turn], overflow = place(boards[turn], colour * centre.count(colour), row, marker == NOBODY)
        centre = centre.replace(colour, "")
        if marker == NOBODY:
            marker = turn
    else:
        tiles, emptied = factories[source], list(factories)
        seats[turn], overflow = place(boards[turn], colour * tiles.count(colour), row)
        emptied[source] = ""
        factories, centre = tuple(emptied), tidy(centre + tiles.replace(colour, ""))
    if overflow:
        lid = add(lid, overflow)
    turn = (turn + 1) % len(seats)
    return new(State, (turn, factories, centre, tuple(seats), marker, first, number, bag, lid))


def end_round(state: State) -> State:
    """Tile the walls, charge for the floors, and see whether the game is over."""
    _, factories, centre, boards, marker, first, number, bag, lid = state
    tiled, turn = [], CHANCE
    discards = ""
    for board in boards:
        board, spent = tile_wall(board)
        tiled.append(board)
        discards += spent
        if has_full_row(board.wall):
            turn = OVER
    lid = add(lid, discards)
    if number >= MAX_ROUNDS or bag == lid == NO_TILES:
        turn = OVER
    first = first if marker == NOBODY else marker
    return new(State, (turn, factories, centre, tuple(tiled), NOBODY, first, number, bag, lid))


def taken(state: State, move: Take) -> str:
    """Give the tiles that a move takes."""
    source, colour, _ = move
    return colour * (state.centre if source == CENTRE else state.factories[source]).count(colour)
