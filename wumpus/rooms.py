"""Where things are: a room is (x, y), with (1, 1) at the bottom left and x growing to the right."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from heapq import nsmallest

from pathing.grid import HEADINGS, Cell, Heading

Room = Cell

EAST, NORTH, WEST, SOUTH = HEADINGS
HEADING_NAMES = {EAST: "east", NORTH: "north", WEST: "west", SOUTH: "south"}
MAX_SIZE = 1000  # rooms along one side
NAMED = 3  # how many rooms a warning names


def label(room: Room) -> str:
    """Write a room the way that every message does.

    >>> label((3, 8))
    '(3,8)'
    """
    return f"({room[0]},{room[1]})"


def some(items: list[str], total: int | None = None) -> str:
    """Name the first few items of a list, and count the rest.

    >>> some(["2", "3", "5", "7", "11"])
    '2, 3, 5 and 2 more'
    """
    rest = (total or len(items)) - NAMED
    return ", ".join(items[:NAMED]) + (f" and {rest} more" if rest > 0 else "")


def some_rooms(rooms: Collection[Room]) -> str:
    return some([label(room) for room in nsmallest(NAMED, rooms)], len(rooms))


def neighbours(room: Room, width: int, height: int) -> list[Room]:
    """List the rooms that share a wall with this one."""
    x, y = room
    if 1 < x < width and 1 < y < height:
        return [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
    return [(x + dx, y + dy) for dx, dy in HEADINGS if 0 < x + dx <= width and 0 < y + dy <= height]


@lru_cache(maxsize=4096)
def around(width: int, height: int, room: Room) -> tuple[Room, ...]:
    """Give a room's `neighbours`, which a game needs again and again while the agent is near."""
    return tuple(neighbours(room, width, height))


def rooms_ahead(room: Room, heading: Heading, width: int, height: int) -> Iterator[Room]:
    """Yield the rooms in a straight line from the next one to the wall."""
    x, y = room[0] + heading[0], room[1] + heading[1]
    while 0 < x <= width and 0 < y <= height:
        yield x, y
        x, y = x + heading[0], y + heading[1]
