"""A state of Azul as text. A tile is a capital letter, and a free place on a wall a small one."""

from collections.abc import Iterator

from planners.azul import Azul, State
from planners.azul.board import COLOURS, MARKER, PENALTY, SLOTS, wall_rows
from planners.azul.state import NOBODY, OVER
from planners.game import CHANCE
from wumpus_ui.common.text import Line
from wumpus_ui.play.match.description import Space

LEGEND = "B blue   Y yellow   R red   K black   W white   1 first-player marker"
STYLES = {
    "B": "bold bright_white on blue",
    "Y": "black on bright_yellow",
    "R": "bold bright_white on red",
    "K": "bold bright_white on bright_black",
    "W": "black on bright_white",
    MARKER: "bold",
}
WIDE, NARROW = 28, 20  # columns for a board, with two for each tile or with one
FACTORY = 10  # columns


def draw(game: Azul, state: State, space: Space, person: int | None) -> Iterator[Line]:
    """Draw the table, and under it the boards, as many abreast as fit."""
    tiles = (_tiles(factory.ljust(4, ".")) for factory in state.factories)
    factories = [[(f"{number}: ", "dim"), *each, ("   ", "")] for number, each in enumerate(tiles, 1)]
    abreast = max(min(space.columns // FACTORY, 7), 1)
    for first in range(0, len(factories), abreast):
        yield [span for factory in factories[first : first + abreast] for span in factory]
    marker = MARKER if state.marker == NOBODY and state.turn not in (CHANCE, OVER) else ""
    yield [("c: ", "dim"), *_tiles(marker + state.centre or ".")]

    width = WIDE if WIDE * game.players <= space.columns else NARROW
    gap = " " if width == WIDE else ""
    boards = [list(_board(game, state, player, gap)) for player in range(game.players)]
    abreast = max(space.columns // width, 1)
    for first in range(0, len(boards), abreast):
        yield []
        for parts in zip(*boards[first : first + abreast], strict=True):
            yield [span for part in parts for span in _padded(part, width)]


def status(game: Azul, state: State, number: int) -> Line:
    doing = {OVER: "The game is over", CHANCE: "The walls are tiled"}.get(state.turn)
    stock = f"   Bag {sum(state.bag)}   Lid {sum(state.lid)}   "
    return [(f"Round {state.round}", "bold"), (stock, ""), (doing or f"Player {state.turn + 1} to move", "")]


def _board(game: Azul, state: State, player: int, gap: str) -> Iterator[Line]:
    board, to_move = state.boards[player], state.turn == player
    yield [(f"{'>' if to_move else ' '} Player {player + 1}: {game.scores(state)[player]}", "bold")]
    for row, (line, tiled) in enumerate(zip(board.lines, wall_rows(board.wall), strict=True)):
        wall = "".join(
            COLOURS[(x - row) % 5].lower() if tile == "." else tile for x, tile in enumerate(tiled)
        )
        waiting = line.rjust(row + 1, ".").rjust(5)
        yield [(f"{row + 1} ", "dim"), *_tiles(waiting, gap), ("|" + gap, "dim"), *_tiles(wall, gap)]
    penalty = f" -{PENALTY[len(board.floor)]}" if board.floor else ""
    yield [("f ", "dim"), *_tiles(board.floor.ljust(SLOTS, "."), gap), (penalty, "")]


def _tiles(tiles: str, gap: str = "") -> Line:
    return [(tile + gap, STYLES.get(tile, "dim")) for tile in tiles]


def _padded(line: Line, width: int) -> Line:
    return [*line, (" " * (width - sum(len(text) for text, _ in line)), "")]
