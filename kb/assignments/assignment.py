"""The teacher's file: questions with their points, in TOML."""

import json
import re
import tomllib
from collections.abc import Iterable, Mapping
from decimal import Decimal
from pkgutil import resolve_name
from typing import NamedTuple

from kb.assignments.headings import NUMBER
from kb.assignments.outcome import Marker
from kb.assignments.table import Table
from kb.files import File
from kb.files.sentences import read_visible_text

VERSION = 1
COMMON_KEYS = "kind", "number", "points", "text"
KINDS = {  # the function that makes each kind's marker, which is loaded on first use, and its own keys
    "proof": ("proofs:proof", "given query names calculus rules"),
    "translation": ("sentences:translation", "key given names"),
    "cnf": ("sentences:cnf", "sentence"),
    "dnf": ("sentences:dnf", "sentence"),
    "verdict": ("verdicts:verdict", "given query names asks key"),
    "model": ("models:model", "given atoms values"),
    "counterexample": ("models:model", "given query atoms values"),
    "unifier": ("unifiers:unifier", "terms names"),
    "list": ("lists:listing", "key choices given query names"),
}
MOST_POINTS = 1_000_000


class Question(NamedTuple):
    number: str
    kind: str
    points: Decimal
    marker: Marker


class Assignment(NamedTuple):
    title: str
    questions: tuple[Question, ...]


def load(file: File) -> Assignment:
    """Read an assignment, and check every question. A fault is a ValueError that names its place."""
    text = read_visible_text(file)
    try:
        top = Table(data := tomllib.loads(text))
        top.allow_only(["version", "title", "question"])
        if data.get("version", VERSION) != VERSION:
            raise ValueError(f"this program reads version {VERSION} of assignments, not {data['version']!r}.")
        title, tables = top.text("title", ""), data.get("question")
        if not (tables and isinstance(tables, list) and all(isinstance(each, dict) for each in tables)):
            raise ValueError("there are no questions. Start each one with a line [[question]]")
    except tomllib.TOMLDecodeError as error:
        advice = r"""Put text in straight quotes, and in single ones if it has a backslash: '\neg A'"""
        raise ValueError(f"{file}: this is not TOML: {error}. {advice}") from None
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{file}: {error}") from None
    starts = [n for n, line in enumerate(text.split("\n"), 1) if re.match(r"\s*\[\[\s*question", line)]
    questions: dict[str, Question] = {}
    for place, values in enumerate(tables):
        try:
            question = _question(Table(values), str(place + 1))
            if questions.setdefault(question.number, question) is not question:
                raise ValueError("an earlier question has this number too.")
        except (ValueError, TimeoutError) as error:
            line = f":{starts[place]}" if len(starts) == len(tables) else ""
            raise ValueError(f"{file}{line}: question {values.get('number', place + 1)}: {error}") from None
    return Assignment(title, tuple(questions.values()))


def _question(table: Table, place: str) -> Question:
    kind = table.choice("kind", KINDS)
    maker, keys = KINDS[kind]
    table.allow_only([*keys.split(), *COMMON_KEYS])
    if not re.fullmatch(NUMBER, number := table.text("number", place).lower().lstrip("0")):
        raise ValueError('number must be like 3, "3b" or "3.1".')
    points = table.values.get("points", 1)
    if isinstance(points, bool) or not isinstance(points, int | float) or not 0 <= points <= MOST_POINTS:
        raise ValueError(
            f"points must be a number from 0 to {MOST_POINTS:,}, without quotes, not {points!r}."
        )
    return Question(number, kind, Decimal(str(points)), resolve_name(f"kb.assignments.{maker}")(table))


def to_toml(title: str, questions: Iterable[Mapping[str, object]]) -> str:
    """Write an assignment in which each question has one point."""
    lines = [f"version = {VERSION}", f"title = {_value(title)}"]
    for number, question in enumerate(questions, 1):
        values = {"number": number, "points": 1, **question}
        lines += ["", "[[question]]", *(f"{key} = {_value(value)}" for key, value in values.items())]
    return "\n".join(lines) + "\n"


def _value(value: object) -> str:
    """TOML writes texts, numbers and lists as JSON does."""
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{_value(key)} = {_value(each)}' for key, each in value.items())} }}"
    return json.dumps(value, ensure_ascii=False)
