"""A game of Pac-Man as the page reads it. A frame holds no walls and no dots, so the size is linear."""

from collections.abc import Sequence
from typing import Any

from planners.pacman.match import Round
from planners.pacman.recording import GAME, Recording
from planners.pacman.rules import DOT, MOVE, WIN, WON, Pacman, State, cell_of, point_of
from wumpus_ui.pacman_play_report import ENDINGS, describe_players

Json = dict[str, Any]


def document_of(recording: Recording) -> Json:
    game, setting, layout = recording.game, recording.setting, recording.game.layout
    return {
        "game": GAME,
        "title": layout.name,
        "subtitle": f"{describe_players(game, setting)}, seed {setting.seed}",
        "warnings": [],
        "live": None,
        "maze": layout.rows,
        "frames": frames_of(game, recording.rounds),
        "result": result_of(recording),
    }


def frames_of(game: Pacman, rounds: Sequence[Round], first: int = 0) -> list[Json]:
    """Frame 0 is the start, and frame k the state after round k."""
    frames = [] if first else [_frame(game, 0, game.start())]
    for number in range(max(first, 1), len(rounds) + 1):
        actions, reason, state = rounds[number - 1]
        frames.append({"action": actions[0], "reason": reason, **_frame(game, number, state)})
    return frames


def result_of(recording: Recording) -> Json:
    text = recording.cause or ENDINGS[recording.outcome]
    return {"outcome": recording.outcome, "text": text, "score": recording.score}


def _frame(game: Pacman, moves: int, state: State) -> Json:
    eaten = len(game.layout.food) - state.food.bit_count()
    points = {"moves": MOVE * moves, "dots": DOT * eaten, "win": WIN * (state.outcome == WON)}
    return {
        "pacman": {"at": cell_of(state.pacman), "facing": state.direction},
        "ghosts": [
            {"at": point_of(place), "facing": direction, "scared": scared}
            for place, direction, scared in state.ghosts
        ],
        "score": state.score,
        "points": points | {"ghosts": state.score - sum(points.values())},  # those eaten, and being caught
    }
