"""The parts of the command line that several commands share: kinds of values, and whole options."""

from __future__ import annotations

import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, _ActionsContainer
from contextlib import suppress
from functools import partial
from math import inf
from pathlib import Path
from typing import Any, NoReturn

from wumpus_ui.common.messages import report

DEFAULT = " (default: %(default)s)"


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


def value(metavar: str, kind: object, meaning: str) -> dict[str, Any]:
    return {"metavar": metavar, "type": kind, "help": meaning}


def flag(meaning: str) -> dict[str, Any]:
    return {"action": "store_true", "help": meaning}


OPTIONS = {
    "--seed": value("N", int, "fix all that is random"),
    "--engine": {"choices": ["sat", "resolution"], "default": "sat", "help": "how the KB reasons" + DEFAULT},
    "--timeout": value("SECONDS", partial(seconds, allow_inf=True), "give up on a question after this long"),
    "--jobs": value("N", positive, "games at a time (default: one for each core)"),
    "--cluster": value("ADDRESS", str, "play on the workers of this Dask scheduler"),
    "--gui": flag("show the game on a live page in the browser"),
    "--html": value("FILE", Path, "also save the page, as a replay that needs no server"),
    "--record": value("FILE", Path, "also save a recording, for the command replay"),
    "--weights": value("FILE", Path, "save the result here" + DEFAULT),
    "--plot": value("FILE", Path, "also save a chart: .png, .svg or .pdf"),
    "--quiet": flag("print only the result"),
    "--json": flag("print one JSON object instead"),
}


def add_options(group: _ActionsContainer, *names: str, **changes: Any) -> None:
    """Add some of the shared options. `changes` replace parts of their definitions, such as the help."""
    for name in names:
        group.add_argument(name, **OPTIONS[name] | changes)
