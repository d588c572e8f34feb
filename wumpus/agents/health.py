"""Routes through rooms that hurt, such as gas, on which the agent is sure to have the health to get home."""

from functools import cached_property
from typing import TYPE_CHECKING

from pathing import grid_graph
from pathing.grid import add_cell
from wumpus.knowledge.tracker import Knowledge
from wumpus.rooms import Room
from wumpus.things import FULL_HEALTH

if TYPE_CHECKING:
    import networkx as nx

USUAL = 0.1  # the chance that a room hurts, if no sign points to it
DOSE = 10**7  # in steps: dearer than any detour


class Health:
    """A room that may hurt is counted as if it does, so no news can spoil a route."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge, self.left, self.potions = knowledge, FULL_HEALTH, 0
        things = knowledge.rules.things
        self.cure = max(thing.heals for thing in things)
        self.dose = sum(trail.thing.harm for trail in knowledge.harms)  # the most that one room can take

    @cached_property
    def _rooms(self) -> "nx.Graph[Room]":
        return grid_graph([])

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
        trips = self.excursions()
        return room in trips or (known.room in trips and trips[known.room][0] < self.spare())

    def chance_clean(self, room: Room) -> float:
        """Guess the chance that a room is harmless, from the signs beside it that nothing else explains."""
        known, chance = self.knowledge, 1.0
        for trail in (trail for trail in known.harms if not trail.is_clear(room)):
            chance *= 0 if room in trail.found else 1 - USUAL
            for sources in filter(None, map(trail.unexplained, known.around(room))):
                chance *= 1 - 1 / sum(not trail.is_clear(source) for source in sources)
        return chance

    def route_to(self, goal: Room) -> list[Room]:
        """Find the way with the fewest doses, and then the fewest steps."""
        from networkx import dijkstra_path

        cost, here = self._costs(), self.knowledge.room
        return list(dijkstra_path(self._rooms, here, goal, weight=lambda _, room, edge: cost[room]))

    def excursions(self) -> dict[Room, tuple[int, int]]:
        """Give the doses and the steps of going home by way of each room, if the agent would survive."""
        from networkx import single_source_dijkstra_path_length as lengths

        known, cost, spare = self.knowledge, self._costs(), self.spare()
        there = lengths(self._rooms, known.room, weight=lambda _, room, edge: cost[room])
        back = lengths(self._rooms, known.briefing.start, weight=lambda room, _, edge: cost[room])
        trips = {room: divmod(int(way + back[room]), DOSE) for room, way in there.items()}
        return {room: trip for room, trip in trips.items() if trip[0] <= spare}

    def _costs(self) -> dict[Room, int]:
        """Bring the graph of passable rooms up to date, and price a step into each."""
        known, rooms = self.knowledge, self._rooms
        rooms.remove_nodes_from(set(rooms) - known.passable)  # those beyond a wall just found
        for room in sorted(known.passable.difference(rooms)):
            add_cell(rooms, room)
        return {room: 1 + DOSE if room not in known.safe and known.may_hurt(room) else 1 for room in rooms}
