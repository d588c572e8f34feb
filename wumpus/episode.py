"""Running an agent in a cave. A run yields plain records; every view of a game is drawn from them."""

import traceback
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from pathing.grid import Heading
from wumpus.agents import Agent, AgentFactory, Planner, find_agent
from wumpus.cave import Cave
from wumpus.rooms import HEADING_NAMES, Room, label
from wumpus.rules import COURSE, Action, Briefing, Percept, Rules
from wumpus.world import Outcome, World

# An agent forfeits after this many actions in a row without a new room, a kill or a piece of gold.
PATIENCE = 1000
PATIENCE_PER_ROOM_VISITED = 20


class Step(NamedTuple):
    """One action, with what came before it and the score after it."""

    room: Room
    heading: Heading
    percept: Percept
    told: tuple[object, ...]  # the sentences that the percept added to the agent's KB; str() writes one
    learned: tuple[object, ...]  # what the agent concluded from them; str() writes one
    action: Action
    reason: str
    score: int
    route: tuple[Room, ...] = ()  # the rooms that the agent means to walk, if it has just made a new plan

    def to_dict(self) -> dict[str, Any]:
        return {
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


@dataclass(frozen=True)
class Episode:
    """A finished game."""

    cave: Cave
    rules: Rules
    outcome: Outcome
    cause: str  # of a death or a forfeit; otherwise empty
    score: int
    points: dict[str, int]  # the score by item
    gold: int
    moves: int
    arrows: int  # shots fired
    steps: list[Step]
    path: list[Room]
    warnings: list[str]  # the advance knowledge that this cave breaks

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


def brief(cave: Cave, rules: Rules, tell_counts: bool = False) -> tuple[Briefing, list[str]]:
    """Say what an agent may know of this cave, and which of the rules' promises had to be withdrawn."""
    withdrawn = []
    if rules.hazards_apart and (shared := cave.pits & cave.wumpuses):
        rules = replace(rules, hazards_apart=False)
        withdrawn.append((f"{label(min(shared))} holds a pit and a Wumpus", "the two never share a room"))
    if rules.one_wumpus and len(cave.wumpuses) != 1:
        rules = replace(rules, one_wumpus=False)
        withdrawn.append((f"the cave has {len(cave.wumpuses)} Wumpuses", "there is exactly one"))
    if rules.one_gold and (len(cave.gold) != 1 or cave.start in cave.gold):
        rules = replace(rules, one_gold=False)
        at_start = cave.start in cave.gold
        fact = "the start room holds gold" if at_start else f"the cave has {len(cave.gold)} gold"
        withdrawn.append((fact, "there is exactly one piece, away from the start"))
    counts = (len(cave.pits), len(cave.wumpuses), len(cave.gold)) if tell_counts else (None, None, None)
    warnings = [f"{fact}, so the agent will not assume that {promise}." for fact, promise in withdrawn]
    return Briefing(rules, cave.width, cave.height, cave.start, *counts), warnings


def _place(error: BaseException) -> str:
    """Name the line that raised an error."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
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
        rules: Rules = COURSE,
        *,
        engine: str = "sat",
        tell_counts: bool = False,
    ) -> None:
        if not isinstance(rules, Rules):
            raise TypeError(f"rules must be wumpus.COURSE, wumpus.TEXTBOOK or other Rules, not {rules!r}")
        self.world = World(cave, rules)
        self.briefing, self.warnings = brief(cave, rules, tell_counts)
        self.steps: list[Step] = []
        self.visited = {cave.start}
        self._path = [cave.start]
        self._cause = ""
        self._idle = 0
        factory = find_agent(agent, engine=engine) if isinstance(agent, str) else agent
        try:
            self.agent: Agent = factory(self.briefing)
        except (Exception, SystemExit) as error:
            self._forfeit(f"the agent raised {error!r} when it was made ({_place(error)})")

    def __iter__(self) -> Iterator[Step]:
        while self.world.outcome is None:
            percept = self.world.percept()
            try:
                answer = self.agent.act(percept)
            except (Exception, SystemExit) as error:
                self._forfeit(f"the agent raised {error!r} at action {len(self.steps) + 1} ({_place(error)})")
                return
            try:
                action = Action(answer)
            except ValueError:
                self._forfeit(f"the agent answered {answer!r}, which is not an action")
                return
            yield self._perform(percept, action)

    def stop(self, outcome: Outcome, cause: str) -> None:
        """End the game from outside."""
        self.world.outcome, self._cause = outcome, cause

    def episode(self) -> Episode:
        """Sum up the game. One that has not ended counts as quit."""
        world = self.world
        return Episode(
            cave=world.cave,
            rules=world.rules,
            outcome=world.outcome or Outcome.QUIT,
            cause=self._cause,
            score=world.score,
            points=dict(world.points),
            gold=world.gold,
            moves=world.moves,
            arrows=world.arrows,
            steps=self.steps[:],
            path=self._path[:],
            warnings=self.warnings,
        )

    def _perform(self, percept: Percept, action: Action) -> Step:
        world, agent = self.world, self.agent
        room, heading, before = world.room, world.heading, self._progress()
        world.perform(action)
        told, learned = _items(getattr(agent, "told", ())), _items(getattr(agent, "learned", ()))
        reason = str(getattr(agent, "reason", None) or "")
        route = tuple(agent.new_route) if isinstance(agent, Planner) else ()
        self.steps.append(Step(room, heading, percept, told, learned, action, reason, world.score, route))
        if world.room != room:
            self._path.append(world.room)
            self.visited.add(world.room)

        self._idle = self._idle + 1 if self._progress() == before else 0
        if world.outcome is Outcome.DIED:
            fate = "fell into the pit" if world.room in world.cave.pits else "was eaten by the Wumpus"
            self._cause = f"the agent {fate} in {label(world.room)}"
        elif world.outcome is None and self._idle > PATIENCE + PATIENCE_PER_ROOM_VISITED * len(self.visited):
            self._forfeit(f"the agent is going in circles: {self._idle} actions in a row achieved nothing")
        return self.steps[-1]

    def _progress(self) -> int:
        return len(self.visited) - len(self.world.living) - len(self.world.gold_left)

    def _forfeit(self, cause: str) -> None:
        self.stop(Outcome.FORFEITED, cause)


def play(
    cave: Cave,
    agent: str | AgentFactory = "logical",
    rules: Rules = COURSE,
    *,
    engine: str = "sat",
    tell_counts: bool = False,
) -> Episode:
    """Play a whole game. The agent is a SPEC, or anything that makes an agent from a `Briefing`."""
    run = Run(cave, agent, rules, engine=engine, tell_counts=tell_counts)
    for _ in run:
        pass
    return run.episode()
