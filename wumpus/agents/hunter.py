"""The agent that spends arrows to find out."""

from pathing import manhattan
from wumpus.agents.logical import LogicalAgent
from wumpus.agents.plans import Plan, heading_to
from wumpus.knowledge.atoms import PIT, WUMPUS
from wumpus.knowledge.odds import Odds
from wumpus.rooms import Room, label
from wumpus.rules import Action

COMPARED = 8  # how many of the nearest suspects are weighed against each other


class HunterAgent(LogicalAgent):
    """Never risks its life either, but shoots at suspects: hit or miss, no Wumpus lives there afterwards."""

    def open_the_cave(self) -> Plan | None:
        return super().open_the_cave() or self.shoot_suspect()

    def shoot_suspect(self) -> Plan | None:
        known = self.knowledge
        suspects = [
            room for room in known.frontier() if known.wumpuses.is_open(room) and self.in_the_way(room)
        ]
        if not suspects or not self.has_arrow or self.dodge:  # one that moves will leave the way free
            return None
        suspects.sort(key=lambda room: manhattan(self.room, room))
        odds = Odds(known, suspects[0])
        in_view = [room for room in suspects[:COMPARED] if room in odds]
        target = max(in_view, key=lambda room: self.appeal(room, odds))
        route, _ = self.route_beside([target])
        chance = odds.say(odds.chance(WUMPUS, target))
        reason = f"Nothing else is safe, and {label(target)} may hold a Wumpus ({chance}): shoot to find out."
        return Plan(reason, route, heading_to(route[-1], target), Action.SHOOT)

    def appeal(self, suspect: Room, odds: Odds) -> float:
        """In points: a hit is an arrow that had to be spent anyway, and a pit may make a miss useless."""
        walk = manhattan(self.room, suspect) - manhattan(suspect, self.briefing.start) / 2
        promise = odds.chance(WUMPUS, suspect) - odds.chance(PIT, suspect) / 2
        return -self.rules.arrow * promise - self.step_cost * walk
