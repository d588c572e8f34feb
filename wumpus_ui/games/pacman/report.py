"""A state of Pac-Man as text."""

from collections.abc import Iterator

from planners.pacman.rules import Pacman
from planners.pacman.state import EAST, LOST, NORTH, SOUTH, STOP, WEST, State, cell_of
from wumpus_ui.common.text import Line
from wumpus_ui.games.maze import CAPSULE, DOT, draw_maze
from wumpus_ui.play.match.description import Space

CAUGHT = "XX", "bold reverse yellow"
MOUTHS = {EAST: "(<", WEST: ">)", NORTH: "\\/", SOUTH: "/\\", STOP: "(<"}
GHOST_COLOURS = "red", "magenta", "green", "cyan"
LEGEND = "(< Pac-Man   G1 ghost   g1 scared ghost   . dot   () capsule"


def draw(game: Pacman, state: State, space: Space, person: int | None) -> Iterator[Line]:
    marks = dict.fromkeys(game.food_in(state), DOT) | dict.fromkeys(game.capsules_in(state), CAPSULE)
    for i, (place, _, scared) in enumerate(state.ghosts):
        colour, digit = GHOST_COLOURS[i % len(GHOST_COLOURS)], (i + 1) % 10
        marks[cell_of(place)] = (f"g{digit}", colour) if scared else (f"G{digit}", f"bold reverse {colour}")
    alive = MOUTHS[state.direction], "bold reverse yellow"
    marks[cell_of(state.pacman)] = CAUGHT if state.outcome == LOST else alive
    return draw_maze(game.layout, marks, cell_of(state.pacman), space, ("blue", "blue"))


def status(game: Pacman, state: State, moves: int) -> Line:
    facts = f"   Move {moves:,}   Dots left {state.food.bit_count():,}"
    if scared := max((ghost.scared for ghost in state.ghosts), default=0):
        facts += f"   Scared for {scared}"
    return [(f"Score {state.score:,}", "bold"), (facts, "")]
