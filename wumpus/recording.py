"""Recordings: a game's step records in a versioned file, and the same game played again from them."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Self, TypeVar, get_origin, get_type_hints

from kb.files.text import write_text
from planners.harness.recording import (
    Envelope,
    Json,
    Puppet,
    RecordingError,
    open_envelope,
    reporting_damage,
    seal,
    typed,
)
from wumpus.agents import Planner
from wumpus.cave import Cave
from wumpus.episode import Episode, Run, Step
from wumpus.rooms import HEADING_NAMES, Room
from wumpus.rules import RULES, Action, Percept, Rules
from wumpus.things import Thing
from wumpus.world import Move, Outcome

GAME = "wumpus"
PLAYED = "outcome", "cause", "steps"  # the rest of a try follows from these, the cave and the rules

HEADINGS = {name: heading for heading, name in HEADING_NAMES.items()}

Row = TypeVar("Row", Rules, Thing)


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
        tries = [*typed(record.get("earlier_tries", []), list), record]
        told = self.setting.tell_counts
        super().__init__(cave, lambda _: self._puppet, rules, tell_counts=told, tries=len(tries))
        self._load(*tries)

    @property
    def length(self) -> int:
        """The number of steps recorded, however many have been replayed."""
        return len(self._script)

    def again(self) -> Self:
        run = super().again()
        run._load(*self._later)
        return run

    def _load(self, played: Json, *later: Json) -> None:
        self._script = [_read_step(step) for step in typed(played["steps"], list)]
        self._ending, self._later = (Outcome(played["outcome"]), typed(played["cause"], str)), later

    def __iter__(self) -> Iterator[Step]:
        puppet, playing = self._puppet, super().__iter__()
        while len(self.steps) < len(self._script):
            number, step = len(self.steps) + 1, self._script[len(self.steps)]
            puppet.action, puppet.reason, puppet.new_route = step.action, step.reason, step.route
            puppet.told, puppet.learned = step.told, step.learned
            if next(playing, None) != step:
                raise RecordingError(f"step {number} is not what the rules give in this cave")
            yield self.steps[-1]
        possible = Outcome.FORFEITED, self.world.outcome or Outcome.QUIT  # an agent can fail in `game_over`
        if self._ending[0] not in possible:
            raise RecordingError(f"its steps do not lead to the outcome {self._ending[0].value!r}")
        self.stop(*self._ending)

    def _recorded_moves(self) -> Sequence[Move]:
        return self._script[len(self.steps)].wumpus_moves


def format_recording(setting: Setting, episode: Episode, earlier: Sequence[Episode] = ()) -> str:
    """Built-in rules go by their name, and any others are written out. `earlier` are the tries before."""
    played = _only(episode, "cave", "rules", *PLAYED)
    record, rules = {"setting": asdict(setting), **played}, episode.rules
    if rules != RULES.get(rules.name):
        record["own_rules"] = asdict(rules)
    if earlier:
        record["earlier_tries"] = [_only(each, *PLAYED) for each in earlier]
    return seal(GAME, record)


def _only(episode: Episode, *keys: str) -> Json:
    return {key: value for key, value in episode.to_dict().items() if key in keys}


def save_recording(path: str | os.PathLike[str], setting: Setting, episode: Episode) -> None:
    write_text(path, format_recording(setting, episode))


def load_recording(path: str | os.PathLike[str]) -> Replay:
    return read_replay(open_envelope(path, [GAME]))


def read_replay(envelope: Envelope) -> Replay:
    """Check every step of a recording. Give the game, not yet played."""
    with reporting_damage(envelope.path):
        run = Replay(envelope.record)
        for number in range(run.briefing.tries):
            run = run.again() if number else run
            for _ in run:
                pass
    return Replay(envelope.record)


def read_cave(record: Json) -> Cave:
    """Undo `Cave.to_dict`."""
    stacks = {
        kind: {(x, y): count for x, y, count in listed}
        for kind, listed in typed(typed(record, dict).get("stacks", {}), dict).items()
    }
    plain = (record[key] for key in ("width", "height", "start", "pits", "wumpuses", "gold"))
    width, height, start, pits, wumpuses, gold = plain
    gas, potions = record.get("gas", ()), record.get("potions", ())
    return Cave(width, height, start, pits, wumpuses, gold, gas=gas, potions=potions, stacks=stacks)


def _read_setting(record: Json) -> Setting:
    title, agent, engine = (typed(record[key], str) for key in ("title", "agent", "engine"))
    seed = None if record["seed"] is None else typed(record["seed"], int)
    return Setting(title, agent, engine, seed, typed(record["tell_counts"], bool))


def _read_rules(record: Json) -> Rules:
    if "own_rules" not in record:
        return RULES[record["rules"]]
    own = dict(typed(record["own_rules"], dict))
    if "things" in own:
        own["things"] = tuple(_checked(Thing(**typed(row, dict))) for row in own["things"])
        own["heading"] = HEADINGS[HEADING_NAMES[_read_room(own["heading"])]]
    return _checked(Rules(**own))


def _checked(row: Row) -> Row:
    for name, kind in get_type_hints(type(row)).items():
        value = getattr(row, name)
        any_number = kind in (int, bool, float | None)  # a price may be a fraction, and a yes may be 1
        kind = str if name == "ends" else tuple if get_origin(kind) is tuple else kind
        if not (isinstance(value, kind) or (any_number and isinstance(value, int | float))):
            raise TypeError(f"its rules cannot have {name} = {str(value)[:40]!r}")
    return row


def _read_room(pair: list[int]) -> Room:
    x, y = pair
    return typed(x, int), typed(y, int)


def _read_step(record: Json) -> Step:
    told = tuple(typed(line, str) for line in typed(record["told"], list))
    learned = tuple(typed(line, str) for line in typed(record["learned"], list))
    room, *route = map(_read_room, [record["room"], *record["route"]])
    moves = tuple((_read_room(old), _read_room(new)) for old, new in record.get("wumpus_moves", ()))
    percept, action = Percept(**record["percept"]), Action(record["action"])
    reason, score = typed(record["reason"], str), record["score"]  # the referee checks the score
    heading = HEADINGS[record["heading"]]
    after = score, tuple(route), record.get("health"), moves
    return Step(room, heading, percept, told, learned, action, reason, *after)
