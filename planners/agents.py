"""The agents that play any game. A game adds `PLANNERS` to its own table of agents."""

from contextlib import suppress
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Annotated, ClassVar

from planners.game import Action, State
from planners.harness.budget import Budget, Meter, OutOfBudget
from planners.minimax import Decision, Search
from planners.planner import AdvisedPlanner, OrderingOption, Planner, Stepper

PLANNERS = {
    "mcts": "planners.mcts:MctsAgent",
    "rhea": "planners.rhea:RheaAgent",
    "simple-evo": "planners.rhea:SimpleEvoAgent",
    "osla": "planners.agents:OslaAgent",
    "expectimax": "planners.agents:ExpectimaxAgent",
    "alphabeta": "planners.agents:AlphaBetaAgent",
    "minimax": "planners.agents:MinimaxAgent",
    "random": "planners.agents:RandomAgent",
    "do-nothing": "planners.agents:DoNothingAgent",
}


class DoNothingAgent(Planner[State, Action]):
    """Plays the game's idle action, or the first legal one when it may not. It spends none of its budget."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.game.idle is None:
            raise ValueError(
                "this game has no action that does nothing. Choose another agent, such as random."
            )

    def act(self, view: State) -> Action:
        idle, actions = self.game.idle, self.game.actions(view, self.player)
        if idle is not None and idle in actions:
            self.reason = "It does nothing."
            return idle
        self.reason = "It must move, and takes the first action."
        return actions[0]


class RandomAgent(Planner[State, Action]):
    """Plays any legal action. It spends none of its budget."""

    def act(self, view: State) -> Action:
        self.reason = "Chosen at random."
        return self.random.choice(self.game.actions(view, self.player))


@dataclass(eq=False, kw_only=True)
class OslaAgent(Stepper[State, Action]):
    """One step look-ahead, with ties broken at random. An iteration is one try of one action."""

    samples: Annotated[int, "tries of each action, which are averaged"] = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        self.check("samples", least=1)

    def act(self, view: State) -> Action:
        actions, meter = list(self.game.actions(view, self.player)), Meter(self.budget)
        self.random.shuffle(actions)  # so that neither a tie nor a short budget favours any
        tries: dict[Action, list[float]] = {}
        with suppress(OutOfBudget):
            for _ in range(self.samples):
                state = self.game.guess(view, self.player, self.random)
                evaluate, movers = self.judge(state, self.player), self.game.movers(state)
                for action in actions:
                    meter.iterate()
                    after, _movers = self.step(state, movers, action, meter)
                    tries.setdefault(action, []).append(evaluate(after))
        decision = Decision({action: fmean(values) for action, values in tries.items()}, 1, meter.calls)
        self.reason = decision.explain(self.game.phrase) if tries else "The budget is too small for one try."
        return decision.action if tries else actions[0]


@dataclass(eq=False, kw_only=True)
class AlphaBetaAgent(AdvisedPlanner[State, Action]):
    """Alpha-beta search, with all the others against it. An iteration is one more level of depth."""

    depth: Annotated[int | None, "its own moves to look ahead (none: as many as the budget allows)"] = None
    ordering: OrderingOption[State, Action] = None

    usual_budget: ClassVar[Budget | None] = Budget(calls=20_000)
    averages: ClassVar[bool] = False
    prunes: ClassVar[bool] = True

    def __post_init__(self) -> None:
        super().__post_init__()
        self._ordered = self.ordering is not None or bool(self.advice.orderings)
        self.search = Search(
            self.game,
            self.player,
            opponents=self.game.chances if self.averages else None,
            ordering=self.ordering_for(self.ordering) if self._ordered else None,
            prune=self.prunes,
            remember=self.prunes,
        )
        if self.depth is not None:
            self.search.check_depth(self.depth)
        self.limit: int | Budget
        if not self.limited:
            self.limit = self.depth or self.budget
        else:
            levels = min(filter(None, [self.depth, self.iterations]), default=None)
            self.limit = replace(self.budget, iterations=levels)

    def decide(self, view: State) -> Decision[Action]:
        """Search one guess at what is hidden."""
        state = self.game.guess(view, self.player, self.random)
        self.search.evaluate = self.judge(state, self.player)
        return self.search.decide(state, self.limit)

    def act(self, view: State) -> Action:
        decision = self.decide(view)
        if self._ordered and not decision.depth:
            self.reason = "The budget is too small for depth 1, so it takes the first action in order."
            return decision.action
        self.reason, best = decision.explain(self.game.phrase), decision.value
        return self.random.choice([action for action, value in decision.values.items() if value == best])


class MinimaxAgent(AlphaBetaAgent[State, Action]):
    """Minimax search: alpha-beta's values, without pruning. An iteration is one more level of depth."""

    prunes = False


class ExpectimaxAgent(AlphaBetaAgent[State, Action]):
    """Expectimax search, which averages over the others' actions. An iteration is one more level of depth."""

    averages = True
