"""What a defender knows of its own half, and the features by which it judges a move there."""

from typing import NamedTuple

from pathing.grid import Cell
from planners.pacman.capture.goals import count_invaders, ghosts_in_sight, invaders_in_sight, steps
from planners.pacman.capture.rules import Capture, State
from planners.pacman.state import REVERSE, STOP

GAP = 3  # the steps that a scared defender keeps from an invader


class Features(NamedTuple):
    """A move, in numbers from -1 to 1; or a weight for each of them.

    The count and the distances are given as the change that the move makes. That ranks a state's moves just
    as the plain numbers would, but has one scale in every maze, which keeps learning steady.
    """

    invaders: float
    on_defence: float
    invader_distance: float  # when scared: by how much it falls short of the GAP
    stop: float
    reverse: float
    border_distance: float  # only when scared, or with nothing to follow
    eaten_distance: float  # only with no invader in sight


SENSIBLE = Features(
    invaders=-10,
    on_defence=10,
    invader_distance=-3,
    stop=-1,
    reverse=-0.2,
    border_distance=-1,
    eaten_distance=-2,
)


class Lookout:
    def __init__(self, game: Capture, team: int) -> None:
        self.game, self.team = game, team
        self.border = game.border(team)
        self.food = game.on_side(frozenset(game.layout.food), team)
        self.last_eaten: Cell | None = None  # until the defender has been there, or the invaders are gone

    def observe(self, view: State) -> None:
        here = view.cell_of(view.turn)
        if eaten := [dot for dot in self.food if dot not in view.food]:
            self.last_eaten = min(eaten, key=lambda dot: steps(self.game, here, [dot]))
        if self.last_eaten == here or not count_invaders(view, self.team):
            self.last_eaten = None
        self.food = self.game.on_side(view.food, self.team)

    def post(self, view: State) -> list[Cell]:
        """Pick the border cell nearest to the latest sign of the enemy, or else to the dots in its care."""
        trail = [self.last_eaten] if self.last_eaten else []
        signs = invaders_in_sight(view) or trail or ghosts_in_sight(view) or self.food
        return sorted(self.border, key=lambda cell: sum(steps(self.game, cell, [sign]) for sign in signs))[:1]

    def aims(self, view: State) -> tuple[list[Cell], list[Cell]]:
        """Give the eaten dot to go to, and the post to hold. Each is a list of one cell, or of none."""
        scared, invaders = view.runners[view.turn].scared, invaders_in_sight(view)
        trail = [self.last_eaten] if self.last_eaten and not invaders and not scared else []
        return trail, self.post(view) if scared or not (invaders or trail) else []

    def name_post(self, view: State, reason: str) -> str:
        """Add to a reason the post that the defender holds, if it holds one."""
        _, post = self.aims(view)
        return f"{reason} The post is {post[0]}." if post else reason

    def options(self, view: State) -> dict[str, Features]:
        """Describe each legal move."""
        game, runner, here = self.game, view.runners[view.turn], view.cell_of(view.turn)
        invaders = invaders_in_sight(view)
        trail, post = self.aims(view)

        def off_invader(cell: Cell) -> int:
            distance = steps(game, cell, invaders)
            return max(GAP - distance, 0) if runner.scared else distance

        return {
            action: Features(
                invaders=-(to in invaders and not runner.scared),
                on_defence=game.side(to) == self.team,
                invader_distance=off_invader(to) - off_invader(here),
                stop=action == STOP,
                reverse=action != STOP and REVERSE[action] == runner.direction,
                border_distance=steps(game, to, post) - steps(game, here, post),
                eaten_distance=steps(game, to, trail) - steps(game, here, trail),
            )
            for action, to in game.moves[here].items()
        }
