"""What an agent can set for the whole interpreter, and so for the referee and for the other agents too."""

import builtins
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, Self

PATCHABLE = random, random.Random, builtins


class Settings(NamedTuple):
    recursion_limit: int
    attributes: list[dict[str, object]]  # of each thing in PATCHABLE

    @classmethod
    def current(cls) -> Self:
        return cls(sys.getrecursionlimit(), [vars(each).copy() for each in PATCHABLE])

    def apply(self) -> None:
        sys.setrecursionlimit(self.recursion_limit)
        for each, wanted in zip(PATCHABLE, self.attributes, strict=True):
            if vars(each) != wanted:
                for name in vars(each).keys() - wanted.keys():
                    delattr(each, name)
                for name, value in wanted.items():
                    if name not in vars(each) or vars(each)[name] is not value:
                        setattr(each, name, value)


class OwnSettings:
    """One agent's settings. They hold while its code runs, and at no other time.

    >>> with (own := OwnSettings()).entered():
    ...     sys.setrecursionlimit(5432)
    >>> sys.getrecursionlimit() == 5432, own.settings.recursion_limit
    (False, 5432)
    """

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings.current()

    @contextmanager
    def entered(self) -> Iterator[None]:
        outside = Settings.current()
        self.settings.apply()
        try:
            yield
        finally:
            self.settings = Settings.current()
            outside.apply()
