"""The chances of moving Wumpuses whose number is known: filtering (Russell and Norvig, section 14.2).

A state is the set of rooms that hold a living one, as a bit mask. Two things make it an approximation: each
move meets a pit with that room's chance at the time, and of too many states a sample is kept.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import combinations
from math import comb
from random import Random

from pathing.grid import HEADINGS
from wumpus.knowledge.atoms import PIT
from wumpus.knowledge.odds import Odds, each_room
from wumpus.knowledge.scene import Arrow, Scene
from wumpus.knowledge.tracker import Knowledge
from wumpus.rooms import Room
from wumpus.rules import Percept

STATES = 2500  # two Wumpuses in an 8x8 cave have 2,016


class Belief:
    def __init__(self, known: Knowledge, rooms: list[Room], count: int) -> None:
        self.known, self._random = known, Random(0)
        self.bits = {room: 1 << i for i, room in enumerate(sorted(rooms))}  # the order in which they move
        bits = list(self.bits.values())
        sample = (self._random.sample(bits, count) for _ in range(STATES))
        layouts = combinations(bits, count) if comb(len(bits), count) <= STATES else sample
        self.weights = dict.fromkeys(map(sum, layouts), 1.0)  # empty: no state of the sample fits
        self._opening = self.weights  # as they were before any Wumpus had moved or died

    def follow(self, before: Scene, after: Scene, arrow: Arrow | None, percept: Percept) -> None:
        """Take in an action, once the agent's knowledge has."""
        known = self.known
        untouched, here = self.weights is self._opening, self.bits[known.room]
        if arrow:
            self._shoot([self.bits[room] for room in before.flight(arrow)], arrow.scream)
        if moved := before.hunt is not after.hunt:
            self._keep(lambda state: not state & here)
            self._move()
        near = self._mask(known.around(known.room))
        empty = here | self._mask(known.pits.found if known.rules.hazards_apart else ())
        graves = self._mask([*after.dead, *dict(after.graves)] if known.rules.dead_wumpus_smells else ())
        if not (percept.stench and graves & (near | here)):
            self._keep(lambda state: bool(state & near) == percept.stench)
        self._keep(lambda state: not state & empty)
        if untouched and not moved and not percept.scream:
            self._opening = self.weights

    def restart(self) -> None:
        self.weights = self._opening

    def chances(self) -> Callable[[Room], float]:
        """Give each room's chance of holding a living Wumpus now."""
        total, sums = sum(self.weights.values()), defaultdict[int, float](float)
        for state, weight in self.weights.items():
            for bit in each_room(state):
                sums[bit] += weight
        return lambda room: sums[self.bits[room]] / total

    def _mask(self, rooms: Iterable[Room]) -> int:
        return sum({self.bits[room] for room in rooms})

    def _keep(self, fits: Callable[[int], bool]) -> None:
        self.weights = {state: weight for state, weight in self.weights.items() if fits(state)}

    def _shoot(self, flight: list[int], scream: bool) -> None:
        after = defaultdict[int, float](float)
        for state, weight in self.weights.items():
            victim = next((bit for bit in flight if bit & state), 0)
            if bool(victim) == scream:
                after[state ^ victim] += weight
        self.weights = after

    def _move(self) -> None:
        """Each Wumpus in turn draws a direction, and stays if a wall, a pit or another is that way."""
        if not self.weights:
            return
        odds, total = Odds(self.known, self.known.room), sum(self.weights.values())
        entering = {room: (1 - odds.chance(PIT, room)) / len(HEADINGS) for room in self.bits}
        steps = {
            bit: [(self.bits[goal], entering[goal]) for goal in self.known.around(room) if entering[goal] > 0]
            for room, bit in self.bits.items()
        }
        # Within a move, a state also says which of the Wumpuses have yet to take their turn.
        states = {(state, state): weight / total for state, weight in self.weights.items()}
        for _ in range(next(iter(self.weights)).bit_count()):
            after = defaultdict[tuple[int, int], float](float)
            for (state, waiting), weight in self._thin(states).items():
                mover, staying = next(each_room(waiting)), 1.0
                for goal, chance in steps[mover]:
                    if not goal & state:
                        after[state ^ mover | goal, waiting ^ mover] += weight * chance
                        staying -= chance
                if staying > 0:
                    after[state, waiting ^ mover] += weight * staying
            states = after
        self.weights = {state: weight for (state, _), weight in states.items()}

    def _thin(self, states: dict[tuple[int, int], float]) -> dict[tuple[int, int], float]:
        """Resample by weight, as a particle filter does, if there are too many states."""
        if len(states) <= 2 * STATES:
            return states
        return dict(Counter(self._random.choices(list(states), list(states.values()), k=STATES)))
