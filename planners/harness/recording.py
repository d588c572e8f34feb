"""What all recordings share: one JSON object that names its format, its version and its game."""

import json
import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

FORMAT, VERSION = "wumpus-kb recording", 2  # the latest
MAX_BYTES = 1_000_000_000  # the longest game in a 1000x1000 cave takes about 800 MB

Json = dict[str, Any]
T = TypeVar("T")


class RecordingError(ValueError):
    """A file that is not a recording, is damaged, or comes from a later release."""


class NoRecording(RecordingError):
    """A file that cannot be read, or holds something else."""


class Envelope(NamedTuple):
    """A recording that this release can read. What it holds is for its game to check."""

    path: str | os.PathLike[str]
    game: str
    record: Json


class Puppet:
    """An agent of any game that does what it was last told to: for a recording, and for a person."""

    def __init__(self, *_: object) -> None:
        self.action: Any = None
        self.reason = ""

    def act(self, view: Any) -> Any:
        return self.action


def seal(game: str, record: Json) -> str:
    """Give the text of a recording."""
    whole = {"format": FORMAT, "version": VERSION, "game": game, **record}
    return json.dumps(whole, separators=(",", ":")) + "\n"


def open_envelope(path: str | os.PathLike[str], games: Collection[str]) -> Envelope:
    """Read a recording of one of these games."""
    record = _read_json(path)
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise NoRecording(f"{path}: this is not a recording.")
    with reporting_damage(path):
        if (version := typed(record["version"], int)) < 1:
            raise ValueError(f"there is no format version {version}")
        game = typed(record["game"], str)
    if version > VERSION or game not in games:
        raise RecordingError(
            f"{path}: a newer release made this recording (version {version}, game {game!r}). "
            f"This one reads {' and '.join(map(repr, games))} up to version {VERSION}. Upgrade wumpus-kb."
        )
    return Envelope(path, game, record)


@contextmanager
def reporting_damage(path: str | os.PathLike[str]) -> Iterator[None]:
    """Turn whatever goes wrong in reading a record into one message."""
    try:
        yield
    except (KeyError, TypeError, ValueError) as error:
        cause = f"{error} is missing or unknown" if isinstance(error, KeyError) else str(error).rstrip(".")
        raise RecordingError(f"{path}: this recording is damaged: {cause}.") from None


def typed(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"{str(value)[:40]!r} stands where a value of type {kind.__name__} should")
    return value


def _read_json(path: str | os.PathLike[str]) -> object:
    """Give None for a file that is not JSON, unless it begins as a recording does."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES)
    except OSError as error:
        raise NoRecording(f"{path}: {error.strerror}.") from error
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        if FORMAT.encode() in data[:100]:
            raise RecordingError(f"{path}: this recording is damaged or cut short ({error}).") from None
        return None
