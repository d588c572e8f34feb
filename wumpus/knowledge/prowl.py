"""Where moving Wumpuses probably are, when no proof helps: the last few periods, filtered room by room.

It is an approximation, since it treats the rooms as independent (Russell and Norvig, section 14.2).
"""

from collections import deque
from collections.abc import Callable
from math import prod

from pathing.grid import HEADINGS
from wumpus.knowledge.hunt import Hunt
from wumpus.knowledge.odds import UNKNOWN_HAZARDS
from wumpus.knowledge.tracker import Knowledge
from wumpus.rooms import Room

REMEMBERED = 4  # periods


class Prowl:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self.periods: deque[Hunt] = deque(maxlen=REMEMBERED)

    def watch(self) -> None:
        """Keep up with the knowledge, after each percept."""
        if not self.periods or self.periods[-1] is not self.knowledge.wumpuses:
            self.periods.append(self.knowledge.wumpuses)

    def chances(self) -> Callable[[Room], float]:
        """Give each room's chance of holding a living Wumpus now."""
        known = self.knowledge
        count = known.wumpuses.count
        usual = UNKNOWN_HAZARDS.density if count is None else count / prod(known.likely_size())
        chances: dict[Room, float] = {}

        def chance(room: Room) -> float:
            return 0.0 if room in known.pits.found else chances.get(room, usual)

        def after_a_move(room: Room) -> float:
            ways = [beside for beside in known.around(room) if beside not in known.pits.found]
            return chance(room) + sum(chance(beside) - chance(room) for beside in ways) / len(HEADINGS)

        for hunt in self.periods:
            rooms = {near for room in chances for near in (room, *known.around(room))}
            chances = {room: after_a_move(room) for room in rooms}
            chances |= {room: 0.0 for room in (*hunt.holds, *hunt.gone) if hunt.is_clear(room)}
            chances |= dict.fromkeys(hunt.found, 1.0)
            for sources in filter(None, map(hunt.unexplained, hunt.sensed)):
                if some := 1 - prod(1 - chance(room) for room in sources):
                    chances |= {room: chance(room) / some for room in sources}
        return chance
