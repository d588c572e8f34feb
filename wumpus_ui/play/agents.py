"""What every game does alike for its agents, a user's own above all."""

import random
import sys
from contextlib import AbstractContextManager, redirect_stdout
from pathlib import Path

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


def diverting_prints() -> AbstractContextManager[object]:
    """What an agent prints is no part of the report, so it goes to standard error."""
    return redirect_stdout(sys.stderr)
