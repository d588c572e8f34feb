"""The team `astar`: an attacker and a defender, each of which solves one goal problem a turn."""

from random import Random

from pathing.grid import Cell
from planners.pacman.capture.attacker import Attacker
from planners.pacman.capture.goals import Plan, count_invaders, head_for, invaders_in_sight
from planners.pacman.capture.lookout import SENSIBLE, Lookout
from planners.pacman.capture.rules import Capture, State, mate_of
from planners.qlearning import QLearner

ABROAD = 10  # the toll of a cell in the other half, for a defender on the hunt


class Defender:
    """It raids while its half is quiet, hunts whoever enters, and holds the border while it is scared."""

    def __init__(self, game: Capture, team: int, random: Random) -> None:
        self.game, self.team, self.random = game, team, random
        self.raider, self.lookout = Attacker(game, team), Lookout(game, team)

    def plan(self, view: State) -> Plan:
        self.lookout.observe(view)
        if view.runners[view.turn].scared:
            return self.raider.retreat(view, "Home: the other team has a capsule.") or self.patrol(view)
        if not count_invaders(view, self.team):
            return self.raider.plan(view) or self.patrol(view)
        return self.raider.retreat(view, "Home: an invader has come.") or self.hunt(view) or self.patrol(view)

    def hunt(self, view: State) -> Plan | None:
        def toll(cell: Cell) -> int:
            return ABROAD * (self.game.side(cell) != self.team)

        if invaders := invaders_in_sight(view):
            return head_for(self.game, view, invaders, "Invader: chase it.", toll)
        if eaten := self.lookout.last_eaten:
            return head_for(self.game, view, [eaten], "Last eaten dot: the invader was there.", toll)
        return None

    def patrol(self, view: State) -> Plan:
        action = QLearner(SENSIBLE).choose(self.lookout.options(view), self.random)
        return Plan(action, self.lookout.name_post(view, "Patrol the border."))


class AStarTeam:
    """The lower player attacks and the higher defends."""

    def __init__(self, game: Capture, team: int, random: Random) -> None:
        self.team, self.reason = team, ""
        self.attacker = Attacker(game, team)
        self.reserve = Defender(game, team, random)  # the attacker, when it is needed or idle at home
        self.defender = Defender(game, team, random)

    def act(self, view: State) -> str:
        action, self.reason = self.attack(view) if view.turn == self.team else self.defend(view)
        return action

    def attack(self, view: State) -> Plan:
        self.reserve.lookout.observe(view)
        return self.stand_in(view) or self.attacker.plan(view) or self.reserve.plan(view)

    def defend(self, view: State) -> Plan:
        return self.defender.plan(view)

    def stand_in(self, view: State) -> Plan | None:
        """Hunt for a scared defender: an attacker that was eaten is back at home with its own scare over."""
        runner, mate = view.runners[view.turn], view.runners[mate_of(view.turn)]
        return self.reserve.hunt(view) if mate.scared and not runner.scared and not runner.is_pacman else None
