"""One [[question]] of an assignment, with a check on the type of each value."""

import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches

from kb.syntax.labels import past_label
from kb.syntax.passage import Passage
from kb.syntax.problem import Problem, read_problem


class Table:
    def __init__(self, values: Mapping[str, object]) -> None:
        self.values = values

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def allow_only(self, keys: Collection[str]) -> None:
        for key in self.values:
            if key not in keys:
                raise ValueError(f"there is no key {key!r} here. {advice(key, keys)}")

    def text(self, key: str, default: str | None = None) -> str:
        if (value := self.values.get(key, default)) is None:
            raise ValueError(f'{key} is missing. Add a line: {key} = "..."')
        return _as_text(key, value)

    def texts(self, key: str, *, required: bool = False) -> list[str]:
        """Give a list. One text by itself counts as a list of one."""
        if required and key not in self:
            raise ValueError(f'{key} is missing. Add a line: {key} = ["...", "..."]')
        value = self.values.get(key, [])
        return [_as_text(key, each) for each in (value if isinstance(value, list) else [value])]

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        if key not in self and default is None:
            raise ValueError(f"{key} is missing. {advice('', choices)}")
        if (value := self.text(key, default).lower()) not in choices:
            raise ValueError(f"{key} cannot be {value!r}. {advice(value, choices)}")
        return value

    def pairs(self, key: str) -> dict[str, str]:
        if not isinstance(value := self.values.get(key, {}), dict):
            raise ValueError(f'{key} must be a table, as in {key} = {{ Ada = "A" }}')
        return {name: _as_text(key, each) for name, each in value.items()}

    def given(self) -> list[Passage]:
        """Give the sentences of the question. Each may have a label, as in a file."""
        return [past_label(Passage.of(text)) for text in self.texts("given")]

    def problem(self, query: str | None, *, finding: bool = False) -> Problem:
        """Read the `given` sentences and a query."""
        given = self.given()
        return read_problem(given, query, names=self.names(), finding=finding, first_order=finding or None)

    def names(self) -> str | None:
        return self.choice("names", ["textbook", "logic", "prolog"]) if "names" in self else None


def advice(word: str, choices: Collection[str]) -> str:
    close = get_close_matches(word.lower(), choices, 1)
    return f"Did you mean {close[0]}?" if close else f"Choose from: {', '.join(choices)}."


def _as_text(key: str, value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError(f"{key} must be text in quotes, not {value!r}.")
    if key != "text" and re.search(r"[\b\f\r]|[\t\n](?:eg|eq?|ot|op?)\b", str(value)):
        raise ValueError(rf"in {key}, TOML has taken a backslash for an escape. Use single quotes: '\neg A'")
    return str(value)
