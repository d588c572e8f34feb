"""Recordings: a game's step records in a versioned file, and the same game played again from them."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, fields
from typing import get_type_hints

from kb.files.text import write_text
from planners.harness.recording import Envelope, Json, Puppet, open_envelope, reporting_damage, seal, typed
from planners.harness.recording import RecordingError as RecordingError
from wumpus.agents import Planner
from wumpus.cave import Cave
from wumpus.episode import Episode, Run, Step
from wumpus.rooms import HEADING_NAMES
from wumpus.rules import RULES, Action, Percept, Rules
from wumpus.world import Outcome

GAME = "wumpus"
RECORDED = "cave", "rules", "outcome", "cause", "steps"  # the rest of an episode follows from these

HEADINGS = {name: heading for heading, name in HEADING_NAMES.items()}


@dataclass(frozen=True)
class Setting:
    """How a game came about, apart from its cave and its rules."""

    title: str
    agent: str = "logical"
    engine: str = "sat"
    seed: int | None = None
    tell_counts: bool = False


class CavePuppet(Puppet, Planner):
    """A puppet that is also told its route, and what it told and learned."""

    told: Sequence[object] = ()
    learned: Sequence[object] = ()


class Replay(Run):
    """A recorded game, refereed afresh. No agent is loaded, so a recording runs nobody's code."""

    def __init__(self, record: Json) -> None:
        self.setting = _read_setting(record["setting"])
        self.record, self._puppet = record, CavePuppet()
        cave, rules = read_cave(record["cave"]), _read_rules(record)
        super().__init__(cave, lambda _: self._puppet, rules, tell_counts=self.setting.tell_counts)
        self._script = [_read_step(step) for step in typed(record["steps"], list)]
        self._ending = Outcome(record["outcome"]), typed(record["cause"], str)

    def __iter__(self) -> Iterator[Step]:
        puppet, playing = self._puppet, super().__iter__()
        while len(self.steps) < len(self._script):
            number, step = len(self.steps) + 1, self._script[len(self.steps)]
            puppet.action, puppet.reason, puppet.new_route = step.action, step.reason, step.route
            puppet.told, puppet.learned = step.told, step.learned
            if next(playing, None) != step:
                raise RecordingError(f"step {number} is not what the rules give in this cave")
            yield self.steps[-1]
        possible = (self.world.outcome,) if self.world.outcome else (Outcome.FORFEITED, Outcome.QUIT)
        if self._ending[0] not in possible:
            raise RecordingError(f"its steps do not lead to the outcome {self._ending[0].value!r}")
        self.stop(*self._ending)


def format_recording(setting: Setting, episode: Episode) -> str:
    """Built-in rules go by their name. Any others are written out, which takes version 2."""
    played = {key: value for key, value in episode.to_dict().items() if key in RECORDED}
    record, rules = {"setting": asdict(setting), **played}, episode.rules
    if rules == RULES.get(rules.name):
        return seal(GAME, record)
    own_rules = {each.name: getattr(rules, each.name) for each in fields(Rules)}
    return seal(GAME, record | {"own_rules": own_rules}, version=2)


def save_recording(path: str | os.PathLike[str], setting: Setting, episode: Episode) -> None:
    write_text(path, format_recording(setting, episode))


def load_recording(path: str | os.PathLike[str]) -> Replay:
    return read_replay(open_envelope(path, [GAME]))


def read_replay(envelope: Envelope) -> Replay:
    """Check every step of a recording. Give the game, not yet played."""
    with reporting_damage(envelope.path):
        for _ in Replay(envelope.record):
            pass
    return Replay(envelope.record)


def read_cave(record: Json) -> Cave:
    """Undo `Cave.to_dict`."""
    return Cave(*(record[key] for key in ("width", "height", "start", "pits", "wumpuses", "gold")))


def _read_setting(record: Json) -> Setting:
    title, agent, engine = (typed(record[key], str) for key in ("title", "agent", "engine"))
    seed = None if record["seed"] is None else typed(record["seed"], int)
    return Setting(title, agent, engine, seed, typed(record["tell_counts"], bool))


def _read_rules(record: Json) -> Rules:
    if "own_rules" not in record:
        return RULES[record["rules"]]
    rules = Rules(**typed(record["own_rules"], dict))
    for name, kind in get_type_hints(Rules).items():
        value = getattr(rules, name)
        any_number = kind in (int, bool, float | None)  # a price may be a fraction, and a yes may be 1
        if not (isinstance(value, kind) or (any_number and isinstance(value, int | float))):
            raise TypeError(f"its rules cannot have {name} = {str(value)[:40]!r}")
    return rules


def _read_step(record: Json) -> Step:
    told = tuple(typed(line, str) for line in typed(record["told"], list))
    learned = tuple(typed(line, str) for line in typed(record["learned"], list))
    room, *route = ((typed(x, int), typed(y, int)) for x, y in [record["room"], *record["route"]])
    percept, action = Percept(**record["percept"]), Action(record["action"])
    reason, score = typed(record["reason"], str), record["score"]  # the referee checks the score
    heading = HEADINGS[record["heading"]]
    return Step(room, heading, percept, told, learned, action, reason, score, tuple(route))
