"""Monte Carlo tree search with UCT (Russell and Norvig, chapter 5), for any game.

Each simulation starts from a new guess at what is hidden, and rolls its own dice. A node belongs to one mover
and is found by what that mover sees, so no choice in the tree rests on a hidden fact, or on what the others
choose at the same moment.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import inf, log, sqrt
from random import Random
from typing import Annotated, Generic, Literal

from planners.game import CHANCE, Action, Evaluation, State
from planners.harness.budget import Budget, Meter, OutOfBudget
from planners.planner import AdvisedPlanner, OrderingOption, PolicyOption

SHOWN = 4  # actions in a reason


class Arm(Generic[Action]):
    """One action at a node: its visits n, their mean value for the mover, and UCB1's factor 1 / sqrt(n)."""

    __slots__ = ("action", "mean", "uncertainty", "visits")

    def __init__(self, action: Action) -> None:
        self.action, self.visits, self.mean, self.uncertainty = action, 0, 0.0, inf


class Node(Generic[Action]):
    """One mover's choice. Its arms are in the order in which to try them first."""

    __slots__ = ("arms", "high", "low", "mover", "visits")

    def __init__(self, mover: int, actions: Iterable[Action]) -> None:
        self.mover, self.arms = mover, [Arm(action) for action in actions]
        self.visits, self.low, self.high = 0, inf, -inf

    def arms_for(self, actions: Sequence[Action]) -> list[Arm[Action]]:
        """Give the arms of these actions, adding any that were not legal on earlier visits."""
        known = {arm.action: arm for arm in self.arms}
        self.arms += [known.setdefault(action, Arm(action)) for action in actions if action not in known]
        return [known[action] for action in actions]

    def select(
        self, arms: list[Arm[Action]], exploration: float, normalise: bool, noise: Random | None
    ) -> Arm[Action]:
        """Take the first untried arm, or else the best by UCB1: mean + K * sqrt(ln(N) / n).

        `noise` scales each bonus at random. Simultaneous movers need it, or they would explore in step and
        never meet some pairs of actions.
        """
        if normalise and self.high > self.low:
            exploration *= self.high - self.low  # the same as scaling every mean to lie from 0 to 1
        weight = exploration * sqrt(log(self.visits or 1))
        best, best_bound = arms[0], -inf
        for arm in arms:
            if not arm.visits:
                return arm
            bonus = weight * arm.uncertainty * 2 * noise.random() if noise else weight * arm.uncertainty
            if (bound := arm.mean + bonus) > best_bound:
                best, best_bound = arm, bound
        return best

    def learn(self, arm: Arm[Action], value: float) -> None:
        self.visits += 1
        arm.visits = visits = arm.visits + 1
        arm.mean += (value - arm.mean) / visits
        arm.uncertainty = 1 / sqrt(visits)
        if value < self.low:
            self.low = value
        if value > self.high:
            self.high = value

    def ranked(self) -> list[Arm[Action]]:
        """Put the most visited arm first; of equals, the one with the best mean."""
        return sorted(self.arms, key=lambda arm: (-arm.visits, -arm.mean))


Path = list[tuple[Node[Action], Arm[Action]]]


@dataclass(eq=False, kw_only=True)
class MctsAgent(AdvisedPlanner[State, Action]):
    """Monte Carlo tree search: plays the most visited action. An iteration is one simulation."""

    exploration: Annotated[float, "K in UCB1: the higher, the more evenly it tries the actions"] = sqrt(2)
    depth: Annotated[int | None, "its own moves in a simulation, tree and rollout together (none: all)"] = 12
    ordering: OrderingOption[State, Action] = None
    policy: PolicyOption[State, Action] = None
    normalise: Annotated[bool, "scale values by the range seen at the node, so that K suits any scores"] = (
        True
    )
    opponents: Annotated[Literal["own", "random"], "whether the others play for themselves or at random"] = (
        "own"
    )
    tree: Annotated[
        Literal["closed", "open"] | None,
        "a node for each view, or for each line of a mover's own actions (none: open if opponents=random)",
    ] = None
    until: Callable[[State], bool] | None = None  # ends a simulation early; from Python only

    usual_budget = Budget(iterations=200)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.check("exploration", least=0)
        self.check("depth", least=1)
        self._order, self._policy = self.ordering_for(self.ordering), self.policy_for(self.policy)
        self._open = self.tree == "open" if self.tree else self.opponents == "random"
        self._all_plan = self.opponents == "own"
        self._nodes: dict[Hashable, Node[Action]] = {}

    def act(self, view: State) -> Action:
        root = self.search(view, Meter(self.budget))
        arms = root.ranked()
        shown = [arm for arm in arms[:SHOWN] if arm.visits]
        tried = [f"{self.game.phrase(arm.action)} {arm.mean:.2f} in {arm.visits}" for arm in shown]
        self.reason = f"{root.visits} simulations: {', '.join(tried) or 'the budget is too small for one'}."
        return arms[0].action

    def search(self, view: State, meter: Meter) -> Node[Action]:
        """Simulate until the budget is spent, and give the root. An unfinished simulation does not count."""
        guess, player, random = self.game.guess, self.player, self.random
        start = guess(view, player, random)
        root = Node(player, self._order(start, player))
        self._nodes = {}
        judges: dict[int, Evaluation[State]] = {}
        with suppress(OutOfBudget):
            while True:
                meter.iterate()
                path, end = self._simulate(root, start, meter)
                values: dict[int, float] = {}
                for node, arm in path:
                    if (mover := node.mover) not in values:
                        if mover not in judges:
                            judges[mover] = self.judge(start, mover)
                        values[mover] = judges[mover](end)
                    node.learn(arm, values[mover])
                if (other := guess(view, player, random)) is not start:
                    start, judges = other, {}
        return root

    def line(self, root: Node[Action]) -> list[Action]:
        """Give the player's most visited line in the open tree that `search` has just grown."""
        actions: list[Action] = []
        node: Node[Action] | None = root
        while node and node.visits:
            actions.append((arm := node.ranked()[0]).action)
            node = self._nodes.get(arm)
        return actions

    def _simulate(self, root: Node[Action], state: State, meter: Meter) -> tuple[Path[Action], State]:
        """Descend the tree until an action is new, and roll out from there. Give the choices and the end."""
        game, player, random, until = self.game, self.player, self.random, self.until
        policy, all_plan = self._policy, self._all_plan
        path: Path[Action] = []
        in_tree, turns, movers = True, self.depth or inf, game.movers(state)
        while movers:
            together = len(movers) > 1
            if together or movers[0] == player:  # a player who is out of the game still counts the rounds
                if not turns:
                    break
                turns -= 1
            meter.call()
            actions, descending, step = [], in_tree, len(path)
            for mover in movers:
                if mover == CHANCE:
                    actions.append(game.roll(state, random))
                elif not all_plan and mover != player:
                    actions.append(self.any_action(state, mover, random))
                elif descending:
                    node = root if mover == player and not step else self._node(state, mover, path, step)
                    path.append((node, arm := self._select(node, state, together and all_plan)))
                    actions.append(arm.action)
                    in_tree = in_tree and arm.visits > 0
                else:
                    actions.append(policy(state, mover, random))
            state = game.result(state, actions)
            if until and until(state):
                break
            movers = game.movers(state)
        return path, state

    def _node(self, state: State, mover: int, path: Path[Action], step: int) -> Node[Action]:
        key: Hashable
        if self._open:  # the mover's last arm stands for its whole line
            key = next((arm for node, arm in reversed(path) if node.mover == mover), mover)
        else:  # the step keeps a state that comes round again from being its own ancestor
            key = step, mover, self.game.view(state, mover, self.random)
        if (node := self._nodes.get(key)) is None:
            node = self._nodes[key] = Node(mover, self._order(state, mover))
        return node

    def _select(self, node: Node[Action], state: State, noisy: bool) -> Arm[Action]:
        arms = node.arms
        if self._open:  # many states share the node, and their legal actions may differ
            legal = self.game.actions(state, node.mover)
            if len(legal) != len(arms) or not all(arm.action in legal for arm in arms):
                arms = node.arms_for(self._order(state, node.mover))
        return node.select(arms, self.exploration, self.normalise, self.random if noisy else None)
