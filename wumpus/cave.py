"""A cave: its size, its start and what lies where. Breezes and stenches follow from these."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from operator import index
from typing import Any, Self

from wumpus.rooms import MAX_SIZE, Room, label
from wumpus.things import THINGS

MAX_STACK = 100  # things of one kind in one room


class MapError(ValueError):
    """A cave that cannot be read, made or played. The message gives the cause and the remedy."""


class DeadlyStart(MapError):
    """A game that would be lost before the first action. The `cause` names the room and its hazard."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.cause}. Choose another start."


class Note(str):
    """A warning that has a remedy. It is the text of its `cause`, to which a front can add its own advice."""

    cause: str

    def __new__(cls, cause: str) -> Self:
        note = super().__new__(cls, f"{cause}.")
        note.cause = cause
        return note

    def __getnewargs__(self) -> tuple[str]:
        return (self.cause,)


class GuessedStart(Note):
    """A map has no agent, so the reader chose a start."""


class LeftOut(Note):
    """A cave holds gas or potions, and the rules have none."""


@dataclass(frozen=True, init=False)
class Cave:
    """A rectangle of rooms. Things may share a room, and `stacks` says where there are several of a kind.

    >>> Cave(4, 4, (1, 1), pits=[(3, 1)], wumpuses=[(1, 3)], gold=[(2, 3)]).is_deadly((3, 1))
    True
    >>> Cave(4, 4, gold=[(2, 3)], stacks={"gold": {(2, 3): 5}}).count("gold")
    Counter({(2, 3): 5})
    """

    width: int
    height: int
    start: Room
    pits: frozenset[Room]
    wumpuses: frozenset[Room]
    gold: frozenset[Room]
    notes: tuple[str, ...] = field(compare=False)  # warnings from the reader of its file
    gas: frozenset[Room]
    potions: frozenset[Room]
    stacks: dict[str, dict[Room, int]] = field(hash=False)  # by kind, each room with two or more
    written_pg: frozenset[Room] = field(compare=False)  # read as a pit and gold, but perhaps meant as gas

    def __init__(
        self,
        width: int,
        height: int,
        start: Room = (1, 1),
        pits: Iterable[Room] = (),
        wumpuses: Iterable[Room] = (),
        gold: Iterable[Room] = (),
        gas: Iterable[Room] = (),
        potions: Iterable[Room] = (),
        stacks: Mapping[str, Mapping[Room, int]] | None = None,
        *,
        notes: Iterable[str] = (),
        written_pg: Iterable[Room] = (),
    ) -> None:
        check_size(width, height)
        vars(self).update(width=width, height=height, notes=tuple(notes))  # frozen: no plain assignment
        vars(self).update(
            start=self._room("the start", start),
            pits=frozenset(self._room("the pit", room) for room in pits),
            wumpuses=frozenset(self._room("the Wumpus", room) for room in wumpuses),
            gold=frozenset(self._room("the gold", room) for room in gold),
            gas=frozenset(self._room("the gas", room) for room in gas),
            potions=frozenset(self._room("the potion", room) for room in potions),
            written_pg=frozenset(written_pg),
        )
        kept = {kind: self._stacks(kind, counts) for kind, counts in (stacks or {}).items()}
        vars(self).update(stacks={kind: counts for kind, counts in kept.items() if counts})

    @classmethod
    def of(
        cls,
        width: int,
        height: int,
        start: Room,
        counts: Mapping[str, Mapping[Room, int]],
        notes: Iterable[str] = (),
        written_pg: Iterable[Room] = (),
    ) -> Self:
        """Make a cave from how many things of each kind each room holds. This undoes `count`."""
        return cls(width, height, start, notes=notes, stacks=counts, written_pg=written_pg, **counts)

    def count(self, kind: str) -> Counter[Room]:
        """Say how many things of a kind, such as "gold", each room holds."""
        return Counter(dict.fromkeys(getattr(self, kind), 1) | self.stacks.get(kind, {}))

    def is_deadly(self, room: Room) -> bool:
        """Tell whether a room holds a pit or a Wumpus."""
        return room in self.pits or room in self.wumpuses

    def check_start(self) -> None:
        """Refuse a game that would be lost before the first action."""
        if self.is_deadly(self.start):
            hazard = "a pit" if self.start in self.pits else "a Wumpus"
            raise DeadlyStart(f"the start room {label(self.start)} holds {hazard}")

    def to_dict(self) -> dict[str, Any]:
        """Gas, potions and stacks appear only in a cave that has some."""
        data: dict[str, Any] = {"width": self.width, "height": self.height, "start": list(self.start)}
        for thing in THINGS:
            if (rooms := getattr(self, thing.kind)) or thing.kind not in ("gas", "potions"):
                data[thing.kind] = [list(room) for room in sorted(rooms)]
        for kind, counts in self.stacks.items():
            data.setdefault("stacks", {})[kind] = [[*room, count] for room, count in sorted(counts.items())]
        return data

    def _repr_html_(self) -> str:
        from wumpus.formats.notebook import cave_html

        return cave_html(self.to_dict())

    def _stacks(self, kind: str, counts: Mapping[Room, int]) -> dict[Room, int]:
        """Check the stacks of a kind. One goes when its room loses the thing, as it may in `replace`."""
        if kind not in (kinds := [thing.kind for thing in THINGS]):
            raise MapError(f"there are no stacks of {kind!r}. Choose from: {', '.join(kinds)}.")
        for room, count in counts.items():
            if not (isinstance(count, int) and 0 < count <= MAX_STACK):
                raise MapError(
                    f"the stack of {kind} in {label(room)} cannot hold {count!r}. Give it 1 to {MAX_STACK}."
                )
        stacks = {self._room("the stack", room): count for room, count in counts.items() if count > 1}
        return {room: count for room, count in stacks.items() if room in getattr(self, kind)}

    def _room(self, what: str, room: Room) -> Room:
        """Return a pair as a room of this cave, or say why it is not one."""
        try:
            x, y = room
            x, y = index(x), index(y)
        except (TypeError, ValueError):
            raise MapError(f"{what} is at {room!r}, which is not a room. Give two whole numbers.") from None
        if not (0 < x <= self.width and 0 < y <= self.height):
            raise MapError(
                f"{what} {label(room)} lies outside the {self.width}x{self.height} cave. "
                f"Choose a room from (1,1) to {label((self.width, self.height))}."
            )
        return x, y


def check_size(width: int, height: int) -> None:
    """Refuse a size that no cave can have."""
    if not all(isinstance(side, int) and 0 < side <= MAX_SIZE for side in (width, height)):
        raise MapError(f"a cave cannot be {width!r}x{height!r}. Give each side 1 to {MAX_SIZE} rooms.")
