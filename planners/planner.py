"""What the game-neutral agents have in common: a budget, and the game's advice by name.

An option is a keyword-only field. Its annotation gives its meaning, which the command `planners` prints.
"""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from math import inf
from random import Random
from typing import Annotated, ClassVar, Generic, Literal, TypeVar

from planners.game import CHANCE, Action, Evaluation, Game, Heuristic, Ordering, Policy, State, lead
from planners.harness.budget import Budget, Meter

Advised = TypeVar("Advised")

SecondsOption = Annotated[float | None, "the most time for a move"]
CallsOption = Annotated[int | None, "the most calls of the forward model for a move"]
OrderingOption = Annotated[
    str | Ordering[State, Action] | None,
    "which action to try first: random or the game's own (none: its first)",
]
PolicyOption = Annotated[
    str | Policy[State, Action] | None, "how a rollout moves: random or the game's own (none: its first)"
]


@dataclass(eq=False)
class Planner(Generic[State, Action]):
    """An agent for any game. The first limit that it reaches ends its thinking about a move."""

    game: Game[State, Action]
    player: int
    random: Random
    _: KW_ONLY
    seconds: SecondsOption = None
    iterations: Annotated[int | None, "the most iterations for a move"] = None
    calls: CallsOption = None

    usual_budget: ClassVar[Budget | None] = None  # if no limit is given; None: it ends by itself

    def __post_init__(self) -> None:
        self.limited = (self.seconds, self.iterations, self.calls) != (None, None, None)
        if self.limited:
            self.budget = Budget(seconds=self.seconds, iterations=self.iterations, calls=self.calls)
        else:
            self.budget = self.usual_budget or Budget(iterations=sys.maxsize)
        self.reason = ""

    def check(self, *options: str, least: float, most: float = inf) -> None:
        """Refuse any of these options that is set, and out of range."""
        for option in options:
            if (value := getattr(self, option)) is not None and not (least <= value <= most and value < inf):
                span = f"{least} or more" if most == inf else f"from {least} to {most}"
                raise ValueError(f"the option {option} must be {span}, not {value}.")


@dataclass(eq=False, kw_only=True)
class AdvisedPlanner(Planner[State, Action]):
    """A planner that values states by a heuristic."""

    heuristic: Annotated[
        str | Heuristic[State] | None,
        "what a state is worth: score, lead or the game's own (none: its first)",
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.advice = self.game.advice()
        built_in: dict[str, Heuristic[State]] = {"score": self._score, "lead": self._lead}
        self.judge = _choose("heuristic", self.heuristic, self.advice.heuristics, built_in)

    def ordering_for(self, option: str | Ordering[State, Action] | None) -> Ordering[State, Action]:
        return _choose("ordering", option, self.advice.orderings, {"random": self.shuffled})

    def policy_for(self, option: str | Policy[State, Action] | None) -> Policy[State, Action]:
        return _choose("policy", option, self.advice.policies, {"random": self.any_action})

    def any_action(self, state: State, player: int, random: Random) -> Action:
        actions = self.game.actions(state, player)
        return actions[int(random.random() * len(actions))]  # twice as fast as random.choice

    def shuffled(self, state: State, player: int) -> Sequence[Action]:
        draw = self.random.random
        return sorted(self.game.actions(state, player), key=lambda _: draw())

    def _score(self, root: State, player: int) -> Evaluation[State]:
        scores = self.game.scores
        return lambda state: scores(state)[player]

    def _lead(self, root: State, player: int) -> Evaluation[State]:
        scores = self.game.scores
        return lambda state: lead(scores(state), player)


@dataclass(eq=False, kw_only=True)
class Stepper(AdvisedPlanner[State, Action]):
    """A planner that chooses only its own actions, and lets the rest of the game happen."""

    opponents: Annotated[Literal["random", "policy"], "how the others are taken to move"] = "random"
    policy: PolicyOption[State, Action] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.quick_action = self.policy_for(self.policy)
        self._reply = self.quick_action if self.opponents == "policy" else self.any_action

    def step(
        self, state: State, movers: Sequence[int], action: Action | None, meter: Meter
    ) -> tuple[State, Sequence[int]]:
        """Play an action and all that happens before the player's next. Give that state, and its movers."""
        game, player, random, reply = self.game, self.player, self.random, self._reply
        while True:
            meter.call()
            actions = []
            for mover in movers:
                if mover == player and action is not None:
                    actions.append(action)
                elif mover == CHANCE:
                    actions.append(game.roll(state, random))
                else:
                    actions.append(reply(state, mover, random))
            state = game.result(state, actions)
            movers = game.movers(state)
            if len(movers) != 1 or movers[0] == player:  # one who is out of the game still counts the rounds
                return state, movers


def _choose(
    kind: str, option: str | Advised | None, advised: Mapping[str, Advised], built_in: Mapping[str, Advised]
) -> Advised:
    """Look a name up, or take the first if there is none. A function stands for itself."""
    known = {**advised, **{name: each for name, each in built_in.items() if name not in advised}}
    if option is None:
        return next(iter(known.values()))
    if not isinstance(option, str):
        return option
    if option not in known:
        raise ValueError(f"this game has no {kind} {option!r}. Choose from {', '.join(known)}.")
    return known[option]
