"""The agent that acts on proof alone."""

from wumpus.agents.explorer import Explorer, Plan, heading_to
from wumpus.knowledge import WUMPUS
from wumpus.rooms import Room, label
from wumpus.rules import Action, Briefing


class LogicalAgent(Explorer):
    """Enters only rooms that are proven safe, and shoots only at a Wumpus that is proven."""

    def __init__(self, briefing: Briefing, *, engine: str = "sat") -> None:
        super().__init__(briefing, engine)

    def next_plan(self) -> Plan:
        if self.satisfied and not self.glitter:
            return self.go_home("There is no more gold worth fetching")
        return (
            self.grab_gold()
            or self.shoot_proven_wumpus(self.knowledge.around(self.room) if self.rules.arrows is None else [])
            or self.explore_safe_room()
            or self.shoot_proven_wumpus(sorted(self.knowledge.living))
            or self.go_home("No other room can be proven safe")
        )

    def explore_safe_room(self) -> Plan | None:
        known = self.knowledge
        sniffs = set(filter(self.beside_suspect, known.stale))
        if not self.unvisited and not sniffs:
            return None
        beside = [room for room in known.around(self.room) if room in self.unvisited]
        route = self.route_to([min(beside, key=self.onward)] if beside else self.unvisited | sniffs)
        if route[-1] in sniffs:
            return Plan(f"A kill may have changed the stench in {label(route[-1])}: smell it again.", route)
        return Plan(f"{label(route[-1])} is proven safe and unvisited: explore it.", route)

    def onward(self, room: Room) -> tuple[int, int]:
        """Rank a room by the unvisited rooms beside it: one with few is dear to come back for."""
        known, (x, y) = self.knowledge, self.briefing.start
        ways = sum(r not in known.visited and r not in known.pits for r in known.around(room))
        return ways, -abs(room[0] - x) - abs(room[1] - y)

    def in_the_way(self, wumpus: Room) -> bool:
        """Say whether a kill could gain anything: the room, or the end of a stench that hides others."""
        known = self.knowledge
        if wumpus not in known.pits:
            return True
        noses = [room for room in known.around(wumpus) if room in known.visited]
        return not self.rules.dead_wumpus_smells and any(map(self.beside_suspect, noses))

    def beside_suspect(self, room: Room) -> bool:
        return any(beside not in self.knowledge.holds[WUMPUS] for beside in self.knowledge.around(room))

    def shoot_proven_wumpus(self, rooms: list[Room]) -> Plan | None:
        known = self.knowledge
        targets = [room for room in rooms if room in known.living and self.in_the_way(room)]
        if not targets or not self.has_arrow:
            return None
        stands = {
            stand: target for target in targets for stand in known.around(target) if stand in known.visited
        }
        route = self.route_to(stands)
        target = stands[route[-1]]
        reason = f"{label(target)} is proven to hold a Wumpus: shoot it."
        return Plan(reason, route, heading_to(route[-1], target), Action.SHOOT)
