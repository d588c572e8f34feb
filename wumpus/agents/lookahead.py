"""Expectimax over what the agent might come to know, for the moments when no safe room is worth a visit.

A value is the points to be gained over going home at once. Imagined play is simple: explore while some
room is certainly safe; otherwise take the best venture, a risky step or a shot, or stop.
"""

from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from pathing.grid import Heading
from wumpus.agents.plans import heading_to
from wumpus.agents.prospects import Prospects
from wumpus.knowledge.atoms import PIT, WUMPUS
from wumpus.knowledge.odds import NO_HAZARD, Field, Odds, each_room, on_entering, on_shooting, risk
from wumpus.rooms import Room


class Belief(NamedTuple):
    entered: int
    frontier: int  # the rooms beside those
    pits: Field
    wumpuses: Field
    arrows: float


class Venture(NamedTuple):
    """A step into a room or, if it has an aim, a shot that flies into that room first."""

    room: Room
    aim: Heading | None = None


class _OutOfBudget(Exception):
    pass


class Lookahead:
    def __init__(
        self,
        odds: Odds,
        prospects: Prospects,
        detours: Mapping[Room, float],
        walkable: Container[Room],
        budget: int,
    ) -> None:
        """`detours` prices the walk to each frontier room. `budget` is the most beliefs to evaluate."""
        self.odds, self.prospects, self.budget = odds, prospects, budget
        known = odds.knowledge
        self.rules = known.rules
        self.rooms = {bit: room for room, bit in odds.bits.items()}
        self.around = {bit: odds.mask(odds.around(room)) for bit, room in self.rooms.items()}
        self.detour = {bit: detours.get(room, 0.0) for bit, room in self.rooms.items()}
        self.in_view = odds.mask(room for room in odds.bits if room in odds)
        passed_over = (room for room in known.frontier() if room not in detours)
        self.settled = odds.mask(room for room in odds.bits if room in known.passable) | odds.mask(
            passed_over
        )
        self.visited = odds.mask(room for room in odds.bits if room in known.visited and room in walkable)
        self.searched = odds.mask(room for room in odds.bits if room in known.visited)  # in any try
        suspects = (room for room in known.fatal if room not in known.wumpuses.dead)
        self.barred = odds.mask(suspects)  # rooms to shoot into, at most
        if known.harms:  # a step into gas might leave no way home
            self.barred |= odds.mask(room for room in detours if known.may_hurt(room))
        self.wumpuses = (
            NO_HAZARD if self.rules.wumpus_period else odds.fields[WUMPUS]
        )  # the agent dodges those
        calm = (1 - odds.fields[PIT].prior.density) * (1 - self.wumpuses.prior.density)
        self.reach = calm**2  # roughly the share of an unknown area that will be proven safe
        self._flights: dict[tuple[int, int], tuple[int, ...]] = {}
        self._values: dict[Belief, float] = {}
        self._cut_short = False

    def best_venture(self, arrows: float) -> tuple[float, Venture] | None:
        """Look ever deeper, until the budget is spent or nothing is left to imagine."""
        frontier = self._beside(self.visited) & self.in_view & ~self.settled
        now = Belief(self.visited, frontier, self.odds.fields[PIT], self.wumpuses, arrows)
        best, depth, self._cut_short = None, 1, True
        while self._cut_short:
            self._values, self._cut_short = {}, False
            try:
                best = max(self._ventures(now, depth), key=lambda option: option[0], default=None)
            except _OutOfBudget:
                break
            depth += 1 + depth // 2
        return best if best and best[0] > 0 else None

    def _value(self, belief: Belief, depth: int) -> float:
        if (value := self._values.get(belief)) is not None:
            return value
        self.budget -= 1
        if self.budget < 0 and depth > 0:  # so the shallowest look always finishes
            raise _OutOfBudget
        _, frontier, pits, wumpuses, _ = belief
        safe = [room for room in each_room(frontier) if not risk(pits, room) and not risk(wumpuses, room)]
        if depth <= 0:
            self._cut_short = True
            value = self._guess(belief, sum(safe))
        elif safe:
            value = max(self._enter(belief, safe[0], depth), 0)
        else:
            value = max([0, *(option[0] for option in self._ventures(belief, depth))])
        self._values[belief] = value
        return value

    def _ventures(self, belief: Belief, depth: int) -> Iterator[tuple[float, Venture]]:
        """Yield each venture that might pay, after its value."""
        unentered = len(self.rooms) - belief.entered.bit_count()
        at_most = self.prospects.of_searching(unentered, self._seen(belief))
        for room in each_room(belief.frontier):
            pit, wumpus = risk(belief.pits, room), risk(belief.wumpuses, room)
            survival = (1 - pit) * (1 - wumpus)
            if room & self.barred and (
                wumpus or not risk(self.wumpuses, room)
            ):  # until a Wumpus is ruled out
                survival = 0.0
            if survival * at_most + (1 - survival) * self.rules.death > self.detour[room]:
                yield self._enter(belief, room, depth) - self.detour[room], Venture(self.rooms[room])
            if belief.arrows and wumpus and at_most + self.rules.arrow > self.detour[room]:
                beside = each_room(self.around[room] & belief.entered)
                stands = {self._flight(stand, room): stand for stand in beside}
                for flight, stand in stands.items():
                    shot = Venture(self.rooms[room], heading_to(self.rooms[stand], self.rooms[room]))
                    yield self._shoot(belief, flight, depth) - self.detour[room], shot

    def _enter(self, belief: Belief, room: int, depth: int) -> float:
        around, prospects = self.around[room], self.prospects
        entered = belief.entered | room
        frontier = (belief.frontier | around) & self.in_view & ~entered & ~self.settled
        survival = onward = 0.0
        for p, pits in on_entering(belief.pits, room, around):
            for q, wumpuses in on_entering(belief.wumpuses, room, around):
                survival += p * q
                after = Belief(entered, frontier, pits, wumpuses, belief.arrows)
                onward += p * q * self._value(after, depth - 1)
        death = (1 - survival) * self.rules.death
        if room & self.searched:
            return onward + death - prospects.room_cost
        if not prospects.first_is_last:
            return survival * prospects.room_value + onward + death
        gold = prospects.gold.after(0, self._seen(belief)).density
        return survival * gold * prospects.prize + (1 - gold) * onward + death - prospects.room_cost

    def _shoot(self, belief: Belief, flight: tuple[int, ...], depth: int) -> float:
        onward = sum(
            chance * self._value(belief._replace(wumpuses=wumpuses, arrows=belief.arrows - 1), depth - 1)
            for chance, wumpuses in on_shooting(belief.wumpuses, flight)
        )
        return onward + self.rules.arrow + self.rules.every_action

    def _guess(self, belief: Belief, safe: int) -> float:
        """Value the safe rooms, and a share of the unknown area that lies open behind them."""
        unknown = ~(belief.entered | belief.frontier | self.settled)
        area = edge = safe
        while edge := self._beside(edge) & unknown & ~area:
            area |= edge
        rooms = (safe & ~self.searched).bit_count() + self.reach * (area & ~safe & ~self.searched).bit_count()
        return self.prospects.of_searching(rooms, self._seen(belief))

    def _seen(self, belief: Belief) -> int:
        return (belief.entered ^ self.visited).bit_count()

    def _beside(self, rooms: int) -> int:
        found = 0
        for room in each_room(rooms):
            found |= self.around[room]
        return found

    def _flight(self, stand: int, room: int) -> tuple[int, ...]:
        if (stand, room) not in self._flights:
            origin = self.rooms[stand]
            line = self.odds.knowledge.flight(origin, heading_to(origin, self.rooms[room]))
            self._flights[stand, room] = tuple(self.odds.bits[r] for r in line if r in self.odds.bits)
        return self._flights[stand, room]
