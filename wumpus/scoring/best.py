"""The best score that anyone could get who saw the whole cave. A* finds the game; the referee scores it."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from pathing.grid import HEADINGS, Heading, turn_left, turn_right
from pathing.search import astar
from wumpus.cave import Cave
from wumpus.rooms import Room, rooms_ahead
from wumpus.rules import CLIMB, FORWARD, GRAB, HEAL, LEFT, RIGHT, SHOOT, Action, Rules
from wumpus.scoring.bound import Bound, TooMuchWork, Work
from wumpus.things import FULL_HEALTH, GOLD, POTIONS, WUMPUSES
from wumpus.world import Outcome, World

STATE_WORK = 25  # of making one state, in the units of `bound.MOST_WORK`


class BestGame(NamedTuple):
    score: int
    outcome: Outcome
    gold: int
    actions: tuple[Action, ...]


def best_score(cave: Cave, rules: Rules) -> int | None:
    """Give the score of `best_game`, if there is one.

    >>> from wumpus import COURSE, load_cave
    >>> best_score(load_cave("original.txt"), COURSE)
    200
    """
    game = best_game(cave, rules)
    return game.score if game else None


def leaving_score(rules: Rules) -> int:
    """Give the score for climbing out at once."""
    return rules.every_action + rules.climb


@lru_cache(maxsize=64)  # a report, its JSON and its page all ask
def best_game(cave: Cave, rules: Rules) -> BestGame | None:
    """Find the best game that the rules end, unless they do not suit the search or it is too much work."""
    if not is_searchable(rules):
        return None
    work = Work()
    try:
        work.expect(cave.width * cave.height)
        # The limits on actions and on the score multiply the states, and seldom matter: first ignore them.
        game = BestPlay(World(cave, rules), work, limited=False).solve()
        if game.outcome is Outcome.STOPPED or _may_pay_to_wait(cave, rules, game.score):
            game = BestPlay(World(cave, rules), work, limited=True).solve()
    except TooMuchWork:
        return None
    return game


def is_searchable(rules: Rules) -> bool:
    """Wumpuses that move make the score a matter of luck. The other conditions hold in all named rules."""
    return (
        not rules.wumpus_period
        and max(rules.every_action, rules.step, rules.turn, rules.bump, rules.arrow, rules.death) <= 0
        and rules.gold_home >= 0
        and (rules.min_score is None or rules.min_score <= leaving_score(rules))
        and all(thing.harm >= 0 for thing in rules.things)
        and not (rules.kinds[GOLD.kind].heals or rules.kinds[GOLD.kind].harm)
    )


def _may_pay_to_wait(cave: Cave, rules: Rules, score: int) -> bool:
    """Tell whether a game that runs into the limit on actions could beat a score."""
    if rules.max_actions is None:
        return False
    all_gold = max(rules.gold_grabbed, 0) * cave.count(GOLD.kind).total()
    return all_gold + rules.every_action * rules.max_actions > score


class State(NamedTuple):
    """All that decides the rest of a game. A room is listed once for each thing that it still holds."""

    room: Room
    heading: Heading | None  # None where turns cost nothing
    gold: tuple[Room, ...]
    wumpuses: tuple[Room, ...]
    potions: tuple[Room, ...]
    health: int = FULL_HEALTH
    potions_held: int = 0
    actions: int = 0  # these two are kept only by a `limited` search
    score: int = 0


class Move(NamedTuple):
    """Turn to a heading, if one is given, and then do an action so many times."""

    action: Action
    heading: Heading | None = None
    times: int = 1


Result = tuple[State | None, Move, int]  # the next state (None: the game is over), the move, and its points


class BestPlay:
    """The game as a search problem. A move's cost, never negative, is the points it puts out of reach."""

    def __init__(self, world: World, work: Work, *, limited: bool) -> None:
        self.world, self.rules, self.work, self.limited = world, world.rules, work, limited
        rules, left = world.rules, world.left
        turns_matter = limited or rules.every_action + rules.turn != 0
        may_stop = limited and rules.max_actions is not None
        self.bound = Bound(world, work, turns_matter=turns_matter, may_stop=may_stop)
        gold, wumpuses, potions = (
            tuple(sorted(left[kind].elements())) if kind in left else ()
            for kind in (GOLD.kind, WUMPUSES.kind, POTIONS.kind)
        )
        self.first = State(world.room, world.heading if turns_matter else None, gold, wumpuses, potions)
        self.hazards = [thing for thing in rules.things if thing.harm]
        self.items = [thing.kind for thing in rules.things if thing.ends == "grabbed"]
        self.best_ending = max(0, rules.climb, rules.climb + rules.gold_home)
        # Gold that pays is taken on sight, unless leaving some could keep the game open for a better ending.
        ending_at_stake = self.best_ending if rules.ends_when_cleared else 0
        self.always_grabs = not limited and self.bound.grab > ending_at_stake

    def solve(self) -> BestGame:
        route, world, actions = astar(self, self.heuristic), self.world, []
        assert route, "an agent can always climb out"
        for action, heading, times in route.actions:
            for each in [*_turns(world.heading, heading), *[action] * times]:
                if not world.outcome:
                    world.perform(each)
                    actions.append(each)
        assert world.outcome, "a route ends with the game"
        return BestGame(world.score, world.outcome, world.gold, tuple(actions))

    @property
    def start(self) -> State | None:
        return self.first

    def is_goal(self, state: State | None) -> bool:
        return state is None

    def heuristic(self, state: State | None) -> float:
        if state is None:
            return 0
        pose, gold = (state.room, state.heading), frozenset(state.gold)
        return self._at_stake(state) - self.bound.points(pose, gold, self._has_gold(state), state.wumpuses)

    def successors(self, state: State | None) -> Iterator[tuple[State | None, Move, float]]:
        assert state
        rules, at_stake = self.rules, self._at_stake(state)
        for after, move, points in self._results(state):
            self.work.spend(STATE_WORK + (len(state.gold) + len(state.wumpuses)) // 4)
            turns = len(_turns(state.heading, move.heading))
            points += (turns + move.times) * rules.every_action + turns * rules.turn
            if self.limited:
                actions = state.actions + turns + move.times
                if rules.max_actions is not None and actions > rules.max_actions:
                    continue
                turned = state.score + turns * (rules.every_action + rules.turn)
                lowest = min(turned, state.score + points) if after else turned
                if rules.min_score is not None and lowest < rules.min_score:
                    continue  # the game would stop, with less than the score for leaving at once
                after = after and after._replace(actions=actions, score=state.score + points)
            yield after, move, at_stake - points - self._at_stake(after)

    def _at_stake(self, state: State | None) -> int:
        return self.best_ending + max(self.rules.gold_grabbed, 0) * len(state.gold) if state else 0

    def _has_gold(self, state: State) -> bool:
        return len(state.gold) < len(self.first.gold)

    def _results(self, state: State) -> Iterator[Result]:
        """List the moves that can be part of a best game, with their points apart from `every_action`."""
        rules, cave, (x, y) = self.rules, self.world.cave, state.room
        item = next((kind for kind in self.items if state.room in getattr(state, kind)), None)
        if item == GOLD.kind:
            after = state._replace(gold=_without(state.gold, state.room))
            yield self._unless_cleared(after), Move(GRAB), rules.gold_grabbed
            if self.always_grabs:
                return
        elif item:
            potions = _without(state.potions, state.room)
            after = state._replace(potions=potions, potions_held=state.potions_held + 1)
            yield self._unless_cleared(after), Move(GRAB), 0
        if state.room == cave.start:
            yield None, Move(CLIMB), rules.climb + (rules.gold_home if self._has_gold(state) else 0)
        if (
            self.limited and rules.max_actions is not None
        ):  # wait for the end by healing, which costs nothing extra
            yield None, Move(HEAL, times=rules.max_actions - state.actions), 0

        for heading in HEADINGS:
            ahead, facing = (x + heading[0], y + heading[1]), state.heading and heading
            if not (0 < ahead[0] <= cave.width and 0 < ahead[1] <= cave.height):
                continue
            if (harm := self._harm(state, ahead)) < state.health:
                after = state._replace(room=ahead, heading=facing, health=state.health - harm)
                yield after, Move(FORWARD, heading), rules.step
            else:  # a death can be the best end, with much gold and no way home
                yield None, Move(FORWARD, heading), rules.step + rules.death
                if state.potions_held and harm < FULL_HEALTH:  # a potion is never needed any earlier
                    health = min(state.health + rules.kinds[POTIONS.kind].heals, FULL_HEALTH)
                    yield state._replace(health=health, potions_held=state.potions_held - 1), Move(HEAL), 0
            if victim := self._victim(state, ahead, heading):
                after = state._replace(heading=facing, wumpuses=_without(state.wumpuses, victim))
                yield self._unless_cleared(after), Move(SHOOT, heading), rules.arrow

    def _harm(self, state: State, room: Room) -> int:
        harm = 0
        for thing in self.hazards:
            if room in (self.world.left[thing.kind] if thing.ends == "never" else getattr(state, thing.kind)):
                harm += thing.harm
        return harm

    def _victim(self, state: State, ahead: Room, heading: Heading) -> Room | None:
        """Find the Wumpus that an arrow would kill. One that is just in the way is shot from next door."""
        rules, cave = self.rules, self.world.cave
        if len(self.first.wumpuses) - len(state.wumpuses) == rules.arrows:
            return None
        if not rules.ends_when_cleared or rules.arrow_range == 1:
            return ahead if ahead in state.wumpuses else None
        flight = islice(rooms_ahead(state.room, heading, cave.width, cave.height), rules.arrow_range)
        return next((room for room in flight if room in state.wumpuses), None)

    def _unless_cleared(self, state: State) -> State | None:
        return None if self.rules.ends_when_cleared and not state.gold and not state.wumpuses else state


def _without(rooms: tuple[Room, ...], room: Room) -> tuple[Room, ...]:
    place = rooms.index(room)
    return rooms[:place] + rooms[place + 1 :]


def _turns(heading: Heading | None, wanted: Heading | None) -> tuple[Action, ...]:
    if heading is None or wanted is None or heading == wanted:
        return ()
    if wanted == turn_left(heading):
        return (LEFT,)
    return (RIGHT,) if wanted == turn_right(heading) else (LEFT, LEFT)
