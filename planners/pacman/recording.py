"""A game of Pac-Man as it was played, and its file. A file holds the maze and every player's actions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from planners.pacman.layout import parse_layout
from planners.pacman.match import FORFEITED, UNFINISHED, Match, Round
from planners.pacman.rules import LOSS, Pacman, State
from planners.recording import Envelope, reporting_damage, seal, typed

GAME = "pacman"
QUIT = "quit"


class Setting(NamedTuple):
    """How a game came about, apart from its maze."""

    agent: str
    ghost_kind: str
    seed: int


@dataclass(frozen=True)
class Recording:
    game: Pacman
    setting: Setting
    rounds: Sequence[Round]
    outcome: str
    cause: str = ""

    @classmethod
    def of(cls, match: Match, setting: Setting) -> Self:
        """Record a match as far as it has come."""
        return cls(match.game, setting, tuple(match.rounds), match.outcome or QUIT, match.cause)

    @property
    def state(self) -> State:
        return self.rounds[-1].state if self.rounds else self.game.start()

    @property
    def score(self) -> int:
        """Every forfeit costs a death and earns nothing, since an agent that hangs leaves no score."""
        return LOSS if self.outcome == FORFEITED else self.state.score

    def to_json(self) -> str:
        layout = self.game.layout
        rounds = [
            {"actions": actions, "reason": reason, "score": state.score}
            for actions, reason, state in self.rounds
        ]
        return seal(
            GAME,
            {
                "setting": self.setting._asdict(),
                "layout": {"name": layout.name, "rows": layout.rows},
                "ghosts": self.game.players - 1,
                "outcome": self.outcome,
                "cause": self.cause,
                "rounds": rounds,
            },
        )


def read_recording(envelope: Envelope) -> Recording:
    """Referee the recorded actions afresh. No agent is loaded, so a recording runs nobody's code."""
    record = envelope.record
    with reporting_damage(envelope.path):
        game = _read_game(record["layout"], typed(record["ghosts"], int))
        rounds = tuple(_referee(game, typed(record["rounds"], list)))
        outcome, cause = typed(record["outcome"], str), typed(record["cause"], str)
        recording = Recording(game, _read_setting(record["setting"]), rounds, outcome, cause)
        ended = recording.state.outcome
        if outcome not in ([ended] if ended else [UNFINISHED, FORFEITED, QUIT]):
            raise ValueError(f"its moves do not lead to the outcome {outcome!r}")
    return recording


def _read_game(layout: dict[str, Any], ghosts: int) -> Pacman:
    text = "\n".join(typed(row, str) for row in typed(layout["rows"], list))
    return Pacman(parse_layout(text, typed(layout["name"], str)), ghosts)


def _read_setting(record: dict[str, Any]) -> Setting:
    return Setting(typed(record["agent"], str), typed(record["ghost_kind"], str), typed(record["seed"], int))


def _referee(game: Pacman, rounds: list[dict[str, Any]]) -> Iterator[Round]:
    state = game.start()
    for number, record in enumerate(rounds, 1):
        fault = ValueError(f"move {number} is not what the rules give in this maze")
        actions = tuple(typed(record["actions"], list))
        for player, action in enumerate(actions):
            if player != state.turn or action not in game.actions(state, player):
                raise fault
            state = game.result(state, [action])
        whole = actions and (state.outcome or len(actions) == game.players)
        if not whole or state.score != record["score"]:
            raise fault
        yield Round(actions, typed(record["reason"], str), state)
