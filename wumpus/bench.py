"""Comparing agents: each plays the same caves, so that the luck of the draw cancels in their differences."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations
from statistics import fmean
from typing import Any, NamedTuple

from planners.arena import Job, Result, game_seed
from planners.harness.statistics import Estimate, estimate
from wumpus.agents import find_agent
from wumpus.cave import Cave
from wumpus.episode import Run
from wumpus.generate import random_cave, random_textbook_cave
from wumpus.rules import COURSE, Rules
from wumpus.world import Outcome

# The time for a game, unless a batch sets its own.
SECONDS_PER_GAME = 10
ROOMS_PER_EXTRA_SECOND = 100


class MapCave(NamedTuple):
    """The same cave, whatever the seed."""

    name: str
    cave: Cave

    def draw(self, seed: int) -> Cave:
        return self.cave


class RandomCaves(NamedTuple):
    """The caves of the command `random 0 0 PITS WUMPUSES GOLD`, which start at the top left."""

    pits: int
    wumpuses: int
    gold: int
    size: int = 10
    name: str = "random"

    def draw(self, seed: int) -> Cave:
        start = 1, self.size
        return random_cave(self.pits, self.wumpuses, self.gold, size=self.size, start=start, seed=seed)


class TextbookCaves(NamedTuple):
    """The caves of Russell and Norvig."""

    size: int = 4
    name: str = "random-textbook"

    def draw(self, seed: int) -> Cave:
        return random_textbook_cave(self.size, seed=seed)


Source = MapCave | RandomCaves | TextbookCaves


class Game(NamedTuple):
    """How one agent did in one cave."""

    game: int  # from 1; games with the same number were played in the same cave
    cave: str
    seed: int
    agent: str
    outcome: str
    score: int
    gold: int = 0
    moves: int = 0
    arrows: int = 0
    actions: int = 0
    seconds: float = 0.0
    cause: str = ""


@dataclass(frozen=True)
class Batch:
    """Every agent plays `games` caves from each source."""

    sources: Sequence[Source]
    agents: Sequence[str]
    games: int
    seed: int
    rules: Rules = COURSE
    engine: str = "sat"
    tell_counts: bool = False
    time_limit: float | None = None  # seconds for each game

    @property
    def total(self) -> int:
        return len(self.sources) * self.games * len(self.agents)

    def jobs(self) -> Iterator[Job]:
        """List the games cave by cave, so that a batch that is cut short still compares like with like."""
        limits = {source: self.time_limit or default_time_limit(source.draw(0)) for source in self.sources}
        for key, _, source, seed, agent in self._schedule():
            play = partial(_play, source, seed, agent, self.rules, self.engine, self.tell_counts)
            yield Job(key, play, seed, limits[source], warm_up=partial(_import_agent, agent))

    def finished(self, results: Mapping[str, Result]) -> list[Game]:
        """Turn results into games, in the order of the jobs. A forfeit scores as a death with no gold."""
        games: list[Game] = []
        for key, number, source, seed, agent in self._schedule():
            if len(games) == len(results):
                break
            if result := results.get(key):
                played = result.value or {"outcome": Outcome.FORFEITED.value, "cause": result.failure}
                if played["outcome"] == Outcome.FORFEITED:
                    played = {**played, "score": self.rules.death, "gold": 0}
                games.append(Game(number, source.name, seed, agent, **played))
        return games

    def _schedule(self) -> Iterator[tuple[str, int, Source, int, str]]:
        sources = (source for _ in range(self.games) for source in self.sources)
        for number, source in enumerate(sources, start=1):
            seed = game_seed(self.seed, number)
            for agent in self.agents:
                yield f"{number} {agent}", number, source, seed, agent


def default_time_limit(cave: Cave) -> float:
    return SECONDS_PER_GAME + cave.width * cave.height // ROOMS_PER_EXTRA_SECOND


@cache
def _import_agent(spec: str) -> None:
    find_agent(spec)


def _play(source: Source, seed: int, spec: str, rules: Rules, engine: str, tell: bool) -> dict[str, Any]:
    cave = source.draw(seed)
    agent = find_agent(spec, engine=engine)  # this runs a user's file afresh, so its globals remember no game
    started = time.perf_counter()
    run = Run(cave, agent, rules, tell_counts=tell)
    actions = sum(1 for _ in run)
    seconds = round(time.perf_counter() - started, 6)
    episode = run.episode()
    totals = {name: getattr(episode, name) for name in ("score", "gold", "moves", "arrows")}
    totals |= {"actions": actions, "seconds": seconds}
    return {"outcome": episode.outcome.value, **totals, "cause": episode.cause}


class Standing(NamedTuple):
    """How one agent did over all its games."""

    agent: str
    games: int
    score: Estimate
    gold: float  # a game
    deaths: int
    forfeits: int
    seconds_per_action: float | None  # None if no action was timed


class Difference(NamedTuple):
    """One agent's score less another's, over the caves that both played."""

    agent: str
    baseline: str
    score: Estimate
    better: int  # caves
    same: int
    worse: int


def standings(games: Sequence[Game], agents: Sequence[str]) -> list[Standing]:
    """Sum up each agent that has finished a game."""
    return [_standing(own) for agent in agents if (own := [game for game in games if game.agent == agent])]


def _standing(games: Sequence[Game]) -> Standing:
    actions = sum(game.actions for game in games)
    return Standing(
        agent=games[0].agent,
        games=len(games),
        score=estimate([game.score for game in games]),
        gold=fmean(game.gold for game in games),
        deaths=sum(game.outcome == Outcome.DIED for game in games),
        forfeits=sum(game.outcome == Outcome.FORFEITED for game in games),
        seconds_per_action=sum(game.seconds for game in games) / actions if actions else None,
    )


def differences(games: Sequence[Game], agents: Sequence[str]) -> list[Difference]:
    """Compare each agent with each one named before it, cave by cave."""
    scores = {agent: {game.game: game.score for game in games if game.agent == agent} for agent in agents}
    found = []
    for baseline, agent in combinations(agents, 2):
        ours, theirs = scores[agent], scores[baseline]
        if gains := [ours[cave] - theirs[cave] for cave in ours if cave in theirs]:
            better, worse = sum(gain > 0 for gain in gains), sum(gain < 0 for gain in gains)
            found.append(Difference(agent, baseline, estimate(gains), better, gains.count(0), worse))
    return found
