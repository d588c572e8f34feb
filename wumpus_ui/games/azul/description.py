"""Azul has a seat for each player. People count players, factories and lines from 1."""

from collections.abc import Sequence
from typing import Self

from planners.azul import Azul, State, describe
from planners.azul.agents import AGENTS
from planners.azul.board import BONUSES, NAMES, SLOT_COSTS
from planners.azul.state import Action
from planners.game import CHANCE
from planners.harness.recording import Json, typed
from wumpus_ui.games.azul.frames import BOARD, Frames
from wumpus_ui.games.azul.notation import read_move, spell_move
from wumpus_ui.games.azul.report import LEGEND, draw, status
from wumpus_ui.play.match.description import AnyMatch, Description, Looks


class AzulDescription(Description):
    name, title, agents = "azul", "Azul", AGENTS
    pace, caption_rows = 0.5, 3
    looks = Looks(draw, status, LEGEND, Frames, BOARD)
    read_move = staticmethod(read_move)
    game: Azul

    def __init__(self, game: Azul) -> None:
        self.game, self.seats = game, [f"player {player + 1}" for player in range(game.players)]

    def to_data(self) -> Json:
        return self.options()

    @classmethod
    def from_data(cls, data: Json) -> Self:
        return cls(Azul(typed(data["players"], int)))

    def winners(self, match: AnyMatch) -> Sequence[int]:
        """The rules' shared win is reported as a tie."""
        if match.halt:
            return super().winners(match)
        return leaders if len(leaders := self.game.winners(match.state)) == 1 else []

    def ending(self, match: AnyMatch) -> tuple[str, str]:
        leaders = " and ".join(self.seats[player] for player in self.game.winners(match.state))
        *_, second, best = sorted(self.scores(match))
        if not self.winners(match):
            return "tie", f"{leaders} are level on points and on rows"
        return "win", f"{leaders} won " + (f"by {best - second}" if best > second else "on complete rows")

    def options(self) -> Json:
        return {"players": self.game.players}

    def name_action(self, action: Action) -> str:
        return spell_move(action)

    def name_player(self, player: int) -> str:
        return "" if player == CHANCE else super().name_player(player)

    def tell(self, before: State, action: Action) -> str:
        if before.turn == CHANCE:
            return f"Round {before.round + 1} is dealt"
        return f"takes {describe(before, action)}"

    def scenery(self) -> Json:
        row, column, colour = (worth for worth, _ in BONUSES)
        bonuses = {"row": row, "column": column, "colour": colour}
        return {"colours": NAMES, "costs": SLOT_COSTS, "bonuses": bonuses}
