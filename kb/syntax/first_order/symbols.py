"""The symbols that a KB has read. A table is never changed, and yet a new symbol does not copy them all."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from math import isqrt
from typing import Any, NamedTuple, TypeVar

from kb.syntax.first_order.signature import Use
from kb.syntax.names import spelling_key

T = TypeVar("T")


class Layers(Mapping[str, T]):
    """A large dict that is shared between versions, and a small one with the latest keys."""

    __slots__ = ("latest", "shared")

    def __init__(self, shared: dict[str, T] | None = None, latest: dict[str, T] | None = None) -> None:
        self.shared, self.latest = shared or {}, latest or {}

    def joined(self, new: dict[str, T]) -> Layers[T]:
        """Give a version that also has these keys, none of which this one has."""
        if not new:
            return self
        if len(latest := self.latest | new) > 4 * isqrt(len(self.shared)):
            return Layers(self.shared | latest)
        return Layers(self.shared, latest)

    def without(self, keys: Collection[str]) -> Layers[T]:
        if not keys:
            return self
        kept = self.shared | self.latest
        for key in keys:
            kept.pop(key, None)
        return Layers(kept)

    def lacking(self, keys: Iterable[str]) -> list[str]:
        shared, latest = self.shared, self.latest
        return [key for key in keys if key not in shared and key not in latest]

    def get(self, key: str, default: Any = None, /) -> Any:
        return self.shared[key] if key in self.shared else self.latest.get(key, default)

    def __getitem__(self, key: str) -> T:
        return self.shared[key] if key in self.shared else self.latest[key]

    def __contains__(self, key: object) -> bool:
        return key in self.shared or key in self.latest

    def __iter__(self) -> Iterator[str]:
        yield from self.shared
        yield from self.latest

    def __len__(self) -> int:
        return len(self.shared) + len(self.latest)


class Symbols(NamedTuple):
    uses: Layers[Use] = Layers()
    exact: Layers[None] = Layers()  # those that were quoted, or came in a Formula
    spellings: Layers[str] = Layers()  # the first typed symbol with each look
    alike: tuple[tuple[str, str], ...] = ()  # each later one, with that first one

    def joined(self, new: dict[str, Use], exact: Collection[str] = ()) -> Symbols:
        """Add symbols that are new, and note any that are to be taken as they are."""
        if not new and not exact:
            return self
        quoted = self.exact.joined(dict.fromkeys(self.exact.lacking(exact))) if exact else self.exact
        spellings, alike = dict[str, str](), []
        for name in quoted.lacking(new):
            look = spelling_key(name)
            if first := self.spellings.get(look) or spellings.get(look):
                alike.append((name, first))
            else:
                spellings[look] = name
        return Symbols(self.uses.joined(new), quoted, self.spellings.joined(spellings), (*self.alike, *alike))

    def without(self, names: Collection[str]) -> Symbols:
        """Forget these symbols, though not that they were quoted."""
        uses = self.uses.without(names)
        if self.alike:
            return Symbols(exact=self.exact).joined(dict(uses))
        looks = [look for name in names if self.spellings.get(look := spelling_key(name)) == name]
        return Symbols(uses, self.exact, self.spellings.without(looks))

    def look_alikes(self) -> dict[str, str]:
        """Map each typed symbol, such as socrates, to an earlier one of the same use that looks like it."""
        earliest: dict[tuple[str, Use], str] = {}
        typed = (
            (name, first) for later, first in self.alike for name in (first, later) if name not in self.exact
        )
        pairs = ((name, earliest.setdefault((first, self.uses[name]), name)) for name, first in typed)
        return {name: earlier for name, earlier in pairs if name != earlier}
