"""A file that holds every finished game of a batch, so that the batch can go on after any interruption.

It is JSON Lines: the format's version and the batch's settings, and then one line for each `Result`.
"""

import json
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from planners.arena.jobs import Result

VERSION = 1


class JournalError(ValueError):
    """A journal that cannot be begun or continued. Nothing in it has been changed."""


class JournalExists(JournalError):
    """A new journal would replace an earlier one."""


class Journal:
    """An open journal. The settings are whatever decides the results, as JSON data."""

    def __init__(self, path: Path, settings: Mapping[str, object], *, resume: bool = False) -> None:
        self.path = path
        self.results: dict[str, Result] = {}
        try:
            self._file = path.open("r+b" if resume else "x+b")
        except FileExistsError:
            raise JournalExists(f"{path} already exists.") from None
        except OSError as error:
            raise JournalError(f"cannot open the journal {path}: {error.strerror}.") from error
        try:
            self._lock()
            if header := self._file.readline():
                self._check_settings(_settings_in(header, path), json.loads(json.dumps(settings)))
                self._read_results()
            else:
                self._append({"journal": "arena", "version": VERSION, "settings": settings})
        except BaseException:
            self._file.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def record(self, result: Result) -> None:
        self._append(result._asdict())
        self.results[result.key] = result

    @staticmethod
    def settings_of(path: Path) -> dict[str, Any]:
        """Read the settings that a journal was begun with; none, if it was killed before it had any."""
        with path.open("rb") as file:
            return _settings_in(header, path) if (header := file.readline()) else {}

    def _append(self, entry: object) -> None:
        try:
            self._file.write(json.dumps(entry).encode() + b"\n")
            self._file.flush()  # the system now has the line, whatever becomes of this process
        except OSError as error:
            with suppress(OSError):  # closing tries the write again
                self._file.close()
            raise OSError(error.errno, error.strerror, str(self.path)) from None

    def _lock(self) -> None:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise JournalError(f"another run is using {self.path}. Wait for it to end.") from None
            except OSError:  # some network drives have no locks
                pass

    def _check_settings(self, old: Mapping[str, object], new: Mapping[str, object]) -> None:
        for name in {**old, **new}:
            if old.get(name) != new.get(name):
                raise JournalError(
                    f"{self.path} is the journal of another batch: it has {name} {json.dumps(old.get(name))},"
                    f" not {json.dumps(new.get(name))}. Repeat its settings, or start a new batch."
                )

    def _read_results(self) -> None:
        end = self._file.tell()
        for number, line in enumerate(self._file, start=2):
            if not line.endswith(b"\n"):  # torn by a kill; that game is played again
                break
            try:
                result = Result(**json.loads(line))
                self.results[result.key] = result
            except (ValueError, TypeError):
                raise JournalError(f"{self.path}:{number}: this line is damaged. Remove it.") from None
            end += len(line)
        self._file.seek(end)
        self._file.truncate()


def _settings_in(line: bytes, path: Path) -> dict[str, Any]:
    try:
        header = json.loads(line)
    except ValueError:
        header = None
    match header:
        case {"journal": "arena", "version": version} if version != VERSION:
            raise JournalError(
                f"{path} is a journal of format {version}, but this program reads format {VERSION}. "
                "Continue it with the program that began it."
            )
        case {"journal": "arena", "settings": dict(settings)} if line.endswith(b"\n"):
            return settings
    raise JournalError(f"{path} is not a journal. Name another file.")
