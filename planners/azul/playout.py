"""Random play to the end of the game, without listing each position's moves or making its state."""

from functools import cache
from math import floor
from random import Random

from planners.azul.board import CELL, FLOOR, MARKER, ROWS, SLOTS, Board, new
from planners.azul.state import NOBODY, OVER, Action, State, Take, end_round
from planners.azul.table import CENTRE, add
from planners.game import CHANCE, Game

# A colour at one source. For each of the six places it could go: the cell that must be open, and the move.
Group = tuple[tuple[int, Take], ...]


def playout(game: Game[State, Action], state: State, random: Random) -> tuple[State, list[Action]]:
    """Finish a game, with every legal move as likely as any other. Give its end, and the actions."""
    actions: list[Action] = []
    while state.turn != OVER:
        if state.turn == CHANCE:
            actions.append(action := game.roll(state, random))
            state = game.result(state, (action,))
        else:
            state = _finish_round(state, random, actions)
    return state, actions


def _finish_round(state: State, random: Random, actions: list[Action]) -> State:
    """This is `take` over and over, but on lists that it changes in place."""
    turn, factories, centre, boards, marker, first, number, bag, lid = state
    lines, floors, rooms = [], [], []
    for board in boards:
        lines.append(list(board.lines))
        floors.append(board.floor)
        rooms.append(board.open)
    players, fraction = len(boards), random.random
    groups = [_CENTRE_GROUPS[colour] for colour in dict.fromkeys(centre)] if centre else []
    for source, tiles in enumerate(factories):
        groups += _groups(source, tiles)
    while groups:
        room, choices = rooms[turn], 6.0 * len(groups)
        while True:  # draw any group and any place, until that makes a legal move
            pick = floor(fraction() * choices)
            index = pick // 6
            cell, move = groups[index][pick % 6]
            if cell & room or not cell:
                break
        actions.append(move)
        source, colour, row = move
        if source == CENTRE:
            tiles, centre = colour * centre.count(colour), centre.replace(colour, "")
            del groups[index]
            if marker == NOBODY:
                marker = turn
                floors[turn] += MARKER
        else:
            tiles, rest, before, after = _split(factories[source], colour)
            del groups[index - before : index + after]  # a factory's groups lie side by side
            for other in rest:
                if other not in centre:
                    groups.append(_CENTRE_GROUPS[other])
                centre += other
        if cell:
            line, room = lines[turn][row] + tiles, room & ~ROWS[row]
            lines[turn][row], tiles = line[: row + 1], line[row + 1 :]
            rooms[turn] = room if len(line) > row else room | cell
        floors[turn] += tiles
        turn = (turn + 1) % players
    filled = []
    for seat, board in enumerate(boards):
        dropped = floors[seat]
        if len(dropped) > SLOTS:
            lid = add(lid, dropped[SLOTS:])
        filled.append(new(Board, (board.score, tuple(lines[seat]), board.wall, dropped[:SLOTS], rooms[seat])))
    empty = ("",) * len(factories)
    return end_round(new(State, (turn, empty, "", tuple(filled), marker, first, number, bag, lid)))


def _group(source: int, colour: str) -> Group:
    return (0, (source, colour, FLOOR)), *((CELL[row][colour], (source, colour, row)) for row in range(5))


_CENTRE_GROUPS = {colour: _group(CENTRE, colour) for colour in CELL[0]}


@cache
def _groups(factory: int, tiles: str) -> list[Group]:
    return [_group(factory, colour) for colour in dict.fromkeys(tiles)]


@cache
def _split(tiles: str, colour: str) -> tuple[str, str, int, int]:
    """Give a factory's tiles of a colour, the rest, and its groups before that one and from it on."""
    colours = list(dict.fromkeys(tiles))
    before = colours.index(colour)
    return colour * tiles.count(colour), tiles.replace(colour, ""), before, len(colours) - before
