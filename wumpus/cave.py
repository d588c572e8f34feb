"""A cave: its size, its start and what lies where. Breezes and stenches follow from these."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import index
from typing import Any

from wumpus.rooms import Room, label

MAX_SIZE = 1000  # rooms along one side


class MapError(ValueError):
    """A cave that cannot be read, made or played. The message gives the cause and the remedy."""


@dataclass(frozen=True, init=False)
class Cave:
    """A rectangle of rooms. One room may hold a pit, a Wumpus and gold, but only one of each.

    >>> Cave(4, 4, (1, 1), pits=[(3, 1)], wumpuses=[(1, 3)], gold=[(2, 3)]).is_deadly((3, 1))
    True
    """

    width: int
    height: int
    start: Room
    pits: frozenset[Room]
    wumpuses: frozenset[Room]
    gold: frozenset[Room]
    notes: tuple[str, ...] = field(compare=False)  # warnings from the reader of its file

    def __init__(
        self,
        width: int,
        height: int,
        start: Room = (1, 1),
        pits: Iterable[Room] = (),
        wumpuses: Iterable[Room] = (),
        gold: Iterable[Room] = (),
        notes: Iterable[str] = (),
    ) -> None:
        check_size(width, height)
        vars(self).update(width=width, height=height, notes=tuple(notes))  # frozen: no plain assignment
        vars(self).update(
            start=self._room("the start", start),
            pits=frozenset(self._room("the pit", room) for room in pits),
            wumpuses=frozenset(self._room("the Wumpus", room) for room in wumpuses),
            gold=frozenset(self._room("the gold", room) for room in gold),
        )

    def is_deadly(self, room: Room) -> bool:
        """Tell whether a room holds a pit or a Wumpus."""
        return room in self.pits or room in self.wumpuses

    def check_start(self) -> None:
        """Refuse a game that would be lost before the first action."""
        if self.is_deadly(self.start):
            hazard = "a pit" if self.start in self.pits else "a Wumpus"
            raise MapError(
                f"the start room {label(self.start)} holds {hazard}. Choose another start with --start X,Y."
            )

    def to_dict(self) -> dict[str, Any]:
        things = {"pits": self.pits, "wumpuses": self.wumpuses, "gold": self.gold}
        listed = {name: [list(room) for room in sorted(rooms)] for name, rooms in things.items()}
        return {"width": self.width, "height": self.height, "start": list(self.start), **listed}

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
