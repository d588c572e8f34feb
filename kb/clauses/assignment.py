"""A model of propositional logic: a truth value for each atom."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from kb.formula import Atom


class Assignment(dict[Any, bool]):
    """A dict by the atoms' names, in which an `Atom`, or a name without its quotes, finds its value too.

    >>> Assignment({"Rain": True})[Atom("Rain")]
    True
    """

    __slots__ = ()

    def __missing__(self, key: object) -> bool:
        if (value := super().get(_name_or_none(key))) is None:
            raise KeyError(key)
        return value

    def __contains__(self, key: object) -> bool:
        return super().__contains__(key) or super().__contains__(_name_or_none(key))

    def get(self, key: object, default: Any = None, /) -> Any:
        return self[key] if key in self else default  # noqa: SIM401 - this is `get`


def name_of(atom: str | Atom) -> str:
    return (atom if isinstance(atom, Atom) else Atom(str(atom))).name


def names_of(atoms: Iterable[str | Atom]) -> list[str]:
    """List each name once. A lone text is one name, and not its letters."""
    return [*dict.fromkeys(map(name_of, [atoms] if isinstance(atoms, str | Atom) else atoms))]


def _name_or_none(key: object) -> str | None:
    with suppress(ValueError):
        return name_of(key) if isinstance(key, str | Atom) else None
    return None
