"""Azul for two to four players, by the published rules.

CHANCE picks the first player and makes each deal. A state holds only the counts of the bag, so there is no
order of future draws for an agent to see.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from random import Random

from planners.azul.advice import advise
from planners.azul.board import CELL, DIAGONALS, FLOOR, NAMES, bonus, completed, make_board
from planners.azul.state import NOBODY, OVER, Action, State, Take, begin_round, end_round, take
from planners.azul.table import CENTRE, FULL_BAG, NO_TILES, can_deal, draw_deal
from planners.azul.words import route
from planners.game import CHANCE, Advice, Game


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
        return advise(self)


@lru_cache(1 << 15)
def _offers(source: int, tiles: str) -> list[tuple[int, dict[int, list[Take]]]]:
    return [(DIAGONALS[colour], _takes(source, colour)) for colour in dict.fromkeys(tiles)]


@cache
def _takes(source: int, colour: str) -> dict[int, list[Take]]:
    """List the moves that take a colour from a source, for each set of its cells that may be open."""
    row_sets = (rows for size in range(6) for rows in combinations(range(5), size))
    return {
        sum(CELL[r][colour] for r in rows): [(source, colour, r) for r in (*rows, FLOOR)] for rows in row_sets
    }
