"""Azul for two to four players, by the published rules.

CHANCE picks the first player and makes each deal. A state holds only the counts of the bag, so there is no
order of future draws for an agent to see.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from random import Random
from typing import Any, NamedTuple

from planners.azul.board import (
    CELL,
    DIAGONALS,
    FLOOR,
    NAMES,
    Board,
    bonus,
    completed,
    has_full_row,
    make_board,
    new,
    place,
    tile_wall,
)
from planners.azul.table import (
    CENTRE,
    FULL_BAG,
    NO_TILES,
    Counts,
    Deal,
    add,
    after_deal,
    can_deal,
    draw_deal,
    tidy,
)
from planners.game import CHANCE, Advice, Game

NOBODY = -1  # holds the marker, or starts a game that has not begun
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


class Azul(Game[State, Action]):
    """A game also ends, with the usual bonuses, when no tile is left to deal or after MAX_ROUNDS."""

    def __init__(self, players: int = 2) -> None:
        if not 2 <= players <= 4:
            raise ValueError(f"Azul is for 2 to 4 players, not {players}.")
        self.players, self.factories = players, 2 * players + 1

    def start(self) -> State:
        boards = (make_board(),) * self.players
        return State(CHANCE, ("",) * self.factories, "", boards, NOBODY, NOBODY, 0, FULL_BAG, NO_TILES)

    def movers(self, state: State) -> Sequence[int]:
        return () if state.turn == OVER else (state.turn,)

    def actions(self, state: State, player: int) -> Sequence[Action]:
        """List a player's moves. The deals are too many, so this gives one: use `roll` and `allows`."""
        if player == CHANCE:
            if state.first == NOBODY:
                return [(first,) for first in range(self.players)]
            return [self.roll(state, Random(state.round))]
        room = state.boards[player].open
        moves: list[Take] = []
        for source, tiles in enumerate((state.centre, *state.factories), CENTRE):
            if tiles:
                for diagonal, takes in _offers(source, tiles):
                    moves += takes[room & diagonal]
        return moves

    def roll(self, state: State, random: Random) -> Action:
        if state.first == NOBODY:
            return (random.randrange(self.players),)
        return draw_deal(state.bag, state.lid, self.factories, random)

    def allows(self, state: State, action: Action) -> bool:
        """Say whether an action is legal for whoever moves now. This knows every possible deal."""
        if state.turn == CHANCE and state.first != NOBODY:
            return can_deal(state.bag, state.lid, self.factories, action)
        plain = all(type(part) in (int, str) for part in action)  # 1.0 and True equal 1, but are no index
        return plain and state.turn != OVER and action in self.actions(state, state.turn)

    def result(self, state: State, actions: Sequence[Action]) -> State:
        if state.turn != CHANCE:
            state = take(state, actions[0])
            return state if state.centre or any(state.factories) else end_round(state)
        if state.first == NOBODY:
            return state._replace(first=actions[0][0])
        return begin_round(state, actions[0])

    def scores(self, state: State) -> Sequence[int]:
        """Give the scores of the rounds played, and once the game is over, the bonuses too."""
        return [board.score + (bonus(board.wall) if state.turn == OVER else 0) for board in state.boards]

    def winners(self, state: State) -> list[int]:
        """Name who leads: by score, then by complete rows. Players who are level on both share the win."""
        rows = [completed(board.wall)[0] for board in state.boards]
        ranks = list(zip(self.scores(state), rows, strict=True))
        return [player for player, rank in enumerate(ranks) if rank == max(ranks)]

    def phrase(self, action: Action) -> str:
        source, colour, row = action
        return f"{NAMES[colour]} {route(source, row)}"

    def advice(self) -> Advice[State, Action]:
        from planners.azul.advice import advise  # which is written in terms of these rules

        return advise(self)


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
    return new(
        State, ((turn + 1) % len(seats), factories, centre, tuple(seats), marker, first, number, bag, lid)
    )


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


def route(source: int, row: int) -> str:
    """Say where tiles go. People count from 1."""
    origin = "the centre" if source == CENTRE else f"factory {source + 1}"
    return f"from {origin} to {'the floor' if row == FLOOR else f'line {row + 1}'}"


@lru_cache(1 << 15)
def _offers(source: int, tiles: str) -> list[tuple[int, dict[int, list[Take]]]]:
    return [(DIAGONALS[colour], _takes(source, colour)) for colour in dict.fromkeys(tiles)]


@cache
def _takes(source: int, colour: str) -> dict[int, list[Take]]:
    """List the moves that take a colour from a source, for each set of its cells that may be open."""
    return {
        sum(CELL[row][colour] for row in rows): [(source, colour, row) for row in (*rows, FLOOR)]
        for size in range(6)
        for rows in combinations(range(5), size)
    }
