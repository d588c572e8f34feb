"""How good a search agent's weights are: the scores that they get, in games played on the arena."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from statistics import fmean
from typing import NamedTuple

from planners.arena import Arena, Job, game_seed
from planners.harness.spec import resolve
from planners.harness.statistics import Estimate, estimate
from planners.match import FORFEITED
from planners.pacman.agents import AGENTS, AlphaBetaAgent
from planners.pacman.heuristics import Weights
from planners.pacman.match import AgentFactory, Match
from planners.pacman.rules import Pacman
from planners.pacman.state import LOSS
from planners.tuning import Generation, Genome, ranked

GAMES_PER_JOB = 10  # a job has to work out the maze's distances anew, so it plays several games
PLAYOFF_ROUNDS = 3  # a playoff has this many times the games of a generation
SPARE_MOVES = 60  # for dodging or chasing ghosts, beyond the longest walk to a dot


@dataclass(frozen=True)
class Task:
    """What weights are tuned for: a maze, an agent's SPEC, and a kind of ghost."""

    game: Pacman
    agent: str
    ghosts: str = "random"

    def __post_init__(self) -> None:
        layout = self.game.layout
        if layout.distances(layout.pacman).keys().isdisjoint(layout.food):
            raise ValueError(f"{layout.name}: Pac-Man can reach no dot, so there is nothing to tune for.")
        Match(self.game, self.player(Weights()), 0, self.ghosts)  # bad options are refused before any game

    def player(self, genome: Genome) -> AgentFactory:
        make = resolve(self.agent, AGENTS) if self.agent.partition(":")[0] in AGENTS else None
        if not (make and isinstance(make.func, type) and issubclass(make.func, AlphaBetaAgent)):
            raise ValueError(f"{self.agent} has no weights to tune. Choose expectimax, alphabeta or minimax.")
        if "weights" in make.keywords:
            raise ValueError("tuning starts from random weights. Remove the option weights.")
        if make.keywords.get("evaluation") == "score":
            raise ValueError("evaluation=score has no weights to tune. Remove that option.")
        if make.keywords.get("seconds") is not None:
            raise ValueError("a limit in seconds makes a run unrepeatable. Use the option depth or calls.")
        return partial(make, weights=Weights(*genome))

    def scores(self, genome: Genome, seeds: Sequence[int], *, impatient: bool) -> list[int]:
        """Play a game from each seed. If impatient, end as lost any game in which Pac-Man stops eating."""
        player, scores = self.player(genome), []
        for seed in seeds:
            match = Match(self.game, player, seed, self.ghosts)
            starved = impatient and starves(match)
            if not starved and match.finish().outcome == FORFEITED:
                raise RuntimeError(match.cause)
            scores.append(match.state.score + (LOSS if starved else 0))
        return scores


def starves(match: Match) -> bool:
    """Play on until the game ends, or until Pac-Man has gone hungry for longer than any dot could take."""
    patience = match.game.layout.largest_distance + SPARE_MOVES
    return any(match.hungry >= patience and not match.outcome for _ in match)


class Contestant(NamedTuple):
    weights: Weights
    scores: list[int]


class Comparison(NamedTuple):
    """The best of the first generation and of the last, in the same games, which tuning never saw."""

    start: Contestant
    tuned: Contestant

    @property
    def gain(self) -> Estimate:
        return estimate([new - old for new, old in zip(self.tuned.scores, self.start.scores, strict=True)])


@dataclass(frozen=True)
class Judge:
    """Measures genomes against each other, always on common seeds."""

    task: Task
    arena: Arena
    seed: int
    games: int  # for one fitness
    progress: Callable[[float], None] = lambda share: None  # told how much of a measurement is done

    def fitness(self, genomes: Sequence[Genome], generation: int) -> list[float]:
        """Give mean scores. Each generation has new seeds, or weights would evolve to suit a few games."""
        seeds = tuning_seeds(self.seed, f"generation {generation}", self.games)
        return list(map(fmean, self.scores(genomes, seeds, impatient=True)))

    def best(self, generation: Generation) -> Genome:
        """Hold a longer playoff among the fitter half, since the very fittest is often just the luckiest."""
        genomes = [genome for genome, _ in generation[: (len(generation) + 1) // 2]]
        seeds = tuning_seeds(self.seed, "playoff", PLAYOFF_ROUNDS * self.games)
        return ranked(genomes, list(map(fmean, self.scores(genomes, seeds, impatient=True))))[0].genome

    def compare(self, start: Genome, tuned: Genome, games: int) -> Comparison:
        """Play both by the ordinary rules, in the games that `pacman play` draws from this seed."""
        seeds = [game_seed(self.seed, game) for game in range(1, games + 1)]
        before, after = self.scores([start, tuned], seeds, impatient=False)
        return Comparison(Contestant(Weights(*start), before), Contestant(Weights(*tuned), after))

    def scores(self, genomes: Sequence[Genome], seeds: Sequence[int], *, impatient: bool) -> list[list[int]]:
        """List each genome's scores in the order of the seeds. Equal genomes play only once."""
        play, firsts = partial(self.task.scores, impatient=impatient), range(0, len(seeds), GAMES_PER_JOB)
        jobs = [
            Job(f"{genome} {first}", partial(play, genome, seeds[first : first + GAMES_PER_JOB]))
            for genome in dict.fromkeys(genomes)
            for first in firsts
        ]
        done: dict[str, list[int]] = {}
        for result in self.arena.play(jobs):
            if result.failure:  # no fault of the weights, so no score would be fair
                raise ChildProcessError(f"tuning cannot go on: {result.failure}.")
            done[result.key] = result.value
            self.progress(len(done) / len(jobs))
        return [[score for first in firsts for score in done[f"{genome} {first}"]] for genome in genomes]


def tuning_seeds(seed: int, stage: str, games: int) -> list[int]:
    """Draw seeds that no comparison can use: `game_seed` stays below 2**32."""
    random = Random(f"{stage} of tuning {seed}")
    return [random.randrange(2**32, 2**48) for _ in range(games)]
