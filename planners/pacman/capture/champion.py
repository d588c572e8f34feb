"""The strongest team here. It tracks the opponents, and gives out roles by the score and the clock."""

from itertools import permutations
from random import Random

from planners.pacman.capture.duel import Duel
from planners.pacman.capture.guard import guard
from planners.pacman.capture.raider import Raider
from planners.pacman.capture.rules import Capture, State, mate_of
from planners.pacman.capture.situation import Situation
from planners.pacman.capture.tracker import Tracker

HYSTERESIS = 4  # steps by which a change of roles must be better
FINAL_ATTACK_TURNS = 70  # turns left at which a team that is not ahead gives up defending


class Champion:
    def __init__(self, game: Capture, team: int, random: Random) -> None:
        self.game, self.players = game, (team, team + 2)
        self.tracker = Tracker(game, team)
        self.at_home, away = Duel(game, team), Duel(game, 1 - team)
        self.raiders = {player: Raider(away, random) for player in self.players}
        self.marking: dict[int, int] = {}  # each defender's opponent
        self.reason = ""

    def act(self, view: State) -> str:
        self.tracker.observe(view)
        now = Situation(self.game, view, self.tracker)
        self.marking = self.assign(now)
        raider, defends = self.raiders[now.player], now.player in self.marking
        if defends and not now.me.is_pacman:
            raider.target = None
            action, self.reason = guard(self.at_home, now, self.marking[now.player])
        else:
            action, self.reason = raider.choose(now, defends, self.raiders[mate_of(now.player)].target)
        self.tracker.acted(view, action)
        return action

    def defenders_wanted(self, now: Situation) -> int:
        carried = sum(now.view.runners[other].carrying for other in now.opponents)
        if now.lead >= min(2 + now.turns_left / 60, 6) and now.threats:
            return 2
        if not now.threats or (now.lead <= 0 and now.turns_left < FINAL_ATTACK_TURNS):
            return int(bool(now.invaders) and (carried > 0 or not now.threats))
        return 0 if not now.invaders and now.lead <= 0 and now.turns_left < 200 else 1

    def assign(self, now: Situation) -> dict[int, int]:
        """Pair the defenders with the most pressing opponents, at the least walking."""
        runners = now.view.runners

        def urgency(other: int) -> float:
            if runners[other].is_pacman:
                return 100 + 3 * runners[other].carrying + 2 * (other in self.marking.values())
            depth = now.nearest(now.opponents[other], now.border)
            return HYSTERESIS * (other in self.marking.values()) - depth

        def walk(player: int, other: int) -> float:
            cell, there = now.view.cell_of(player), now.opponents[other]
            steps = now.distance(cell, there) + 3 * now.from_home(cell) + 5 * runners[player].is_pacman
            steps += runners[player].scared
            return steps - HYSTERESIS * (player in self.marking) - (self.marking.get(player) == other)

        able = [player for player in self.players if runners[player].scared < 8]
        wanted = min(self.defenders_wanted(now), len(able))
        marked = sorted(now.opponents, key=urgency, reverse=True)[:wanted]
        if wanted == 2 and len(now.invaders) == 1 and now.nearest(now.opponents[marked[1]], now.border) > 8:
            marked[1] = marked[0]  # the other is far away, so both close in
        defenders = min(permutations(able, len(marked)), key=lambda chosen: sum(map(walk, chosen, marked)))
        return dict(zip(defenders, marked, strict=True))
