"""Alpha-beta over the rest of one round, in a form that Azul makes fast.

The generic search makes a whole state for each move. Here a player's board is a `Seat`, which works out
just once what a handful of tiles would be worth to it, wherever on the table and whenever they are found.
That ranks all the moves of a position without making any, so the search can follow only the best few.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from math import inf
from operator import attrgetter, itemgetter
from typing import NamedTuple

from planners.azul.board import CELL, FLOOR, MARKER, Board, place
from planners.azul.outlook import Forecast, Outlook
from planners.azul.state import NOBODY, State, Take
from planners.azul.table import CENTRE, tidy
from planners.game import lead
from planners.harness.budget import Meter, OutOfBudget

WIN = 10.0  # what a win that is certain adds to a lead
WIDTH, WIDENING = 3, 2  # moves followed from a position, and more for each level still to go

Placing = tuple[float, int, Board]  # what it gains, the line or the FLOOR, and the board after it
Choice = tuple[float, int, Board, str, str, str]  # a Placing; the factory ("": centre), its handful, its rest


class Seat:
    """A board, and its likely total."""

    __slots__ = ("board", "placings", "starts", "total")

    def __init__(self, board: Board, starts: bool, outlook: Outlook) -> None:
        self.board, self.starts = board, starts  # whether it starts the next round
        self.total = outlook.total(board) + outlook.marker * starts
        self.placings: dict[str, list[Placing]] = {}

    def weigh(self, handful: str, outlook: Outlook) -> list[Placing]:
        """List the places for some tiles, the best first. A handful may begin with the marker."""
        board, tiles, marker = self.board, handful.lstrip(MARKER), handful[0] == MARKER
        before = self.total - outlook.marker * (self.starts or marker)
        placings = self.placings[handful] = []
        for row in (0, 1, 2, 3, 4, FLOOR):
            if row == FLOOR or board.open & CELL[row][tiles[0]]:
                after, _ = place(board, tiles, row, marker)
                placings.append((outlook.total(after) - before, row, after))
        placings.sort(key=_gain, reverse=True)
        return placings


# The factories that still hold tiles, sorted; the centre, which begins with the marker while that lies there;
# the seats; and whose turn it is.
Position = tuple[tuple[str, ...], str, tuple[Seat, ...], int]


class Entry(NamedTuple):
    """What the last search of a position found."""

    depth: float  # inf if that search left nothing out
    low: float
    high: float
    best: Choice

    def settles(self, alpha: float, beta: float) -> bool:
        return self.low == self.high or self.low >= beta or self.high <= alpha


class Analysis(NamedTuple):
    line: list[Take]  # the move to make, and the play that is expected to follow
    lead: float
    depth: int  # in moves by anyone
    solved: bool  # no line of the round was left out


class Draft:
    """One player's search from one state. All the others are taken to play against it."""

    def __init__(self, state: State, meter: Meter) -> None:
        self.state, self.player, self.meter = state, state.turn, meter
        self.forecast = Forecast(state)
        self.outlook = self.forecast.outlook
        seats = [Seat(board, n == state.marker, self.outlook) for n, board in enumerate(state.boards)]
        centre = MARKER + state.centre if state.marker == NOBODY else state.centre
        self.root: Position = tuple(sorted(filter(None, state.factories))), centre, tuple(seats), state.turn
        self._seats: dict[tuple[int, tuple[str, ...], int, bool], Seat] = {}
        self._entries: dict[Position, Entry] = {}
        self._omissions = 0

    def decide(self) -> Analysis:
        """Search deeper and wider until the budget is spent or the round is solved."""
        choices = self._choices(self.root)
        _, _, seats, _ = self._after(self.root, choices[0])
        best, depth, solved = lead(map(_total, seats), self.player), 0, False
        with suppress(OutOfBudget):
            while not solved:
                self.meter.iterate()
                alpha, omissions = -inf, self._omissions
                for choice in list(choices):
                    if (value := self._value(self._after(self.root, choice), depth, alpha, inf)) > alpha:
                        alpha = best = value  # valid if time runs out, as the old best was tried first
                        choices.remove(choice)
                        choices.insert(0, choice)
                depth, solved = depth + 1, omissions == self._omissions
        return Analysis(list(self._line(choices[0])), best, depth, solved)

    def _value(self, position: Position, depth: int, alpha: float, beta: float) -> float:
        """Give the player's lead if that lies between alpha and beta; otherwise a bound beyond them."""
        factories, centre, seats, turn = position
        if not factories and centre in ("", MARKER):
            return self._outcome(seats)
        if not depth:
            self._omissions += 1
            return lead(map(_total, seats), self.player)
        self.meter.call()
        if depth == 1 and factories:
            self._omissions += 1
            totals = [seat.total for seat in seats]
            totals[turn] += self._best_gain(position)
            return lead(totals, self.player)
        entry = self._entries.get(position)
        if entry and entry.depth >= depth and entry.settles(alpha, beta):
            self._omissions += entry.depth < inf
            return entry.low if entry.low >= beta else entry.high
        omissions, choices, width = self._omissions, self._choices(position), WIDTH + WIDENING * depth
        if len(choices) > width:
            self._omissions += 1
            del choices[width:]
        if entry:
            choices = [entry.best, *(choice for choice in choices if choice != entry.best)]
        sign = 1 if turn == self.player else -1
        best, best_choice, low, high = -sign * inf, choices[0], alpha, beta
        for choice in choices:
            value = self._value(self._after(position, choice), depth - 1, low, high)
            if sign * value > sign * best:
                best, best_choice = value, choice
                low, high = (max(low, value), high) if sign > 0 else (low, min(high, value))
                if low >= high:
                    break
        self._entries[position] = Entry(
            inf if omissions == self._omissions else depth,
            best if best > alpha else -inf,
            best if best < beta else inf,
            best_choice,
        )
        return best

    def _choices(self, position: Position) -> list[Choice]:
        """List the moves, those that gain the mover most first. Factories that are alike count once."""
        factories, centre, seats, turn = position
        seat, choices = seats[turn], []
        for factory in ("", *dict.fromkeys(factories)):
            for handful, rest in _handfuls(factory or centre):
                for gain, row, board in seat.placings.get(handful) or seat.weigh(handful, self.outlook):
                    choices.append((gain, row, board, factory, handful, rest))
        choices.sort(key=_gain, reverse=True)
        return choices

    def _best_gain(self, position: Position) -> float:
        factories, centre, seats, turn = position
        seat, best = seats[turn], -inf
        for source in (centre, *factories):
            for handful, _ in _handfuls(source):
                gain = (seat.placings.get(handful) or seat.weigh(handful, self.outlook))[0][0]
                if gain > best:
                    best = gain
        return best

    def _after(self, position: Position, choice: Choice) -> Position:
        (factories, centre, seats, turn), (_, _, board, factory, handful, rest) = position, choice
        if factory:
            index = factories.index(factory)
            factories, rest = factories[:index] + factories[index + 1 :], _pool(centre, rest)
        starts = seats[turn].starts or handful[0] == MARKER
        if not (seat := self._seats.get(key := (turn, board.lines, len(board.floor), starts))):
            seat = self._seats[key] = Seat(board, starts, self.outlook)
        return factories, rest, (*seats[:turn], seat, *seats[turn + 1 :]), (turn + 1) % len(seats)

    def _outcome(self, seats: tuple[Seat, ...]) -> float:
        """Value the end of the round, which may be the end of the game."""
        outlook = self.forecast.at_round_end([seat.board for seat in seats])
        if outlook is not self.outlook:
            return lead([Seat(seat.board, seat.starts, outlook).total for seat in seats], self.player)
        ahead = lead(map(_total, seats), self.player)
        return ahead if outlook.rounds else ahead + WIN * ((ahead > 0) - (ahead < 0))

    def _line(self, choice: Choice) -> Iterator[Take]:
        """Follow the best moves from a first one, in the terms of the rules."""
        position, factories = self.root, list(self.state.factories)
        while True:
            _, row, _, factory, handful, _ = choice
            source = factories.index(factory) if factory else CENTRE
            if factory:
                factories[source] = ""
            yield source, handful[-1], row
            if not (entry := self._entries.get(position := self._after(position, choice))):
                return
            choice = entry.best


_gain, _total = itemgetter(0), attrgetter("total")


@lru_cache(1 << 14)
def _handfuls(source: str) -> list[tuple[str, str]]:
    """List what can be taken from a factory or the centre, each with what it leaves."""
    tiles, marker = source.lstrip(MARKER), MARKER if source.startswith(MARKER) else ""
    return [(marker + each * tiles.count(each), tiles.replace(each, "")) for each in dict.fromkeys(tiles)]


@lru_cache(1 << 14)
def _pool(centre: str, rest: str) -> str:
    return (MARKER if centre.startswith(MARKER) else "") + tidy(centre.lstrip(MARKER) + rest)
