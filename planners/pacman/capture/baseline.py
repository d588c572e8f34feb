"""The contest's baseline team: two reflex agents that look one move ahead."""

from random import Random

from planners.pacman.capture.goals import steps
from planners.pacman.capture.rules import SPARE_DOTS, Capture, State, opponents_of
from planners.pacman.state import REVERSE, STOP


class Baseline:
    """The lower player attacks, ignoring ghosts; the higher chases the invaders that it sees."""

    def __init__(self, game: Capture, team: int, random: Random) -> None:
        self.game, self.team, self.random = game, team, random
        self.reason = ""

    def act(self, view: State) -> str:
        return self.random.choice(self.best_actions(view))

    def best_actions(self, view: State) -> list[str]:
        game, player = self.game, view.turn
        results = {action: game.result(view, [action]) for action in game.actions(view, player)}
        if len(game.on_side(view.food, 1 - self.team)) <= SPARE_DOTS:
            self.reason = "Few dots are left: go back to the start."
            start = game.starts[player]
            return [min(results, key=lambda action: steps(game, start, [results[action].cell_of(player)]))]
        attacks = player == self.team
        self.reason = "Head for the nearest dot." if attacks else "Stay at home and chase invaders."
        values = {
            action: self.attack_value(after, player) if attacks else self.defence_value(view, action, after)
            for action, after in results.items()
        }
        return [action for action in values if values[action] == max(values.values())]

    def attack_value(self, after: State, player: int) -> int:
        food = self.game.on_side(after.food, 1 - self.team)
        return -100 * len(food) - steps(self.game, after.cell_of(player), food)

    def defence_value(self, view: State, action: str, after: State) -> int:
        player = view.turn
        seen = [other for other in opponents_of(player) if view.runners[other].cell]
        invaders = [after.cell_of(other) for other in seen if after.runners[other].is_pacman]
        return (
            100 * (not after.runners[player].is_pacman)
            - 1000 * len(invaders)
            - 10 * (steps(self.game, after.cell_of(player), invaders) if invaders else 0)
            - 100 * (action == STOP)
            - 2 * (action == REVERSE[view.runners[player].direction or STOP])
        )
