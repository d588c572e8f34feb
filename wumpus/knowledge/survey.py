"""What all of an agent's reasoning shares: its place, the cave's outline, the KB and the open questions."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from kb import KB, Formula
from pathing.grid import Heading
from wumpus.knowledge.memory import WorkingMemory
from wumpus.knowledge.record import Record, Sign, Told, write_sign
from wumpus.rooms import MAX_SIZE, Room, around, rooms_ahead
from wumpus.rules import Briefing, Percept

LIKELY_SIDE = 5  # the least that is guessed of a side whose wall has not been found


class Clue(NamedTuple):
    """Something that was sensed or said to the agent, and where."""

    room: Room
    text: str


class Survey:
    """Until a bump finds a hidden wall, rooms beyond it have atoms like any others. All of them are false."""

    def __init__(self, briefing: Briefing, memory: WorkingMemory) -> None:
        self.briefing, self.rules, self._memory = briefing, briefing.rules, memory
        self._record: Record = []
        self._news = 0  # where `told` begins in the record
        self._unsent: list[Formula] = []
        self.room, self.heading = briefing.start, briefing.rules.heading
        self.walls = [briefing.width, briefing.height]  # None until it is known
        self.farthest = list(briefing.start)  # the greatest x and y visited
        self.visited: dict[Room, Percept] = {}  # with what was last sensed there
        self.undecided: dict[Room, None] = {}  # the rooms met that have a question still open
        self.affected: list[Room] = []  # the rooms to ask about again
        self.told: list[Formula] = []  # what the last percept added to the KB
        self.grounds: dict[Formula, Clue] = {}  # see `tell_because`
        self.around = partial(around, self.width, self.height)  # gives a room's neighbours

    @property
    def memory(self) -> WorkingMemory:
        """The KB to ask. It is given a percept's sentences in one call, just before the first question."""
        if self._unsent:
            self.send()
        return self._memory

    @property
    def kb(self) -> KB:
        return self.keep_all()

    def keep_all(self) -> KB:
        """Give the KB with every sentence, as proofs need it. From now on none is dropped."""
        memory = self.memory
        return memory.keep_all(Told(self._record, 0) if memory.has_dropped else ())

    def send(self) -> None:
        self._memory.tell(self._unsent)
        self._unsent = []

    def clear_told(self) -> None:
        self.told, self._news = [], len(self._record)

    def told_to_keep(self) -> Sequence[Formula]:
        """Give `told` for a step. If the KB drops sentences, the step must not hold on to them."""
        return Told(self._record, self._news) if self.told and self._memory.has_dropped else self.told

    @property
    def width(self) -> int:
        return self.walls[0] or MAX_SIZE

    @property
    def height(self) -> int:
        return self.walls[1] or MAX_SIZE

    def likely_size(self) -> tuple[int, int]:
        """Give the size, or a guess that leaves space beyond every room met."""
        width, height = (wall or max(far + 2, LIKELY_SIDE) for wall, far in self._sides())
        return width, height

    def is_inside(self, room: Room) -> bool:
        """Say whether a room is known to lie on this side of the walls."""
        return all(0 < place <= (wall or far) for place, (wall, far) in zip(room, self._sides(), strict=True))

    def flight(self, room: Room, heading: Heading) -> list[Room]:
        """List the rooms that an arrow would cross: towards a hidden wall, as far as any room met."""
        width, height = (wall or far + 1 for wall, far in self._sides())
        return list(islice(rooms_ahead(room, heading, width, height), self.rules.arrow_range))

    def flies_farther(self, heading: Heading, rooms: int) -> bool:
        """Say whether an arrow may go on beyond the rooms of its `flight`."""
        hidden = any(step > 0 and wall is None for step, wall in zip(heading, self.walls, strict=True))
        return hidden and rooms != self.rules.arrow_range

    def find_wall(self) -> list[Room]:
        """Take in a bump. If it finds a hidden wall, list the rooms beyond it that may have been named."""
        if not self.flies_farther(self.heading, -1):
            return []
        axis = self.heading.index(1)
        self.walls[axis] = self.room[axis]
        self.around = partial(around, self.width, self.height)
        beyond = self.room[axis] + 1
        return [(n, beyond) if axis else (beyond, n) for n in range(1, self.farthest[1 - axis] + 2)]

    def tell(self, *sentences: Formula) -> None:
        self._unsent += sentences
        self.told += sentences
        self._record += sentences

    def tell_sign(self, sign: Sign) -> None:
        sentences = write_sign(*sign)
        self._unsent += sentences
        self.told += sentences
        self._record.append(sign)

    def tell_because(self, clue: Clue, sentence: Formula) -> None:
        """Tell, once, a sentence that does not show by itself what it rests on."""
        if sentence not in self.grounds:
            self.grounds[sentence] = clue
            self.tell(sentence)

    def _sides(self) -> list[tuple[int | None, int]]:
        return list(zip(self.walls, self.farthest, strict=True))
