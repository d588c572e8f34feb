"""A team inside a contest framework: the framework's state becomes our `Capture` and `State`.

The framework's names are written here in snake_case, and respelled for the camelCase one.
"""

import random
from collections.abc import Callable
from typing import Any

from pathing.grid import Cell
from planners.game import Agent
from planners.pacman.capture.rules import Capture, Runner, State
from planners.pacman.layout import Layout


def spell(name: str, style: str) -> str:
    """Give one of the framework's names in a style.

    >>> spell("get_agent_state", "camel")
    'getAgentState'
    """
    first, *rest = name.split("_")
    return first + "".join(map(str.capitalize, rest)) if style == "camel" else name


class Respelled:
    """One of the framework's objects, answering to snake_case names."""

    def __init__(self, original: object, style: str) -> None:
        self.original, self.style = original, style

    def __getattr__(self, name: str) -> Any:
        return getattr(self.original, spell(name, self.style))


def read_cells(grid: object, style: str) -> frozenset[Cell]:
    return frozenset(Respelled(grid, style).as_list())


def read_food(state: Respelled) -> frozenset[Cell]:
    return read_cells(state.get_red_food(), state.style) | read_cells(state.get_blue_food(), state.style)


def read_capsules(state: Respelled) -> frozenset[Cell]:
    """Leave out one that nobody can take: the camelCase engine counts blue's first column as red's."""
    middle = state.data.layout.width // 2
    return frozenset([*state.get_blue_capsules(), *(c for c in state.get_red_capsules() if c[0] < middle)])


def read_game(state: Respelled) -> Capture:
    """Read the maze from the state given at set-up."""
    symbols = {
        **dict.fromkeys(read_cells(state.get_walls(), state.style), "%"),
        **dict.fromkeys(read_food(state), "."),
        **dict.fromkeys(read_capsules(state), "o"),
        **{state.get_initial_agent_position(player): str(player + 1) for player in range(4)},
    }
    width, height = state.data.layout.width, state.data.layout.height
    rows = ("".join(symbols.get((x, y), " ") for x in range(width)) for y in reversed(range(height)))
    game = Capture(Layout(tuple(rows), "the contest's maze"), state.data.timeleft)
    game.dots_to_win += len(game.layout.food) % 2  # the Python 3 frameworks round a half up
    return game


def read_runner(state: Respelled, player: int) -> Runner:
    agent, cell = Respelled(state.get_agent_state(player), state.style), state.get_agent_position(player)
    direction = agent.get_direction() if cell else None
    dots = agent.num_carrying, agent.num_returned
    return Runner(cell, direction, agent.is_pacman, agent.scared_timer, *dots)


def read_view(state: Respelled, player: int) -> State:
    return State(
        turn=player,
        runners=tuple(read_runner(state, other) for other in range(4)),
        food=read_food(state),
        capsules=read_capsules(state),
        score=int(state.get_score()),
        moves_left=state.data.timeleft,
        noisy=tuple(state.get_agent_distances()),
    )


class Entry:
    """What a team's two agents share. An error in the team is reported, and costs one move."""

    def __init__(
        self,
        factory: Callable[[Capture, int, random.Random], Agent[State, str]],
        style: str,
        report: Callable[[], object],  # called while the error is being handled
    ) -> None:
        self.factory, self.style, self.report = factory, style, report
        self.team: Agent[State, str] | None = None

    def agents(self, base: Any, first: int, second: int) -> list[Any]:
        """Make the two agents, from the framework's `CaptureAgent`."""

        def register_initial_state(agent: Any, state: object) -> None:
            Respelled(base, self.style).register_initial_state(agent, state)
            if agent.index == min(first, second):
                self.begin(Respelled(state, self.style), agent.index)

        def choose_action(agent: Any, state: object) -> str:
            return self.choose(Respelled(state, self.style), agent.index)

        methods = {spell(each.__name__, self.style): each for each in (register_initial_state, choose_action)}
        agent_class = type("TeamAgent", (base,), methods)
        return [agent_class(first), agent_class(second)]

    def begin(self, state: Respelled, player: int) -> None:
        """Start a game with a new team: the framework uses the same agents for every game of a run."""
        self.initial, self.team = state, None
        self.random = random.Random(random.getrandbits(64))  # so that the framework's seed fixes ours
        try:
            self._team(player)
        except Exception as error:
            self._survive(error)

    def choose(self, state: Respelled, player: int) -> str:
        legal: list[str] = state.get_legal_actions(player)
        try:
            action = self._team(player).act(read_view(state, player))
            if action not in legal:
                raise ValueError(f"the team chose {action!r}, which is not a legal action")
        except Exception as error:
            self._survive(error)
            return self.random.choice(legal)
        return action

    def _team(self, player: int) -> Agent[State, str]:
        if self.team is None:
            self.team = self.factory(read_game(self.initial), player % 2, self.random)
        return self.team

    def _survive(self, error: Exception) -> None:
        if type(error).__name__ == "TimeoutFunctionException":  # the referee's clock, not the team's error
            raise error
        self.report()
