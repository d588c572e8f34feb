"""Running an agent in a cave. A run yields plain records; every view of a game is drawn from them."""

import sysconfig
import traceback
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, Self

from pathing.grid import Heading
from planners.harness.garbage import seldom_collecting
from wumpus.agents import Agent, AgentFactory, Planner, UnsupportedGame, find_agent
from wumpus.agents.students import Student, course_of
from wumpus.cave import Cave, MapError
from wumpus.knowledge.record import Told
from wumpus.rooms import HEADING_NAMES, Room, some, some_rooms
from wumpus.rules import COURSE, HCMUS_2024, Action, Percept, Rules
from wumpus.things import PITS
from wumpus.world import Move, Outcome, World, brief

# An agent forfeits after this many actions in a row without a new room, a kill or a find.
PATIENCE = 1000
PATIENCE_PER_ROOM_VISITED = 20


class Step(NamedTuple):
    """One action, with what came before it and the score after it."""

    room: Room
    heading: Heading
    percept: Percept
    told: Sequence[object]  # the sentences that the percept added to the agent's KB; str() writes one
    learned: tuple[object, ...]  # what the agent concluded from them; str() writes one
    action: Action
    reason: str
    score: int
    route: tuple[Room, ...] = ()  # the rooms that the agent means to walk, if it has just made a new plan
    health: int | None = None  # after the action, under rules that have health
    wumpus_moves: tuple[Move, ...] = ()  # after the action

    def to_dict(self) -> dict[str, Any]:
        data = {
            "room": list(self.room),
            "heading": HEADING_NAMES[self.heading],
            "percept": self.percept._asdict(),
            "told": [str(sentence) for sentence in self.told],
            "learned": [str(finding) for finding in self.learned],
            "action": self.action.value,
            "reason": self.reason,
            "score": self.score,
            "route": [list(room) for room in self.route],
        }
        if self.health is not None:
            data["health"] = self.health
        if self.wumpus_moves:
            data["wumpus_moves"] = [[list(room) for room in move] for move in self.wumpus_moves]
        return data


@dataclass(frozen=True)
class Episode:
    """A finished game."""

    cave: Cave
    rules: Rules
    outcome: Outcome
    cause: str  # of a death, a stop or a forfeit; otherwise empty
    score: int
    points: dict[str, int]  # the score by item
    gold: int
    moves: int
    arrows: int  # shots fired
    steps: list[Step]
    path: list[Room]
    warnings: list[str]  # the advance knowledge that this cave breaks, and what the rules leave out of it

    @property
    def success(self) -> bool:
        """Whether the agent came out alive, with gold."""
        return is_success(self.outcome, self.gold)

    def to_dict(self) -> dict[str, Any]:
        return {
            "cave": self.cave.to_dict(),
            "rules": self.rules.name,
            "outcome": self.outcome.value,
            **{name: getattr(self, name) for name in ("cause", "score", "points", "gold", "moves", "arrows")},
            "path": [list(room) for room in self.path],
            "warnings": self.warnings,
            "steps": [step.to_dict() for step in self.steps],
        }

    def _repr_html_(self) -> str:
        from wumpus.formats.notebook import episode_html

        return episode_html(self.to_dict())


def is_success(outcome: str, gold: int) -> bool:
    return outcome in (Outcome.CLIMBED, Outcome.CLEARED) and gold > 0


def _place(error: BaseException) -> str:
    """Name the last line that had a part in an error, other than a library's."""
    frames = traceback.extract_tb(error.__traceback__)
    libraries = "<", sysconfig.get_path("stdlib"), sysconfig.get_path("purelib")
    frame = next((each for each in reversed(frames) if not each.filename.startswith(libraries)), frames[-1])
    return f"{Path(frame.filename).name}:{frame.lineno}"


def _items(value: object) -> tuple[object, ...]:
    """Read what a user's agent offers as `told` or `learned`: several things, one, or nothing."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        return tuple(value)
    return () if value is None else (value,)


class Run:
    """A game that is played as it is iterated, one `Step` at a time. The arguments are those of `play`."""

    def __init__(
        self,
        cave: Cave,
        agent: str | AgentFactory = "logical",
        rules: Rules | None = None,
        *,
        engine: str = "sat",
        tell_counts: bool = False,
        seed: int | None = None,
        tries: int = 1,
    ) -> None:
        if rules is None:
            rules = rules_for([agent], {"the cave": cave})
        if not isinstance(rules, Rules):
            raise TypeError(f"rules must be Rules, such as wumpus.RULES['textbook'], not {rules!r}")
        random = Random(None if seed is None else f"moves {seed}")  # apart from the draws that made the cave
        self._begin(World(cave, rules, random))
        self.briefing, self.warnings = brief(cave, rules, tell_counts, tries)
        self._unmade = ""  # why there is no agent
        factory = find_agent(agent, engine=engine, seed=seed) if isinstance(agent, str) else agent
        try:
            self.agent: Agent = factory(self.briefing)
        except UnsupportedGame:
            raise
        except (Exception, SystemExit) as error:
            self._unmade = f"the agent raised {error!r} when it was made ({_place(error)})"
            self._forfeit(self._unmade)

    def __iter__(self) -> Iterator[Step]:
        while self.world.outcome is None:
            percept = self.world.percept()
            try:
                answer = self.agent.act(percept)
            except (Exception, SystemExit) as error:
                self._forfeit(f"the agent raised {error!r} at action {len(self.steps) + 1} ({_place(error)})")
                return
            try:
                action = answer if type(answer) is Action else Action(answer)
            except ValueError:
                self._forfeit(f"the agent answered {answer!r}, which is not an action")
                return
            yield self._perform(percept, action)

    def again(self) -> Self:
        """Begin the next try: the cave as it was at first, and the same agent."""
        run = copy(self)
        run._begin(World(self.world.cave, self.world.rules, self.world.random))
        if self._unmade:
            run._forfeit(self._unmade)
        else:
            run._notify("restart")
        return run

    def stop(self, outcome: Outcome, cause: str) -> None:
        """End the game from outside."""
        self.world.outcome, self.world.cause = outcome, cause

    def episode(self) -> Episode:
        """Sum up the game. One that has not ended counts as quit."""
        world = self.world
        return Episode(
            cave=world.cave,
            rules=world.rules,
            outcome=world.outcome or Outcome.QUIT,
            cause=world.cause,
            score=world.score,
            points=dict(world.points),
            gold=world.gold,
            moves=world.moves,
            arrows=world.arrows,
            steps=self.steps[:],
            path=self._path[:],
            warnings=self.warnings,
        )

    def _begin(self, world: World) -> None:
        self.world = world
        self.steps: list[Step] = []
        self.visited = {world.room}
        self._path = [world.room]
        self._idle = 0

    def _notify(self, method: str, *arguments: object) -> None:
        """Call a method that an agent need not have."""
        try:
            if hasattr(self.agent, method):
                getattr(self.agent, method)(*arguments)
        except (Exception, SystemExit) as error:
            self._forfeit(f"the agent raised {error!r} in {method} ({_place(error)})")

    def _recorded_moves(self) -> Sequence[Move] | None:
        return None

    def _perform(self, percept: Percept, action: Action) -> Step:
        world, agent = self.world, self.agent
        room, heading, achieved = world.room, world.heading, world.achieved
        world.perform(action, self._recorded_moves())
        told, learned = getattr(agent, "told", None), getattr(agent, "learned", None)
        step = Step(
            room,
            heading,
            percept,
            tuple(told) if type(told) is list else told if type(told) is Told else _items(told),
            tuple(learned) if type(learned) is list else _items(learned),
            action,
            str(getattr(agent, "reason", None) or ""),
            world.score,
            tuple(agent.new_route) if isinstance(agent, Planner) else (),
            world.health if world.rules.has_health else None,
            world.wumpus_moves,
        )
        self.steps.append(step)
        self._idle = self._idle + 1 if world.achieved == achieved and world.room in self.visited else 0
        if world.room != room:
            self._path.append(world.room)
            self.visited.add(world.room)

        if world.outcome:
            self._notify("game_over", world.outcome, world.score)
        elif self._idle > PATIENCE + PATIENCE_PER_ROOM_VISITED * len(self.visited):
            self._forfeit(f"the agent is going in circles: {self._idle} actions in a row achieved nothing")
        return step

    def _forfeit(self, cause: str) -> None:
        self.stop(Outcome.FORFEITED, cause)


def play(
    cave: Cave,
    agent: str | AgentFactory = "logical",
    rules: Rules | None = None,
    *,
    engine: str = "sat",
    tell_counts: bool = False,
    seed: int | None = None,
) -> Episode:
    """Play a whole game. The agent is a SPEC, or anything that makes an agent from a `Briefing`.

    Without `rules`, those are played that a student's agent or the cave was made for, or else `COURSE`.
    The seed fixes the Wumpuses' moves, under rules in which they make any, and those of the agent `random`.
    """
    return play_tries(cave, agent, rules, 1, engine=engine, tell_counts=tell_counts, seed=seed)[0]


def play_tries(
    cave: Cave,
    agent: str | AgentFactory = "logical",
    rules: Rules | None = None,
    tries: int = 1,
    *,
    engine: str = "sat",
    tell_counts: bool = False,
    seed: int | None = None,
) -> list[Episode]:
    """Play a cave several times with one agent, which may remember it."""
    episodes: list[Episode] = []
    with seldom_collecting():
        run = Run(cave, agent, rules, engine=engine, tell_counts=tell_counts, seed=seed, tries=tries)
        while len(episodes) < tries:
            run = run.again() if episodes else run
            for _ in run:
                pass
            episodes.append(run.episode())
        del run  # so that the garbage collector can free the agent in its next pass
    return episodes


class UnclearRules(ValueError):
    """No one set of rules fits a game, or a batch of them."""

    def __init__(self, message: str, choices: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.choices = list(choices)


def rules_for(
    agents: Iterable[str | AgentFactory], caves: Mapping[str, Cave], usual: Rules = COURSE
) -> Rules:
    """Choose the rules when none are named: those that the agents and the caves were made for.

    A student's agent is told nothing, so it takes its course's rules for granted. `caves` are by name.

    >>> rules_for(["logical"], {"tiny": Cave(2, 2, (1, 1), gas={(2, 2)})}).name
    'hcmus-2024'
    """
    wishes: dict[Rules, list[str]] = defaultdict(list)
    for agent in agents:
        if isinstance(agent, Student):
            wishes[agent.course.rules].append(agent.spec)
        elif isinstance(agent, str) and (course := course_of(agent)):
            wishes[course.rules].append(agent)
    has_students = bool(wishes)
    for name, cave in caves.items():
        if _is_of_2024(cave):
            if cave.written_pg and not cave.gas:
                rooms = some_rooms(cave.written_pg)
                raise MapError(
                    f"{name}: PG in {rooms} is unclear. Write P_G for gas, or P,G for a pit and gold."
                )
            wishes[HCMUS_2024].append(name)
        elif not has_students:
            wishes[usual].append(name)
    if len(wishes) > 1:
        sides = "; ".join(f"{rules.name} for {some(names)}" for rules, names in wishes.items())
        raise UnclearRules(
            f"no rules are named, and no one set fits all: {sides}.", [rules.name for rules in wishes]
        )
    return next(iter(wishes), usual)


def _is_of_2024(cave: Cave) -> bool:
    """Only those rules have gas, potions and stacks. A pit that is listed twice is just a pit."""
    stacked = any(rooms for kind, rooms in cave.stacks.items() if kind != PITS.kind)
    return bool(cave.gas or cave.potions or stacked)
