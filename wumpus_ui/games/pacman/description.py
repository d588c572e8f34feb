"""Classic Pac-Man has one seat. The ghosts come with the game."""

from collections.abc import Mapping, Sequence
from typing import Self

from planners.harness.recording import Json, typed
from planners.match import FORFEITED
from planners.pacman.agents import AGENTS
from planners.pacman.match import AgentFactory, Match, ends_round
from planners.pacman.rules import Pacman
from planners.pacman.state import LOSS, LOST, WON, State
from wumpus_ui.common.text import counted
from wumpus_ui.games.maze import KEYS, KEYS_HELP, describe_layout, layout_data, read_layout
from wumpus_ui.games.pacman.frames import BOARD, framer
from wumpus_ui.games.pacman.report import LEGEND, draw, status
from wumpus_ui.play.match.description import AnyMatch, Description, Looks

ENDINGS = {WON: "Pac-Man ate every dot", LOST: "a ghost caught Pac-Man"}
SECONDS_PER_GAME, SECONDS_PER_DOT = 30, 1


class PacmanDescription(Description):
    name, agents, seats = "pacman", AGENTS, ("pacman",)
    keys, keys_help = KEYS, KEYS_HELP
    looks = Looks(draw, status, LEGEND, framer, BOARD)
    game: Pacman

    def __init__(self, game: Pacman, ghost_kind: str) -> None:
        self.game, self.ghost_kind, self.title = game, ghost_kind, game.layout.name

    def to_data(self) -> Json:
        return self.options() | {"layout": layout_data(self.game.layout)}

    @classmethod
    def from_data(cls, data: Json) -> Self:
        game = Pacman(read_layout(data["layout"]), typed(data["ghosts"], int))
        return cls(game, typed(data["ghost_kind"], str))

    def start(self, agents: Sequence[AgentFactory], seed: int) -> Match:
        return Match(self.game, agents[0], seed, self.ghost_kind)

    def time_limit(self) -> float:
        return SECONDS_PER_GAME + SECONDS_PER_DOT * len(self.game.layout.food)

    def scores(self, match: AnyMatch) -> Sequence[float]:
        """Every forfeit costs a death and earns nothing, since an agent that hangs leaves no score."""
        return [LOSS if match.halt and match.halt.outcome == FORFEITED else match.state.score]

    def winners(self, match: AnyMatch) -> Sequence[int]:
        return [0] if match.state.outcome == WON else []

    def ending(self, match: AnyMatch) -> tuple[str, str]:
        return match.state.outcome, ENDINGS[match.state.outcome]

    def options(self) -> Json:
        return {"layout": self.title, "ghosts": self.game.players - 1, "ghost_kind": self.ghost_kind}

    def facts(self) -> Mapping[str, str]:
        return {"Maze": describe_layout(self.game.layout)}

    def line_up(self, specs: Sequence[str]) -> str:
        ghosts, kind = self.game.players - 1, self.ghost_kind
        against = f"against {counted(ghosts, f'{kind} ghost', commas=True)}" if ghosts else "with no ghosts"
        return f"{specs[0]} {against}"

    def name_player(self, player: int) -> str:
        return ""

    def ends_step(self, state: State) -> bool:
        return ends_round(state)

    def scenery(self) -> Json:
        return {"maze": self.game.layout.rows}
