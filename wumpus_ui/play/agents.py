"""What every game does alike for its agents, a user's own above all."""

import os
import random
import re
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, chdir, contextmanager, redirect_stdout
from pathlib import Path, PureWindowsPath

from planners.harness.settings import OwnSettings
from planners.harness.spec import FILE_SPEC

HUMAN = "human"  # the SPEC of a person
BY_HAND = "Played by hand."  # the reason that is logged for a person's move


def choose_seed(given: int | None = None) -> int:
    return random.SystemRandom().randrange(1_000_000) if given is None else given


def seed_agents(seed: int | None) -> None:
    """Fix the module `random`, which a user's agent may use, to other numbers than those of the board."""
    random.seed(f"agent {seed}")


def agent_file(spec: str) -> Path | None:
    match = FILE_SPEC.fullmatch(spec)
    return Path(match["file"]).expanduser() if match else None


def files_named(*specs: str) -> list[Path]:
    """List the agents' files, and any that their options name, whatever the options' types."""
    values = (value.strip() for spec in specs for value in re.findall(r"=([^,]+)", spec))
    named = filter(os.path.isfile, map(os.path.expanduser, values))
    return [*filter(None, map(agent_file, specs)), *map(Path, named)]


def without_folders(spec: str) -> str:
    """Shorten a SPEC for a page, which gets handed in.

    >>> without_folders("/home/ann/mine.py:Mine:odds=1/2")
    'mine.py:Mine:odds=1/2'
    """
    match = FILE_SPEC.fullmatch(spec)
    return PureWindowsPath(match["file"]).name + spec[match.end("file") :] if match else spec


class Surroundings:
    """An agent's own working folder and settings. It may change them, and the program's do not follow."""

    def __init__(self) -> None:
        self.path, self.settings = Path.cwd(), OwnSettings()

    @contextmanager
    def entered(self) -> Iterator[None]:
        with chdir(self.path), self.settings.entered():
            try:
                yield
            finally:
                self.path = Path.cwd()


def diverting_prints() -> AbstractContextManager[object]:
    """What an agent prints is no part of the report, so it goes to standard error."""
    return redirect_stdout(sys.stderr)
