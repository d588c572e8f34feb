"""A finite world: its things by sort, and the functions and predicates that are to be found."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property, lru_cache

from kb.syntax.first_order.spellings import SYMBOL, normal_symbol
from kb.syntax.passage import Passage

Value = int | str  # a thing: a whole number, or a name
MAX_MEMBERS = 100_000  # of one sort

_NAME = re.compile(SYMBOL)
_LIST = rf"{SYMBOL}(?:\s*+,\s*+{SYMBOL})*+"
_ARGUMENTS = rf"(?:\s*+\(\s*+(?P<arguments>{_LIST})\s*+\))?+"
_RANGE = r"(?P<low>-?\d{1,18})\s*+(?:\.\.\.?|…)\s*+(?P<high>-?\d{1,18})"
_ITEMS = {  # each keyword, with the pattern of one item on its line, and an example
    "sort": (rf"(?P<names>{SYMBOL})\s*+=\s*+\{{(?P<members>[^{{}}]*+)\}}", "Person = {Ann, Bob}, N = {1..8}"),
    "function": (rf"(?P<names>{SYMBOL}){_ARGUMENTS}\s*+(?:->|→)\s*+(?P<result>{SYMBOL})", "Cell(N, N) -> N"),
    "constant": (rf"(?P<names>{_LIST})\s++(?:in\s|∈)\s*+(?P<result>{SYMBOL})", "Red, Green in House"),
    "predicate": (rf"(?P<names>{SYMBOL}){_ARGUMENTS}", "Pit(N, N), Safe(N, N)"),
}
KEYWORDS = tuple(_ITEMS)


@lru_cache(maxsize=1 << 14)
def value_of(name: str) -> Value:
    return int(name) if re.fullmatch(r"-?[0-9]{1,1000}", name) else name


@dataclass(frozen=True)
class Sorts:
    """A constant that is to be found is a function with no arguments."""

    members: Mapping[str, tuple[Value, ...]] = field(default_factory=dict)
    functions: Mapping[str, tuple[tuple[str, ...], str]] = field(default_factory=dict)  # argument and result
    predicates: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @cached_property
    def everything(self) -> tuple[Value, ...]:
        return tuple(dict.fromkeys(thing for things in self.members.values() for thing in things))

    @cached_property
    def sets(self) -> dict[str | None, frozenset[Value]]:
        """The members of each sort, and under None everything."""
        return {None: frozenset(self.everything)} | {
            sort: frozenset(its) for sort, its in self.members.items()
        }

    def range(self, sort: str | None) -> tuple[Value, ...]:
        return self.everything if sort is None else self.members[sort]

    def has(self, name: str) -> bool:
        return name in self.sets[None] or any(name in kind for kind in self._symbols)

    @property
    def _symbols(self) -> list[Mapping[str, object]]:
        return [self.members, self.functions, self.predicates]

    def arguments_of(self, predicate: str, arity: int) -> tuple[str | None, ...]:
        """Give the sorts of a predicate's places. With no declaration, they take anything."""
        return self.predicates.get(predicate, (None,) * arity)

    def nearest(self, name: str, *more: str) -> str:
        """Give advice that names the known name which is most like this one."""
        things = (thing for thing in self.everything if isinstance(thing, str))
        known = {
            each.lower(): each for each in (*things, *more, *(n for kind in self._symbols for n in kind))
        }
        return "".join(
            f" Did you mean {known[near]}?" for near in get_close_matches(name.lower(), known, 1, 0.5)
        )

    # Declaring

    def after(self, line: Passage) -> Sorts:
        """Take in a line that begins with one of the `KEYWORDS`."""
        keyword, sorts = line.text.split()[0], self
        pattern, example = _ITEMS[keyword]
        item = re.compile(rf"\s*+{pattern}\s*+(?:[,;]|\.?\s*+\Z)")
        offset = line.text.index(keyword) + len(keyword)
        while line.text[offset:].strip():
            if not (found := item.match(line.text, offset)):
                blank = len(line.text[offset:]) - len(line.text[offset:].lstrip())
                raise line.error(f"follow the pattern, on one line: {keyword} {example}", offset + blank)
            sorts, offset = sorts._with(keyword, found, line), found.end()
        return sorts

    def _with(self, keyword: str, item: re.Match[str], line: Passage) -> Sorts:
        def names(group: str) -> list[tuple[str, int]]:
            found = _NAME.finditer(line.text, *item.span(group)) if item.groupdict().get(group) else ()
            return [(normal_symbol(each[0]), each.start()) for each in found]

        for sort, place in (*names("arguments"), *names("result")):
            if sort not in self.members:
                advice = self.nearest(sort) or f" Declare it, as in: sort {sort} = {{Ann, Bob}}"
                raise line.error(f"there is no sort {sort}.{advice}", place)
        arguments, result = (tuple(sort for sort, _ in names(group)) for group in ("arguments", "result"))
        kind = {"sort": "members", "predicate": "predicates"}.get(keyword, "functions")
        meaning = (arguments, *result) if result else arguments
        table = dict(getattr(self, kind))
        for name, place in names("names"):
            entry = tuple(dict.fromkeys(self._members(item, line))) if keyword == "sort" else meaning
            if isinstance(value_of(name), int) or (self.has(name) and table.get(name) != entry):
                raise line.error(f"{name} already has another meaning. Choose another name.", place)
            table[name] = entry
        return replace(self, **{kind: table})

    def _members(self, item: re.Match[str], line: Passage) -> Iterator[Value]:
        (offset, end), count = item.span("members"), 0
        member = re.compile(rf"\s*+(?:{_RANGE}|(?P<name>{SYMBOL}))\s*+(?:,|$)")
        while not count or line.text[offset:end].strip():
            if not (found := member.match(line.text, offset, end)):
                raise line.error("list the members, as in {Ann, Bob} or {1..8}.", offset)
            if found["name"]:
                things: Sequence[Value] = [value_of(name := normal_symbol(found["name"]))]
                if name == item["names"] or any(name in kind for kind in self._symbols):
                    raise line.error(f"{name} already has another meaning. Choose another name.", offset)
            elif not (things := range(int(found["low"]), int(found["high"]) + 1)):
                raise line.error("this range is empty. Write the smaller number first.", offset)
            if (count := count + len(things)) > MAX_MEMBERS:
                raise line.error(f"a sort may have at most {MAX_MEMBERS:,} members.", offset)
            yield from things
            offset = found.end()

    def lines(self) -> list[str]:
        """Write the lines that declare the same."""

        def applied(name: str, arguments: tuple[str, ...]) -> str:
            return f"{name}({', '.join(arguments)})" if arguments else name

        lines = [f"sort {name} = {{{_written(things)}}}" for name, things in self.members.items()]
        for name, (arguments, result) in self.functions.items():
            function = f"function {applied(name, arguments)} -> {result}"
            lines.append(function if arguments else f"constant {name} in {result}")
        return lines + [f"predicate {applied(*each)}" for each in self.predicates.items()]


def _written(things: tuple[Value, ...]) -> str:
    first = things[0]
    is_range = isinstance(first, int) and things[2:] and things == tuple(range(first, first + len(things)))
    return f"{first}..{things[-1]}" if is_range else ", ".join(map(str, things))
