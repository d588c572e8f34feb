"""Teaching the defender of `qlearning`, alone against a whole team, in a new random maze each game."""

from collections.abc import Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from planners.game import Agent, Forfeit, play
from planners.pacman.capture.lookout import Features, Lookout
from planners.pacman.capture.match import TeamFactory
from planners.pacman.capture.mazes import capture_maze
from planners.pacman.capture.rules import Capture, State, opponents_of
from planners.pacman.state import STOP
from planners.qlearning import Divergence, QLearner

CATCH, CLOSING_IN, STANDING_STILL, BEING_SCARED = 10, 1, -1, -0.1  # rewards

# An episode ends with a catch, or after so many moves. Were it a whole game, then with gamma 1 the weights
# would have to forecast hundreds of rewards, of which the features say nothing, and would drift without end.
EPISODE = 10


class Lesson(NamedTuple):
    """One game of training."""

    maze: int  # its seed
    reward: float
    catches: int  # by the defender's own moves
    dots_lost: int  # those that the opponent brought home
    weights: Features  # at the end


def reward(move: Features, scared: bool) -> float:
    """Price a move. To close in is to step towards the invader or, failing that, its trail or the border."""
    closer = -(move.invader_distance or move.eaten_distance or move.border_distance)
    return CATCH * -move.invaders + CLOSING_IN * closer + STANDING_STILL * move.stop + BEING_SCARED * scared


class LearningTeam:
    """A team whose attacker stands still, and whose defender learns from each move at its next turn."""

    def __init__(self, game: Capture, team: int, random: Random, learner: QLearner) -> None:
        self.team, self.random, self.learner = team, random, learner
        self.lookout = Lookout(game, team)
        self.last: tuple[Features, float] | None = None  # a move and its reward
        self.moves, self.earned, self.catches = 0, 0.0, 0

    def act(self, view: State) -> str:
        if view.turn == self.team:
            return STOP
        self.lookout.observe(view)
        options = self.lookout.options(view)
        self.review(options)
        action = self.learner.choose(options, self.random)
        move = options[action]
        self.last = move, reward(move, view.runners[view.turn].scared > 0)
        self.moves += 1
        self.earned += self.last[1]
        self.catches += move.invaders < 0
        return action

    def review(self, options: dict[str, Features]) -> None:
        """Learn from the last move, given the options that it led to: none when the game is over."""
        if self.last:
            move, earned = self.last
            ends = move.invaders < 0 or self.moves % EPISODE == 0
            self.learner.learn(move, earned, {} if ends else options)


def train(learner: QLearner, opponent: TeamFactory, seed: int) -> Iterator[Lesson]:
    """Play for ever, red and blue by turns, improving the learner's weights."""
    random = Random(f"training {seed}")
    for number in count():
        maze, team = random.randrange(1_000_000), number % 2
        game = Capture(capture_maze(maze))
        ours = LearningTeam(game, team, random, learner)
        try:
            theirs = _set_up(opponent, game, 1 - team, Random(f"opponent {maze}"))
            *_, last = play(game, [ours if player % 2 == team else theirs for player in range(4)], random)
        except Forfeit as forfeit:
            if isinstance(forfeit.__cause__, Divergence):
                raise forfeit.__cause__ from None
            raise ValueError(f"in game {number + 1}, the opponent {forfeit.cause}.") from forfeit
        ours.review({})
        lost = sum(last.state.runners[other].returned for other in opponents_of(team))
        yield Lesson(maze, ours.earned, ours.catches, lost, Features(*learner.weights))


def _set_up(opponent: TeamFactory, game: Capture, team: int, random: Random) -> Agent[State, str]:
    try:
        return opponent(game, team, random)
    except (Exception, SystemExit) as error:
        raise Forfeit(team, f"raised {error!r} in its set-up") from error
