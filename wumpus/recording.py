"""Recordings: a game's step records in a versioned file, and the same game played again from them."""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any, TypeVar

from kb.textfile import read_text, write_text
from wumpus.agents import Planner
from wumpus.cave import Cave
from wumpus.episode import Episode, Run, Step
from wumpus.rooms import HEADING_NAMES
from wumpus.rules import RULES, Action, Percept
from wumpus.world import Outcome

FORMAT, VERSION, GAME = "wumpus-kb recording", 1, "wumpus"
MAX_BYTES = 1_000_000_000  # the longest game in a 1000x1000 cave takes about 800 MB
RECORDED = "cave", "rules", "outcome", "cause", "steps"  # the rest of an episode follows from these

HEADINGS = {name: heading for heading, name in HEADING_NAMES.items()}
T = TypeVar("T")


class RecordingError(ValueError):
    """A file that is not a recording, is damaged, or comes from a later release."""


@dataclass(frozen=True)
class Setting:
    """How a game came about, apart from its cave and its rules."""

    title: str
    agent: str = "logical"
    engine: str = "sat"
    seed: int | None = None
    tell_counts: bool = False


class Puppet(Planner):
    """An agent that does what it was last told to: for a person at the keys, and for a recording."""

    def __init__(self) -> None:
        self.action, self.reason = Action.CLIMB, ""
        self.told: Sequence[object] = ()
        self.learned: Sequence[object] = ()

    def act(self, percept: Percept) -> Action:
        return self.action


class Replay(Run):
    """A recorded game, refereed afresh. No agent is loaded, so a recording runs nobody's code."""

    def __init__(self, record: dict[str, Any]) -> None:
        self.setting = _read_setting(record["setting"])
        self._puppet = Puppet()
        cave, rules = read_cave(record["cave"]), RULES[record["rules"]]
        super().__init__(cave, lambda _: self._puppet, rules, tell_counts=self.setting.tell_counts)
        self._script = [_read_step(step) for step in _typed(record["steps"], list)]
        self._ending = Outcome(record["outcome"]), _typed(record["cause"], str)

    def __iter__(self) -> Iterator[Step]:
        puppet, playing = self._puppet, super().__iter__()
        while len(self.steps) < len(self._script):
            number, step = len(self.steps) + 1, self._script[len(self.steps)]
            puppet.action, puppet.reason, puppet.new_route = step.action, step.reason, step.route
            puppet.told, puppet.learned = step.told, step.learned
            if next(playing, None) != step:
                raise RecordingError(f"step {number} is not what the rules give in this cave")
            yield step
        possible = (self.world.outcome,) if self.world.outcome else (Outcome.FORFEITED, Outcome.QUIT)
        if self._ending[0] not in possible:
            raise RecordingError(f"its steps do not lead to the outcome {self._ending[0].value!r}")
        self.stop(*self._ending)


def save_recording(path: str | os.PathLike[str], setting: Setting, episode: Episode) -> None:
    played = {key: value for key, value in episode.to_dict().items() if key in RECORDED}
    record = {"format": FORMAT, "version": VERSION, "game": GAME, "setting": asdict(setting), **played}
    write_text(path, json.dumps(record, separators=(",", ":")) + "\n")


def load_recording(path: str | os.PathLike[str]) -> Replay:
    """Read a recording and check every step of it. Give the game, not yet played."""
    try:
        text = read_text(path, MAX_BYTES)
    except OSError as error:
        raise RecordingError(f"{path}: {error.strerror}. Name a file that --record wrote.") from error
    try:
        record = json.loads(text)
    except (ValueError, RecursionError) as error:
        if FORMAT in text[:100]:
            raise RecordingError(f"{path}: this recording is damaged or cut short ({error}).") from None
        record = None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise RecordingError(f"{path}: this is not a recording. Name a file that --record wrote.")
    version = record.get("version")
    if isinstance(version, int) and (version > VERSION or record.get("game", GAME) != GAME):
        raise RecordingError(
            f"{path}: a newer release made this recording (version {version}, game {record.get('game')!r}). "
            f"This one reads {GAME!r} up to version {VERSION}. Upgrade wumpus-kb."
        )
    try:
        if version != VERSION:
            raise ValueError(f"there is no format version {version!r}")
        for _ in Replay(record):
            pass
    except (KeyError, TypeError, ValueError) as error:
        cause = f"{error} is missing or unknown" if isinstance(error, KeyError) else str(error).rstrip(".")
        raise RecordingError(f"{path}: this recording is damaged: {cause}.") from None
    return Replay(record)


def read_cave(record: dict[str, Any]) -> Cave:
    """Undo `Cave.to_dict`."""
    return Cave(*(record[key] for key in ("width", "height", "start", "pits", "wumpuses", "gold")))


def _read_setting(record: dict[str, Any]) -> Setting:
    title, agent, engine = (_typed(record[key], str) for key in ("title", "agent", "engine"))
    seed = None if record["seed"] is None else _typed(record["seed"], int)
    return Setting(title, agent, engine, seed, _typed(record["tell_counts"], bool))


def _read_step(record: dict[str, Any]) -> Step:
    told, learned = (
        tuple(_typed(line, str) for line in _typed(record[key], list)) for key in ("told", "learned")
    )
    room, *route = ((_typed(x, int), _typed(y, int)) for x, y in [record["room"], *record["route"]])
    percept, action = Percept(**record["percept"]), Action(record["action"])
    reason, score = _typed(record["reason"], str), _typed(record["score"], int)
    return Step(
        room, HEADINGS[record["heading"]], percept, told, learned, action, reason, score, tuple(route)
    )


def _typed(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"{str(value)[:40]!r} stands where a value of type {kind.__name__} should")
    return value
