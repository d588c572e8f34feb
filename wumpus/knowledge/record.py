"""All that a KB was told, in little space: a sign is kept as it was sensed, and not as sentences."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from kb import Formula
from wumpus.knowledge import axioms
from wumpus.knowledge.atoms import atom
from wumpus.rooms import Room

Sign = tuple[str, Room, bool, int, int, str, tuple[Room, ...]]  # the arguments of `write_sign`
Record = list[Formula | Sign]


@lru_cache(maxsize=4096)
def write_sign(
    sign: str, room: Room, sensed: bool, primes: int, period: int, cause: str, sources: tuple[Room, ...]
) -> tuple[Formula, Formula]:
    """Write `axioms.sensed` from letters and rooms. A batch of games needs the same sentences many times."""
    causes = [atom(cause, source, 0, period) for source in sources]
    return axioms.sensed(atom(sign, room, primes, period), sensed, causes)


class Told(Sequence[Formula]):
    """The sentences of a part of a record. It stands for their tuple, and writes them when they are read.

    >>> told = Told([("B", (1, 1), False, 0, 0, "P", ((2, 1), (1, 2)))], start=0)
    >>> told
    (parse('B1,1 <=> P2,1 | P1,2'), parse('~B1,1'))
    """

    __slots__ = ("_entries",)

    def __init__(self, record: Record, start: int) -> None:
        self._entries = tuple(record[start:])

    def __iter__(self) -> Iterator[Formula]:
        for entry in self._entries:
            yield from write_sign(*entry) if isinstance(entry, tuple) else (entry,)

    def __bool__(self) -> bool:
        return bool(self._entries)

    def __len__(self) -> int:
        return sum(2 if isinstance(entry, tuple) else 1 for entry in self._entries)

    def __getitem__(self, index: Any) -> Any:
        return tuple(self)[index]

    def __add__(self, other: Sequence[Formula]) -> tuple[Formula, ...]:
        return (*self, *other)

    def __radd__(self, other: Sequence[Formula]) -> tuple[Formula, ...]:
        return (*other, *self)

    def __eq__(self, other: object) -> bool:
        return tuple(self) == other

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)
