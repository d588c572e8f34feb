"""Minimax, alpha-beta and expectimax (Russell and Norvig, chapter 5), for any number of opponents.

They are one search with three kinds of node. The player maximises its evaluation. Opponents either all
minimise it, or act by the game's `chances`, as CHANCE always does. Depth 1 is one move by the player and all
that happens before its next. A line ends where CHANCE has too many actions to list.
"""

from collections.abc import Callable, Sequence
from math import inf
from typing import Generic, NamedTuple

from planners.game import CHANCE, Action, Evaluation, Game, Ordering, State
from planners.harness.budget import Budget, Meter, OutOfBudget

MAX_PLIES = 160  # moves by anyone along one line; the search recurses, and Python limits that

Model = Callable[[State, int], Sequence[tuple[Action, float]]]  # how likely a mover is to take each action


class Decision(NamedTuple, Generic[Action]):
    values: dict[Action, float]  # the exact value of each action at this depth
    depth: int  # 0: the budget did not cover even depth 1, and all the values are the state's own
    calls: int  # of the forward model

    @property
    def action(self) -> Action:
        """The best action, and the first of equals."""
        return max(self.values, key=self.values.__getitem__)

    @property
    def value(self) -> float:
        return max(self.values.values())

    def explain(self, phrase: Callable[[Action], str] = str, most: int = 6) -> str:
        ranked = sorted(self.values.items(), key=lambda pair: -pair[1])[:most]
        listed = ", ".join(f"{phrase(action)} {value:.1f}" for action, value in ranked)
        return f"Depth {self.depth}: {listed}."


def minimax(
    game: Game[State, Action],
    state: State,
    player: int,
    limit: int | Budget,
    evaluate: Evaluation[State] | None = None,
) -> Decision[Action]:
    """Search every line, to a depth or ever deeper within a budget. By default a leaf is worth its score."""
    return Search(game, player, evaluate, prune=False, remember=False).decide(state, limit)


def alphabeta(
    game: Game[State, Action],
    state: State,
    player: int,
    limit: int | Budget,
    evaluate: Evaluation[State] | None = None,
) -> Decision[Action]:
    """Give minimax's values, skipping the lines that cannot change them."""
    return Search(game, player, evaluate).decide(state, limit)


def expectimax(
    game: Game[State, Action],
    state: State,
    player: int,
    limit: int | Budget,
    evaluate: Evaluation[State] | None = None,
) -> Decision[Action]:
    """Average over the opponents' actions instead of fearing the worst."""
    return Search(game, player, evaluate, opponents=game.chances).decide(state, limit)


class Search(Generic[State, Action]):
    """`remember` turns on the transposition table and the move ordering. Neither changes a value."""

    def __init__(
        self,
        game: Game[State, Action],
        player: int,
        evaluate: Evaluation[State] | None = None,
        *,
        opponents: Model[State, Action] | None = None,
        ordering: Ordering[State, Action] | None = None,
        prune: bool = True,
        remember: bool = True,
    ) -> None:
        self.game, self.player, self.opponents = game, player, opponents
        self.evaluate = evaluate or (lambda state: game.scores(state)[player])
        self.ordering, self.prune, self.remember = ordering or game.actions, prune, remember
        self._unlisted = not game.lists_chances
        self.deepest = max(MAX_PLIES // (game.players + 1), 1)  # CHANCE may move too
        self._meter = Meter(Budget(iterations=1))
        self._bounds: dict[tuple[State, int], tuple[float, float]] = {}  # on a state's value at one depth
        self._best: dict[tuple[State, int], Action] = {}  # of a mover, when the state was last searched
        self._cut_short = False

    def check_depth(self, depth: int) -> None:
        if not 1 <= depth <= self.deepest:
            raise ValueError(f"the depth must be from 1 to {self.deepest} in this game, not {depth}.")

    def decide(self, state: State, limit: int | Budget) -> Decision[Action]:
        """Value the player's actions. Within a budget, an iteration is one more level of depth."""
        if self.player not in (movers := self.game.movers(state)):
            raise ValueError(f"player {self.player} is not to move in this state.")
        if isinstance(limit, int):
            self.check_depth(limit)
        self._meter = meter = Meter(limit if isinstance(limit, Budget) else Budget(iterations=1))
        self._best, actions = {}, self.ordering(state, self.player)
        values, reached = dict.fromkeys(actions, self.evaluate(state)), 0
        try:
            for depth in range(1, self.deepest + 1) if isinstance(limit, Budget) else [limit]:
                meter.iterate()
                self._bounds, self._cut_short = {}, False
                values = {
                    action: self._choose(state, movers, {self.player: action}, depth - 1, -inf, inf)
                    for action in actions
                }
                reached = depth
                if not self._cut_short:  # every line ended the game, so there is nothing deeper to see
                    break
        except OutOfBudget:
            pass
        except RecursionError as error:  # only the player's own moves use up depth
            if not reached:
                raise ValueError(
                    f"a line of play is too long to search: the others move on and on without player "
                    f"{self.player}. Search less deeply, or end the game when that player is out."
                ) from error
        return Decision(values, reached, meter.calls)

    def _value(self, state: State, depth: int, alpha: float, beta: float) -> float:
        """Give the state's value if that lies between alpha and beta; otherwise a bound beyond them."""
        movers = self.game.movers(state)
        if self.player not in movers:
            if not movers or (self._unlisted and CHANCE in movers):
                return self.evaluate(state)
            # A joint move takes a level even without the player, who may be out for good.
            if len(movers) == 1:
                return self._choose(state, movers, {}, depth, alpha, beta)
        if not depth:
            self._cut_short = True
            return self.evaluate(state)
        # Only a result of the same depth is used: a deeper one would be better, but it would be different.
        low, high = self._bounds.get((state, depth), (-inf, inf))
        if low == high or low >= beta:
            return low
        if high <= alpha:
            return high
        value = self._choose(state, movers, {}, depth - 1, alpha, beta)
        if self.remember:
            self._bounds[state, depth] = value if value > alpha else low, value if value < beta else high
        return value

    def _choose(
        self,
        state: State,
        movers: Sequence[int],
        chosen: dict[int, Action],
        depth: int,
        alpha: float,
        beta: float,
    ) -> float:
        """Let the next mover choose. Of simultaneous movers the player goes first, to assume the worst."""
        if len(chosen) == len(movers):
            self._meter.call()
            after = self.game.result(state, [chosen[mover] for mover in movers])
            return self._value(after, depth, alpha, beta)
        waiting = [mover for mover in movers if mover not in chosen] if chosen else movers
        mover = self.player if self.player in waiting else waiting[0]
        model = self.game.chances if mover == CHANCE else self.opponents
        if model and mover != self.player:
            value = 0.0
            for action, chance in model(state, mover):
                value += chance * self._choose(state, movers, {**chosen, mover: action}, depth, -inf, inf)
            return value

        maximising, actions = mover == self.player, self.ordering(state, mover)
        if self._best and (first := self._best.get((state, mover))) is not None:
            actions = [first, *(action for action in actions if action != first)]
        best, best_action = -inf if maximising else inf, actions[0]
        for action in actions:
            value = self._choose(state, movers, {**chosen, mover: action}, depth, alpha, beta)
            if value > best if maximising else value < best:
                best, best_action = value, action
            if self.prune:
                alpha, beta = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
                if alpha >= beta:
                    break
        if self.remember and not self.opponents:  # averages leave nothing to prune, so order gains nothing
            self._best[state, mover] = best_action
        return best
