"""The agent that acts on proof alone."""

from pathing import Tour, manhattan
from wumpus.agents.explorer import Explorer, Plan, heading_to
from wumpus.knowledge import WUMPUS, Status
from wumpus.rooms import Room, label
from wumpus.rules import Action, Briefing, Percept


class LogicalAgent(Explorer):
    """Enters only rooms that are proven safe, and shoots only at a Wumpus that is proven."""

    def __init__(self, briefing: Briefing, *, engine: str = "sat") -> None:
        super().__init__(briefing, engine)
        self.tour = Tour(end=briefing.start)  # of the rooms to explore, and those to smell again

    def next_plan(self) -> Plan:
        return (
            self.grab_gold()
            or self.leave_if_satisfied()
            or self.shoot_in_passing()
            or self.follow_tour()
            or self.open_the_cave()
            or self.go_home("No other room can be proven safe")
        )

    def perceive(self, percept: Percept) -> None:
        super().perceive(percept)
        if self.told:
            self.tour.discard(self.room)
            found = [room for room, status in self.learned if status is Status.SAFE and room != self.room]
            for room in sorted(self.knowledge.stale) if percept.scream else ():
                self.tour.add(room, self.room)
            for room in found:
                self.tour.add(room, self.room)
            for room in self.knowledge.stale & self.tour.members:
                if not self.beside_suspect(room):
                    self.tour.discard(room)

    def leave_if_satisfied(self) -> Plan | None:
        if self.gold == self.briefing.gold or (self.gold and not self.rules.gold_grabbed):
            return self.go_home("More searching can earn nothing")
        return None

    def follow_tour(self) -> Plan | None:
        if not self.tour.stops:
            return None
        return self.visit(self.route_to([self.tour.next_stop(self.room, self.reluctance)]))

    def visit(self, route: list[Room]) -> Plan:
        if route[-1] in self.knowledge.stale:
            return Plan(f"A kill may have changed the stench in {label(route[-1])}: smell it again.", route)
        return Plan(f"{label(route[-1])} is proven safe and unvisited: explore it.", route)

    def reluctance(self, room: Room) -> float:
        """Favour a room that is near and has few unvisited neighbours: no later walk will pass it."""
        known = self.knowledge
        ways = sum([beside not in known.visited and beside not in known.pits for beside in known.around(room)])
        return (manhattan(self.room, room) + ways) / 2 - manhattan(room, self.briefing.start) / 10_000

    def shoot_in_passing(self) -> Plan | None:
        """With arrows to spare, every Wumpus will be shot in the end, and now costs no walk."""
        if self.rules.arrows is not None or not self.knowledge.living:
            return None
        return self.shoot_proven_wumpus(self.knowledge.around(self.room))

    def open_the_cave(self) -> Plan | None:
        return self.shoot_proven_wumpus(sorted(self.knowledge.living))

    def shoot_proven_wumpus(self, rooms: list[Room]) -> Plan | None:
        targets = [room for room in rooms if room in self.knowledge.living and self.in_the_way(room)]
        if not targets or not self.has_arrow:
            return None
        route, target = self.route_beside(targets)
        reason = f"{label(target)} is proven to hold a Wumpus: shoot it."
        return Plan(reason, route, heading_to(route[-1], target), Action.SHOOT)

    def in_the_way(self, wumpus: Room) -> bool:
        """Say whether a kill could gain anything: the room, or the end of a stench that hides others."""
        known = self.knowledge
        if wumpus not in known.pits:
            return True
        noses = [room for room in known.around(wumpus) if room in known.visited]
        return not self.rules.dead_wumpus_smells and any(self.beside_suspect(room, wumpus) for room in noses)

    def beside_suspect(self, room: Room, other_than: Room | None = None) -> bool:
        known = self.knowledge
        return any(beside not in known.holds[WUMPUS] and beside != other_than for beside in known.around(room))
