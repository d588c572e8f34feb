"""The Wumpus World as a Gymnasium environment, for reinforcement learning. Needs the extra `gym`."""

from dataclasses import replace
from typing import Any, ClassVar

try:
    import gymnasium
    import numpy as np
    from gymnasium import spaces
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError('the environment needs Gymnasium. Run: pip install -e ".[gym]"') from missing

from pathing.grid import HEADINGS
from wumpus.cave import Cave
from wumpus.formats import format_cave, load_cave
from wumpus.generate import random_cave, random_textbook_cave
from wumpus.rooms import HEADING_NAMES, label
from wumpus.rules import COURSE, Action, Percept, Rules
from wumpus.world import World

ACTIONS = COURSE.actions  # forward, left, right, shoot, grab, climb
Observation = dict[str, Any]


class WumpusEnv(gymnasium.Env[Observation, Any]):
    """Plays one `cave`, or a new random one after each reset. The rewards add up to the score.

    An observation holds the percept, and what the agent could work out from its own actions.
    """

    metadata: ClassVar[dict[str, Any]] = {"render_modes": ["ansi"], "render_fps": 4}  # type: ignore[misc]

    def __init__(
        self,
        cave: Cave | str | None = None,
        rules: Rules = COURSE,
        *,
        size: int | None = None,
        counts: tuple[int, int, int] | None = None,
        max_actions: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise ValueError(f"there is no render mode {render_mode!r}. Choose 'ansi' or None.")
        self.cave = load_cave(cave) if isinstance(cave, str) else cave
        self.rules, self.render_mode = rules, render_mode
        self.counts = counts or ((7, 7, 7) if rules.pit_chance is None else None)
        self.size = size or (10 if self.counts else 4)
        self._world = World(self._next_cave(0), rules)  # so that impossible settings are refused at once
        width, height = self._world.cave.width, self._world.cave.height
        self.max_actions = max_actions or 20 * width * height
        self._actions = 0
        self.action_space = spaces.Discrete(len(ACTIONS))
        self.observation_space = spaces.Dict(
            percept=spaces.MultiBinary(len(Percept._fields)),
            room=spaces.MultiDiscrete([width, height], start=[1, 1]),
            heading=spaces.Discrete(len(HEADINGS)),
            has_gold=spaces.Discrete(2),
            has_arrow=spaces.Discrete(2),
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._world = World(self._next_cave(int(self.np_random.integers(2**32))), self.rules)
        self._actions = 0
        return self._observe(), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not isinstance(action, Action) and action not in self.action_space:
            raise ValueError(f"{action!r} is not an action. Give an Action, or 0 to {len(ACTIONS) - 1}.")
        world, before = self._world, self._world.score
        if world.outcome is None:
            world.perform(action if isinstance(action, Action) else ACTIONS[int(action)])
        self._actions += 1
        over = world.outcome is not None
        info = {"score": world.score} | ({"outcome": str(world.outcome)} if over else {})
        truncated = not over and self._actions >= self.max_actions
        return self._observe(), float(world.score - before), over, truncated, info

    def render(self) -> Any:
        """Show the true cave, for the person watching."""
        if self.render_mode is None:
            return None
        world = self._world
        living, gold = frozenset(world.living), frozenset(world.gold_left)
        now = replace(world.cave, start=world.room, wumpuses=living, gold=gold)
        pose = f"{label(world.room)} facing {HEADING_NAMES[world.heading]}"
        return f"{format_cave(now)}{pose}, score {world.score}\n"

    def _next_cave(self, seed: int) -> Cave:
        if self.cave:
            return self.cave
        if self.counts:
            return random_cave(*self.counts, size=self.size, seed=seed)
        return random_textbook_cave(self.size, seed=seed, pit_chance=self.rules.pit_chance)

    def _observe(self) -> Observation:
        world = self._world
        return {
            "percept": np.array(world.percept(), dtype=np.int8),
            "room": np.array(world.room, dtype=np.int64),
            "heading": np.int64(HEADINGS.index(world.heading)),
            "has_gold": np.int64(world.gold > 0),
            "has_arrow": np.int64(world.arrows != self.rules.arrows),
        }


gymnasium.register("Wumpus-v0", entry_point="wumpus.environment:WumpusEnv")
