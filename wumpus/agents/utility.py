"""The agent that plays for the highest expected score."""

from math import inf

from pathing import distances, manhattan
from wumpus.agents.logical import LogicalAgent
from wumpus.agents.lookahead import Lookahead, Venture
from wumpus.agents.plans import Plan
from wumpus.agents.prospects import Prospects
from wumpus.knowledge.atoms import WUMPUS
from wumpus.knowledge.odds import Odds
from wumpus.rooms import Room, label
from wumpus.rules import Action, Briefing

CONFIDENT = 1.3  # the ratio of a room's value to its cost at which the agent explores freely


class UtilityAgent(LogicalAgent):
    """Explores, shoots or takes a risk only when it expects to gain. `budget` bounds each look-ahead."""

    gambles = True

    def __init__(
        self, briefing: Briefing, *, engine: str = "sat", shortcuts: bool = True, budget: int = 500
    ) -> None:
        super().__init__(briefing, engine=engine, shortcuts=shortcuts)
        self.budget = max(budget, 0)

    def next_plan(self) -> Plan:
        prospects = self.prospects()
        return (
            self.grab()
            or self.leave_if_satisfied()
            or self.fetch_gold()
            or self.explore_if_it_pays(prospects)
            or self.venture_if_it_pays(prospects)
            or self.cross_gas()
            or self.go_home(
                f"With gold expected in {prospects.gold.density:.0%} of the rooms left, nothing pays"
            )
        )

    def will_shoot(self, wumpus: Room) -> bool:
        """Never as a matter of course: there may turn out to be a way round."""
        return False

    def explore_if_it_pays(self, prospects: Prospects) -> Plan | None:
        if not self.has_stops():
            return None

        def prize(stop: Room) -> float:
            own = 0 if stop in self.knowledge.visited else prospects.prize * prospects.gold.density
            return own - prospects.peril + prospects.of_searching(self.area_behind(stop))

        self.tour.next_stop(self.room, self.reluctance)
        stops = self.tour.worth_visiting(self.room, prize, self.step_cost)
        if not stops:
            return None
        if prospects.first_is_last:  # the tour will probably never be finished, so take the nearest
            return self.visit(self.route_to(stops))
        if prospects.prize * prospects.gold.density < prospects.room_cost * CONFIDENT:  # keep home near
            home = self.briefing.start
            stops = [min(stops, key=lambda stop: manhattan(self.room, stop) + manhattan(stop, home) / 2)]
        return self.visit(self.route_to(stops[:1]))

    def venture_if_it_pays(self, prospects: Prospects) -> Plan | None:
        """Look ahead from the nearest part of the frontier, and in a large cave from each farther one."""
        known = self.knowledge
        from_here, home = distances(self.map, self.room), self.briefing.start
        from_home = distances(self.map, home) if home in self.map else dict.fromkeys(self.map, 0)
        detours = {}
        for room in filter(self.is_worth_trying, known.frontier()):
            ways = [from_here[stand] + from_home[stand] for stand in self.stands(room)]
            if ways and self.health.can_step_aside(room):
                detours[room] = self.step_cost * (min(ways) - from_home[self.room])
        arrows = inf if self.rules.arrows is None else self.rules.arrows - known.shots
        waiting = sorted(detours, key=lambda room: manhattan(self.room, room))
        while waiting:
            odds = Odds(known, waiting[0])
            if best := Lookahead(odds, prospects, detours, self.map, self.budget).best_venture(arrows):
                return self.undertake(*best, odds)
            waiting = [room for room in waiting if room not in odds]
        return None

    def undertake(self, gain: float, venture: Venture, odds: Odds) -> Plan:
        (x, y), aim = room, _ = venture
        verdict = f"expects {gain:.0f} points more than going home."
        if aim is None:
            reason = f"{label(room)} may be deadly ({odds.say(odds.danger(room))}), but stepping in {verdict}"
            return Plan(reason, [*self.route_beside([room])[0], room])
        holds = f"may hold a Wumpus ({odds.say(odds.chance(WUMPUS, room))})"
        holds = "is proven to hold a Wumpus" if room in self.knowledge.wumpuses.found else holds
        reason = f"{label(room)} {holds}, and a shot {verdict}"
        any_side = self.rules.arrow_range == 1
        route = self.route_beside([room])[0] if any_side else self.route_to([(x - aim[0], y - aim[1])])
        return Plan(reason, route, (x - route[-1][0], y - route[-1][1]), Action.SHOOT)
