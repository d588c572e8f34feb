"""The Wumpus World as a Gymnasium environment, for reinforcement learning. Needs the extra `gym`."""

from random import Random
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
from wumpus.generate import draw_cave, random_cave, random_textbook_cave
from wumpus.rooms import HEADING_NAMES, MAX_SIZE, label
from wumpus.rules import COURSE, RULES, TEXTBOOK, Action, Rules
from wumpus.things import FULL_HEALTH, POTIONS, THINGS
from wumpus.world import World

ACTIONS = COURSE.actions  # forward, left, right, shoot, grab, climb; rules with potions add heal
ACTIONS_A_ROOM = 20  # after which a game is truncated
HIDDEN_ROOMS = 100  # the area assumed if the size is hidden: the true step limit would reveal the size
Observation = dict[str, Any]


class WumpusEnv(gymnasium.Env[Observation, Any]):
    """Plays one `cave`, or a new random one after each reset. The rewards add up to the score.

    An observation holds the percept, and what the agent could work out from its own actions.
    """

    metadata: ClassVar[dict[str, Any]] = {"render_modes": ["ansi"], "render_fps": 4}  # type: ignore[misc]

    def __init__(
        self,
        cave: Cave | str | None = None,
        rules: Rules | str = COURSE,
        *,
        size: int | None = None,
        counts: tuple[int, int, int] | None = None,
        max_actions: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise ValueError(f"there is no render mode {render_mode!r}. Choose 'ansi' or None.")
        if isinstance(rules, str):
            if rules not in RULES:
                raise ValueError(f"there are no rules {rules!r}. Choose from: {', '.join(RULES)}.")
            rules = RULES[rules]
        self.cave = load_cave(cave) if isinstance(cave, str) else cave
        self.rules, self.render_mode = rules, render_mode
        self._plain = rules.caves in (COURSE.caves, TEXTBOOK.caves) and rules.things == COURSE.things
        self.counts = counts or ((7, 7, 7) if self._plain and rules.pit_chance is None else None)
        self.size = size
        self._world = self._new_world(0)  # so that impossible settings are refused at once
        width, height = self._world.cave.width, self._world.cave.height
        if rules.size_told:  # the observation space shows it, so it must not vary
            self.size = self.size or max(width, height)
            width, height = (width, height) if self.cave else (self.size, self.size)
        self.max_actions = max_actions or ACTIONS_A_ROOM * (
            width * height if rules.size_told else HIDDEN_ROOMS
        )
        self._actions = 0
        self.action_space = spaces.Discrete(len(rules.actions))
        told_room = spaces.MultiDiscrete([width, height], start=[1, 1])
        self.observation_space = spaces.Dict(
            percept=spaces.MultiBinary(len(rules.senses)),
            room=told_room if rules.size_told else spaces.Box(1, MAX_SIZE, (2,), np.int64),
            **{name: spaces.Discrete(values) for name, (_, values) in self._gauges().items()},  # type: ignore[arg-type]
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._world = self._new_world(int(self.np_random.integers(2**32)))
        self._actions = 0
        return self._observe(), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        actions = self.rules.actions
        if not isinstance(action, Action) and action not in self.action_space:
            raise ValueError(f"{action!r} is not an action. Give an Action, or 0 to {len(actions) - 1}.")
        world, before = self._world, self._world.score
        if world.outcome is None:
            world.perform(action if isinstance(action, Action) else actions[int(action)])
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
        now = Cave.of(world.cave.width, world.cave.height, world.room, world.left)
        pose = f"{label(world.room)} facing {HEADING_NAMES[world.heading]}"
        return f"{format_cave(now)}{pose}, score {world.score}\n"

    def _new_world(self, seed: int) -> World:
        return World(self._next_cave(seed), self.rules, Random(f"moves {seed}"))

    def _next_cave(self, seed: int) -> Cave:
        if self.cave:
            return self.cave
        if not self._plain:
            counts = {thing.kind: count for thing, count in zip(THINGS, self.counts or (), strict=False)}
            return draw_cave(self.rules, size=self.size, counts=counts, seed=seed)
        if self.counts:
            return random_cave(*self.counts, size=self.size or 10, seed=seed)
        return random_textbook_cave(self.size or 4, seed=seed, pit_chance=self.rules.pit_chance)

    def _gauges(self) -> dict[str, tuple[int, int]]:
        """Give each single number of an observation, with how many values it can take."""
        world, rules = self._world, self.rules
        gauges = {
            "heading": (HEADINGS.index(world.heading), len(HEADINGS)),
            "has_gold": (world.gold > 0, 2),
            "has_arrow": (world.arrows != rules.arrows, 2),
        }
        if rules.has_health:
            gauges["health"] = world.health, FULL_HEALTH + 1
        if POTIONS.kind in rules.kinds:
            gauges["has_potion"] = world.held[POTIONS.kind] > 0, 2
        if rules.wumpus_period:
            gauges["since_move"] = world.actions % rules.wumpus_period, rules.wumpus_period
        return gauges

    def _observe(self) -> Observation:
        percept = self._world.percept()
        return {
            "percept": np.array([getattr(percept, sense) for sense in self.rules.senses], dtype=np.int8),
            "room": np.array(self._world.room, dtype=np.int64),
            **{name: np.int64(value) for name, (value, _) in self._gauges().items()},
        }


gymnasium.register("Wumpus-v0", entry_point="wumpus.environment:WumpusEnv")
