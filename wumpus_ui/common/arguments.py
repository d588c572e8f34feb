"""The command line as data: a command lists its parts, and each part can add itself to a parser."""

from __future__ import annotations

import re
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf
from operator import methodcaller
from typing import Any, NoReturn

from wumpus_ui.common.messages import report

Part = Callable[[Any], object]


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        report(f"error: {message}. See '{self.prog} --help'.")
        sys.exit(2)


def natural(text: str, least: int = 0) -> int:
    if not text.isdecimal() or int(text) < least:
        raise ArgumentTypeError(f"{text!r} is not a whole number of {least} or more")
    return int(text)


def positive(text: str) -> int:
    return natural(text, least=1)


def seconds(text: str, *, allow_inf: bool = False) -> float:
    with suppress(ValueError):
        if float(text) > 0 and (allow_inf or float(text) < inf):
            return float(text)
    raise ArgumentTypeError(f"{text!r} is not a number of seconds above 0")


def coordinates(text: str, noun: str = "room") -> tuple[int, int]:
    if not (match := re.fullmatch(r"\(?(\d+),(\d+)\)?", text.replace(" ", ""))):
        raise ArgumentTypeError(f"{text!r} is not a {noun}. Write X,Y, as in 1,1")
    return int(match[1]), int(match[2])


def value(name: str, metavar: Any, kind: Any, meaning: str, default: Any = None, **more: Any) -> Part:
    """An argument that takes a value. `kind` reads it, and any default is added to its meaning."""
    if default is not None:
        shown = " ".join(f"{each:g}" for each in default) if isinstance(default, tuple) else default
        meaning, more["default"] = f"{meaning} (default: {shown})", default
    return methodcaller("add_argument", name, metavar=metavar, type=kind, help=meaning, **more)


def choice(name: str, choices: Sequence[str], meaning: str = "", default: str | None = None) -> Part:
    return value(name, None, str, meaning, default, choices=choices)


def flag(name: str, meaning: str, action: str = "store_true", **more: Any) -> Part:
    return methodcaller("add_argument", name, action=action, help=meaning, **more)


def runs(function: str, **defaults: object) -> Part:
    """Name a command's function in `wumpus_ui`. It is imported only if it runs."""
    return methodcaller("set_defaults", command=f"wumpus_ui.{function}", **defaults)


def command(name: str, summary: str, description: str, *parts: Part, example: str = "", **more: Any) -> Part:
    more = {"epilog": f"example: %(prog)s {example}"} if example else more
    return _nested(parts, "add_parser", name, help=summary, description=description, **more)


def commands(*each: Part, required: bool = True, **more: Any) -> Part:
    return _nested(each, "add_subparsers", title="commands", metavar="COMMAND", required=required, **more)


def group(title: str, *parts: Part, description: str | None = None) -> Part:
    return _nested(parts, "add_argument_group", title, description)


def one_of(*parts: Part) -> Part:
    return _nested(parts, "add_mutually_exclusive_group")


def _nested(parts: Sequence[Part], method: str, *arguments: object, **keywords: object) -> Part:
    def add_to(parser: object) -> None:
        inner = getattr(parser, method)(*arguments, **keywords)
        for part in parts:
            part(inner)

    return add_to


SEED = value("--seed", "N", int, "fix all that is random")
ENGINE = choice("--engine", ["sat", "resolution"], "how the KB reasons", "sat")
WORKERS = one_of(
    value("--jobs", "N", positive, "games at a time (default: one for each core)"),
    value("--cluster", "ADDRESS", str, "play on the workers of this Dask scheduler"),
)
QUIET = flag("--quiet", "print only the result")
JSON = flag("--json", "print one JSON object instead")
