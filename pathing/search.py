"""Depth-first, breadth-first and uniform-cost search, and A* (Russell and Norvig, chapter 3)."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Generic, Protocol, TypeVar

State = TypeVar("State", bound=Hashable)
Move = TypeVar("Move")
Move_co = TypeVar("Move_co", covariant=True)


class Problem(Protocol[State, Move_co]):
    """Anything with a start, successors and a goal test. The states need not exist in advance."""

    @property
    def start(self) -> State: ...

    def successors(self, state: State, /) -> Iterable[tuple[State, Move_co, float]]:
        """Give (next state, action, cost) for each action. No cost is negative."""

    def is_goal(self, state: State, /) -> bool: ...


@dataclass(frozen=True)
class Route(Generic[State, Move]):
    """A solution: its states from the start to a goal, the actions between them, and the search's effort."""

    states: list[State]
    actions: list[Move]
    cost: float
    expanded: int  # how many times the search asked for successors


@dataclass(frozen=True)
class Watched(Generic[State, Move]):
    """A problem that shows `watch` each state before it is expanded. To end the search, `watch` raises."""

    problem: Problem[State, Move]
    watch: Callable[[State], object]

    @property
    def start(self) -> State:
        return self.problem.start

    def successors(self, state: State) -> Iterable[tuple[State, Move, float]]:
        self.watch(state)
        return self.problem.successors(state)

    def is_goal(self, state: State) -> bool:
        return self.problem.is_goal(state)


def dfs(problem: Problem[State, Move]) -> Route[State, Move] | None:
    """Find some route, by always going on from the newest successor that has not been expanded."""
    came_from: dict[State, tuple[State, Move]] = {}
    expanded: set[State] = set()
    frontier = [(problem.start, 0.0)]
    while frontier:
        state, so_far = frontier.pop()
        if state in expanded:
            continue
        if problem.is_goal(state):
            return _trace_back(state, came_from, so_far, len(expanded))
        expanded.add(state)
        for successor, action, cost in problem.successors(state):
            if successor not in expanded:
                came_from[successor] = state, action  # the last way found is the first taken
                frontier.append((successor, so_far + cost))
    return None


def bfs(problem: Problem[State, Move]) -> Route[State, Move] | None:
    """Find a route with the fewest actions, or return None if no goal can be reached."""
    came_from: dict[State, tuple[State, Move]] = {}
    cost_to = {problem.start: 0.0}
    frontier = deque([problem.start])
    expanded = 0
    while frontier:
        state = frontier.popleft()
        if problem.is_goal(state):
            return _trace_back(state, came_from, cost_to[state], expanded)
        expanded += 1
        for successor, action, cost in problem.successors(state):
            if successor not in cost_to:
                cost_to[successor] = cost_to[state] + cost
                came_from[successor] = state, action
                frontier.append(successor)
    return None


def ucs(problem: Problem[State, Move]) -> Route[State, Move] | None:
    """Find a cheapest route: A* that guesses nothing."""
    return astar(problem, lambda state: 0)


def astar(problem: Problem[State, Move], heuristic: Callable[[State], float]) -> Route[State, Move] | None:
    """Find a cheapest route, provided that the heuristic never overestimates the cost to the nearest goal."""
    came_from: dict[State, tuple[State, Move]] = {}
    cost_to = {problem.start: 0.0}
    arrival = count()  # breaks the last ties, so that states need no order of their own
    frontier = [(0.0, 0.0, next(arrival), 0.0, problem.start)]
    expanded = 0
    while frontier:
        _, _, _, so_far, state = heappop(frontier)
        if so_far > cost_to[state]:  # a cheaper way here was found after this entry was queued
            continue
        if problem.is_goal(state):
            return _trace_back(state, came_from, so_far, expanded)
        expanded += 1
        for successor, action, cost in problem.successors(state):
            if cost < 0:
                raise ValueError(
                    f"the action {action!r} from {state!r} costs {cost}; no cost may be negative"
                )
            total = so_far + cost
            if total < cost_to.get(successor, inf):
                cost_to[successor] = total
                came_from[successor] = state, action
                rest = heuristic(successor)  # of two equally promising states, the nearer a goal goes first
                heappush(frontier, (total + rest, rest, next(arrival), total, successor))
    return None


def _trace_back(
    goal: State, came_from: dict[State, tuple[State, Move]], cost: float, expanded: int
) -> Route[State, Move]:
    states, actions = [goal], []
    while states[-1] in came_from:
        state, action = came_from[states[-1]]
        states.append(state)
        actions.append(action)
    return Route(states[::-1], actions[::-1], cost, expanded)
