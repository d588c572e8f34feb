"""The agent that acts on proof alone."""

from collections import Counter
from itertools import filterfalse, repeat
from math import inf

from pathing import Tour
from pathing.grid import Pose
from wumpus.agents.explorer import Explorer
from wumpus.agents.plans import Plan, heading_to
from wumpus.agents.prospects import Prospects
from wumpus.rooms import Room, label
from wumpus.rules import Action, Briefing, Percept

AREA = 30  # the most rooms behind a stop that count towards its prize
BEYOND_GAS = 0.1  # the share of those that count behind a room of gas, which takes more health to pass
PATIENCE = 4  # how often a moving Wumpus may turn the agent back before it gives up a goal
QUICK_CHOICES = 3  # of a way through gas, with no new room between them. Any more use the whole map


class LogicalAgent(Explorer):
    """Enters only rooms that are proven not deadly, and shoots only at a Wumpus that is proven."""

    def __init__(self, briefing: Briefing, *, engine: str = "sat", shortcuts: bool = True) -> None:
        self.treasure: set[Room] = set()  # where it has found gold, in any try
        self.hits: list[Pose] = []  # the shots of this try that killed
        super().__init__(briefing, engine, shortcuts)

    def begin(self) -> None:
        super().begin()
        self.tour = Tour(end=self.briefing.start)  # of the rooms to explore, to smell again or to shoot into
        self.sniffs: list[Room] = []  # the stops where a kill may have changed a stench that matters
        self.unfetched = set(self.treasure)
        self.ratings: dict[Room, float] = {}  # of the rooms in or behind gas, when each was last rated
        self.choices: Counter[int] = Counter()  # of a way through gas, by the number of rooms visited
        self.earlier_hits, self.hits = self.hits, []

    def next_plan(self) -> Plan:
        return (
            self.grab()
            or self.leave_if_satisfied()
            or self.fetch_gold()
            or self.shoot_in_passing()
            or self.follow_tour()
            or self.open_the_cave()
            or self.cross_gas()
            or self.go_home(
                "No other room can be proven safe" + (" and within reach" if self.rules.has_health else "")
            )
        )

    def perceive(self, percept: Percept) -> None:
        super().perceive(percept)
        if percept.glitter:
            self.treasure.add(self.room)
            self.unfetched.discard(self.room)
        if self._last is Action.SHOOT and (self.room, self.heading) in self.earlier_hits:
            self.earlier_hits.remove((self.room, self.heading))  # repeated, whether it killed or not
        if percept.scream:
            self.hits.append((self.room, self.heading))
        if self.told or self.opened:
            self.update_tour(percept.scream)

    def redraw_map(self) -> None:
        super().redraw_map()
        self.tour, self.sniffs = Tour(end=self.briefing.start), []

    def update_tour(self, scream: bool) -> None:
        known, tour, hunt = self.knowledge, self.tour, self.knowledge.wumpuses
        tour.discard(self.room)
        if scream:
            struck = (room for room in known.flight(self.room, self.heading) if room in hunt.dead)
            self.sniffs += [beside for room in struck for beside in known.around(room)]
        for room in self.sniffs[:]:
            if room in hunt.stale and room in self.map and self.beside_suspect(room):
                tour.add(room, self.room)
            else:
                self.sniffs.remove(room)
                if room in known.visited:
                    tour.discard(room)
        for room in dict(self.learned) | self.opened:
            if room not in self.opened:
                if room in hunt.found and self.will_shoot(room) and self.stands(room):
                    tour.add(room, self.room)
            elif room not in known.visited:
                tour.add(room, self.room)
            elif room not in self.sniffs:  # the lair of a Wumpus, explored in an earlier try
                tour.discard(room)

    def prospects(self) -> Prospects:
        return Prospects(self.knowledge, self.gold, len(self.treasure), self.tries_left)

    def leave_if_satisfied(self) -> Plan | None:
        has_all = self.gold == (1 if self.rules.one_gold else self.briefing.gold)
        if has_all or (self.gold and not self.rules.gold_grabbed):
            return self.go_home("More searching can earn nothing")
        was_unhindered = self.rules.arrows is None and not self.rules.has_health
        if self.encore and was_unhindered and self.last_attempt.outcome != "stopped":
            return self.go_home("An earlier try has searched all that can be proven safe")
        return None

    def fetch_gold(self) -> Plan | None:
        """Go where an earlier try found gold, and repeat its shots if their victims bar the way."""
        if not self.unfetched or self.encore:
            return None
        if goals := [
            room for room in sorted(self.unfetched) if room in self.map and self.is_worth_trying(room)
        ]:
            route = self.route_to(goals)
            return Plan(f"An earlier try found gold in {label(route[-1])}: fetch it.", route)
        for room, heading in self.earlier_hits:
            if not self.dodge and room in self.map and self.has_arrow:
                reason = f"An earlier try got through to gold after a shot from {label(room)}: repeat it."
                return Plan(reason, self.route_to([room]), heading, Action.SHOOT)
        return None

    def is_worth_trying(self, goal: Room) -> bool:
        return not self.dodge or self.dodge.blocked[goal] < PATIENCE

    def has_stops(self) -> bool:
        """Say whether any stop is left, once those are dropped that have ceased to be of use."""
        hunt = self.knowledge.wumpuses
        self.tour.discard(self.room)
        stops = self.tour.stops if self.dodge or hunt.unsure else ()
        useless = [stop for stop in filterfalse(self.map.__contains__, stops) if stop not in hunt.found]
        for stop in [*useless, *filterfalse(self.is_worth_trying, stops)] if self.dodge else useless:
            self.tour.discard(stop)
        return bool(self.tour.stops)

    def follow_tour(self) -> Plan | None:
        while self.has_stops():
            stop = self.tour.next_stop(self.room, self.reluctance)
            if stop in self.map:
                return self.visit(self.route_to([stop]))
            if plan := self.shoot_proven_wumpus([stop]):
                return plan
            self.tour.discard(stop)
        return None

    def visit(self, route: list[Room]) -> Plan:
        if route[-1] in self.knowledge.wumpuses.stale:
            return Plan(f"A kill may have changed the stench in {label(route[-1])}: smell it again.", route)
        verdict = "safe" if route[-1] in self.knowledge.safe else "free of pits"
        return Plan(f"{label(route[-1])} is proven {verdict} and unvisited: explore it.", route)

    def cross_gas(self) -> Plan | None:
        """Go to the unvisited room that opens the most for the health, if the gold expected there pays.

        In a large cave it looks farther only while some room out there was better when it was last rated.
        """
        if not self.knowledge.harms or not (unvisited := self.health.unvisited()):
            return None
        self.choices[visited := len(self.knowledge.visited)] += 1
        may_waver = self.choices[visited] > QUICK_CHOICES  # each of two places may favour a way by the other
        for rooms, reach in [(unvisited, inf)] if may_waver else self.health.searches():
            trips = self.health.excursions([self.room, *rooms], reach)
            if self.room not in trips:  # a person whom it advises may have too little health left to get home
                return None
            appeal = self.rate(trips)
            self.ratings.update({room: appeal.get(room, (0, 0))[0] for room in rooms})
            if not appeal:
                continue
            goal = max(appeal, key=appeal.__getitem__)
            if appeal[goal][0] >= max(map(self.ratings.get, unvisited, repeat(inf))):
                doses, spare = trips[goal][0], self.health.spare()
                cost = f"{doses} of the {spare} entries into gas that the agent can survive"
                reason = (
                    f"{label(goal)} is within reach. Going there and home takes at most {cost}: explore it."
                )
                return Plan(reason, self.health.route_to(goal, reach))
        return None

    def rate(self, trips: dict[Room, tuple[int, int]]) -> dict[Room, tuple[float, int]]:
        """Rate each trip that pays: by the rooms that it opens for a dose, and then by its shortness."""
        known, prospects, direct, appeal = self.knowledge, self.prospects(), trips[self.room], {}
        for room, (doses, steps) in trips.items():
            if room not in known.visited and self.is_worth_trying(room):
                clean = self.health.chance_clean(room)
                opened = 1 + self.area_behind(room) * max(clean, BEYOND_GAS)
                expected = max(doses - direct[0] - (clean if known.may_hurt(room) else 0), 0)
                if prospects.of_searching(opened) > self.step_cost * (steps - direct[1]):
                    appeal[room] = opened / (expected + 1 / 2), -steps
        return appeal

    def area_behind(self, stop: Room) -> int:
        """Count the unexplored rooms to which a stop might lead."""
        known, area = self.knowledge, [stop]
        for room in area:
            if len(area) > AREA:
                break
            unknown = (r for r in known.around(room) if r not in known.passable and r not in known.pits.found)
            area += [r for r in unknown if r not in known.wumpuses.found and r not in area]
        return len(area) - 1

    def reluctance(self, room: Room) -> float:
        """Favour a room that is near and has few unvisited neighbours: no later walk will pass it."""
        known = self.knowledge
        (x, y), (here_x, here_y), (home_x, home_y) = room, self.room, self.briefing.start
        effort = abs(x - here_x) + abs(y - here_y)
        for near in known.around(room):
            if near not in known.visited and near not in known.pits.found:
                effort += 1
        if self.turn_cost and heading_to(self.room, room) != self.heading:
            effort += 1
        return effort / 2 - (abs(x - home_x) + abs(y - home_y)) / 10_000

    def will_shoot(self, wumpus: Room) -> bool:
        """With arrows to spare, a Wumpus is just one more stop on the tour."""
        return self.rules.arrows is None and not self.dodge and self.knowledge.pits.is_clear(wumpus)

    def shoot_in_passing(self) -> Plan | None:
        living = self.knowledge.wumpuses.found
        beside = self.knowledge.around(self.room)
        if living.isdisjoint(beside):
            return None
        return self.shoot_proven_wumpus([room for room in beside if room in living and self.will_shoot(room)])

    def open_the_cave(self) -> Plan | None:
        return self.shoot_proven_wumpus(sorted(self.knowledge.wumpuses.found))

    def shoot_proven_wumpus(self, rooms: list[Room]) -> Plan | None:
        targets = [room for room in rooms if room in self.knowledge.wumpuses.found and self.in_the_way(room)]
        if not targets or not self.has_arrow:
            return None
        route, target = self.route_beside(targets)
        reason = f"{label(target)} is proven to hold a Wumpus: shoot it."
        return Plan(reason, route, heading_to(route[-1], target), Action.SHOOT)

    def in_the_way(self, wumpus: Room) -> bool:
        """Say whether a kill could gain anything: the room, or the end of a stench that hides others."""
        known = self.knowledge
        if not self.stands(wumpus) or not self.is_worth_trying(self.room):
            return False
        if wumpus not in known.pits.found:
            return True
        noses = [room for room in known.around(wumpus) if room in known.visited]
        return not self.rules.dead_wumpus_smells and any(self.beside_suspect(room, wumpus) for room in noses)

    def beside_suspect(self, room: Room, other_than: Room | None = None) -> bool:
        known = self.knowledge
        return any(known.wumpuses.is_open(near) and near != other_than for near in known.around(room))
