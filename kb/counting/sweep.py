"""Counting by a sweep: dynamic programming over the variables, in an order that keeps the frontier narrow.

After some variables have values, all that matters is the remainders of the constraints that they have begun
and not yet satisfied. That set is a state, kept as a bit mask. Assignments that reach the same state are
counted together, so a grid or a chain has few states, however many models it has.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import heapify, heappop, heappush

from kb.clauses.vocabulary import Literal
from kb.counting.constraints import Branch, Constraint, Nodes
from kb.deadline import Deadline

LONG = 30  # a constraint with more literals is ignored in choosing the order
STATES_AN_EFFORT = 12  # the sweep handles so many states for each unit of the search's effort
MOST_SHARE = 6  # and up to so many times more, while it goes well
MOST_STATES = 400_000  # in one layer
MOST_KEPT = 1_500_000  # in all the layers that are kept for a circuit
MOST_BITS = 4000  # in a state

Remainder = tuple[int, int]  # how many literals must still be true, and the number of their list in `_tails`
Moves = dict[int, tuple[int | None, int | None]]  # what bits become if a variable is true, and if it is false


def narrow_order(constraints: Sequence[Constraint], deadline: Deadline) -> list[int]:
    """Order the variables greedily: each adds the fewest links between the swept ones and the rest.

    In a tie, the neighbour of the latest variable goes first, so that a row is finished before the next.
    """
    neighbours: defaultdict[int, set[int]] = defaultdict(set)
    for _, literals in deadline.pace(constraints):
        variables = set(map(abs, literals))
        for variable in variables:
            neighbours[variable].update(variables if len(variables) <= LONG else (variable,))
    growth = {variable: len(others) for variable, others in neighbours.items()}
    queue = [(True, links, 0, 0, variable) for variable, links in growth.items()]  # True: not on the frontier
    heapify(queue)
    arrival: dict[int, int] = {}
    order: dict[int, None] = {}
    while len(order) < len(neighbours):
        if (variable := heappop(queue)[-1]) in order:
            continue
        deadline.check(0)
        order[variable] = None
        for other in sorted(neighbours[variable]):
            if other not in order:
                growth[other] -= 2  # this link will end, and not begin, when the other is swept
                age = arrival.setdefault(other, len(arrival))
                heappush(queue, (False, growth[other], -len(order), age, other))
    return list(order)


class Sweep:
    """Works in turns, and gives up if the states become too many."""

    def __init__(self, constraints: Sequence[Constraint], only_count: bool) -> None:
        self._constraints, self._only_count = constraints, only_count
        self._credit = -STATES_AN_EFFORT * len(constraints) // 2  # the search begins
        self._steps: Iterator[int] | None = None
        self._finished = False
        self.share = 1  # of the time: it grows as more assignments merge into one state
        self._ways = {0: 1}  # a state -> how many assignments lead to it
        self._layers: list[tuple[int, list[int], int, Moves]] = []  # variable, states, its bits, their moves
        self._tails: list[tuple[Literal, int, int]] = [(0, 0, 0)]  # first literal, the rest, the length
        self._waiting: defaultdict[int, dict[Remainder, int]] = defaultdict(dict)  # bits, by first variable
        self._used = 0  # the bits that stand for a remainder now

    def take_turn(self, effort: int, deadline: Deadline) -> bool:
        """Work in proportion to the search's effort. Say whether the sweep is finished."""
        self._credit += effort * STATES_AN_EFFORT * self.share
        if self._credit > 0:
            self._steps = self._steps or self._sweep(deadline)
            for states in self._steps:
                deadline.check(1 + states / 100)
                self._credit -= states
                if self._credit <= 0:
                    break
        return self._finished

    def node(self, nodes: Nodes, deadline: Deadline) -> int:
        """Give the node of a finished sweep. Each state that leads to a model becomes a node."""
        if self._only_count or not self._ways:
            return nodes.add_count(self._ways.get(0, 0))
        after = {0: (nodes.add_count(1),)}
        for variable, states, bits, moves in reversed(self._layers):
            before, values = {}, ((variable,), (-variable,))
            for state in deadline.pace(states):
                branches = []
                for value, move in zip(values, moves[state & bits], strict=True):
                    if move is not None and (parts := after.get(state & ~bits | move)):
                        branches.append(Branch(value, (), parts))
                if branches:
                    before[state] = (nodes.add(branches),)
            after = before
        return after[0][0]

    def _sweep(self, deadline: Deadline) -> Iterator[int]:
        """Go through the variables, and yield the cost of each in states."""
        order = narrow_order(self._constraints, deadline)
        beginning, kept = self._beginnings(order, deadline), 0
        for place, variable in enumerate(order):
            states = len(self._ways)
            kept += 0 if self._only_count else states
            doubling = states.bit_length() > 7 + place // 3  # as in random clauses, where few states merge
            if doubling or states > MOST_STATES or kept > MOST_KEPT or self._used.bit_length() > MOST_BITS:
                self._ways, self._layers, self.share = {}, [], 0
                return
            self.share = min(max(self._ways.values(), default=1).bit_length(), MOST_SHARE)
            yield states
            yield self._decide(variable, beginning[variable], deadline)
        self._finished = True

    def _beginnings(self, order: list[int], deadline: Deadline) -> dict[int, list[Remainder]]:
        """File each constraint under its first variable. Equal lists of literals get the same number."""
        rank = {literal: place for place, variable in enumerate(order) for literal in (variable, -variable)}
        numbers: dict[tuple[Literal, int, int], int] = {}
        beginning = defaultdict(list)
        for needed, literals in deadline.pace(self._constraints):
            tail = 0
            for length, literal in enumerate(sorted(literals, key=rank.__getitem__, reverse=True), 1):
                tail = numbers.setdefault((literal, tail, length), len(numbers) + 1)
            beginning[abs(literal)].append((needed, tail))
        self._tails += numbers
        return beginning

    def _decide(self, variable: int, beginning: list[Remainder], deadline: Deadline) -> int:
        """Give the variable both values in each state. Return the cost of working out the moves."""
        waiting = self._waiting.pop(variable, {})
        bits = sum(waiting.values())
        self._used ^= bits
        remainders = {bit: remainder for remainder, bit in waiting.items()}
        moves: Moves = {}
        begun, cost = (self._move(beginning, variable, 0), self._move(beginning, -variable, 0)), 0
        ways: dict[int, int] = {}
        for state, count in deadline.pace(self._ways.items()):
            if (affected := state & bits) not in moves:
                open_now = [remainders[bit] for bit in _each_bit(affected)]
                moves[affected] = (
                    self._move(open_now, variable, begun[0]),
                    self._move(open_now, -variable, begun[1]),
                )
                cost += 4 * len(open_now)
            for move in moves[affected]:
                if move is not None:
                    following = state ^ affected | move
                    ways[following] = ways.get(following, 0) + count
        if not self._only_count:
            self._layers.append((variable, list(self._ways), bits, moves))
        self._ways = ways
        return cost

    def _move(self, remainders: list[Remainder], true: Literal, bits: int | None) -> int | None:
        """Add to the bits what a true literal leaves of these remainders. None: one of them is false."""
        if bits is None:
            return None
        for needed, tail in remainders:
            first, rest, length = self._tails[tail]
            while abs(first) == abs(true):
                needed, tail = needed - (first == true), rest
                first, rest, length = self._tails[tail]
            if needed > length:
                return None
            if needed > 0:
                waiting = self._waiting[abs(first)]
                if (needed, tail) not in waiting:
                    waiting[needed, tail] = ~self._used & (self._used + 1)  # the lowest unused bit
                    self._used |= waiting[needed, tail]
                bits |= waiting[needed, tail]
        return bits


def _each_bit(mask: int) -> Iterator[int]:
    while mask:
        yield (bit := mask & -mask)
        mask ^= bit
