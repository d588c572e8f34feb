"""A state of Pac-Man as the page reads it. A frame holds no walls and no dots, so a game's size is linear."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

from planners.harness.recording import Json
from planners.pacman.rules import Pacman
from planners.pacman.state import DOT, MOVE, WIN, WON, State, cell_of, point_of
from wumpus_ui.games.maze import MAZE_BOARD
from wumpus_ui.play.match.description import Step

BOARD = {"maze": MAZE_BOARD, "pacman": Path(__file__).with_name("board")}


def framer(game: Pacman, viewer: int | None) -> Callable[[Step], Json]:
    moves = count()
    return lambda step: frame(game, next(moves), step.state)


def frame(game: Pacman, moves: int, state: State) -> Json:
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
