"""Rolling-horizon evolution (RHEA): evolve a plan of the next few actions, play its first, and plan again.

A plan holds the game's own actions. Its first evaluation draws a legal action for each one that is missing or
illegal where it falls, and the plan keeps it.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import Annotated, Literal

from planners.breeding import MOST, Breeder, Plan, fittest_first
from planners.game import Action, Evaluation, State
from planners.harness.budget import Budget, Meter, OutOfBudget
from planners.mcts import MctsAgent
from planners.planner import Stepper

Value = Literal["last", "delta", "average", "minimum", "maximum", "discounted"]

SUMMARIES: dict[str, Callable[[Sequence[float]], float]] = {
    "last": lambda values: values[-1],
    "average": lambda values: sum(values) / len(values),
    "minimum": min,
    "maximum": max,
}
SHOWN = 6  # actions in a reason


@dataclass(eq=False, kw_only=True)
class RheaAgent(Breeder[State, Action], Stepper[State, Action]):
    """Rolling-horizon evolution: plays the first action of its best plan. An iteration is one evaluation."""

    init: Annotated[Literal["random", "osla", "mcts"], "what proposes a first plan for each move"] = "random"
    init_depth: Annotated[int, "the depth of init=mcts"] = 12
    init_share: Annotated[float, "the share of the budget that init=osla or mcts may spend"] = 0.5
    shift: Annotated[bool, "the shift buffer: start from what is left of the last move's plans"] = True
    frame_skip: Annotated[int, "moves to make without thinking, after each one that is planned"] = 0
    skip: Annotated[Literal["repeat", "null", "random", "sequence"], "what a skipped move plays"] = "sequence"
    value: Annotated[Value, "what a plan is worth, given the values of the states on its way"] = "last"
    discount: Annotated[float, "what a gain is worth one move later, for value=discounted"] = 0.99
    reevaluate: Annotated[bool, "evaluate the parents again in each generation"] = True
    update: Annotated[
        Literal["last", "average", "minimum", "maximum"], "a plan's fitness, given all its evaluations"
    ] = "average"
    rollouts: Annotated[bool, "value the end of a plan by Monte Carlo rollouts from there"] = False
    rollout_length: Annotated[int | None, "its own moves in a rollout (none: half the plan's length)"] = None
    rollout_repeats: Annotated[int, "rollouts for each evaluation, which are averaged"] = 1

    usual_budget = Budget(iterations=200)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.check("init_depth", "rollout_length", "rollout_repeats", least=1, most=MOST)
        self.check("frame_skip", least=0, most=MOST)
        self.check("init_share", "discount", least=0, most=1)
        if self.frame_skip and self.skip == "null" and self.game.idle is None:
            raise ValueError("this game has no action that does nothing. Choose another skip than null.")
        self.plans: list[Plan[Action]] = []  # the last generation, the fittest first
        self._skipped: list[Action | None] = []  # the moves to make before it thinks again

    def act(self, view: State) -> Action:
        if self._skipped:
            self.reason = f"A skipped frame: {self.skip}."
            return self._legal(self._skipped.pop(0), view)
        meter = Meter(self.budget)
        with suppress(OutOfBudget):
            self._evolve(view, meter)
        best = self.plans[0]
        action = self._legal(best.actions[0], view)
        following = [*best.actions[1:], *[None] * self.frame_skip]
        self._skipped = following[: self.frame_skip] if self.skip == "sequence" else self._fillers(action)
        line = ", ".join(self.game.phrase(each) for each in best.actions[:SHOWN] if each is not None)
        share = "" if self.init == "random" else " after init_share"
        self.reason = (
            f"{meter.iterations} iterations: the best plan is worth {best.fitness:.2f} and begins {line}."
            if best.values
            else f"The budget{share} is too small for one evaluation."
        )
        return action

    def _evolve(self, view: State, meter: Meter) -> None:
        """Breed until the budget is spent. What has been evaluated by then still competes."""
        played = 1 + self.frame_skip if self.skip == "sequence" else 1
        founders = [self._plan(plan.actions[played:]) for plan in self.plans] if self.shift else []
        if self.init != "random":
            with meter.share(self.init_share):
                founders.insert(0, self._plan(self._propose(view, meter)))
        while len(founders) < self.population:
            founders.append(self._plan([]) if self.init == "random" else self.child(founders[:1]))
        try:
            for plan in founders:
                self.evaluate(plan, view, meter)
        finally:
            evaluated = fittest_first([plan for plan in founders if plan.values])
            self.plans = (evaluated + [plan for plan in founders if not plan.values])[: self.population]
        while True:
            children = []
            try:
                for _ in range(self.offspring):
                    self.evaluate(child := self.child(self.plans), view, meter)
                    children.append(child)
                for plan in self.plans if self.reevaluate else ():
                    self.evaluate(plan, view, meter)
            finally:
                self.plans = self.survivors(self.plans, children)

    def evaluate(self, plan: Plan[Action], view: State, meter: Meter) -> None:
        """Play a plan once, from a new guess at what is hidden, and update its fitness."""
        meter.iterate()
        game, player, step = self.game, self.player, self.step
        state = game.guess(view, player, self.random)
        worth, movers = self.judge(state, player), game.movers(state)
        states, fills = [state], self.frame_skip and self.skip != "sequence"
        for place, action in enumerate(plan.actions):
            if player in movers and action not in game.actions(state, player):
                action = self.any_action(state, player, self.random)
                if not plan.values:
                    plan.actions[place] = action
            state, movers = step(state, movers, action, meter)
            for filler in self._fillers(action) if fills else ():
                if player in movers:
                    state, movers = step(state, movers, self._legal(filler, state), meter)
            states.append(state)
            if not movers:
                break
        end = self._roll_out(state, worth, meter) if self.rollouts else worth(state)
        plan.values.append(end if self.value == "last" else self._value([*map(worth, states[:-1]), end]))
        plan.fitness = SUMMARIES[self.update](plan.values)

    def _value(self, values: list[float]) -> float:
        """Sum up the values of the present state and of the state after each action."""
        if self.value == "delta":
            return values[-1] - values[0]
        if self.value == "discounted":
            return sum(self.discount**i * (new - old) for i, (old, new) in enumerate(pairwise(values)))
        after_the_end = values[-1:] * (self.length + 1 - len(values))  # a finished game keeps its value
        return SUMMARIES[self.value](values[1:] + after_the_end)

    def _roll_out(self, start: State, worth: Evaluation[State], meter: Meter) -> float:
        ends = []
        for _ in range(self.rollout_repeats):
            state, movers = start, self.game.movers(start)
            for _ in range(self.rollout_length or max(self.length // 2, 1)):
                if self.player not in movers:
                    break
                action = self.quick_action(state, self.player, self.random)
                state, movers = self.step(state, movers, action, meter)
            ends.append(worth(state))
        return fmean(ends)

    def _propose(self, view: State, meter: Meter) -> list[Action]:
        """Ask another planner for the start of a plan."""
        game, player, random = self.game, self.player, self.random
        if self.init == "mcts":
            mcts = MctsAgent(
                game,
                player,
                random,
                heuristic=self.judge,
                policy=self.quick_action,
                depth=self.init_depth,
                opponents="random",
            )
            return mcts.line(mcts.search(view, meter))
        state, line = game.guess(view, player, random), list[Action]()
        worth, movers = self.judge(state, player), game.movers(state)
        with suppress(OutOfBudget):
            while player in movers and len(line) < self.length:
                meter.iterate()
                after = {a: self.step(state, movers, a, meter) for a in self.shuffled(state, player)}
                line.append(max(after, key=lambda action: worth(after[action][0])))
                state, movers = after[line[-1]]
        return line

    def _plan(self, start: Sequence[Action | None]) -> Plan[Action]:
        return Plan([*start, *[None] * self.length][: self.length])

    def _fillers(self, action: Action | None) -> list[Action | None]:
        """Give the skipped moves that follow an action."""
        return [{"repeat": action, "null": self.game.idle, "random": None}[self.skip]] * self.frame_skip

    def _legal(self, action: Action | None, state: State) -> Action:
        if action is not None and action in self.game.actions(state, self.player):
            return action
        return self.any_action(state, self.player, self.random)


@dataclass(eq=False, kw_only=True)
class SimpleEvoAgent(RheaAgent[State, Action]):
    """RHEA with one long plan that is always mutated. An iteration is one evaluation."""

    length: int = 20
    mutation_rate: float = 0.4
    mutation_genes: int = 1
    value: Value = "discounted"

    usual_budget = Budget(iterations=120)
