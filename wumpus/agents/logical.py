"""The agent that acts on proof alone."""

from pathing import Tour, manhattan
from wumpus.agents.explorer import Explorer, Plan, heading_to
from wumpus.knowledge.atoms import PIT, WUMPUS
from wumpus.knowledge.tracker import Status
from wumpus.rooms import Room, label
from wumpus.rules import Action, Briefing, Percept


class LogicalAgent(Explorer):
    """Enters only rooms that are proven safe, and shoots only at a Wumpus that is proven."""

    def __init__(self, briefing: Briefing, *, engine: str = "sat", shortcuts: bool = True) -> None:
        super().__init__(briefing, engine, shortcuts)
        self.tour = Tour(end=briefing.start)  # of the rooms to explore, to smell again or to shoot into
        self.sniffs: list[Room] = []  # the stops where a kill may have changed a stench that matters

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
            self.update_tour(percept.scream)

    def update_tour(self, scream: bool) -> None:
        known, tour = self.knowledge, self.tour
        tour.discard(self.room)
        if scream:
            self.sniffs += known.around(known.flight(self.room, self.heading)[0])
        for room in self.sniffs[:]:
            if room in known.stale and self.beside_suspect(room):
                tour.add(room, self.room)
            else:
                self.sniffs.remove(room)
                if room in known.visited:
                    tour.discard(room)
        for room, status in self.learned:
            is_stop = status is Status.SAFE or (status is Status.WUMPUS and self.will_shoot(room))
            if is_stop and room != self.room:
                tour.add(room, self.room)

    def leave_if_satisfied(self) -> Plan | None:
        if self.gold == self.briefing.gold or (self.gold and not self.rules.gold_grabbed):
            return self.go_home("More searching can earn nothing")
        return None

    def follow_tour(self) -> Plan | None:
        if not self.tour.stops:
            return None
        stop = self.tour.next_stop(self.room, self.reluctance)
        return self.shoot_proven_wumpus([stop]) or self.visit(self.route_to([stop]))

    def visit(self, route: list[Room]) -> Plan:
        if route[-1] in self.knowledge.stale:
            return Plan(f"A kill may have changed the stench in {label(route[-1])}: smell it again.", route)
        return Plan(f"{label(route[-1])} is proven safe and unvisited: explore it.", route)

    def reluctance(self, room: Room) -> float:
        """Favour a room that is near and has few unvisited neighbours: no later walk will pass it."""
        known = self.knowledge
        ways = sum([near not in known.visited and near not in known.pits for near in known.around(room)])
        turn = bool(self.rules.every_action) and heading_to(self.room, room) != self.heading
        return (manhattan(self.room, room) + ways + turn) / 2 - manhattan(room, self.briefing.start) / 10_000

    def will_shoot(self, wumpus: Room) -> bool:
        """With arrows to spare, a Wumpus is just one more stop on the tour."""
        return self.rules.arrows is None and self.knowledge.holds[PIT].get(wumpus) is False

    def shoot_in_passing(self) -> Plan | None:
        known = self.knowledge
        targets = [room for room in known.around(self.room) if room in known.living and self.will_shoot(room)]
        return self.shoot_proven_wumpus(targets)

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
        return any(near not in known.holds[WUMPUS] and near != other_than for near in known.around(room))
