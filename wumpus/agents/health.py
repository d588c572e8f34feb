"""Routes through rooms that hurt, such as gas, on which the agent is sure to have the health to get home."""

from collections.abc import Iterable, Iterator
from math import inf

from pathing.terrain import Terrain, Ways
from wumpus.knowledge.tracker import Knowledge
from wumpus.rooms import Room
from wumpus.things import FULL_HEALTH

USUAL = 0.1  # the chance that a room hurts, if no sign points to it
DOSE = 10**7  # in steps: dearer than any detour
SMALL_MAP = 400  # so many rooms are searched all at once
NEAR = 6  # in a larger map, the first search is for the rooms within so many steps
MARGIN = 4  # and it looks so much farther for ways to them


class Health:
    """A room that may hurt is counted as if it does, so no news can spoil a route."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge, self.left, self.potions = knowledge, FULL_HEALTH, 0
        things = knowledge.rules.things
        self.cure = max(thing.heals for thing in things)
        self.dose = sum(trail.thing.harm for trail in knowledge.harms)  # the most that one room can take
        self._terrain = Terrain(knowledge.briefing.start)
        self._news = set(knowledge.passable)  # the rooms in which the terrain may be out of date
        self._unvisited: set[Room] = set()  # of the terrain

    def notice(self) -> None:
        """Note the rooms that the last percept may have opened, or cleared of harm."""
        self._news.update(self.knowledge.examined, [self.knowledge.room])

    def enter(self, room: Room) -> None:
        self.left -= self.knowledge.may_hurt(room)

    def heal(self) -> None:
        if self.potions:
            self.left, self.potions = min(self.left + self.cure, FULL_HEALTH), self.potions - 1

    def must_heal_before(self, room: Room) -> bool:
        return bool(self.potions) and self.knowledge.may_hurt(room) >= self.left

    def spare(self) -> int:
        """Count the doses that the agent can survive, if it heals only when it must."""
        left, potions, doses = self.left, self.potions, 0
        if self.dose + self.cure <= FULL_HEALTH:  # then no part of a potion is wasted
            return max(left + potions * self.cure - 1, 0) // self.dose
        while left > self.dose or potions:
            if left > self.dose:
                left, doses = left - self.dose, doses + 1
            else:
                left, potions = min(left + self.cure, FULL_HEALTH), potions - 1
        return doses

    def can_step_aside(self, room: Room) -> bool:
        """Say whether the agent would still get home from a room nearby. Leaving gas may mean coming back."""
        known = self.knowledge
        if not known.harms or not known.may_hurt(known.room):
            return True
        trips = self.excursions([room, known.room])
        return room in trips or (known.room in trips and trips[known.room][0] < self.spare())

    def chance_clean(self, room: Room) -> float:
        """Guess the chance that a room is harmless, from the signs beside it that nothing else explains."""
        known, chance = self.knowledge, 1.0
        for trail in (trail for trail in known.harms if not trail.is_clear(room)):
            chance *= 0 if room in trail.found else 1 - USUAL
            for sources in filter(None, map(trail.unexplained, known.around(room))):
                chance *= 1 - 1 / sum(not trail.is_clear(source) for source in sources)
        return chance

    def route_to(self, goal: Room, reach: float = inf) -> list[Room]:
        """Find the way with the fewest doses, and then the fewest steps."""
        return self._ways_from_here(reach).path_to(goal)

    def excursions(self, rooms: Iterable[Room], reach: float = inf) -> dict[Room, tuple[int, int]]:
        """Give the doses and the steps of going home by way of each of these rooms, the nearest first.

        A room is left out if the agent would not survive that.
        """
        ways, back, spare = self._ways_from_here(reach), self._terrain.to_home, self.spare()
        there = ways.costs_of(rooms)
        trips = {room: divmod(way + back[room], DOSE) for room, way in there.items()}
        return {room: trip for room, trip in trips.items() if trip[0] <= spare}

    def unvisited(self) -> set[Room]:
        """Give the passable rooms that are not yet visited."""
        self._update_terrain()
        return self._unvisited

    def searches(self) -> Iterator[tuple[set[Room], float]]:
        """Yield the unvisited rooms in ever wider circles, each with the `reach` of a search for them."""
        unvisited, (x, y), near = self.unvisited(), self.knowledge.room, NEAR
        while len(self._terrain.cost) > max(SMALL_MAP, 2 * (near + MARGIN) ** 2):
            yield {room for room in unvisited if abs(room[0] - x) + abs(room[1] - y) <= near}, near + MARGIN
            near *= 2
        yield unvisited, inf

    def _ways_from_here(self, reach: float) -> Ways:
        self._update_terrain()
        return self._terrain.ways_from(self.knowledge.room, reach)

    def _update_terrain(self) -> None:
        known, terrain = self.knowledge, self._terrain
        rooms, self._news = sorted(known.passable & self._news if known.harms else known.passable), set()
        if len(terrain.cost) + sum(room not in terrain.cost for room in rooms) > len(known.passable):
            terrain.remove(terrain.cost.keys() - known.passable)  # they lie beyond a wall just found
            self._unvisited &= known.passable
        terrain.update({room: self._price(room) for room in rooms})
        for room in rooms:
            (self._unvisited.discard if room in known.visited else self._unvisited.add)(room)

    def _price(self, room: Room) -> int:
        known = self.knowledge
        return 1 + DOSE if room not in known.safe and known.may_hurt(room) else 1
