"""Comparing agents: each plays the same caves, so that the luck of the draw cancels in their differences."""

import os
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, combinations, product
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from planners.arena import Job, Result, game_seed
from planners.harness.loading import load_afresh, settings_for_a_game
from planners.harness.spec import FILE_SPEC, SpecError
from planners.harness.statistics import Estimate, estimate
from wumpus.agents import find_agent
from wumpus.agents.students import course_of
from wumpus.cave import Cave, MapError
from wumpus.episode import Run, is_success
from wumpus.generate import draw_cave, random_cave, random_textbook_cave
from wumpus.rules import COURSE, Rules
from wumpus.scoring.audit import Audit, audit
from wumpus.scoring.best import best_score
from wumpus.world import Outcome

# The time for one try, unless a batch sets its own.
SECONDS_PER_GAME = 10
ROOMS_PER_EXTRA_SECOND = 100

AGENTS_AT_A_TIME = 8  # few enough for the arena to keep a process for each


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


class AssignmentCaves(NamedTuple):
    """The caves of the assignment that has these rules."""

    rules: Rules
    size: int | None = None
    counts: tuple[tuple[str, int], ...] = ()  # of the kinds that are not to have their usual number
    name: str = "random"

    def draw(self, seed: int) -> Cave:
        return draw_cave(self.rules, size=self.size, counts=dict(self.counts), seed=seed)


Source = MapCave | RandomCaves | TextbookCaves | AssignmentCaves


class Game(NamedTuple):
    """How one agent did in one try at one cave."""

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
    attempt: int = 1  # which try this was
    unproven_moves: int | None = None  # as in an `Audit`, which only a user's agent gets
    untried_rooms: int | None = None
    best_score: int | None = (
        None  # for anyone who saw the whole cave, if the batch asks and the search finds it
    )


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
    time_limit: float | None = None  # seconds for each try
    tries: int = 1
    best_scores: bool = True  # finding it takes about as long as playing the cave

    @property
    def total(self) -> int:
        """The number of jobs. One holds all of an agent's tries at a cave."""
        return len(self.sources) * self.games * len(self.agents)

    def jobs(self) -> Iterator[Job]:
        """List the games cave by cave, so that a batch that is cut short still compares like with like.

        A large class is taken a few agents at a time, since each needs processes of its own.
        """
        limits = {source: self.time_limit or default_time_limit(source.draw(0)) for source in self.sources}
        groups = (self.agents[n : n + AGENTS_AT_A_TIME] for n in range(0, len(self.agents), AGENTS_AT_A_TIME))
        for key, number, source, seed, agent in chain.from_iterable(map(self._schedule, groups)):
            play = partial(_play, source, seed, agent, self.rules, self.engine, self.tell_counts, self.tries)
            owner = agent if FILE_SPEC.fullmatch(agent) else ""
            turn = (owner, number) if owner else None  # ours are never withdrawn
            limit = limits[source] * self.tries
            figures = partial(_figures, agent, self.best_scores and agent == self.agents[0])  # once a cave
            yield Job(key, play, seed, limit, partial(_warm_up, agent), turn, figures, owner)

    def finished(self, results: Mapping[str, Result]) -> list[Game]:
        """Turn results into games, cave by cave. A forfeit scores as a death with no gold."""
        games: list[Game] = []
        best: dict[int, int | None] = {}  # by the game's number
        for key, number, source, seed, agent in self._schedule(self.agents):
            if len(games) == len(results) * self.tries:
                break
            if result := results.get(key):
                value = result.value or _forfeit(result.failure)
                for attempt, played in enumerate(value if type(value) is list else [value] * self.tries, 1):
                    if played["outcome"] == Outcome.FORFEITED:
                        played = {**played, "score": self.rules.death, "gold": 0}
                    if self.best_scores:
                        if number not in best:
                            best[number] = self._best_score(played, source, seed)
                        played = {**played, "best_score": best[number]}
                    games.append(Game(number, source.name, seed, agent, **played, attempt=attempt))
        return games

    def _best_score(self, played: Mapping[str, int | None], source: Source, seed: int) -> int | None:
        """A worker has found it, unless the game was cut short or its journal was written without it."""
        if "best_score" in played:
            return played["best_score"]
        try:
            return best_score(source.draw(seed), self.rules)
        except MapError:  # the game was forfeited for the same reason
            return None

    def _schedule(self, agents: Sequence[str]) -> Iterator[tuple[str, int, Source, int, str]]:
        sources = (source for _ in range(self.games) for source in self.sources)
        for number, source in enumerate(sources, start=1):
            seed = game_seed(self.seed, number)
            for agent in agents:
                yield f"{number} {agent}", number, source, seed, agent


def default_time_limit(cave: Cave) -> float:
    return SECONDS_PER_GAME + cave.width * cave.height // ROOMS_PER_EXTRA_SECOND


def _warm_up(spec: str) -> None:
    """Load an agent's modules. A student's files are not, so a loop in them meets the clock."""
    if not FILE_SPEC.fullmatch(spec):
        with suppress(SpecError):  # each game will report it
            find_agent(spec)
    elif not (spec.endswith(".py") or course_of(spec)):
        load_afresh([spec], find_agent)


Played = list[tuple[Run, float]] | SpecError  # each try, with its seconds


def _play(source: Source, seed: int, spec: str, rules: Rules, engine: str, tell: bool, tries: int) -> Played:
    cave = source.draw(seed)
    with ExitStack() as quiet, settings_for_a_game(spec).entered():
        if course_of(spec):  # these print at every action, and there may be a whole class of them
            nowhere = quiet.enter_context(Path(os.devnull).open("w", encoding="utf-8", errors="replace"))
            quiet.enter_context(redirect_stdout(nowhere))
            quiet.enter_context(redirect_stderr(nowhere))
        try:
            agent = find_agent(spec, engine=engine, seed=seed)  # afresh, so a file's globals remember no cave
        except SpecError as error:
            return error
        played: list[tuple[Run, float]] = []
        started = time.perf_counter()
        run = Run(cave, agent, rules, tell_counts=tell, seed=seed, tries=tries)
        while len(played) < tries:
            run = run.again() if played else run
            for _ in run:
                pass
            played.append((run, time.perf_counter() - started))
            started = time.perf_counter()
    return played


def _figures(spec: str, with_best: bool, played: Played) -> object:
    """Give the figures of each try, or those that all have in common. A user's agent is audited too."""
    if isinstance(played, SpecError):
        return _forfeit(str(played))
    figures = []
    for run, seconds in played:
        world = run.world
        totals = {name: getattr(world, name) for name in ("score", "gold", "moves", "arrows", "cause")}
        if with_best:
            totals["best_score"] = best_score(world.cave, world.rules)
        figures.append(
            {"outcome": str(world.outcome), **totals, "actions": len(run.steps), "seconds": round(seconds, 6)}
        )
    if FILE_SPEC.fullmatch(spec):
        for each, counts in zip(figures, audit([run for run, _ in played]), strict=True):
            each.update(counts._asdict() if each["actions"] else {})
    return figures if len(figures) > 1 else figures[0]


def _forfeit(cause: str) -> dict[str, Any]:
    return {"outcome": Outcome.FORFEITED.value, "cause": cause}


class Standing(NamedTuple):
    """How one agent did over all its games."""

    agent: str
    games: int
    score: Estimate
    gold: float  # a game
    deaths: int
    forfeits: int
    seconds_per_action: float | None  # None if no action was timed
    success_rate: float = 0.0  # the share of games that it left alive, with gold
    cause: str = ""  # of its first forfeit
    unproven_moves: float | None = None  # a game, over those that were audited
    untried_rooms: float | None = None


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
        score=estimate(list(_by_cave(games).values())),
        gold=fmean(game.gold for game in games),
        deaths=sum(game.outcome == Outcome.DIED for game in games),
        forfeits=sum(game.outcome == Outcome.FORFEITED for game in games),
        seconds_per_action=sum(game.seconds for game in games) / actions if actions else None,
        success_rate=fmean(is_success(game.outcome, game.gold) for game in games),
        cause=next((game.cause for game in games if game.outcome == Outcome.FORFEITED), ""),
        **{name: _mean([getattr(game, name) for game in games]) for name in Audit._fields},
    )


def _mean(counts: Iterable[int | None]) -> float | None:
    known = [count for count in counts if count is not None]
    return fmean(known) if known else None


def _by_cave(games: Iterable[Game]) -> dict[int, float]:
    """Average an agent's tries at each cave. They are not independent, so an interval counts them as one."""
    tries = defaultdict(list)
    for game in games:
        tries[game.game].append(game.score)
    return {cave: fmean(scores) for cave, scores in tries.items()}


def differences(games: Sequence[Game], agents: Sequence[str], *, all_pairs: bool = True) -> list[Difference]:
    """Compare each agent with each one named before it, or only with the first, cave by cave."""
    scores = {agent: _by_cave(game for game in games if game.agent == agent) for agent in agents}
    found = []
    for baseline, agent in combinations(agents, 2) if all_pairs else product(agents[:1], agents[1:]):
        ours, theirs = scores[agent], scores[baseline]
        if gains := [ours[cave] - theirs[cave] for cave in ours if cave in theirs]:
            better, worse = sum(gain > 0 for gain in gains), sum(gain < 0 for gain in gains)
            found.append(Difference(agent, baseline, estimate(gains), better, gains.count(0), worse))
    return found
